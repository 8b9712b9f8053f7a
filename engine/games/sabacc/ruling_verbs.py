"""A game master's rulings as moves, and as they are typed."""

import re
from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.moves import Legal, Move
from engine.names import typed_seat
from engine.notation import Argument, HowMuch, Verb, Who
from engine.records import replace
from engine.text import folded, folded_digits, quoted

DISMISS, FINE, CATCH = Move("dismiss"), Move("fine"), Move("catch")
_HARDER, _EASIER, _FOR = ("harder",), ("easier",), ("for",)
_SIGNED = re.compile("[-+\u2212]?[0-9]{1,9}")


def modification(seat: int, by: int) -> Move:
    """The ruling that modifies a seat's next roll. An amount has no sign, so a word carries it."""
    return Move("modify", seat, _EASIER if by < 0 else _HARDER, amount=abs(by))


def modifier_of(ruling: Move) -> int:
    return -(ruling.amount or 0) if ruling.words == _EASIER else ruling.amount or 0


def accusation(seat: int, by: int | None) -> Move:
    """The ruling that accuses a seat: for the house, or for the seat whose number is the amount."""
    return Move("accuse", seat) if by is None else Move("accuse", seat, _FOR, amount=by)


class Signed(Argument):
    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        if not _SIGNED.fullmatch(number := folded_digits(text)):
            raise IllegalMove(f"modify takes a number such as +5 or -5, not {quoted(text)}.")
        return modification(move.seat or 0, int(number.replace("\u2212", "-")))


class WhoForWhom(Who):
    """The accused and the accuser: `Bo`, `Bo for Ann` or `Bo for the house`.

    A name may itself hold a "for".
    """

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        typed = text.split()
        splits = [at for at, word in enumerate(typed) if folded(word) == "for"]
        if typed_seat(text, names) is not None or not splits:
            return super().fill(move, text, names, legal)
        seated = (at for at in splits if typed_seat(" ".join(typed[:at]), names) is not None)
        at = next(seated, splits[0])
        accused = super().fill(move, " ".join(typed[:at]), names, legal)
        accuser = " ".join(typed[at + 1 :])
        if folded(accuser) in ("house", "the house"):
            return accused
        return replace(accused, words=_FOR, amount=super().fill(move, accuser, names, legal).seat)


VERBS = (
    Verb("modify Bo +5", "Make a seat's next skill roll harder, or easier.", (Who(), Signed())),
    Verb("distract Bo", "Have a seat throw a wrong die in its next change.", (Who(),)),
    Verb("accuse Bo for Ann", "Accuse a seat, for a player or for the house.", (WhoForWhom(),)),
    Verb("dismiss", "Let the accusation come to nothing."),
    Verb("fine 20", "Have the accused pay into the main pot, and play on.", (HowMuch(),)),
    Verb("catch", "Put the accused out of the hand, as a cheat."),
)
