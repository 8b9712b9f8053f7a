"""Whole strategies for the solved table: two ordinary players, deep purses, default options.

The first seat *opens* with a raise, of which 0 is a check; the second *replies* with a raise on
top, of which 0 is a check or a call, or folds; and the first *closes*. A raise of a size that was
not solved is met as a mix of its two neighbours.

Each `.bin` file here is a `Strategy`, as compressed MessagePack, and
`python -m saves.solutions sabacc` writes them.
"""

import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement

from msgspec import msgpack

from engine.bots import TurnOf
from engine.games import read_shipped_file
from engine.games.sabacc import spreads
from engine.games.sabacc.about import ABOUT, ORDINARY
from engine.games.sabacc.hands import COUNTED, FACES, Dice
from engine.games.sabacc.offers import AGAIN, CALL, CHECK, FOLD, KEEP, STAND
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Move
from engine.records import Record, without

EQUILIBRIUM = "equilibrium.bin"
"""What the coach judges by."""
EXPERT = "expert.bin"
"""What the expert plays: close to the equilibrium, but it takes more from a casual player."""

SIZES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50)
WHOLE = 255
"""A chance or a share is a byte, of which this is certainty."""
HANDFULS = [kept for held in range(COUNTED) for kept in combinations_with_replacement(FACES, held)]
"""Every choice of dice that a change can keep."""
_HANDFUL = {kept: number for number, kept in enumerate(HANDFULS)}

Turn = TurnOf[SabaccRules, View]
Mix = Mapping[Move, float]


class Spot(Record):
    """How far the hand has got. A raise is None until it is made."""

    second: bool
    """Whether it is the second seat that must choose."""
    opening: int | None = None
    reply: int | None = None
    seen: int = 0
    """How many dice the first seat changed, if the second is choosing."""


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


class Odds(Record):
    """What comes of a `BettingLine` when both seats keep to the strategy."""

    replied: float
    called: float
    """How often its reply follows its opening, and a call its reply, over all hands."""
    equities: tuple[bytes, bytes]
    """Each seat's share of the showdown, by hand."""


class BettingLine(Record):
    """An opening and a reply that is no fold. Bytes run over the order of hands."""

    replies: bytes
    """How often the second seat makes this reply."""
    calls: bytes
    """How often the first seat then stays in."""
    first: Changes
    second: tuple[Changes, ...]
    """By how many dice the first seat was seen to change."""
    odds: Odds | None = None
    """In the equilibrium only."""


class Opening(Record):
    opens: bytes
    folds: bytes
    lines: tuple[BettingLine, ...]
    """By the size of the reply."""


class Strategy(Record):
    by_size: tuple[Opening, ...]

    def mix(self, turn: Turn, spot: Spot) -> Mix:
        """How often it makes each of the moves that it makes here."""
        screen = turn.view.screen(turn.seat)
        if turn.view.felt.phase != "change":
            return self.bets(spot, screen.dice)
        changes, attempt = self.changes(spot), screen.attempt
        if attempt is None:
            dice = changes.to_change(screen.dice)
            return {Move("change", dice=dice) if dice else STAND: 1.0}
        kept, hand = without(screen.dice, attempt.dice), screen.after(attempt.throws[-1])
        return {AGAIN if attempt.throws_left and not changes.is_enough(kept, hand) else KEEP: 1.0}

    def bets(self, spot: Spot, hand: Dice) -> Mix:
        place = spreads.place(hand)
        chances: dict[Move, float] = defaultdict(float)
        if spot.opening is None:
            for size, opening in zip(SIZES, self.by_size, strict=True):
                chances[raised(size, CHECK)] = opening.opens[place]
        elif spot.reply is None:
            staying = CALL if spot.opening else CHECK
            for opening, weight in self.openings(spot.opening):
                chances[FOLD] += weight * opening.folds[place]
                for size, line in zip(SIZES, opening.lines, strict=True):
                    chances[raised(size, staying)] += weight * line.replies[place]
        else:
            for line, weight in self.lines(spot.opening, spot.reply):
                chances[CALL] += weight * line.calls[place]
                chances[FOLD] += weight * (WHOLE - line.calls[place])
        whole = sum(chances.values())
        return {move: chance / whole for move, chance in chances.items() if chance}

    def changes(self, spot: Spot) -> Changes:
        """The changes of dice that the nearest solved line makes."""
        line, _ = max(self.lines(spot.opening or 0, spot.reply or 0), key=lambda each: each[1])
        return line.second[spot.seen] if spot.second else line.first

    def openings(self, size: int) -> Sequence[tuple[Opening, float]]:
        """The solved openings that stand for this one, with their weights."""
        return [(self.by_size[at], weight) for at, weight in neighbours(size)]

    def lines(self, opening: int, reply: int) -> Sequence[tuple[BettingLine, float]]:
        return [
            (solved.lines[at], weight * also)
            for solved, weight in self.openings(opening)
            for at, also in neighbours(reply)
        ]


@cache
def load(name: str) -> Strategy:
    packed = read_shipped_file(__package__, name)
    return msgpack.decode(zlib.decompress(packed), type=Strategy)


def is_solved(rules: SabaccRules, seats: Sequence[int]) -> bool:
    """Whether a hand among these seats is the one that has been solved, given purses enough."""
    return (
        len(seats) == 2
        and not rules.judge.has_game_master
        and all(rules.options[o.key] == o.default for o in ABOUT.options if o.key != "hands")
        and all(rules.characters[seat] == ORDINARY for seat in seats)
    )


def spot_of(turn: Turn) -> Spot | None:
    """Where a turn is in the solved game; None if, for all the seat knows, it is not in it."""
    rules, felt, screen = turn.rules, turn.view.felt, turn.view.screen(turn.seat)
    if (
        not is_solved(rules, felt.order)
        or any(felt.paid[at] + felt.purses[at] < rules.ante + 2 * rules.limit for at in felt.order)
        or (screen.attempt and screen.attempt.way != "change")
        or screen.peeks
        or felt.phase == "ready"
    ):
        return None
    first, second = (felt.conduct[seat] for seat in felt.order)
    opening, reply = (each.bets[0].by if each.bets else None for each in (first, second))
    return Spot(turn.seat == felt.order[1], opening, reply, sum(first.changed))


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
