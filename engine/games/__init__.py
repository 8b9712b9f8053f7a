"""The registry of games. A game is imported when it is first wanted, to keep start-up short."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from engine.errors import Refused
from engine.options import Value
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
"""The games. Each has a folder here, named with underscores, whose `rules.py` defines `RULES`."""

NAMED_PRESETS = {"farkle": ("farked", "Classic Farkle")}
"""Presets that go by a name of their own wherever a game is named: the game, and the preset."""

PLAYABLE = [*NAMES, *NAMED_PRESETS]


@lru_cache(maxsize=64)
def find(name: str) -> type[AnyRules]:
    """A game's rules, by its name, its title or one of its named presets."""
    wanted, _ = _meant(name)
    if wanted not in NAMES:
        raise Refused(f"There is no game {quoted(name)}. The games are {listed(PLAYABLE)}.")
    rules: type[AnyRules] = import_module(f"{_package(wanted)}.rules").RULES
    return rules


def implied(name: str) -> Mapping[str, Value]:
    """The options that this name for a game sets: none, unless it is a named preset."""
    _, wanted = _meant(name)
    return next((each.values for each in find(name).about.presets if each.name == wanted), {})


def every() -> Iterator[type[AnyRules]]:
    return map(find, NAMES)


@cache
def part(name: str, module: str) -> ModuleType | None:
    """One of a game's optional modules: `bots` or `coach`."""
    path = f"{_package(name)}.{module}"
    return import_module(path) if find_spec(path) else None


def folder(name: str) -> str:
    return name.replace("-", "_")


def _package(name: str) -> str:
    return f"{__name__}.{folder(name)}"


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
