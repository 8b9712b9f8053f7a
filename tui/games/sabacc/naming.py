"""What hands, moves and moments are called, in the log and on the board alike."""

from engine.games.sabacc.attempts import Risk
from engine.games.sabacc.hands import Dice, best_five, kind
from engine.games.sabacc.skills import Character
from engine.games.sabacc.state import Felt
from engine.text import listed, percent
from tui.words.phrases import coins, dice

WAYS = {
    "change": "honestly",
    "cheat": "by cheating",
    "skifter": "with the skifter",
    "gambling": "by Gambling",
    "force": "with the Force",
    "prepared": "in the mirrors",
}
ACCUSED = 1 / 6
"""The chance of a wild 1, which gets an honest change accused."""


def named(hand: Dice) -> str:
    """A hand's name: `two pair, 5s and 3s`."""
    hand = tuple(sorted(hand))
    what, five = kind(hand), best_five(hand)
    top, *others = dict.fromkeys(five)
    match what:
        case "high die":
            return f"high die, a {top}"
        case "pair":
            return f"a pair of {top}s"
        case "two pair":
            return f"two pair, {top}s and {others[0]}s"
        case "straight":
            return f"a straight, {five[-1]} to {top}"
        case "full house":
            return f"a full house, {top}s over {others[0]}s"
    return f"{what.split()[0]} {top}s"


def pot_name(number: int) -> str:
    """A pot's name, by the number that `Won` gives it."""
    return ("the pot", "the main pot")[number] if number < 2 else f"side pot {number - 1}"


def source(pot: int) -> str:
    """The words for which pot an amount came from; empty for a hand's only pot."""
    return f" from {pot_name(pot)}" if pot else ""


def powers(who: Character, has_skifter: bool) -> list[str]:
    """A character's secret powers, in words. A viewer's rules give other seats none."""
    has = {f"Sense {who.sense}": who.sense, "skifter": has_skifter, "prepared": who.prepared}
    return [power for power in has if has[power]]


def traits(who: Character, has_skifter: bool) -> list[str]:
    """A character's Gambling and powers, in words. Perception shows in a peek's chances."""
    return [f"Gambling {who.gambling}", *powers(who, has_skifter)]


def waiting(felt: Felt, seat: int, hands: int) -> str:
    """A waiting buy-in, in words: `+200 next hand`; empty if there is none."""
    when = "next hand" if felt.hand < hands else "at the end"
    return f"+{felt.waiting[seat]:,} {when}" if felt.waiting[seat] else ""


def odds(risk: Risk, way: str) -> str:
    works = f"{percent(risk.success)} to work"
    if risk.caught and risk.accused:
        # Any longer, and the question takes a second line from the dice.
        return f"{works}, {percent(risk.caught)} caught, {percent(risk.accused)} accused"
    if risk.caught:
        return f"{works}, {percent(risk.caught)} to be caught"
    if risk.accused:
        return f"{works}, {percent(risk.accused)} to be accused"
    if way == "change":
        return f"{works}, {percent(ACCUSED)} to be accused at no cost"
    return f"{works}, unnoticed either way"


def these(faces: Dice) -> str:
    """Name dice by face so that they cannot be taken for a count: `the 2 and 3`."""
    return f"the {listed(faces)}"


def deed(felt: Felt, seat: int) -> str:
    """The last thing that the table saw a seat do, in two words at most."""
    conduct = felt.conduct[seat]
    if seat not in felt.order:
        return "bought in" if felt.waiting[seat] else "broke"
    return {
        "": "",
        "check": "checked",
        "call": f"called {conduct.amount:,}",
        "raise": f"raised {conduct.amount:,}",
        "fold": "folded",
        "stand": "stood",
        "change": f"changed {conduct.amount}",
        "caught": "caught",
        "ready": "ready",
    }[conduct.last]


def changes(felt: Felt, seat: int) -> str:
    """A seat's changes, in words: `changed two dice, then one die`; empty if none."""
    counts = [dice(count) for count in felt.conduct[seat].changed if count]
    return f"changed {', then '.join(counts)}" if counts else ""


def shares(amounts: tuple[int, ...], currency: str) -> str:
    if len(set(amounts)) == 1:
        return f"{coins(amounts[0], currency)} each"
    return listed(f"{amount:,}" for amount in amounts)
