"""Each seat's chance of winning from any point of a turn, steals included.

Points that can still be stolen are not counted as safe, so the scores stand still while a turn
and the chain of steals after it are searched. Where that ends, a solution takes over, or else the
estimate in `race`. With a solution nothing is cut short, and the result is exact.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from math import inf
from operator import mul

from engine.games.farked.race import race_under
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.games.farked.solution import Solution
from engine.games.farked.terms import Terms
from engine.games.farked.throws import STEP, banking, keeping, steps_for
from engine.games.farked.turn import TurnSearch, prepare
from engine.moves import Move
from engine.pots import leaders
from engine.records import Record, added

# The seat to move and the next one mind the steal that they leave. Later thieves are too far off
# to change a choice.
_WARY_SEATS = 2
# How far an estimate follows hot dice: usually, and once a seat is within the first of these of the
# target. It moves on in strides, so that one search serves most of a turn.
_LOOK_AHEAD, _LOOK_FAR, _STRIDE = 24, 60, 12
# Stands in for no chance at all, so that there are shares to take.
_SLIM = 1e-15

BySeat = Sequence[float]


class Position(Record):
    """All that a search depends on, in steps. Seats are counted from the one to move."""

    terms: Terms
    solution: Solution | None
    target: int
    needs: tuple[int, ...]
    """What each seat lacks of the target, counting safe points only. It is negative beyond it."""
    unopened: tuple[bool, ...]
    penalties: tuple[int, ...]
    """What a fark would take from each."""
    closer: int | None
    horizon: float
    """The steps in hand at which an estimate stops following hot dice."""


class PositionSearch:
    """The search from one position."""

    def __init__(self, position: Position) -> None:
        self._at, self._seats = position, len(position.needs)
        self._menus = position.terms.menus
        self._standing = cache(self._standing_after)
        self._turn = cache(self._turn_of)
        self._banked = cache(self._after_banking)

    def fresh(self) -> BySeat:
        """The chances as the turn begins, with no search."""
        return self._standing(self._seats - 1, 0, None, self._at.closer)

    def fark(self) -> BySeat:
        return self._standing(0, 0, 0, self._at.closer)

    def bank(self, steps: int, left: int) -> BySeat:
        self._prepare(steps)
        return self._banked(0, self._at.closer, steps, left)

    def throw(self, steps: int, dice: int) -> BySeat:
        self._prepare(steps)
        return self._thrown(0, self._at.closer, steps, dice)

    def follow(self, steps: int, dice: int) -> BySeat:
        """As `throw`, but with the turn followed to its ends, to see what each rival gets."""
        if self._seats == 2:
            return self.throw(steps, dice)
        self._prepare(steps)
        banks = self._turn(0, self._at.closer).banks(steps, dice)
        ends = [self._banked(0, self._at.closer, *bank) for bank in banks]
        weights = [*banks.values(), 1 - sum(banks.values())]
        return [sum(map(mul, weights, each)) for each in zip(*ends, self.fark(), strict=True)]

    def as_steal(self, thrown: BySeat, steps: int, dice: int) -> BySeat:
        """A throw's chances, if it is for steps that the seat before has banked."""
        return self._as_steal(thrown, 0, self._at.closer, steps, dice)

    def _prepare(self, steps: int) -> None:
        seats = range(_WARY_SEATS if self._at.terms.steals else 1)
        prepare([self._turn(seat, self._at.closer) for seat in seats], steps)

    def _turn_of(self, seat: int, closer: int | None) -> TurnSearch:
        def banked(steps: int, left: int) -> float:
            return self._banked(seat, closer, steps, left)[seat]

        farked = self._standing(seat, 0, seat, closer)[seat]
        least = self._at.terms.least(self._at.unopened[seat])
        return TurnSearch(self._menus, farked, banked, self._horizon(seat, closer, farked), least)

    def _horizon(self, seat: int, closer: int | None, farked: float) -> float:
        """The steps in hand from which a seat's throw is taken to be its last."""
        at, need = self._at, self._at.needs[seat]
        if not at.terms.hot_dice:
            return inf
        leads = need if closer is None else need - min(at.needs) + 1
        last = min(at.terms.horizon(leads), at.horizon if closer is None else at.horizon + leads)
        # No throw can be worth more than it would be if every score won the game.
        most = 1 - self._menus[DICE].fark * (1 - farked)
        enough = (
            k for k in range(leads, int(last)) if self._banked(seat, closer, k, 0)[seat] >= most
        )
        return next(enough, last)

    def _thrown(self, seat: int, closer: int | None, steps: int, dice: int) -> BySeat:
        """The games that the thrower does not win are shared as they would be after a fark."""
        mine = max(0.0, min(1.0, self._turn(seat, closer).throw(steps, dice)))
        shares = [max(each, _SLIM) for each in self._standing(seat, 0, seat, closer)]
        shares[seat] = 0
        part = (1 - mine) / sum(shares)
        return [share * part if share else mine for share in shares]

    def _after_banking(self, seat: int, closer: int | None, steps: int, left: int) -> BySeat:
        at = self._at
        if closer is None and steps >= at.needs[seat]:
            if not at.terms.last_round:
                return [float(each == seat) for each in range(self._seats)]
            closer = seat
        let_go, thief = self._standing(seat, steps, None, closer), (seat + 1) % self._seats
        if not (left and at.terms.steals) or seat >= _WARY_SEATS or thief == closer:
            return let_go
        stolen = self._as_steal(
            self._thrown(thief, closer, steps, left), thief, closer, steps, left
        )
        return stolen if stolen[thief] > let_go[thief] else let_go

    def _as_steal(
        self, thrown: BySeat, thief: int, closer: int | None, steps: int, dice: int
    ) -> BySeat:
        """A steal is like any throw, but that a fark leaves the victim its steps."""
        miss = self._menus[dice].fark
        missed = self._standing((thief - 1) % self._seats, steps, thief, closer)
        parts = zip(thrown, missed, self._standing(thief, 0, thief, closer), strict=True)
        return [whole + miss * (kept - lost) for whole, kept, lost in parts]

    def _standing_after(
        self, banker: int, steps: int, farker: int | None, closer: int | None
    ) -> BySeat:
        """The chances once `banker` has so many more steps safe, and `farker` has farked."""
        at, seats = self._at, self._seats
        needs, unopened = list(at.needs), list(at.unopened)
        needs[banker] -= steps
        unopened[banker] &= not steps
        if farker is not None:
            needs[farker] += at.penalties[farker]
        first = ((banker if farker is None else farker) + 1) % seats
        needs, unopened = needs[first:] + needs[:first], unopened[first:] + unopened[:first]
        if closer is not None:
            chances = self._last_round(needs, unopened, (closer - first) % seats)
        elif at.solution:
            chance = at.solution.chance(*needs, has_unopened=any(unopened))
            chances = [chance, 1 - chance]
        else:
            chances = race_under(at.terms, at.target).chances(needs, unopened)
        return chances[-first:] + chances[:-first]

    def _last_round(self, needs: list[int], unopened: list[bool], waiting: int) -> list[float]:
        """The chances when the first so many seats have yet to take their last turns."""
        terms, done = self._at.terms, needs[waiting:]
        gaps = [need - min(done) for need in needs[:waiting]]
        if waiting > 1:
            *chasers, holds = race_under(terms, self._at.target).chase(gaps, unopened[:waiting])
        else:
            chasers = [terms.overtakes(gap, unopened[0]) for gap in gaps]
            holds = 1 - sum(chasers)
        return chasers + [holds * (need == min(done)) / done.count(min(done)) for need in done]


