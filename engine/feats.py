"""Feats: the moments of a game that may stand as records. Each game finds its own."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import TypeVar

from engine import games
from engine.game import Game
from engine.pots import AnteRules
from engine.records import Event, Record
from engine.rules import ONLOOKER
from engine.text import listed

Wanted = TypeVar("Wanted", bound=Event)

BIGGEST_POT = "Biggest pot"


class Feat(Record):
    title: str
    """The kind of feat, such as "Biggest steal".

    Within a game and a title, more `value` is better.
    """
    who: tuple[str, ...]
    value: int
    sentence: str
    """The feat in words, which name no currency."""
    step: int
    """The step at which it happened, as a replay in the table's view counts them."""


class PublicGame:
    """A game that is over, as the whole table saw it. A feat can be made of nothing else."""

    def __init__(self, game: Game) -> None:
        positions = game.positions(ONLOOKER)
        self.names = game.names
        self.winners = game.winners
        self.last_step = len(positions) - 1
        self._events = [
            (step, event) for step, at in enumerate(positions) for event in game.seen(at, ONLOOKER)
        ]

    def saw(self, kind: type[Wanted]) -> list[tuple[int, Wanted]]:
        """Every event of one kind, each paired with the number of its step."""
        return [(step, event) for step, event in self._events if isinstance(event, kind)]

    def feat(self, title: str, seats: tuple[int, ...], value: int, did: str, step: int) -> Feat:
        """Make a feat. `did` is its sentence without the subject: "banked 1,500"."""
        who = tuple(self.names[seat] for seat in seats)
        return Feat(title, who, value, f"{listed(who)} {did}.", step)


def feats_of(game: Game) -> tuple[Feat, ...]:
    """A finished game's best feat of each title, the first of equals. A game in play has none."""
    best: dict[str, Feat] = {}
    for feat in _every_feat(game) if game.over else ():
        if feat.value > (best[feat.title].value if feat.title in best else 0):
            best[feat.title] = feat
    return tuple(best.values())


def _every_feat(game: Game) -> Iterator[Feat]:
    witness = PublicGame(game)
    if declared := games.parts_of(game.about.name).feats:
        yield from resolve_name(declared)(witness)
    # Antes lie on the table from the first step to the last.
    if game.winners and isinstance(game.rules, AnteRules):
        pot = game.coins(0).staked
        did = f"{'took' if len(game.winners) == 1 else 'shared'} a pot of {pot:,}"
        yield witness.feat(BIGGEST_POT, game.winners, pot, did, witness.last_step)
