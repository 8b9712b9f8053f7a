"""A game master's rulings, and what comes of them, in words."""

from collections.abc import Sequence

from engine.games.sabacc import events as e
from engine.games.sabacc.ruling_verbs import modifier_of
from engine.games.sabacc.state import Screen
from engine.moves import Move
from engine.records import Event
from tui.words.phrases import coins


def told(event: Event, names: Sequence[str], currency: str) -> str:
    """The sentence for an event that a ruling brings about; empty for any other."""
    match event:
        case e.Charged(seat, by):
            return f"{accusing(seat, by, names)} Play waits for the game master's ruling."
        case e.Dismissed(seat):
            return f"The game master dismisses the accusation against {names[seat]}."
        case e.Fined(seat, 0):
            return f"The game master fines {names[seat]}, who has nothing left to pay."
        case e.Fined(seat, paid):
            return f"The game master fines {names[seat]} {coins(paid, currency)}, for the main pot."
        case e.Modified(seat, by, total):
            in_all = "" if by == total else f", which makes it {harder(total)} in all"
            return f"The game master makes {names[seat]}'s next skill roll {harder(by)}{in_all}."
        case e.Distracted(seat):
            return f"{names[seat]} is distracted, and does not know it yet."
        case e.Fumbled(seat, stays, thrown):
            return f"Distracted, {names[seat]} leaves the {stays} and picks up the {thrown}."
    return ""


def accusing(seat: int, by: int | None, names: Sequence[str]) -> str:
    return f"{'The house' if by is None else names[by]} accuses {names[seat]} of cheating."


def harder(modifier: int) -> str:
    return f"{abs(modifier) or 'no'} {'easier' if modifier < 0 else 'harder'}"


def in_store(screen: Screen) -> list[str]:
    """The rulings that hang over a seat, each to follow its name."""
    modifier = [f"finds the next roll {harder(screen.modifier)}"] if screen.modifier else []
    return [*modifier, "is distracted"] if screen.distracted else modifier


def described(ruling: Move, names: Sequence[str], currency: str) -> str:
    """Describe one of a game master's choices; empty for a seat's own move."""
    match ruling.verb:
        case "modify":
            return f"{modifier_of(ruling):+}: {ruling.words[0]}"
        case "accuse":
            return f"For {'the house' if ruling.amount is None else names[ruling.amount]}"
        case "fine":
            return coins(ruling.amount or 0, currency)
    return ""
