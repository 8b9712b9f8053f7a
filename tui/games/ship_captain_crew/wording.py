"""Ship, Captain and Crew in words."""

from collections.abc import Mapping

from engine.games.ship_captain_crew.rules import (
    CAPTAIN,
    FULL_CREW,
    SHIP,
    WATCHES,
    Hand,
    ShipRules,
    State,
    Threw,
    day_odds,
)
from engine.records import Event
from engine.text import listed, percent, spaced
from tui.words.phrases import markdown_table
from tui.words.tavern import TavernWording
from tui.words.wording import Shout

ROLES = {SHIP: "ship", CAPTAIN: "captain"}


def named(hand: Hand) -> str:
    if hand.crew:
        return f"a crew of {hand.crew}"
    if hand.ship:
        return "a ship but no captain"
    return "a captain but no ship" if hand.captain else "no ship and no captain"


def news(throw: Threw) -> str:
    """What a throw brought, in a few words."""
    if throw.found:
        return listed([ROLES[face] for face in throw.found] + ["crew"] * bool(throw.crew))
    if not throw.crew:
        return "no captain" if throw.has.ship else "no ship"
    return "a better crew" if throw.crew > throw.had.crew else f"{throw.had.crew} stands"


class ShipWording(TavernWording[ShipRules, State]):
    tie_break = "sail another day"

    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        day = day_odds(Hand(), len(WATCHES), ship_first=False)
        crewed = sum(chance for hand, chance in day.items() if hand.crew)
        rows = [("Ship, captain and crew, by the size of the crew", percent(crewed))]
        lesser = sorted((hand for hand in day if not hand.crew), reverse=True)
        rows += [(named(hand).capitalize(), percent(day[hand])) for hand in lesser]
        return {"hands": markdown_table(("Hand, best first", "Share of days"), rows)}

    def headline(self) -> str:
        return f"{super().headline()}{', ship first' if self.rules.ship_first else ''}"

    def tell(self, event: Event) -> str:
        if not isinstance(event, Threw):
            return super().tell(event)
        brought = news(event)
        if event.found:
            brought += f" of {event.crew}!" if event.crew else "!"
        elif event.crew > event.had.crew:
            brought += f" of {event.crew}!"
        else:
            brought = f"crew {event.crew}; {brought}." if event.crew else f"{brought}."
        name, watch = self.names[event.seat], WATCHES[event.watch]
        return f"{name}'s {watch}: {spaced(event.faces)}. {brought.capitalize()}"

    def shout(self, event: Event) -> Shout | None:
        if not isinstance(event, Threw):
            return super().shout(event)
        if event.crew == FULL_CREW > event.had.crew:
            return Shout("A FULL CREW!", "gold")
        if event.found:
            return Shout(f"{news(event).upper()}!", "gold" if event.crew else "good")
        return Shout(f"CREW OF {event.crew}!", "good") if event.crew > event.had.crew else None

    def holding(self, view: State, seat: int) -> str:
        return named(self.rules.score(view, seat))
