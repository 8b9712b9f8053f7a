"""How one game is put into words. A game declares its own in its `PARTS`.

These sentences are read aloud by screen readers: whole, short, in ASCII and without drawing.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from engine.bots import GameRules
from engine.moves import Move
from engine.notation import spell_move
from engine.options import Options
from engine.records import Event, Record
from engine.rules import View
from engine.text import capitalised, listed
from tui.words.phrases import coins, currency_of

Tone = Literal["good", "bad", "gold"]


class Shout(Record):
    """A moment that the whole table should notice."""

    words: str
    tone: Tone
    hold: bool = False
    """Whether play waits for a key, lest the next step sweep away something worth reading."""


class Upset(NamedTuple):
    """A turn of fortune that rivals may talk about."""

    gainer: int | None
    """None for a mishap that profits nobody."""
    loser: int | None
    """None for a gain at everyone's expense."""
    amount: int = 0


class Wording(ABC, Generic[GameRules, View]):
    """Puts one game into words. It is given only one viewer's view, so it can leak nothing."""

    final_heading: ClassVar[str] = "Score"
    """The heading over the column of `final` in the results."""

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules
        self.names = rules.names
        self.currency = currency_of(rules.options)

    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        """Markdown, computed by the engine, for each `$name` in the game's `rules.md`."""
        return {}

    @classmethod
    def page_tables_under(cls, options: Options) -> Mapping[str, str]:
        """As `page_tables`, for a game whose tables follow its options."""
        return cls.page_tables()

    def headline(self) -> str:
        """The game and what sets it apart tonight: "Farked to 10,000"."""
        return self.rules.about.title

    @abstractmethod
    def tell(self, event: Event) -> str:
        """What happened, for the log. Empty if it is not worth a line."""

    def upset(self, event: Event) -> Upset | None:
        return None

    def shout(self, event: Event) -> Shout | None:
        return None

    def ask(self, view: View, seat: int) -> str:
        """Plain mode's question to a seat that must choose: what it needs, and what to type."""
        return f"{self.names[seat]} to move."

    def explain(self, view: View, seat: int) -> Sequence[str]:
        """What the words of that question mean. Plain mode says each of these sentences once."""
        return ()

    def at_issue(self, view: View) -> str:
        """What play has stopped for a game master to rule on; empty if it has not."""
        return ""

    @abstractmethod
    def table(self, view: View) -> Sequence[str]:
        """How things stand, for the `table` command. The purses are added for every game."""

    @abstractmethod
    def verdict(self, view: View, winners: Sequence[int]) -> str:
        """Who won, and why."""

    def final(self, view: View, seat: int) -> str:
        """A seat's last score or hand, for the results: "10,250". Empty if it has none."""
        return ""

    def why_forced(self, view: View, seat: int) -> str:
        """Why the seat, in this view, has one legal move, which is made without asking."""
        return ""

    def describe(self, move: Move, view: View) -> str:
        """A move, for a hint or a review: "Keep a 1 and throw five dice"."""
        typed = spell_move(move, self.names)
        return capitalised(typed)

    def coins(self, number: int) -> str:
        """An amount in the table's own currency: `20 credits`."""
        return coins(number, self.currency)

    def who(self, seats: Iterable[int]) -> str:
        return listed(self.names[seat] for seat in seats)


AnyWording = Wording[Any, Any]
