"""The night's best moments. They are taken from what the whole table saw, and so spoil nothing."""

from bisect import bisect_right
from collections.abc import Callable, Iterable

from engine.feats import BIGGEST_POT, Feat, feats_of
from engine.game import Game
from engine.records import Record, replace
from engine.rules import ONLOOKER

MOST_MOMENTS = 6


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
