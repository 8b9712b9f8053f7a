"""One kind of typed command, and the ways of reading what follows its word."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.hosting.commands import Command
from engine.hosting.updates import Update
from engine.roster import Roster

Reader = Callable[[str, Update], Command]


class Order(NamedTuple):
    example: str
    """It starts with the order's word. If that is all, nothing may follow it."""
    help: str
    read: Reader
    """Takes whatever follows the word."""
    when: Literal["always", "between games"] = "always"
    suits: Callable[[Update], object] = lambda update: True
    """Whether it is listed. It can be typed all the same, for the host to say why not."""
    bare: bool = False
    """The word alone will do, though more may follow."""
    free_text: bool = False
    """A `#` in it starts no comment."""

    @property
    def word(self) -> str:
        return self.example.split()[0]


def just(command: Command) -> Reader:
    return lambda text, update: command


def roster_of(update: Update) -> Roster:
    return Roster(update.evening.players)


def name_and_rest(text: str, update: Update) -> tuple[str, str]:
    """The longest seat's name that the text starts with, since names may hold spaces."""
    roster, words = roster_of(update), text.split()
    for size in range(len(words), 0, -1):
        if roster.place(name := " ".join(words[:size])) is not None:
            return roster.named(name).name, " ".join(words[size:])
    raise roster.nobody_called(words[0] if words else text)


def is_owner(update: Update) -> bool:
    return update.role.owner
