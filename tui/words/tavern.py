"""What the four tavern games say alike."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from engine.records import Event
from engine.tavern import GameRules, State, Tied
from tui.words.wording import Shout, Wording


class TavernWording(Wording[GameRules, State]):
    tie_break: ClassVar[str] = "throw again"
    """What tied seats do."""

    @abstractmethod
    def holding(self, view: State, seat: int) -> str:
        """What a seat has made in this round, to follow "has" or "with"."""

    def tell(self, event: Event) -> str:
        if isinstance(event, Tied):
            return f"A tie! {self.who(event.seats)} {self.tie_break}."
        return ""

    def shout(self, event: Event) -> Shout | None:
        return Shout("A TIE!", "gold", hold=True) if isinstance(event, Tied) else None

    def table(self, view: State) -> Sequence[str]:
        lines = [f"{self.rules.about.chapter.capitalize()} {view.number}."]
        if 1 < len(view.playing) < len(self.names):
            lines.append(f"Only {self.who(view.playing)} are in it.")
        thrown = (seat for seat in view.playing if view.turns[seat])
        lines += [f"{self.names[seat]} has {self.holding(view, seat)}." for seat in thrown]
        if view.waiting:
            lines += [self.aim(view), f"Still to throw: {self.who(view.waiting)}."]
        return lines

    def aim(self, view: State) -> str:
        """What the next throw is after."""
        leaders = self.rules.leaders(view)
        if not leaders:
            return "There is nothing to beat yet."
        return f"To beat: {self.holding(view, leaders[0])}, held by {self.who(leaders)}."

    def final(self, view: State, seat: int) -> str:
        if seat not in view.playing:
            return "beaten"
        return self.holding(view, seat) if view.turns[seat] else ""

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        return f"{self.who(winners)} wins with {self.holding(view, winners[0])}."
