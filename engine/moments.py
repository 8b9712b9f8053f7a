"""The night's best moments. They are taken from what the whole table saw, and so spoil nothing."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.game import Game
from engine.records import Record
from engine.rules import ONLOOKER

MOST_MOMENTS = 5


class Moment(Record):
    what: str
    """As in "Biggest steal"."""
    name: str
    value: int
    is_money: bool
    game: int
    title: str
    """The game's."""
    step: int
    """As the view that it was found for counts them."""


class _Feat(NamedTuple):
    what: str
    seat: int
    value: int
    is_money: bool
    position: int


def moments(
    games: Iterable[Game], viewer_of: Callable[[Game], int] = lambda game: ONLOOKER
) -> tuple[Moment, ...]:
    """The best of each kind in the finished games; of equals, the first."""
    best: dict[str, tuple[_Feat, Game]] = {}
    for game in games:
        for feat in _feats(game) if game.ended else ():
            if feat.what not in best or feat.value > best[feat.what][0].value:
                best[feat.what] = feat, game
    chosen = sorted([*best.values()][:MOST_MOMENTS], key=lambda x: (x[1].number, x[0].position))
    return tuple(_moment(feat, game, viewer_of(game)) for feat, game in chosen)


def _feats(game: Game) -> Iterator[_Feat]:
    for seat, gain in enumerate(game.gains):
        if gain > 0:
            yield _Feat("Biggest win", seat, gain, True, game.position)


def _moment(feat: _Feat, game: Game, viewer: int) -> Moment:
    step = bisect_right(game.positions(viewer), feat.position) - 1
    name = game.names[feat.seat]
    return Moment(feat.what, name, feat.value, feat.is_money, game.number, game.about.title, step)
