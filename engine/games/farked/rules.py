"""The rules of Farked, with its length and feats."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from math import log, sqrt
from typing import Literal

from engine.errors import IllegalMove, Refused
from engine.evening.feats import Feat, PublicGame
from engine.games.farked.about import ABOUT
from engine.games.farked.events import (
    EVENTS,
    Banked,
    Farked,
    FellShort,
    Kept,
    LastRound,
    MissedSteal,
    Penalised,
    Scored,
    Stole,
    Threw,
    TriedSteal,
    WentFresh,
)
from engine.games.farked.scoring import DICE, Dice, Scoring, in_order
from engine.moves import Legal, Move
from engine.options import Options
from engine.pots import AnteRules, leaders
from engine.records import Event, Record, added, replace, swapped, without
from engine.rules import Choose, Over, Pending, Setup, Throw
from engine.text import listed, spaced

BANK, FRESH, STEAL = Move("bank"), Move("fresh"), Move("steal")

_MOST_IN_A_TURN = 100_000

# Made once, since one of them is wanted at every step.
_THROWS = [[Throw(seat, (6,) * cup) for cup in range(DICE + 1)] for seat in range(ABOUT.most)]
_CHOICES = [Choose(seat) for seat in range(ABOUT.most)]


Phase = Literal["offer", "throw", "pick", "over"]


class Loot(Record):
    """Points that were just banked with dice left over, and so can be stolen."""

    victim: int
    points: int
    dice: int


class State(Record):
    scores: tuple[int, ...]
    seat: int = 0
    phase: Phase = "throw"
    turn: int = 1
    cup: int = DICE
    """How many dice are to be thrown, or were just thrown."""
    points: int = 0
    """This turn's points, not counting the throw on the table."""
    aside: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    """The latest throw, as it fell. It lies there until the next."""
    loot: Loot | None = None
    """What can be stolen, from the offer of a steal until the stealing throw."""
    unopened: tuple[int, ...] = ()
    """The seats that have never banked, at a table with an `opening`."""
    farks: tuple[int, ...] = ()
    """Each seat's farks running, at a table with `three_farks`."""
    closer: int | None = None
    """The seat whose bank began the last round."""


