"""Moves and throws as they are typed. A game declares its verbs; one reader serves them all."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from operator import gt

from engine.errors import IllegalMove
from engine.moves import Amounts, Legal, Move
from engine.names import typed_seat
from engine.records import Record, replace
from engine.text import (
    caseless,
    counted,
    folded,
    folded_digits,
    listed,
    quoted,
    spaced,
    whole_number,
)

_BETWEEN_DICE = r"\s*[,;\u2013-]\s*|\s+"
_THE_MOST = ("all", "all in", "all-in", "allin", "max")
_MARKED_ZERO = {10: "0", 100: "00"}
"""How the highest face is printed, by the die's number of sides."""


class Argument(Record, kw_only=True):
    """One part of a typed move, after its verb. Only a verb's last slot takes several words."""

    optional: bool = False

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        raise NotImplementedError


class Who(Argument):
    """A seat's name, which may hold spaces."""

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        for name in (text, caseless(text).strip("\"'")):
            if (seat := typed_seat(name, names)) is not None:
                return replace(move, seat=seat)
        raise IllegalMove(
            f"Nobody in this game is called {quoted(text)}: try {listed(names, 'or')}."
        )


class OneOf(Argument):
    words: tuple[str, ...]

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        if folded(text) not in self.words:
            raise IllegalMove(f"{move.verb} takes {listed(self.words, 'or')}, not {quoted(text)}.")
        return replace(move, words=(*move.words, folded(text)))


class Things(Argument):
    """Words of a game's own, such as coloured dice. `read` checks them and puts them in order."""

    read: Callable[[str], tuple[str, ...]]

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        return replace(move, words=move.words + self.read(folded_digits(text)))


class SomeDice(Argument):
    """Six-sided dice, named by face in any order."""

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        dice = tuple(map(int, _numerals(text, run_together=True)))
        if len(dice) > 20 or not all(1 <= face <= 6 for face in dice):
            raise IllegalMove(f"Name dice by their faces, 1 to 6, not {quoted(text)}.")
        return replace(move, dice=tuple(sorted(dice)))


class HowMuch(Argument):
    """An amount, as `read_amount` takes it."""

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        for offer in legal:
            if isinstance(offer, Amounts) and offer.move == move:
                return replace(move, amount=read_amount(text, offer))
        # No amount would do, and the game will say why.
        return replace(move, amount=whole_number(text))


class Verb(Record):
    """A typed move. `example` starts with the verb itself."""

    example: str
    help: str
    slots: tuple[Argument, ...] = ()
    also: tuple[str, ...] = ()
    """Other spellings of the verb."""
    matches_a_bet: bool = False
    """Whether it is what `all in` means when no amount can be named."""

    @property
    def word(self) -> str:
        return self.example.split()[0]

    def example_naming(self, seat: int, names: Sequence[str]) -> str:
        """Give the example with a seat in the place of its Bo, and the one before for its Ann."""
        cast = {"Bo": names[seat % len(names)], "Ann": names[seat - 1]}
        return re.sub(r"\b(Bo|Ann)\b", lambda found: cast[found[0]], self.example)

    def example_among(self, names: Sequence[str], legal: Legal, own: int | None = None) -> str:
        """Give the example with a seat that it can name now; or else one that is not `own`."""
        moves = (each.move if isinstance(each, Amounts) else each for each in legal)
        seats = (move.seat for move in moves if move.verb == self.word and move.seat is not None)
        return self.example_naming(next(seats, (own or 0) + 1), names)


def read_move(text: str, verbs: Sequence[Verb], names: Sequence[str], legal: Legal) -> Move:
    """The move that was typed. Whether it is legal is for the game to say."""
    if folded(text) in _THE_MOST and (move := _all_in(verbs, names, legal)):
        return move
    first, *rest = text.split() or [""]
    word = folded(first)
    verb = next((verb for verb in verbs if word == verb.word or word in verb.also), None)
    if verb is None:
        now = listed(dict.fromkeys(offer.verb for offer in legal), "or")
        raise IllegalMove(f"{quoted(word)} is not a move. Type {now}.")
    move = Move(verb.word)
    for index, slot in enumerate(verb.slots):
        if slot.optional and not rest:
            break
        later = len(verb.slots) - index - 1
        size = len(rest) - later if isinstance(slot, Who) or not later else 1
        if (size < 1 or not rest) and not isinstance(slot, HowMuch):
            raise IllegalMove(f"{verb.word} needs more, as in: {verb.example_among(names, legal)}")
        move = slot.fill(move, " ".join(rest[:size]), names, legal)
        rest = rest[size:]
    if rest:
        raise IllegalMove(f"{verb.word} takes nothing after it, not {quoted(' '.join(rest))}.")
    return move


