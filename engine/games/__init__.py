"""The registry of games. A game is imported when it is first wanted, to keep start-up short."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import resolve_name

from engine.errors import Refused
from engine.options import Options, Value
from engine.records import Record
from engine.rules import AnyRules
from engine.text import folded, listed, quoted

NAMES = [
    "farked",
    "high-rolls",
    "fifteen",
    "ship-captain-crew",
    "triples",
    "barbudi",
    "cattle-baron",
    "sabacc",
]
"""The games. Each has a folder here, named with underscores, whose `__init__.py` has `PARTS`."""

NAMED_PRESETS = {"farkle": ("farked", "Classic Farkle")}
"""Presets that go by a name of their own wherever a game is named: the game, and the preset."""

PLAYABLE = [*NAMES, *NAMED_PRESETS]

SECONDS_A_STEP = 2.5
"""The usual time for a step, guessed for people and bots."""


class Parts(Record):
    """Declares a game's parts, each as "module:name". A part is imported when it is first used."""

    rules: str
    casual: str | None = None
    """A bot. Without one, the game's bots play at random."""
    expert: str | None = None
    coach: str | None = None
    feats: str | None = None
    """A function that yields the feats of a finished game: see `engine.evening.feats`."""
    records_ignore: tuple[str, ...] = ()
    """The options, besides the ante, that leave its feats comparable, such as its length."""
    title: str | None = None
    """A function from options to the name that the game goes by under them."""
    yardstick: str | None = None
    """What the bots' mistakes cost, the measure of a grade: see `engine.study.grades`."""
    steps: str | None = None
    """A function from options and seats to the throws and moves of a game between casual bots."""
    solver: str | None = None
    """A function that yields the name and contents of each file shipped in the game's folder."""
    seconds_a_step: float = SECONDS_A_STEP
    habits: str | None = None
    """The habits that rivals have in this game, by key: see `engine.bots.Habit`."""


@lru_cache(maxsize=64)
def find(name: str) -> type[AnyRules]:
    """A game's rules, by its name, its title or one of its named presets."""
    wanted, _ = _meant(name)
    if wanted not in NAMES:
        raise Refused(f"There is no game {quoted(name)}. The games are {listed(PLAYABLE)}.")
    rules: type[AnyRules] = resolve_name(parts_of(wanted).rules)
    return rules


def implied(name: str) -> Mapping[str, Value]:
    """The options that this name for a game sets: none, unless it is a named preset."""
    _, wanted = _meant(name)
    return next((each.values for each in find(name).about.presets if each.name == wanted), {})


def title_of(name: str, options: Mapping[str, Value] | None = None) -> str:
    """What a game is called: by its variant, where its name or its options give one."""
    about, options = find(name).about, {**implied(name), **(options or {})}
    declared = parts_of(about.name).title
    return str(resolve_name(declared)(options)) if declared else about.title


def every() -> Iterator[type[AnyRules]]:
    return map(find, NAMES)


@cache
def parts_of(name: str) -> Parts:
    parts: Parts = import_module(f"{__name__}.{folder(name)}").PARTS
    return parts


def folder(name: str) -> str:
    return name.replace("-", "_")


@lru_cache(maxsize=64)
def _meant(name: str) -> tuple[str, str | None]:
    wanted = name if name in NAMES else _standard(name)
    for short, (game, preset) in NAMED_PRESETS.items():
        if wanted in (short, _standard(preset)):
            return game, preset
    return wanted, None


def _standard(name: str) -> str:
    words = folded(name).replace("_", " ").replace("-", " ").replace(",", " ").split()
    return "-".join(word for word in words if word != "and")


def expected_steps(game: str, options: Options, seats: int) -> float | None:
    """The throws and moves of a game between casual bots; None if the game gives no estimate."""
    declared = parts_of(game).steps
    return float(resolve_name(declared)(options, seats)) if declared else None


def expected_minutes(game: str, options: Options, seats: int) -> float | None:
    steps = expected_steps(game, options, seats)
    return None if steps is None else steps * parts_of(game).seconds_a_step / 60


def read_shipped_file(package: str, name: str) -> bytes:
    # importlib.resources would bring zipfile with it, into every table's memory.
    data = pkgutil.get_data(package, name)
    assert data is not None
    return data
