"""Named variants and characters: the built-in ones, and a table's own, which are TOML files."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine import games
from engine.errors import Refused
from engine.options import Option, Preset, Value, resolve, standard_key
from engine.text import (
    caseless,
    checked_name,
    checked_text,
    escape_controls,
    folded,
    listed,
    quoted,
    visible_name,
)
from saves import library, side_files
from saves.errors import NoHome, SaveError, reason, shown

SUFFIX = ".toml"
LONGEST_NAME, LONGEST_ABOUT = 24, 100
LARGEST_FILE, MOST_FILES = 16 * 1024, 200
STANDARD = Preset("Standard", "The usual rules.", {})


class BadFile(Refused):
    """A variant's or character's file is wrong. The message names it, and any key to blame."""


class NameTaken(Refused):
    """A saved variant or character already has that name, and may be replaced."""


class StoredPreset(NamedTuple):
    preset: Preset
    game: str = ""
    """Empty for a character, which goes from game to game."""
    path: Path | None = None
    """None if it is built in."""


class PresetStore:
    """All the variants, or all the characters. Without `files`, only the built-in ones."""

    kind: str
    section: str
    """The TOML table that holds the values."""
    headings: tuple[str, ...]

    def __init__(self, game: str = "", *, files: bool) -> None:
        self.game, self._files = game and games.find(game).about.name, files
        self.faults: list[str] = []
        """One for each file that was left out."""
        self.every = self._built_in()
        for path in self._paths():
            try:
                self._shelve(path)
            except BadFile as fault:
                self.faults.append(str(fault))

    @property
    def folder(self) -> Path:
        return library.home() / f"{self.kind}s"

    @property
    def presets(self) -> list[Preset]:
        return [each.preset for each in self.every]

    def find(self, typed: str) -> Preset:
        """Find a preset by its name, or read it from a file if a `.toml` path was typed."""
        if self._files and folded(typed).endswith(SUFFIX):
            found = self._read(library.typed_path(typed))
            if found.game != self.game:
                raise Refused(f"{quoted(typed)} is a variant of {found.game}, not of {self.game}.")
            return found.preset
        if known := self._called(typed, self.game):
            return known.preset
        names = listed(preset.name for preset in self.presets)
        missing = f"There is no {self.kind} {quoted(typed)}. The {self.kind}s are {names}."
        raise Refused("\n".join([missing, *self.faults[:1]]))

    def save(
        self, name: str, values: Mapping[str, Value], about: str = "", *, replace: bool = False
    ) -> Path:
        import tomli_w

        if not self._files:
            raise Refused(f"Only the host can save a {self.kind}.")
        name = _checked_name(visible_name(name, longest=LONGEST_NAME))
        values = self._checked(self.game, values)
        alike = (each for each in self.every if folded(each.preset.name) == folded(name))
        known = self._called(name, self.game) or next(alike, None)
        if known and not known.path:
            raise Refused(f"{known.preset.name} is built in. Choose another name.")
        if known and not replace:
            raise NameTaken(f"There is already a {self.kind} called {known.preset.name}.")
        if not known and len(self._paths()) >= MOST_FILES:
            raise Refused(f"There is room for {MOST_FILES} {self.kind}s. Delete one first.")
        heading = {"name": name, "game": self.game, "about": _checked_about(about)}
        document = {key: text for key, text in heading.items() if text}
        path = known.path if known and known.path else self._free_path(name)
        try:
            side_files.write(path, tomli_w.dumps({**document, self.section: values}).encode())
        except OSError as error:
            raise SaveError(f"{shown(path)} cannot be written: {reason(error)}.") from error
        return path

    def _built_in(self) -> list[StoredPreset]:
        raise NotImplementedError

    def _game_in(self, document: Mapping[str, Any]) -> str:
        return ""

    def _checked(self, game: str, values: Mapping[str, Value]) -> dict[str, Value]:
        raise NotImplementedError

    def _called(self, name: str, game: str) -> StoredPreset | None:
        wanted = (_plain(name), game)
        return next((e for e in self.every if (_plain(e.preset.name), e.game) == wanted), None)

    def _paths(self) -> list[Path]:
        try:
            paths = sorted(self.folder.iterdir()) if self._files else []
        except (FileNotFoundError, NotADirectoryError, NoHome):
            return []
        except OSError as error:
            self.faults.append(f"{shown(self.folder)} cannot be read: {reason(error)}.")
            return []
        paths = [p for p in paths if p.suffix.lower() == SUFFIX and not p.name.startswith(".")]
        if len(paths) > MOST_FILES:
            self.faults.append(f"Only the first {MOST_FILES} files in {shown(self.folder)} count.")
        return paths[:MOST_FILES]

    def _shelve(self, path: Path) -> None:
        found = self._read(path)
        if known := self._called(found.preset.name, found.game):
            whose = shown(known.path) if known.path else f"a built-in {self.kind}"
            raise BadFile(f"{shown(path)}: the name {known.preset.name} is taken by {whose}.")
        if self.game in ("", found.game):
            self.every.append(found)

    def _read(self, path: Path) -> StoredPreset:
        try:
            document = _document(path)
            if unknown := [key for key in document if key not in self.headings]:
                raise Refused(
                    f"{quoted(unknown[0])} does not belong at the top, where a {self.kind} has "
                    f"only {listed(self.headings[:-1])}. The rest go under [{self.section}]."
                )
            game = self._game_in(document)
            values = self._checked(game, _values(document, self.section))
            name = _checked_name(_text(document, "name", path.stem))
            about = _checked_about(_text(document, "about", ""))
        except Refused as fault:
            raise BadFile(f"{shown(path)}: {fault}") from fault
        preset = Preset(name, about or "This table's own.", values)
        return StoredPreset(preset, game and games.find(game).about.name, path)

    def _free_path(self, name: str) -> Path:
        """An unused path for a preset's file.

        Only the name's letters and digits are used, after a prefix that is no Windows device's
        name.
        """
        stem = f"{self.game or self.kind}-{_plain(name)}"
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        paths = (self.folder / f"{each}{SUFFIX}" for each in stems)
        return next(path for path in paths if not os.path.lexists(path))


class Variants(PresetStore):
    """The variants of one game, or of them all."""

    kind, section = "variant", "options"
    headings = ("name", "game", "about", section)

    def _built_in(self) -> list[StoredPreset]:
        return [
            StoredPreset(preset, name)
            for name in ([self.game] if self.game else games.NAMES)
            for preset in (STANDARD, *games.find(name).about.presets)
        ]

    def _game_in(self, document: Mapping[str, Any]) -> str:
        if not (game := _text(document, "game", "")):
            raise Refused('game is missing. Add a line at the top such as: game = "farked"')
        return game

    def _checked(self, game: str, values: Mapping[str, Value]) -> dict[str, Value]:
        about, given = games.find(game).about, {**games.implied(game), **values}
        options = resolve(about.all_options, given, about.title)
        return {key: options[key] for key in given}


class Characters(PresetStore):
    kind, section = "character", "traits"
    headings = ("name", "about", section)

    def having(self, traits: Iterable[Option]) -> list[Preset]:
        """The characters that set any of these traits, cut down to those traits."""
        keys = {trait.key for trait in traits}
        cut = (
            Preset(each.name, each.help, {k: v for k, v in each.values.items() if k in keys})
            for each in self.presets
        )
        return [preset for preset in cut if preset.values]

    def _built_in(self) -> list[StoredPreset]:
        return [
            StoredPreset(preset) for rules in games.every() for preset in rules.about.characters
        ]

    def _checked(self, game: str, values: Mapping[str, Value]) -> dict[str, Value]:
        """Check a character's traits, and fill in the rest of each game's that it touches.

        That way nothing of the seat's last character lingers.
        """
        if not values:
            raise Refused("A character has at least one trait.")
        declared = [rules.about.traits for rules in games.every()]
        every = resolve((trait for traits in declared for trait in traits), values, "A character")
        touched = (traits for traits in declared if any(each.key in values for each in traits))
        return {trait.key: every[trait.key] for traits in touched for trait in traits}


def typed_name(preset: Preset) -> str:
    """A preset's name in a form that no shell needs quotes for."""
    return _plain(preset.name)


