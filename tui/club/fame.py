"""The hall of fame in words and figures, for its screens and for `bones stats`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine import games
from engine.evening.fame import HallOfFame, Lifetime
from engine.study.grades import ReportCard, grade_of
from engine.text import counted, folded, listed, percent, quoted
from tui.words.phrases import signed

NOTHING_YET = "No game has been finished yet."
BY_GAME = ("Game", "Played", "Won", "Coins")
HEAD_TO_HEAD = ("Against", "Met", "Won", "Lost")

_MOST_NAMED = 3
_GAMES_TO_A_GRADE = 10


class Column(NamedTuple):
    heading: str
    figure: Callable[[Lifetime], float]
    text: Callable[[Lifetime], str]


def _count(heading: str, figure: Callable[[Lifetime], int]) -> Column:
    return Column(heading, figure, lambda player: f"{figure(player):,}")


COLUMNS = (
    Column("Coins", lambda player: player.gain, lambda player: signed(player.gain)),
    _count("Played", lambda player: player.played),
    _count("Won", lambda player: player.wins),
    Column("Share", lambda player: player.share, lambda player: percent(player.share)),
    _count("Streak", lambda player: player.streak),
    _count("Best", lambda player: player.best_streak),
    _count("Evenings", lambda player: player.evenings),
)
ORDERS = ("Player", *(column.heading for column in COLUMNS))
"""What the ranking can be sorted by."""
USUAL_ORDER = "Coins"


def ranked(hall: HallOfFame, order: str) -> list[Lifetime]:
    """The players sorted by a column: names from A, figures from the greatest, then coins."""
    for column in COLUMNS:
        if column.heading == order:
            return sorted(hall.players, key=column.figure, reverse=True)
    return sorted(hall.players, key=lambda player: folded(player.name))


def totals(hall: HallOfFame) -> str:
    sums = (len(hall.players), "player"), (hall.games, "game"), (hall.evenings, "evening")
    return ", ".join(counted(*each) for each in sums)


def left_out(names: Sequence[str]) -> str:
    """The notice that names the saves that cannot be opened."""
    named = [quoted(name, 60) for name in names[:_MOST_NAMED]]
    if more := len(names) - len(named):
        named.append(f"{more:,} more")
    what = counted(len(names), "save cannot be opened, and is", "saves cannot be opened, and are")
    return f"{what} left out: {listed(named)}."


def lifetime(player: Lifetime) -> str:
    played = f"{counted(player.played, 'game')} in {counted(player.evenings, 'evening')}"
    text = f"{player.name} has won {player.wins:,} of {played}, and is {_level(player.gain)}."
    if player.best_streak > 1:
        now = ", and it is still going" if player.streak == player.best_streak else ""
        text += f" {player.name}'s best streak is {player.best_streak:,} wins{now}."
    return text


def grades(cards: Sequence[ReportCard]) -> tuple[float, ...]:
    """The running grade after each graded game, over that one and the few before it."""
    ends = range(1, len(cards) + 1)
    return tuple(grade_of(cards[max(0, end - _GAMES_TO_A_GRADE) : end]).score for end in ends)


def grade(cards: Sequence[ReportCard]) -> str:
    now = grade_of(cards[-_GAMES_TO_A_GRADE:])
    over = counted(now.decisions, "recent decision")
    return f"{now.score:.0f} of 100, {now.word}, over {over}. The casual bot scores 50."


def by_game(player: Lifetime) -> list[tuple[str, ...]]:
    return [
        (title(each.game), f"{each.played:,}", f"{each.wins:,}", signed(each.gain))
        for each in sorted(player.careers, key=lambda each: -each.played)
    ]


def head_to_head(player: Lifetime) -> list[tuple[str, ...]]:
    return [
        (each.rival, f"{each.together:,}", f"{each.won:,}", f"{each.lost:,}")
        for each in player.rivalries
    ]


def title(game: str) -> str:
    return games.find(game).about.title


def _level(gain: int) -> str:
    return f"{'up' if gain > 0 else 'down'} {abs(gain):,}" if gain else "even"
