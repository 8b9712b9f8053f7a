"""Commands that write in the club's book, and not in the session's log."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.errors import Refused
from engine.evening.gains import gains_by_game, session_id
from engine.evening.money import Rate, amount_and_money, read_money, read_rate
from engine.hosting.commands.base import Command, Offer, Typed, check_owner
from engine.hosting.updates import Update
from engine.session.run import NOT_FOR_THE_TAB
from engine.session.session import Session

if TYPE_CHECKING:
    from engine.evening.book import Book, Closed, Paid, Undid

NOTHING_TO_CLOSE = "There is nothing new to put on the tab."

_SO_MANY_TO_ONE = r"(?i)(\S+) (?:\S+ )?(?:to the|to one|per) (.+)"


class BookCommand(Command):
    why_not_in_a_run = NOT_FOR_THE_TAB

    def check(self, update: Update) -> None:
        check_owner(update, "keep the club's book")

    def entry(self, book: "Book", session: Session, label: str) -> "Closed | Paid | Undid":
        """What the host is to write in the book. `label` is the session's name."""
        raise NotImplementedError


class CloseEvening(BookCommand):
    word, help = "close", "Put the evening on the club's tab. The rate may be left out."

    rate: Rate | None = None

    @classmethod
    def read(cls, typed: Typed) -> Command:
        if not typed.text:
            return cls()
        if found := re.fullmatch(_SO_MANY_TO_ONE, typed.text):
            return cls(Rate(1 / read_rate(found[1]), read_money(found[2])))
        worth, _, money = typed.text.partition(" ")
        if not money:
            raise Refused("A rate needs its money, as in: close 100 to the EUR, or: close 0.01 EUR")
        return cls(Rate(read_rate(worth), read_money(money)))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        offer = Offer(cls(Rate(read_rate("0.01"), "EUR")), "100 to the EUR")
        return (offer,) if update.evening.game.outcome else ()

    def entry(self, book: "Book", session: Session, label: str) -> "Closed":
        closed = book.closing(session_id(session), label, gains_by_game(session), self.rate)
        if closed is None:
            raise Refused(NOTHING_TO_CLOSE)
        return closed


class Reopen(BookCommand):
    word, help = "unclose", "Take this evening off the tab again."

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        news = update.status.club
        return (Offer(cls()),) if news and news.deed == "closed" else ()

    def entry(self, book: "Book", session: Session, label: str) -> "Undid":
        return book.reopening(gains_by_game(session))


class RecordPayment(BookCommand):
    word, help = "paid", "Record a payment on the tab. Add an amount if it is only a part."
    needs_text = True

    text: str
    """Read by the host, since it may name anyone on the tab."""

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        news = update.status.club
        owed = news.payments[:1] if news and news.deed == "closed" else ()
        examples = (f"{each.payer or 'house'} {each.payee or 'house'}" for each in owed)
        return [Offer(cls(example), example) for example in examples]

    def entry(self, book: "Book", session: Session, label: str) -> "Paid":
        payer, rest = _party_and_rest(book, self.text.split())
        payee, rest = _party_and_rest(book, rest)
        return book.payment(payer, payee, *amount_and_money(" ".join(rest)))


def _party_and_rest(book: "Book", words: list[str]) -> tuple[str | None, list[str]]:
    """Split off the longest name that the words start with, since names may hold spaces."""
    if not words:
        raise Refused("Say who paid whom, as in: paid Ann Bo 5.95")
    for size in range(len(words), 1, -1):
        with suppress(Refused):
            return book.party(book.people, " ".join(words[:size])), words[size:]
    return book.party(book.people, words[0]), words[1:]
