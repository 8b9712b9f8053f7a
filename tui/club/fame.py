"""A season in words and figures, for its screens and for `bones stats`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.evening.fame import Lifetime, Ranking, RecordHeld
from engine.evening.season import Season
from engine.options import CURRENCY
from engine.study.grades import FEWEST_DECISIONS, ReportCard, grade_of
from engine.text import counted, folded, listed, percent, quoted
from tui.words.phrases import coins, signed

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
    _count("Knockouts", lambda player: player.knockouts),
    _count("Streak", lambda player: player.streak),
    _count("Best", lambda player: player.best_streak),
    _count("Evenings", lambda player: player.evenings),
)
ORDERS = ("Player", *(column.heading for column in COLUMNS))
"""What the ranking can be sorted by."""
USUAL_ORDER = "Coins"


def columns_of(ranking: Ranking) -> list[Column]:
    """The columns, less that of the knockouts if nobody has won any."""
    has_knockouts = any(player.knockouts for player in ranking.players)
    return [column for column in COLUMNS if has_knockouts or column.heading != "Knockouts"]


def ranked(ranking: Ranking, order: str) -> list[tuple[int | None, Lifetime]]:
    """The players and their places by a column. Sorted by name, they keep their usual places."""
    for column in COLUMNS:
        if column.heading == order:
            return ranking.placed(column.figure)
    return sorted(ranked(ranking, USUAL_ORDER), key=lambda each: folded(each[1].name))


def place(number: int | None) -> str:
    return "-" if number is None else f"{number:,}"


def unplaced(ranking: Ranking) -> str:
    """Why some have no place; empty if all have one."""
    is_needed = any(player.played < ranking.needed for player in ranking.players)
    return f"It takes {counted(ranking.needed, 'game')} to be placed." if is_needed else ""


def totals(ranking: Ranking) -> str:
    sums = (
        (len(ranking.players), "player"),
        (ranking.contests, "game"),
        (ranking.evenings, "evening"),
    )
    return ", ".join(counted(*each) for each in sums)


def nothing_in(season: Season) -> str:
    return f"No game has been finished {'yet' if season == Season() else 'in this season'}."


def left_out(names: Sequence[str]) -> str:
    """The notice that names the saves that cannot be opened."""
    named = [quoted(name, 60) for name in names[:_MOST_NAMED]]
    if more := len(names) - len(named):
        named.append(f"{more:,} more")
    what = counted(len(names), "save cannot be opened, and is", "saves cannot be opened, and are")
    return f"{what} left out: {listed(named)}."


def lifetime(player: Lifetime) -> str:
    played = f"{counted(player.played, 'game')} in {counted(player.evenings, 'evening')}"
    text = f"{player.name} has won {player.wins:,} of {played}, and is {_level(player)}."
    if player.knockouts:
        text += f" That includes {counted(player.knockouts, 'knockout')} won."
    if player.best_streak > 1:
        now = ", and it is still going" if player.streak == player.best_streak else ""
        text += f" {player.name}'s best streak is {player.best_streak:,} wins{now}."
    return text


def grades(cards: Sequence[ReportCard]) -> dict[int, float]:
    """The running grade after so many games, over the last few, wherever those are enough."""
    ends = range(1, len(cards) + 1)
    running = {end: grade_of(cards[max(0, end - _GAMES_TO_A_GRADE) : end]) for end in ends}
    return {end: each.score for end, each in running.items() if each.is_given}


def grade(cards: Sequence[ReportCard]) -> str:
    now = grade_of(cards[-_GAMES_TO_A_GRADE:])
    over = counted(now.decisions, "recent decision")
    if not now.is_given:
        return f"none yet, on {over} without help. It takes {FEWEST_DECISIONS}."
    return f"{now.score:.0f} of 100, {now.word}, over {over}. The casual bot scores 50."


def by_game(player: Lifetime) -> list[tuple[str, ...]]:
    return [
        (each.title, f"{each.played:,}", f"{each.wins:,}", signed(each.gain))
        for each in sorted(player.careers(), key=lambda each: -each.played)
    ]


def head_to_head(player: Lifetime) -> list[tuple[str, ...]]:
    return [
        (each.rival, f"{each.together:,}", f"{each.won:,}", f"{each.lost:,}")
        for each in player.rivalries
    ]


def rules_of(best: RecordHeld) -> str:
    """The games that compete for a record: `High Rolls (dice 20d100)`."""
    result = best.result
    return f"{result.title} ({result.house_rules})" if result.house_rules else result.title


def kind_of(best: RecordHeld) -> str:
    """A record's title, with any unusual currency: `Biggest pot in dollars`."""
    currency = best.result.currency
    is_named = best.feat.in_coins and currency != CURRENCY.default
    return f"{best.feat.title} in {currency}" if is_named else best.feat.title


def record(best: RecordHeld) -> str:
    kind = kind_of(best)
    return f"{rules_of(best)}, {kind[0].lower()}{kind[1:]}"


def _level(player: Lifetime) -> str:
    amount = coins(abs(player.gain), player.currency)
    return f"{'up' if player.gain > 0 else 'down'} {amount}" if player.gain else "even"
