"""The registry of games. A game is imported when it is first wanted, to keep start-up short."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from engine.errors import Refused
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
"""Each has a folder here, named with underscores, whose `rules.py` defines `RULES`."""


@lru_cache(maxsize=64)
def find(name: str) -> type[AnyRules]:
    """A game's rules, by its name or its title."""
    wanted = name if name in NAMES else _standard(name)
    if wanted not in NAMES:
        raise Refused(f"There is no game {quoted(name)}. The games are {listed(NAMES)}.")
    rules: type[AnyRules] = import_module(f"{_package(wanted)}.rules").RULES
    return rules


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


def _standard(name: str) -> str:
    words = folded(name).replace("_", " ").replace("-", " ").replace(",", " ").split()
    return "-".join(word for word in words if word != "and")
