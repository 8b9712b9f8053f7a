"""High Rolls in words."""

from collections.abc import Mapping, Sequence

from engine.games.high_rolls.rules import (
    BOUTS,
    HighRollsRules,
    NextBout,
    State,
    Threw,
    TookBout,
    read_pool,
    spell_pool,
)
from engine.options import resolve
from engine.records import Event
from engine.tavern import chance_above, total_odds
from engine.text import listed, percent, spaced
from tui.words.phrases import dice, markdown_table
from tui.words.tavern import TavernWording
from tui.words.wording import Shout

_LONGEST_POOL = 16


def against(throw: Threw) -> str:
    """How a throw stands to the best before it: "beats 9"."""
    if throw.total == throw.to_beat:
        return f"ties {throw.to_beat:,}"
    return f"{'beats' if throw.total > throw.to_beat else 'is short of'} {throw.to_beat:,}"


class HighRollsWording(TavernWording[HighRollsRules, State]):
    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        about = HighRollsRules.about
        odds = total_odds(read_pool(resolve(about.options, {}, about.title).text("dice")))
        rows = [
            (total, percent(chance), percent(chance_above(odds, total)))
            for total, chance in odds.items()
        ]
        return {"totals": markdown_table(("Total", "Thrown", "Beaten by one throw"), rows)}

    def headline(self) -> str:
        pool = spell_pool(self.rules.pool)
        pool = pool if len(pool) <= _LONGEST_POOL else dice(len(self.rules.pool))
        return f"High Rolls with {pool}{', best of three' if self.rules.best_of_three else ''}"

    def tell(self, event: Event) -> str:
        match event:
            case Threw(seat, faces, total, to_beat):
                made = f" for {total:,}" if len(faces) > 1 else ""
                stands = f", which {against(event)}" if to_beat else ""
                return f"{self.names[seat]} throws {spaced(faces)}{made}{stands}."
            case TookBout(seat, bout):
                return f"{self.names[seat]} takes bout {bout}."
            case NextBout(seats, bout) if bout > BOUTS:
                return f"One bout each: {self.who(seats)} play a decider."
        return super().tell(event)

    def shout(self, event: Event) -> Shout | None:
        match event:
            case NextBout(bout=bout):
                return Shout("DECIDER!" if bout > BOUTS else f"ON TO BOUT {bout}", "gold", True)
            case Threw(total=total) if total == sum(self.rules.pool):
                return Shout("TOP THROW!", "good")
        return super().shout(event)

    def holding(self, view: State, seat: int) -> str:
        return f"{self.rules.score(view, seat):,}"

    def table(self, view: State) -> Sequence[str]:
        taken = listed(f"bout {n} to {self.names[seat]}" for n, seat in enumerate(view.bouts, 1))
        return [*super().table(view), *[f"So far: {taken}."] * bool(taken)]

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        if not self.rules.best_of_three:
            return super().verdict(view, winners)
        taken = listed(n for n, seat in enumerate(view.bouts, 1) if seat in winners)
        return f"{self.who(winners)} wins, having taken bouts {taken}."
