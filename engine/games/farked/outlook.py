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
from engine.games.farked.turn import FARTHEST, TurnSearch, prepare
from engine.moves import Move
from engine.pots import leaders
from engine.records import Record, added, swapped

# The seat to move and the next one mind the steal that they leave. Later thieves are too far off
# to change a choice.
_WARY_SEATS = 2
# How far an estimate follows hot dice: usually, and once a seat is within the first of these of the
# target. It moves on in strides, so that one search serves most of a turn.
_LOOK_AHEAD, _LOOK_FAR, _STRIDE = 24, 60, 12
# How seldom a throw is reached for the rivals' rough shares after it to be good enough.
_RARE = 0.005
# Stands in for no chance at all, so that there are shares to take.
_SLIM = 1e-15

BySeat = Sequence[float]


class Position(Record):
    """All that a search depends on, in steps. Seats are counted from `_first_seat`."""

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
    """The search from one position. `seat` is the one to move, and results are for every seat."""

    def __init__(self, position: Position) -> None:
        self._at, self._seats = position, range(len(position.needs))
        self._menus = position.terms.menus
        self._standing = cache(self._standing_after)
        self._shares = cache(self._shares_without)
        self._turn = cache(self._turn_of)
        self._bank = cache(self._banked_for_all)

    def fresh(self, seat: int) -> BySeat:
        """The chances as the turn begins, with no search."""
        return self._standing(self._seats[seat - 1], 0, None, self._at.closer)

    def fark(self, seat: int) -> BySeat:
        return self._standing(seat, 0, seat, self._at.closer)

    def bank(self, seat: int, steps: int, left: int) -> BySeat:
        self._prepared(seat, steps)
        return self._bank(seat, self._at.closer, steps, left)

    def throw(self, seat: int, steps: int, dice: int) -> BySeat:
        """The chances before a throw. The rivals' are rough: see `_shares_without`."""
        mine = max(0.0, min(1.0, self._prepared(seat, steps).throw(steps, dice)))
        chances = [(1 - mine) * share for share in self._shares(seat, self._at.closer)]
        chances[seat] = mine
        return chances

    def follow(self, seat: int, steps: int, dice: int) -> BySeat:
        """As `throw`, but with the turn followed to its ends, to see what each rival gets."""
        if len(self._seats) == 2:
            return self.throw(seat, steps, dice)
        banks, throws = self._prepared(seat, steps).endings(steps, dice, _RARE)
        closer, steals = self._at.closer, self._at.terms.steals
        ends = [self._bank(seat, closer, held, left if steals else 0) for held, left in banks]
        ends += [*(self.throw(seat, *each) for each in throws), self.fark(seat)]
        weights = [*banks.values(), *throws.values()]
        weights.append(1 - sum(weights))
        return [sum(map(mul, weights, each)) for each in zip(*ends, strict=True)]

    def as_steal(self, thrown: BySeat, seat: int, steps: int, dice: int) -> BySeat:
        """A throw's chances if it is a steal, in which a fark leaves the victim its steps."""
        miss = self._menus[dice].fark
        missed = self._standing(self._seats[seat - 1], steps, seat, self._at.closer)
        parts = zip(thrown, missed, self.fark(seat), strict=True)
        return [max(0.0, whole + miss * (kept - lost)) for whole, kept, lost in parts]

    def _prepared(self, seat: int, steps: int) -> TurnSearch:
        """The search of a seat's turn, ready for so many steps in hand."""
        terms, closer = self._at.terms, self._at.closer
        if terms.hot_dice:
            seats = range(_WARY_SEATS) if terms.steals else (seat,)
            prepare([self._turn(each, closer) for each in seats], steps)
        return self._turn(seat, closer)

    def _turn_of(self, seat: int, closer: int | None) -> TurnSearch:
        banked = partial(self._banked, seat, closer, seat)
        farked = self._standing(seat, 0, seat, closer)[seat]
        least = self._at.terms.least(self._at.unopened[seat])
        return TurnSearch(self._menus, farked, banked, self._horizon(seat, closer, farked), least)

    def _horizon(self, seat: int, closer: int | None, farked: float) -> float:
        """The steps in hand from which a seat's throw is taken to be its last."""
        at, need = self._at, self._at.needs[seat]
        if not at.terms.hot_dice:
            return inf
        leads = need if closer is None else min(need - min(at.needs) + 1, FARTHEST)
        last = min(at.terms.horizon(leads), at.horizon if closer is None else at.horizon + leads)
        # No throw can be worth more than it would be if every score won the game.
        most = 1 - self._menus[DICE].fark * (1 - farked)
        worth = partial(self._banked, seat, closer, seat, left=0)
        return next((steps for steps in range(leads, int(last)) if worth(steps) >= most), last)

    def _banked_for_all(self, seat: int, closer: int | None, steps: int, left: int) -> BySeat:
        return [self._banked(seat, closer, whose, steps, left) for whose in self._seats]

    def _banked(self, seat: int, closer: int | None, whose: int, steps: int, left: int) -> float:
        """One seat's chance once `seat` has banked, and the next has chosen whether to steal."""
        at = self._at
        if closer is None and steps >= at.needs[seat]:
            if not at.terms.last_round:
                return float(whose == seat)
            closer = seat
        let_go, thief = self._standing(seat, steps, None, closer), (seat + 1) % len(at.needs)
        if not (left and at.terms.steals) or seat >= _WARY_SEATS or thief == closer:
            return let_go[whose]
        miss, missed = self._menus[left].fark, self._standing(seat, steps, thief, closer)
        turn = self._turn(thief, closer)
        stolen = turn.throw(steps, left) - miss * turn.farked
        if miss * missed[thief] + stolen <= let_go[thief]:
            return let_go[whose]
        share = (
            stolen if whose == thief else (1 - miss - stolen) * self._shares(thief, closer)[whose]
        )
        return miss * missed[whose] + share

    def _shares_without(self, seat: int, closer: int | None) -> BySeat:
        """How its rivals share the games that a seat does not win: as they would if it farked."""
        chances = [max(each, _SLIM) for each in self._standing(seat, 0, seat, closer)]
        chances[seat] = 0
        total = sum(chances)
        return [each / total for each in chances]

    def _standing_after(
        self, banker: int, steps: int, farker: int | None, closer: int | None
    ) -> BySeat:
        """The chances once `banker` has so many more steps safe, and `farker` has farked."""
        at, seats = self._at, len(self._seats)
        needs = [*at.needs]
        needs[banker] -= steps
        if farker is not None:
            needs[farker] += at.penalties[farker]
        first = ((banker if farker is None else farker) + 1) % seats
        unopened = (
            swapped(at.unopened, banker, False) if steps and at.unopened[banker] else at.unopened
        )
        if first:
            needs, unopened = needs[first:] + needs[:first], unopened[first:] + unopened[:first]
        if closer is not None:
            chances = self._last_round(needs, unopened, (closer - first) % seats)
        elif at.solution:
            chance = at.solution.chance(*needs, has_unopened=any(unopened))
            chances = [chance, 1 - chance]
        else:
            chances = race_under(at.terms, at.target).chances(needs, unopened)
        return chances[-first:] + chances[:-first] if first else chances

    def _last_round(self, needs: list[int], unopened: Sequence[bool], waiting: int) -> list[float]:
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
        # Every move of one choice asks for the same search.
        self._search = lru_cache(maxsize=2)(self._search_of)

    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's chance of winning, if all play their best from here."""
        if state.phase == "over":
            winners = leaders(state.scores)
            return tuple((seat in winners) / len(winners) for seat in range(len(state.scores)))
        if state.phase != "throw":
            return self._after(state, self.best_move(state), PositionSearch.follow)
        if state.loot or state.points or state.closer is not None:
            return self.mean_after_throw(state)
        search, seat = self._search(state, False)
        return _in_seat_order(state, search.fresh(seat))

    def mean_after_throw(self, state: State) -> tuple[float, ...]:
        """Each seat's chance, on average over every way that the pending throw can fall."""
        if state.loot:
            return self._after(state, STEAL, PositionSearch.follow)
        search, seat = self._search(state, False)
        return _in_seat_order(state, search.follow(seat, state.points // STEP, state.cup))

    def best_move(self, state: State) -> Move:
        moves = (move for move in self._rules.moves(state) if isinstance(move, Move))
        return max(moves, key=partial(self.chance_after, state))

    def chance_after(self, state: State, move: Move) -> float:
        """The chance of winning for the seat that makes this move."""
        return self._after(state, move, PositionSearch.throw)[state.seat]

    def chance_after_fark(self, state: State) -> float:
        """The chance of winning for the seat to move, were it to fark now."""
        search, seat = self._search(state, False)
        return search.fark(seat)[seat]

    def invites_a_steal(self, state: State) -> bool:
        """Whether the next seat's best answer to a bank would be to steal it."""
        (search, seat), rules = self._search(state, False), self._rules
        steps, left = rules.bankable(state) // STEP, banking(rules.scoring, state.faces).left
        return search.bank(seat, steps, left) != search.bank(seat, steps, 0)

    def _after(
        self, state: State, move: Move, throw: Callable[[PositionSearch, int, int, int], BySeat]
    ) -> tuple[float, ...]:
        (search, seat), rules = self._search(state, move == STEAL), self._rules
        if move == FRESH:
            chances = throw(search, seat, 0, DICE)
        elif loot := state.loot:
            held = seat, loot.points // STEP, loot.dice
            chances = search.as_steal(throw(search, *held), *held)
        elif move == BANK:
            # An odd bonus is rounded down, which must not make a win look like none.
            need = rules.target - state.scores[state.seat]
            steps = steps_for(need) - steps_for(need - rules.bankable(state))
            chances = search.bank(seat, steps, banking(rules.scoring, state.faces).left)
        else:
            take = keeping(rules.scoring, move.dice, state.cup)
            chances = throw(search, seat, state.points // STEP + take.steps, take.left)
        return _in_seat_order(state, chances)

    def _search_of(self, state: State, is_steal: bool) -> tuple[PositionSearch, int]:
        """The search of this turn, and the mover's place in it.

        To a thief, the points that it throws for are not yet safe.
        """
        rules, scores, steps = self._rules, state.scores, state.points // STEP
        if is_steal and (loot := state.loot):
            scores, steps = added(scores, loot.victim, -loot.points), loot.points // STEP
        order = [*range(_first_seat(state), len(scores)), *range(_first_seat(state))]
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
        return _search_from(position), order.index(state.seat)


outlook_at = lru_cache(maxsize=4)(Outlook)


def _first_seat(state: State) -> int:
    """The seat that a search counts from: the mover, or 0 so that two seats share a search."""
    return state.seat if len(state.scores) > _WARY_SEATS else 0


def _in_seat_order(state: State, chances: BySeat) -> tuple[float, ...]:
    first = _first_seat(state)
    return (*chances[-first:], *chances[:-first])