class FarkedRules(AnteRules[State]):
    about = ABOUT
    events = EVENTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options
        self.target = options.number("target")
        self.hot_dice = options.on("hot_dice")
        self.scoring = Scoring.under(options)
        self._picks = _picks(self.scoring, self.hot_dice)
        self.opening = options.number("opening")
        self.min_bank = options.number("min_bank")
        self.three_farks = options.number("three_farks")
        self.last_round = options.on("last_round")
        self.steals = options.on("steals")
        if (least := max(self.opening, self.min_bank)) and not self.hot_dice:
            # Dice never score less for falling together, so the best turn is one throw.
            most = self.scoring.most_points(DICE)
            if least > most:
                do, key = (
                    ("bank", "min_bank") if least == self.min_bank else ("open with", "opening")
                )
                raise Refused(
                    f"Nobody could ever {do} {least:,}: without hot dice a turn "
                    f"scores at most {most:,}. Lower the {key}, or turn hot dice on."
                )

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the setup alone, so that another process uses its own caches."""
        return type(self), (self.setup,)

    def start(self) -> State:
        zeros = (0,) * len(self.seats)
        unopened = tuple(self.seats) if self.opening else ()
        return State(zeros, unopened=unopened, farks=zeros if self.three_farks else ())

    def pending(self, state: State) -> Pending:
        if state.phase == "throw":
            return _THROWS[state.seat][state.cup]
        return Over(leaders(state.scores)) if state.phase == "over" else _CHOICES[state.seat]

    def moves(self, state: State) -> Legal:
        if state.phase == "offer":
            return (FRESH, STEAL)
        picks = self._picks(in_order(state.faces))
        return picks if self.may_bank(state) else picks[1:]

    def bankable(self, state: State) -> int:
        """The turn's points with those of the throw on the table."""
        return state.points + self.scoring.points(in_order(state.faces))

    def least_bank(self, state: State, seat: int) -> int:
        """The least that a seat may bank."""
        return max(self.opening, self.min_bank) if seat in state.unopened else self.min_bank

    def may_bank(self, state: State) -> bool:
        least = self.least_bank(state, state.seat)
        return not least or self.bankable(state) >= least

    def penalty(self, state: State, seat: int) -> int:
        """What a seat's next fark would take from its score."""
        return min(self.three_farks, state.scores[seat]) if _on_last_fark(state, seat) else 0

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        seat, loot = state.seat, state.loot
        if move not in self.moves(state):
            if state.phase == "pick":
                self._explain(state, move)
            raise self.not_now(state, move)
        if move.verb == "roll":
            points = self.scoring.kept_points(move.dice)
            return (Kept(seat, move.dice, points, state.cup - len(move.dice)),)
        if move.verb == "bank":
            dice = self.scoring.scoring_dice(in_order(state.faces))
            points = state.points + self.scoring.points(dice)
            banked = Banked(seat, dice, points, state.cup - len(dice), state.scores[seat] + points)
            return (banked, *self._last_round(state, banked.score))
        if loot and move.verb == "steal":
            return (TriedSteal(seat, loot.victim, loot.points, loot.dice),)
        return (WentFresh(seat),)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        seat, loot = state.seat, state.loot
        threw, dice = Threw(seat, faces), in_order(faces)
        scored = self.scoring.points(dice)
        if not scored:
            missed = loot and MissedSteal(seat, loot.victim, loot.points)
            farked = (threw, missed or Farked(seat, state.points))
            return farked + self._penalised(state) if state.farks else farked
        events = (threw, Stole(seat, loot.victim, loot.points)) if loot else (threw,)
        if least := self.least_bank(state, seat):
            points = scored + (loot.points if loot else state.points)
            if points < least and self._picks(dice) == (BANK,):
                short = FellShort(seat, points), Farked(seat, points)
                return (*events, *short, *self._penalised(state))
        return events

    def takes_whole_turn(self, state: State) -> bool:
        return not self.steals and state.phase == "throw" and not state.points

    def whole_turn(self, state: State, points: int) -> Sequence[Event]:
        seat, score = state.seat, state.scores[state.seat] + points
        if not points:
            return (Scored(seat, 0, score), Farked(seat, 0), *self._penalised(state))
        most = _MOST_IN_A_TURN if self.hot_dice else self.scoring.most_points(DICE)
        if points > most:
            raise IllegalMove(f"A turn scores at most {most:,} at this table, not {points:,}.")
        if points % 50 and not self.scoring.unit % 50:
            raise IllegalMove(f"Every score is a multiple of 50, and {points:,} is not.")
        if points < (least := self.least_bank(state, seat)):
            raise IllegalMove(
                f"{'A' if least == self.min_bank else 'A first'} bank must be {least:,} or more. "
                f"A turn that ended with {points:,} was a fark."
            )
        return (Scored(seat, points, score), *self._last_round(state, score))

    def apply(self, state: State, event: Event) -> State:
        # Nearly every event is one of the first four, and `isinstance` is quicker than `match`.
        if isinstance(event, Threw):
            if len(event.faces) != state.cup:
                raise ValueError("not the dice in the cup")
            return replace(state, phase="pick", faces=event.faces)
        if isinstance(event, Kept):
            aside = state.aside + event.dice if event.left else ()
            points = state.points + event.points
            return replace(state, phase="throw", cup=event.left or DICE, points=points, aside=aside)
        if isinstance(event, Banked):
            return self._banked(state, event)
        if isinstance(event, (Farked, MissedSteal)):
            if state.farks:
                state = replace(state, farks=added(state.farks, event.seat, 1))
            return self._next_turn(state, state.scores, None)
        match event:
            case Scored(seat, points, score):
                state = replace(state, faces=())
                return self._banked(state, Banked(seat, (), points, 0, score)) if points else state
            case WentFresh():
                return replace(state, phase="throw", loot=None)
            case TriedSteal():
                return replace(state, phase="throw", cup=event.dice or DICE)
            case Stole():
                scores = added(state.scores, event.victim, -event.points)
                return replace(state, scores=scores, points=event.points, loot=None)
            case Penalised():
                scores = added(state.scores, event.seat, -event.lost)
                return replace(state, scores=scores, farks=swapped(state.farks, event.seat, 0))
            case LastRound():
                return replace(state, closer=event.seat)
            case _:
                return state

    def chapter(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def _last_round(self, state: State, score: int) -> tuple[Event, ...]:
        begins = self.last_round and state.closer is None and score >= self.target
        return (LastRound(state.seat),) if begins else ()

    def _penalised(self, state: State) -> tuple[Event, ...]:
        seat = state.seat
        return (Penalised(seat, self.penalty(state, seat)),) if _on_last_fark(state, seat) else ()

    def _banked(self, state: State, event: Banked) -> State:
        seat = event.seat
        scores = swapped(state.scores, seat, event.score)
        if seat in state.unopened:
            state = replace(state, unopened=without(state.unopened, (seat,)))
        if state.farks:
            state = replace(state, farks=swapped(state.farks, seat, 0))
        if event.score >= self.target and not self.last_round:
            return _ended(state, scores)
        loot = Loot(seat, event.points, event.left) if event.left and self.steals else None
        return self._next_turn(state, scores, loot)

    def _next_turn(self, state: State, scores: tuple[int, ...], loot: Loot | None) -> State:
        seat = (state.seat + 1) % len(scores)
        if seat == state.closer:
            return _ended(state, scores)
        phase: Phase = "offer" if loot else "throw"
        lasting = state.unopened, state.farks, state.closer
        return State(scores, seat, phase, state.turn + 1, DICE, 0, (), state.faces, loot, *lasting)

    def _explain(self, state: State, move: Move) -> None:
        """Raise the reason why this is no way to play the throw, if there is a particular one."""
        if move == BANK:
            least = self.least_bank(state, state.seat)
            raise IllegalMove(
                f"{'A' if least == self.min_bank else 'Your first'} bank must be {least:,} or "
                f"more, and you have {self.bankable(state):,}. Throw on."
            )
        if move.verb != "roll":
            return
        dice = tuple(sorted(move.dice))
        if not dice:
            raise IllegalMove("Set aside at least one scoring die before you throw again.")
        try:
            left = without(state.faces, dice)
        except ValueError:
            throw = spaced(state.faces)
            raise IllegalMove(f"You cannot keep {spaced(dice)}: the throw is {throw}.") from None
        if not self.scoring.kept_points(dice):
            idle = without(dice, self.scoring.scoring_dice(dice))
            faces = listed(f"a {face}" for face in sorted(set(idle)))
            how = (
                "in threes" if self.scoring.prices.multiples == "off" else "three or more at a time"
            )
            raise IllegalMove(f"Keep only dice that score: {faces} must come {how}.")
        if not left and not self.hot_dice:
            instead = " Or bank them all." if self.may_bank(state) else ""
            raise IllegalMove(f"Hot dice is off, so one die must be left to throw.{instead}")


def _on_last_fark(state: State, seat: int) -> bool:
    return bool(state.farks) and state.farks[seat] == 2


def _ended(state: State, scores: tuple[int, ...]) -> State:
    return replace(state, scores=scores, phase="over", points=0, aside=(), loot=None)


@lru_cache(maxsize=32)
def _picks(scoring: Scoring, hot_dice: bool) -> Callable[[Dice], tuple[Move, ...]]:
    """A function that gives the ways to play a throw, the bank first."""

    @cache
    def picks(dice: Dice) -> tuple[Move, ...]:
        keeps = scoring.keeps_to_throw_on(dice, hot_dice)
        return (BANK, *(Move("roll", dice=kept) for kept in keeps))

    return picks


def steps(options: Options, seats: int) -> float:
    target = options.number("target")
    # The luckiest of many seats ends a short race well before the others would.
    race = 0.0145 * target * seats / (1 + 20 * log(seats) / sqrt(target))
    return max(4 * seats, race * (0.85 if options.on("hot_dice") else 1))


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, steal in table.saw(Stole):
        did = f"stole {steal.points:,} from {table.names[steal.victim]}"
        yield table.feat("Biggest steal", (steal.seat,), steal.points, did, step, told_from=500)
    for step, bank in table.saw(Banked):
        did = f"banked {bank.points:,} in one turn"
        yield table.feat("Biggest bank", (bank.seat,), bank.points, did, step, told_from=1000)
    for step, typed in table.saw(Scored):
        did = f"banked {typed.points:,} in one turn"
        yield table.feat("Biggest bank", (typed.seat,), typed.points, did, step, told_from=1000)
    for step, fark in table.saw(Farked):
        did = f"farked away {fark.lost:,}"
        yield table.feat("Worst fark", (fark.seat,), fark.lost, did, step, told_from=500)
