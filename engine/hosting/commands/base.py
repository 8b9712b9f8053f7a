"""What every table command declares, and the ways of reading what follows its word."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from engine.errors import Refused
from engine.hosting.updates import Update
from engine.options import Value, read_pairs
from engine.records import Record, replace
from engine.session.players import Player, read_player
from engine.session.roster import Roster
from engine.session.run import PLAYED_ALONE
from engine.session.table import Table
from engine.text import whole_number

_BEFORE_A_PAIR = r"\s+(?=[\w-]+\s*=)"


class Command(Record):
    """Something asked of the table. The host, the help, the palette and the keys all go by this."""

    word: ClassVar[str] = ""
    """What it is typed as. Empty for one that answers the table's own question, such as a move."""
    help: ClassVar[str] = ""
    label: ClassVar[str] = ""
    """In the palette. Empty for one that is only typed, or that has a screen of its own."""
    key: ClassVar[str] = ""
    has_shortcuts: ClassVar[bool] = False
    """Whether an offer of it may have a key. Only such offers are listed at every update."""
    needs_text: ClassVar[bool] = False
    """Whether the word alone is not enough."""
    free_text: ClassVar[bool] = False
    """Whether a `#` after the word is text, and not the start of a comment."""
    timely: ClassVar[bool] = False
    """Whether it is refused once the game has moved on from the moment when it was chosen."""
    why_not_in_a_run: ClassVar[str] = PLAYED_ALONE
    """Why it is refused on the road. Empty for one that is not."""

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        """List the words that stand for it at this table."""
        return (cls.word,) if cls.word else ()

    @classmethod
    def outranks_a_move(cls, text: str) -> bool:
        """Say whether this text after its word means it, where a game's move has that word too."""
        return True

    @classmethod
    def read(cls, typed: "Typed") -> "Command":
        """Parse what follows the word."""
        if typed.text:
            raise Refused(f"{cls.word} takes nothing after it.")
        return cls()

    @classmethod
    def offers(cls, update: Update) -> Iterable["Offer"]:
        """List ways of giving it. Those that `check` refuses are shown to nobody."""
        return (Offer(cls()),) if cls.word else ()

    def check(self, update: Update) -> None:
        """Raise Refused unless whoever was sent this update may give the command now.

        An update holds only what they may know, so a refusal cannot give away a secret.
        """
        raise NotImplementedError

    def answered(self, typed: "Typed") -> "Command":
        """Complete it with the text that its offer asked for."""
        return self

    def carry_out(self, table: Table, giver: "Giver") -> None:
        raise NotImplementedError


class Offer(Record):
    """One way of giving a command, as the help and the palette show it."""

    command: Command
    example: str = ""
    """What would be typed after the word."""
    label: str = ""
    """Tells it from the command's other offers: usually a name."""
    question: str = ""
    """Asked first: for yes or no, or with `asks_text` for the rest of the command."""
    asks_text: bool = False
    key: str = ""
    """Gives it a key of its own, for when it is likely to be wanted."""
    is_way_on: bool = False
    """Whether it ends a wait for somebody who is not connected, and so gets a button."""
    word: str = ""
    help: str = ""
    """These two are the command's own, unless they are given."""

    @property
    def line(self) -> str:
        return f"{self.word or self.command.word} {self.example}".strip()

    @property
    def explained(self) -> str:
        return f"{self.line}: {self.help or self.command.help}"


class Giver(Record):
    """Who gave a command, and what else the host knows that its entry must record."""

    name: str = ""
    """Empty at a table with no guests, where there is nobody else that it could be."""
    seats: frozenset[str] = frozenset()
    is_game_master: bool = False
    speaker: str = "The host"
    """What their talk is signed with."""
    connected: frozenset[str] = frozenset()
    """The seats whose guests were connected then."""

    def unless_own(self, seat: str) -> str:
        """Give the giver's name, for an event's `by`; empty if the seat is their own."""
        return "" if seat in self.seats else self.name


class Shorthand(NamedTuple):
    """Writes out the names that stand for stored values, such as a variant's."""

    seat: Callable[[str], str] = lambda text: text
    options: Callable[[str, Mapping[str, Value]], Mapping[str, Value]] = lambda game, given: given


class Typed(NamedTuple):
    """The text after a command's word, and the table at which it was typed."""

    text: str
    update: Update
    word: str = ""
    shorthand: Shorthand = Shorthand()

    @property
    def roster(self) -> Roster:
        return Roster(self.update.evening.players)

    def with_text(self, text: str) -> "Typed":
        return self._replace(text=text)

    def name(self) -> str:
        """Read all of it as a seat's name."""
        return self.roster.named(self.text).name

    def name_and_rest(self) -> tuple[str, "Typed"]:
        """Split off the longest name that it starts with, since names may hold spaces."""
        roster, words = self.roster, self.text.split()
        for size in range(len(words), 0, -1):
            if roster.place(name := " ".join(words[:size])) is not None:
                return roster.named(name).name, self.with_text(" ".join(words[size:]))
        raise roster.nobody_called(words[0] if words else self.text)

    def rest_and_amount(self, needed: str) -> tuple["Typed", int]:
        """Split off the whole number that it ends with. `needed` says what comes before that."""
        rest, _, amount = self.text.rpartition(" ")
        coins = whole_number(amount)
        if coins is None or not rest:
            raise Refused(f"That needs {needed} and then a whole number.")
        return self.with_text(rest), coins

    def amount(self) -> int:
        if (coins := whole_number(self.text)) is None:
            raise Refused("That needs a whole number.")
        return coins

    def rest_and_options(self) -> tuple[str, dict[str, Value]]:
        """Split off the `KEY=VALUE` pairs that it ends with."""
        rest, *pairs = re.split(_BEFORE_A_PAIR, f" {self.text}")
        return rest.strip(), {key: _unquoted(str(v)) for key, v in read_pairs(pairs).items()}

    def player(self) -> Player:
        """Read it as for `--seat`. Somebody who has sat here before brings no coins unless told."""
        roster = self.roster

        def known(name: str) -> Player | None:
            at = roster.place(name)
            return None if at is None else replace(roster.players[at], purse=0)

        return read_player(self.shorthand.seat(self.text), known)


def check_command(update: Update, command: Command) -> None:
    """Raise Refused unless whoever was sent this update may give the command at this table now."""
    if update.evening.run and command.why_not_in_a_run:
        raise Refused(command.why_not_in_a_run)
    command.check(update)


def allows(update: Update, command: Command) -> bool:
    try:
        check_command(update, command)
    except Refused:
        return False
    return True


def check_owner(update: Update, deed: str) -> None:
    if not update.role.owner:
        raise Refused(f"Only the table's owner can {deed}.")


def check_owner_or_steward(update: Update, deed: str) -> None:
    if not (update.role.owner or update.role.steward):
        raise Refused(f"Only the table's owner, or the steward in their absence, can {deed}.")


def check_between_games(update: Update, word: str) -> None:
    if not update.evening.game.outcome:
        raise Refused(f'"{word}" must wait until this game is over.')


def check_no_knockout(update: Update) -> None:
    evening = update.evening
    if evening.knockout and (evening.knockout.coming or not evening.game.outcome):
        raise Refused("In a knockout nobody joins, and purses change only by play.")


def own_first(update: Update) -> list[Player]:
    """List those who are seated, starting with the viewer's own seats."""
    return sorted(update.evening.seated, key=lambda player: player.name not in update.role.seats)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
