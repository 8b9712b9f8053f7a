"""Triples in words."""

from collections.abc import Mapping, Sequence

from engine.games.triples.rules import (
    DICE,
    OUT,
    THROWS,
    WINS,
    NoTriple,
    State,
    Threw,
    TriplesRules,
    WentOut,
    is_run,
    outlook,
)
from engine.records import Event
from engine.text import percent, spaced
from tui.words.phrases import markdown_table
from tui.words.tavern import TavernWording
from tui.words.wording import Shout


def dashed(faces: Sequence[int]) -> str:
    """Write faces in ascending order: `1-2-3`."""
    return "-".join(map(str, sorted(faces)))


def spelled(triple: int) -> str:
    return dashed((triple,) * DICE)


def won_outright(view: State) -> bool:
    return view.latest is not None and is_run(view.latest.faces, WINS)


class TriplesWording(TavernWording[TriplesRules, State]):
    tie_break = "play a round alone"

    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        turn = outlook(0, THROWS)
        rows = [
            (dashed(WINS), "You win the game at once", percent(turn.wins)),
            (dashed(OUT), "You are out at once", percent(turn.out)),
            ("Three of a kind", "Your highest stands", percent(sum(turn.best[1:]))),
            ("Anything else", "Nothing", percent(turn.best[0])),
        ]
        return {"throws": markdown_table(("Throw", "Means", "Share of turns"), rows)}

    def tell(self, event: Event) -> str:
        match event:
            case Threw(seat, faces, triple):
                call = " A triple!" if triple else f" {dashed(WINS)}!" * is_run(faces, WINS)
                return f"{self.names[seat]} throws {spaced(faces)}.{call}"
            case WentOut(seat, voided):
                lost = f", and {spelled(voided)} is void" if voided else ""
                return f"{dashed(OUT)}! {self.names[seat]} is out{lost}."
            case NoTriple():
                return "Nobody has a triple. Another round."
        return super().tell(event)

    def shout(self, event: Event) -> Shout | None:
        match event:
            case Threw(faces=faces) if is_run(faces, WINS):
                return Shout("ONE, TWO, THREE!", "gold")
            case Threw(triple=triple) if triple:
                return Shout(f"TRIPLE {triple}s!", "good")
            case WentOut():
                return Shout("FOUR, FIVE, SIX: OUT!", "bad")
        return super().shout(event)

    def holding(self, view: State, seat: int) -> str:
        if seat == view.winner and won_outright(view):
            return dashed(WINS)
        best = self.rules.score(view, seat)
        return spelled(best) if best else "no triple"

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        if len(view.playing) == 1:
            return f"{self.who(winners)} wins as the last seat left."
        return super().verdict(view, winners)
