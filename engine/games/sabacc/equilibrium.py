"""The solved table: two ordinary players with deep purses, and the default options.

`equilibrium.bin` is a `Solution`, as compressed MessagePack, and
`python -m tests.bench.solve_sabacc` writes it. The first seat *opens* with a raise, of which 0 is
a check; the second *replies* with a raise on top, of which 0 is a check or a call, or folds; and
the first *closes*. A raise of a size that was not solved is met as a mix of its two neighbours.
"""

import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement

from msgspec import msgpack

from engine.bots import TurnOf
from engine.games.sabacc import spreads
from engine.games.sabacc.about import ABOUT, ORDINARY
from engine.games.sabacc.hands import COUNTED, FACES, Dice
from engine.games.sabacc.offers import AGAIN, CALL, CHECK, FOLD, KEEP, STAND
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Move
from engine.records import Record, without

TABLE = "equilibrium.bin"
SIZES = (0, 1, 3, 6, 10, 15, 20, 30, 40, 50)
WHOLE = 255
"""A chance or a share is a byte, of which this is certainty."""
HANDFULS = [kept for held in range(COUNTED) for kept in combinations_with_replacement(FACES, held)]
"""Every choice of dice that a change can keep."""
_HANDFUL = {kept: number for number, kept in enumerate(HANDFULS)}

Mix = Mapping[Move, float]


class Changes(Record):
    thrown: bytes
    """By hand, a bit for each die to change, from the lowest die."""
    enough: bytes
    """By handful kept, the lowest hand on which to stop with a throw to spare."""

    def to_change(self, hand: Dice) -> Dice:
        bits = self.thrown[spreads.place(hand)]
        return tuple([face for at, face in enumerate(hand) if bits >> at & 1])

    def is_enough(self, kept: Dice, hand: Dice) -> bool:
        return spreads.place(hand) >= self.enough[_HANDFUL[kept]]


class Line(Record):
    """An opening and a reply that is no fold. Bytes run over the order of hands."""

    replies: bytes
    """How often the second seat makes this reply."""
    calls: bytes
    """How often the first seat then stays in."""
    replied: float
    called: float
    """The same two over all the hands that get here."""
    equities: tuple[bytes, bytes]
    """Each seat's share of the showdown."""
    first: Changes
    second: tuple[Changes, ...]
    """By how many dice the first seat was seen to change."""


class Opening(Record):
    opens: bytes
    folds: bytes
    lines: tuple[Line, ...]
    """By the size of the reply."""


Solution = tuple[Opening, ...]


class Spot(Record):
    """How far the betting has got. A raise is None until it is made."""

    second: bool
    """Whether it is the second seat that must choose."""
    opening: int | None = None
    reply: int | None = None
    seen: int = 0
    """How many dice the first seat changed, if the second is choosing."""


@cache
def solution() -> Solution:
    packed = files(__package__).joinpath(TABLE).read_bytes()
    return msgpack.decode(zlib.decompress(packed), type=Solution)


def spot_of(turn: TurnOf[SabaccRules, View]) -> Spot | None:
    """Where the hand is in the solution; None if, for all the seat knows, it is another game."""
    rules, felt = turn.rules, turn.view.felt
    if (
        len(felt.order) != 2
        or rules.judge.has_game_master
        or any(rules.options[o.key] != o.default for o in ABOUT.options if o.key != "hands")
        or any(rules.characters[seat] != ORDINARY for seat in felt.order)
        or any(felt.paid[at] + felt.purses[at] < rules.ante + 2 * rules.limit for at in felt.order)
        or turn.view.screen(turn.seat).peeks
        or felt.phase == "ready"
    ):
        return None
    attempt = turn.view.screen(turn.seat).attempt
    if attempt and attempt.way != "change":
        return None
    first, second = (felt.conduct[seat] for seat in felt.order)
    opening, reply = (each.bets[0].by if each.bets else None for each in (first, second))
    return Spot(turn.seat == felt.order[1], opening, reply, sum(first.changed))


def mix(turn: TurnOf[SabaccRules, View], spot: Spot) -> Mix:
    """How often the equilibrium makes each of the moves that it makes here."""
    screen = turn.view.screen(turn.seat)
    if turn.view.stage and screen.attempt:
        kept = without(screen.dice, screen.attempt.dice)
        stops = changes(spot).is_enough(kept, screen.after(screen.attempt.throws[-1]))
        return {KEEP if stops or not screen.attempt.throws_left else AGAIN: 1.0}
    if turn.view.felt.phase == "change":
        dice = changes(spot).to_change(screen.dice)
        return {Move("change", dice=dice) if dice else STAND: 1.0}
    return bets(spot, screen.dice)


def bets(spot: Spot, hand: Dice) -> Mix:
    place, solved = spreads.place(hand), solution()
    chances: dict[Move, float] = defaultdict(float)
    if spot.opening is None:
        for size, opening in zip(SIZES, solved, strict=True):
            chances[raised(size, CHECK)] = opening.opens[place]
    elif spot.reply is None:
        for at, weight in neighbours(spot.opening):
            chances[FOLD] += weight * solved[at].folds[place]
            for size, line in zip(SIZES, solved[at].lines, strict=True):
                chances[raised(size, CALL if at else CHECK)] += weight * line.replies[place]
    else:
        for line, weight in lines(spot.opening, spot.reply):
            chances[CALL] += weight * line.calls[place]
            chances[FOLD] += weight * (WHOLE - line.calls[place])
    whole = sum(chances.values())
    return {move: chance / whole for move, chance in chances.items() if chance}


def changes(spot: Spot) -> Changes:
    """Those of the nearest solved line."""
    line, _ = max(lines(spot.opening or 0, spot.reply or 0), key=lambda each: each[1])
    return line.second[spot.seen] if spot.second else line.first


@cache
def raised(size: int, otherwise: Move) -> Move:
    return Move("raise", amount=size) if size else otherwise


@cache
def neighbours(size: int) -> Sequence[tuple[int, float]]:
    """The solved sizes that stand for this one, by their number, with their weights."""
    above = bisect_left(SIZES, size)
    if SIZES[above] == size:
        return ((above, 1.0),)
    weight = (size - SIZES[above - 1]) / (SIZES[above] - SIZES[above - 1])
    return ((above - 1, 1 - weight), (above, weight))


def lines(opening: int, reply: int) -> Sequence[tuple[Line, float]]:
    """The solved lines that stand for these two raises, with their weights."""
    return [
        (solution()[first].lines[second], weight * also)
        for first, weight in neighbours(opening)
        for second, also in neighbours(reply)
    ]
