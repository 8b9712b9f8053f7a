"""A running table's dealings with the club's book."""

from engine.errors import Refused
from engine.evening.book import Closed, Paid
from engine.evening.money import Owing
from engine.evening.recap import Recap, recap_of
from engine.hosting.commands.club import BookCommand
from engine.hosting.roles import Role
from engine.hosting.updates import BookNews
from engine.session.session import Session
from saves.book import book_or_blank, read_book, write_in_book
from saves.errors import SaveError

_NO_BOOK = "The host cannot use the club's book just now, so nothing has changed."


def keep_book(command: BookCommand, session: Session, label: str, role: Role) -> BookNews:
    """Write a command's entry in the book, and give what the table is to be told."""
    try:
        entry, book = write_in_book(lambda book: command.entry(book, session, label))
    except SaveError as error:
        raise _refusal(error, role) from error
    place = len(book.changes), len(session.games)
    match entry:
        case Closed():
            return BookNews("closed", *place, tuple(book.put_on_the_tab(entry)), entry.rate)
        case Paid(payments):
            return BookNews("paid", *place, payments)
    return BookNews("reopened", *place)


def recap_for(session: Session) -> Recap:
    return recap_of(session, book_or_blank()[0])


def tab_for(role: Role) -> list[Owing]:
    """The whole tab for the owner, and for anyone else the part that is their own."""
    try:
        book = read_book()
    except SaveError as error:
        raise _refusal(error, role) from error
    return book.tab if role.owner else book.tab_of(role.seats)


def _refusal(error: SaveError, role: Role) -> Refused:
    # The reason names a path on the host's machine.
    return Refused(str(error) if role.keyboard else _NO_BOOK)
