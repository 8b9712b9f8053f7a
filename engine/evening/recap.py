"""An evening in brief: who won, what was played, and what it puts on the club's tab."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from engine.evening.book import Book, Closed, payments_at
from engine.evening.feats import BestMoment, moments
from engine.evening.gains import Debt, by_currency, debts, gains_by_game, total_gains
from engine.evening.money import Owing, Party, Rate
from engine.records import Record
from engine.session.game import Game
from engine.session.log import SECOND
from engine.session.session import Session

Named = TypeVar("Named", str, Party)


class Contest(Record):
    """A game, or a whole knockout."""

    title: str
    games: int
    is_knockout: bool
    winners: tuple[str, ...]


class Recap(Record):
    """The games that a session's next closing would cover; with none, those of its last."""

    date: int
    """Seconds since 1970."""
    gains: Mapping[str, Mapping[Party, int]]
    """For each currency, with the latest game's last."""
    contests: tuple[Contest, ...]
    debts: tuple[Debt, ...]
    moments: tuple[BestMoment, ...]
    in_play: bool
    payments: tuple[Owing, ...]
    """What the closing put on the tab; before it, what it would without a rate."""
    closing: Closed | None
    """None while there is something to close, and if there never was."""
    was_closed_before: bool
    is_whole_session: bool
    unclosed: Mapping[str, Mapping[str, int]]
    usual_rate: Rate | None


def recap_of(session: Session, book: Book) -> Recap:
    by_game = gains_by_game(session)
    unclosed, closings = book.unclosed(by_game), book.closings_of(by_game)
    closing = closings[-1] if closings and not unclosed else None
    first = 1
    if closing and closings[1:]:
        first = min(closing.games[0].number, len(session.games))
    elif closings and unclosed:
        first = next(each.number for each in by_game if each.people and not book.has_closed(each))
    games = session.games[first - 1 :]
    unclosed = {currency: _renamed(gains, book) for currency, gains in unclosed.items()}
    return Recap(
        games[0].date // SECOND,
        {
            currency: _renamed(total_gains(each), book)
            for currency, each in by_currency(games).items()
        },
        _contests(games, book),
        tuple(debt for game in games for debt in debts(game)),
        moments(games),
        session.in_play,
        tuple(book.put_on_the_tab(closing) if closing else payments_at(unclosed, None)),
        closing,
        bool(closings),
        first == 1,
        unclosed,
        book.last_rate,
    )


def _renamed(gains: Mapping[Named, int], book: Book) -> dict[Named, int]:
    totals = Counter[Named]()
    for party, gain in gains.items():
        totals[party and book.person(party)] += gain
    return dict(totals)


def _contests(games: Sequence[Game], book: Book) -> tuple[Contest, ...]:
    found: list[Contest] = []
    for game in games:
        if game.in_knockout:
            goes_on = found and found[-1].is_knockout and not found[-1].winners
            before = found.pop().games if goes_on else 0
            found.append(
                Contest("", before + 1, True, tuple(map(book.person, game.knockout_winners)))
            )
        else:
            winners = tuple(book.person(game.names[seat]) for seat in game.winners)
            found.append(Contest(game.title, 1, False, winners))
    return tuple(found)
