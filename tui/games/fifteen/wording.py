"""Fifteen in words."""

from collections.abc import Mapping, Sequence

from engine.games.fifteen.rules import CUP, TARGET, FifteenRules, State, Threw
from engine.records import Event
from engine.tavern import chance_above, total_odds
from engine.text import percent, spaced
from tui.words.phrases import markdown_table
from tui.words.tavern import TavernWording
from tui.words.wording import Shout


def miss(total: int) -> str:
    """How far a total is from 15, in words: `1 short`, `4 over`."""
    return f"{abs(total - TARGET)} {'over' if total > TARGET else 'short'}"


def throws_made(view: State) -> int:
    return (view.number - 1) * len(view.turns) + sum(map(len, view.turns))


class FifteenWording(TavernWording[FifteenRules, State]):
    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        odds = total_odds(CUP)
        over = chance_above(odds, TARGET)
        chances = map(percent, (1 - over - odds[TARGET], odds[TARGET], over))
        heading = ("A throw is", "Short", f"Exactly {TARGET}", "Over")
        return {"chances": markdown_table(heading, [("Chance", *chances)])}

    def tell(self, event: Event) -> str:
        if not isinstance(event, Threw):
            return ""
        call = (
            ": FIFTEEN!" if event.total == TARGET else f" for {event.total}, {miss(event.total)}."
        )
        return f"{self.names[event.seat]} throws {spaced(event.faces)}{call}"

    def shout(self, event: Event) -> Shout | None:
        hit = isinstance(event, Threw) and event.total == TARGET
        return Shout("FIFTEEN!", "gold") if hit else None

    def holding(self, view: State, seat: int) -> str:
        return f"thrown {self.rules.score(view, seat)}"

    def final(self, view: State, seat: int) -> str:
        return str(self.rules.score(view, seat) or "")

    def aim(self, view: State) -> str:
        return f"The first to throw exactly {TARGET} wins."

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        return f"{self.who(winners)} wins with exactly {TARGET}, on throw {throws_made(view):,}."