def _all_in(verbs: Sequence[Verb], names: Sequence[str], legal: Legal) -> Move | None:
    """The move that stakes the most that is allowed."""
    ranges = [offer for offer in legal if isinstance(offer, Amounts)]
    if len(ranges) > 1:
        each = (f"{spell_move(offer.move, names)} all" for offer in ranges)
        raise IllegalMove(f"Say which: {listed(each, 'or')}.")
    if ranges:
        return ranges[0].of(ranges[0].high)
    calls = (Move(verb.word) for verb in verbs if verb.matches_a_bet)
    return next((call for call in calls if call in legal), None)


def read_amount(text: str, amounts: Amounts) -> int:
    """`20`, `1.5k` or `all`; for a raise, also `by 20`, or `to 60` with the call counted in.

    Whether a plain number is within the range is for the game to say.
    """
    if folded(text) in _THE_MOST:
        return amounts.high
    word, _, rest = folded_digits(text).partition(" ")
    call, number = amounts.on_top_of, whole_number(rest)
    if call is not None and number is not None and word == "by":
        return number
    if call is not None and number is not None and word == "to":
        totals = Amounts(amounts.move, call + amounts.low, call + amounts.high)
        if not totals.low <= number <= totals.high:
            raise IllegalMove(
                f"With the call, a {amounts.verb} comes to {totals.span()}, not {number:,}."
            )
        return number - call
    if (number := whole_number(text)) is None:
        tried = f", not {quoted(text)}" if text else ""
        raise IllegalMove(f"{amounts.verb} takes a whole number ({amounts.span()}){tried}.")
    return number


def spell_move(move: Move | Amounts, names: Sequence[str]) -> str:
    """A move as it is typed; a range of amounts is spelled out."""
    if isinstance(move, Amounts):
        return f"{spell_move(move.move, names)} {move.span()}"
    who = () if move.seat is None else (names[move.seat],)
    amount = () if move.amount is None else (move.amount,)
    return spaced((move.verb, *who, *move.words, *move.dice, *amount))


def read_faces(text: str, sides: Sequence[int]) -> tuple[int, ...]:
    """The faces of a throw of real dice, in the order typed."""
    faces = _faces(text, sides)
    check_faces(faces, sides)
    return faces


def read_first_faces(text: str, sides: Sequence[int]) -> tuple[int, ...]:
    """The faces of a throw that may be only partly typed."""
    faces = _faces(text, sides)
    check_faces(faces, sides[: len(faces)])
    return faces


def _faces(text: str, sides: Sequence[int]) -> tuple[int, ...]:
    numerals = _numerals(text, run_together=max(sides) < 10)
    return tuple(
        most if numeral == _MARKED_ZERO.get(most) else int(numeral)
        for numeral, most in zip(numerals, chain(sides, repeat(0)), strict=False)
    )


def check_faces(faces: Sequence[int], sides: Sequence[int]) -> None:
    if len(faces) != len(sides):
        wanted = counted(len(sides), "die", "dice")
        raise IllegalMove(f"This throw is of {wanted}, not {len(faces)}.")
    if min(faces) < 1 or any(map(gt, faces, sides)):
        face, most = next(
            pair for pair in zip(faces, sides, strict=True) if not 0 < pair[0] <= pair[1]
        )
        raise IllegalMove(f"A die of {most} sides shows 1 to {most}, not {face}.")


def _numerals(text: str, *, run_together: bool) -> Sequence[str]:
    parts = re.split(_BETWEEN_DICE, folded_digits(text).rstrip(",;"))
    if not all(re.fullmatch(r"[0-9]{1,20}", part) for part in parts):
        raise IllegalMove(f"Type dice as their faces, like 6 2 4, not {quoted(text)}.")
    return "".join(parts) if run_together else parts
