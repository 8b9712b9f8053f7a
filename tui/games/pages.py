"""The rules pages, in Markdown. Whatever the engine declares is taken from the engine."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from engine import games
from engine.bots import has_expert
from engine.games import expected_minutes
from engine.options import TABLE_OPTIONS, Option, Options, Preset, Value, resolve, spell
from engine.rules import About
from engine.session.players import DEFAULT_PLAYERS
from tui.games import page_of, wording_of
from tui.words.phrases import markdown_table


def seats(about: About) -> str:
    return f"{about.fewest} to {about.most}"


def length(about: About, options: Options, players: int) -> str:
    minutes = expected_minutes(about.name, options, min(max(players, about.fewest), about.most))
    return about.length if minutes is None else duration(minutes)


def duration(minutes: float) -> str:
    """Format an estimate of minutes, suitably rounded: `15 min`."""
    if minutes >= 100:
        return f"{round(minutes / 60):,} hours"
    return f"{max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5)} min"


def no_skill(about: About) -> str:
    """The sentence that says that a game has no expert bot; empty if it has one."""
    if has_expert(about.name):
        return ""
    why = "is a game of luck" if about.verbs else "has no choices"
    return f"{about.title} {why}, so an expert bot is no better at it than a casual one."


def choices_first() -> list[About]:
    """Every game, with those of pure luck last."""
    return sorted((rules.about for rules in games.every()), key=lambda about: about.is_pure_luck)


def overview(*, labelled: bool = False) -> str:
    """The page that lists the games. If `labelled`, it uses the forms' labels for keys."""
    rows = [
        (
            f"**{about.title}**" if labelled else f"`{about.name}`",
            f"{about.summary} Pure luck." if about.is_pure_luck else about.summary,
            seats(about),
            length(about, resolve(about.all_options, {}, about.title), len(DEFAULT_PLAYERS)),
        )
        for about in choices_first()
    ]
    table = markdown_table(("Game", "What it is", "Seats", "Length"), rows)
    note = f"Lengths are for {len(DEFAULT_PLAYERS)} seats and the usual options."
    page = f"# The games\n\n{table}\n\n{note}\n\n{_text('every_game')}"
    return _with_labels(page, TABLE_OPTIONS) if labelled else page


def rules_page(
    game: str,
    options: Mapping[str, Value] | None = None,
    *,
    labelled: bool = False,
    files: bool = False,
) -> str:
    """One game's rules page, with its tables as they are under `options`.

    With `files` it lists this table's own variants and characters, which are not for a guest.
    """
    from saves.presets import STANDARD, Characters, Variants

    about = games.find(game).about
    in_force = resolve(about.all_options, {**games.implied(game), **(options or {})}, about.title)
    declared = (*about.all_options, *about.traits)
    labels = {option.key: option.label for option in declared} if labelled else {}
    tables = wording_of(about.name).page_tables_under(in_force)
    page = Template(page_of(about.name)).substitute(tables)
    rules, heading, credits = page.partition("## Credits")
    sections = [
        f"# {about.title}",
        f"For {seats(about)} seats. Rulings of our own are marked (house). {no_skill(about)}",
        rules.strip(),
    ]
    if about.verbs:
        moves = [(f"`{verb.example_naming(0, ['NAME'])}`", verb.help) for verb in about.verbs]
        sections += ["## Typed moves", markdown_table(("In plain mode", "Does"), moves)]
    variants = [each for each in Variants(game, files=files).presets if each is not STANDARD]
    sections += ["## Options", _options(about.all_options), _presets(variants, labels)]
    if about.traits:
        characters = Characters(files=files).having(about.traits)
        sections += ["## Seats", _options(about.traits), _presets(characters, labels)]
    sections += [_text("every_game"), heading + credits]
    page = "\n\n".join(section.strip() for section in sections if section) + "\n"
    return _with_labels(page, declared) if labelled else page


def knockout_rules() -> str:
    return _text("knockout")


def common_keys() -> str:
    return f"\n{_text('common_keys')}"


def _text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")


def _options(options: Sequence[Option]) -> str:
    return "\n".join(
        f"- `{option.key}` ({spell(option.default) or 'none'}): {option.help} "
        f"Takes {option.allowed()}."
        for option in options
    )


def _presets(presets: Sequence[Preset], labels: Mapping[str, str]) -> str:
    def sets(preset: Preset) -> str:
        values = preset.values.items()
        if labels:
            return _literal(", ".join(f"{labels[key]} {spell(value)}" for key, value in values))
        return " ".join(_code(f"{key}={spell(value)}") for key, value in values)

    rows = [(_literal(preset.name), _literal(preset.help), sets(preset)) for preset in presets]
    return markdown_table(("Ready-made", "What it is", "Sets"), rows) if rows else ""


def _literal(text: str) -> str:
    """Escape a player's text, so that it is never read as Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&~]", r"\\\g<0>", text)


def _code(text: str) -> str:
    return _literal(text) if re.search("[`|]", text) else f"`{text}`"


def _with_labels(page: str, options: Sequence[Option]) -> str:
    for option in options:
        page = page.replace(f"`{option.key}`", f"**{option.label}**")
    return page