_search_from = lru_cache(maxsize=4)(PositionSearch)


class Outlook:
    """The chances at one table: exact if it is given a solution, and otherwise estimates."""

    def __init__(self, rules: FarkedRules, solution: Solution | None) -> None:
        self._rules, self._solution = rules, solution
        self._terms = Terms.under(rules.options)

    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's chance of winning, if all play their best from here."""
        if state.phase == "over":
            winners = leaders(state.scores)
            return tuple((seat in winners) / len(winners) for seat in range(len(state.scores)))
        if state.phase != "throw":
            return _by_seat(state, self._after(state, self.best_move(state), PositionSearch.follow))
        if state.loot or state.points or state.closer is not None:
            return self.mean_after_throw(state)
        return _by_seat(state, self._search(state).fresh())

    def mean_after_throw(self, state: State) -> tuple[float, ...]:
        """Each seat's chance, on average over every way that the pending throw can fall."""
        search = self._search(state, stealing=True)
        if loot := state.loot:
            held = loot.points // STEP, loot.dice
            return _by_seat(state, search.as_steal(search.follow(*held), *held))
        return _by_seat(state, search.follow(state.points // STEP, state.cup))

    def best_move(self, state: State) -> Move:
        moves = (move for move in self._rules.moves(state) if isinstance(move, Move))
        return max(moves, key=partial(self.chance_after, state))

    def chance_after(self, state: State, move: Move) -> float:
        """The chance of winning for the seat that makes this move."""
        return self._after(state, move, PositionSearch.throw)[0]

    def chance_after_fark(self, state: State) -> float:
        """The chance of winning for the seat to move, were it to fark now."""
        return self._search(state).fark()[0]

    def invites_a_steal(self, state: State) -> bool:
        """Whether the next seat's best answer to a bank would be to steal it."""
        search, bank = self._search(state), banking(self._rules.scoring, state.faces)
        steps = self._rules.bankable(state) // STEP
        return search.bank(steps, bank.left) != search.bank(steps, 0)

    def _search(self, state: State, *, stealing: bool = False) -> PositionSearch:
        """The search of this turn. To a thief, the points that it throws for are not yet safe."""
        rules, scores, steps = self._rules, state.scores, state.points // STEP
        if stealing and (loot := state.loot):
            scores, steps = added(scores, loot.victim, -loot.points), loot.points // STEP
        order = [*range(state.seat, len(scores)), *range(state.seat)]
        needs = tuple([steps_for(rules.target - scores[seat]) for seat in order])
        unopened = state.unopened if self._terms.opening else ()
        horizon = inf
        if rules.hot_dice and not self._solution:
            ahead = _LOOK_AHEAD if min(needs) > _LOOK_AHEAD else _LOOK_FAR
            horizon = steps - steps % _STRIDE + ahead
        position = Position(
            self._terms,
            self._solution,
            steps_for(rules.target),
            needs,
            tuple([seat in unopened for seat in order]),
            tuple([steps_for(rules.penalty(state, seat)) for seat in order]),
            None if state.closer is None else order.index(state.closer),
            horizon,
        )
        return _search_from(position)

    def _after(
        self, state: State, move: Move, throw: Callable[[PositionSearch, int, int], BySeat]
    ) -> BySeat:
        rules, search = self._rules, self._search(state, stealing=move == STEAL)
        if loot := state.loot:
            if move == FRESH:
                return throw(search, 0, DICE)
            held = loot.points // STEP, loot.dice
            return search.as_steal(throw(search, *held), *held)
        if move == BANK:
            # An odd bonus is rounded down, which must not make a win look like none.
            need = rules.target - state.scores[state.seat]
            steps = steps_for(need) - steps_for(need - rules.bankable(state))
            return search.bank(steps, banking(rules.scoring, state.faces).left)
        take = keeping(rules.scoring, move.dice, state.cup)
        return throw(search, state.points // STEP + take.steps, take.left)


def _by_seat(state: State, chances: BySeat) -> tuple[float, ...]:
    """BySeat that are counted from the seat to move, in the order of the seats."""
    return (*chances[-state.seat :], *chances[: -state.seat])
