"""Feats, which may stand as records, and the night's best moments that are picked from them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from pkgutil import resolve_name
from typing import TypeVar

from engine import games
from engine.pots import AnteRules
from engine.records import Event, Record, replace
from engine.rules import ONLOOKER
from engine.session.game import Game
from engine.text import listed

Wanted = TypeVar("Wanted", bound=Event)

BIGGEST_POT = "Biggest pot"

MOST_MOMENTS = 6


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


class BestMoment(Record):
    feat: Feat
    game: int
    title: str
    """The game's title."""


def moments(
    games: Iterable[Game], viewer_of: Callable[[Game], int] = lambda game: ONLOOKER
) -> tuple[BestMoment, ...]:
    """The best feat of each title, in the order of play, with its step as that viewer counts.

    If there are too many, the pot comes first, and then each game's first kind before its second.
    """
    best: dict[str, tuple[int, Feat, Game]] = {}
    for game in games:
        for rank, feat in enumerate(feats_of(game), start=1):
            if feat.title not in best or feat.value > best[feat.title][1].value:
                best[feat.title] = (0 if feat.title == BIGGEST_POT else rank), feat, game
    chosen = sorted(best.values(), key=lambda each: each[0])[:MOST_MOMENTS]
    found = (_moment(feat, game, viewer_of(game)) for _, feat, game in chosen)
    return tuple(sorted(found, key=lambda moment: (moment.game, moment.feat.step)))


def _moment(feat: Feat, game: Game, viewer: int) -> BestMoment:
    step = bisect_right(game.positions(viewer), game.positions(ONLOOKER)[feat.step]) - 1
    return BestMoment(replace(feat, step=step), game.number, game.about.title)