def _document(path: Path) -> dict[str, Any]:
    try:
        document = side_files.read(path, _parse, LARGEST_FILE)
    except side_files.Unreadable as error:
        raise Refused(f"it cannot be read: {error.cause}.") from error
    if document is None:
        raise Refused("it cannot be read: there is no such file.")
    return document


def _parse(data: bytes) -> dict[str, Any]:
    try:
        return _standard_keys(tomllib.loads(data.decode("utf-8-sig")).items())
    except UnicodeDecodeError as error:
        raise Refused("it is not UTF-8 text. Save it again as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refused(
            f"it is not TOML: {escape_controls(str(error))}. "
            'Words go in quotes, as in: hot_dice = "on"'
        ) from error


def _standard_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if standard_key(key) in values:
            raise Refused(f"{quoted(key)} is given twice.")
        values[standard_key(key)] = value
    return values


def _text(document: Mapping[str, Any], key: str, default: str) -> str:
    if not isinstance(text := document.get(key, default), str):
        raise Refused(f"{key} takes text in quotes.")
    return text


def _values(document: Mapping[str, Any], section: str) -> dict[str, Value]:
    if not isinstance(table := document.get(section), dict):
        raise Refused(f"there is no line [{section}], with the values beneath it.")
    for key, value in table.items():
        if not isinstance(value, Value) or (isinstance(value, int) and value.bit_length() > 64):
            raise Refused(f"{quoted(key)} takes a whole number, true, false or text in quotes.")
    return _standard_keys(table.items())


def _checked_name(typed: str) -> str:
    name = checked_name(typed, "A name", LONGEST_NAME)
    if not _plain(name) or re.search("[,=#]", name) or folded(name).endswith(SUFFIX):
        raise Refused(
            f"A name has a letter or digit, no , = or #, and no {SUFFIX}, unlike {quoted(name)}."
        )
    return name


def _checked_about(typed: str) -> str:
    return checked_text(typed, "about", LONGEST_ABOUT)


def _plain(name: str) -> str:
    """Reduce a name to words and hyphens: Smuggler's is `smugglers`, Hot dice `hot-dice`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", caseless(name))))
