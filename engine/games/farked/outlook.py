"""Each seat's chance of winning from any point of a turn, steals included.

Points that can still be stolen are not counted as safe, so the scores stand still while a turn
and the chain of steals after it are searched. Where that ends, `race` takes over. With two seats
and no house rule nothing is cut short, and the result is as exact as the race is.
"""

from functools import cache, lru_cache, partial

from engine.games.farked.about import HOUSE_RULES
from engine.games.farked.last_round import finish, with_upsets
from engine.games.farked.race import REACH, race, shares
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, Scoring, in_order
from engine.games.farked.throws import STEP, banking, keeping
from engine.games.farked.turn import ChanceToGather, TurnSearch, for_points, menus
from engine.moves import Move
from engine.pots import leaders
from engine.records import Record, added

# The seat to move and the next one mind the steal that they leave. Later thieves are too far off
# to change a choice.
_WARY_SEATS = 2
# In the solved game no throw is made with this many steps in hand. With hot dice, the search looks
# so far ahead, and moves on in strides so that one search serves most of a turn.
_LOOK_AHEAD = 25
_STRIDE = 12


class SearchPosition(Record):
    """All that a search depends on, in steps. Seats are counted from the one to move."""

    scoring: Scoring
    hot_dice: bool
    steals: bool
    last_round: bool
    needs: tuple[int, ...]
    """What each seat lacks of the target, counting safe points only."""
    openings: tuple[int, ...]
    """The least that each may bank."""
    penalties: tuple[int, ...]
    """What a fark would take from each."""
    closer: int | None
    horizon: int


class Outlook:
    """The search from one position."""

    def __init__(self, position: SearchPosition) -> None:
        self._at = position
        self._seats = len(position.needs)
        self._menus = menus(position.scoring, position.hot_dice)
        self._reach = _reach(position.scoring, position.hot_dice)
        self._delays = {
            seat: _delay(position.scoring, position.hot_dice, opening)
            for seat, opening in enumerate(position.openings)
            if opening
        }
        self._standing = cache(self._standing_after)
        self._turn = cache(self._turn_of)
        self._shares = cache(self._shares_without)
        self._mine = self._turn(0, position.closer)

    def bank(self, steps: int, left: int) -> list[float]:
        self._mine.prepare(steps)
        return self._spread(self._mine.banked(steps, left), 1)

    def throw(self, steps: int, dice: int) -> list[float]:
        self._mine.prepare(steps)
        return self._spread(self._mine.throw(steps, dice), 1)

    def steal(self, steps: int, dice: int) -> list[float]:
        """Each seat's chance if this one throws for the steps that the seat before has banked."""
        self._mine.prepare(steps)
        miss = self._menus[dice].fark
        missed = self._standing(self._seats - 1, steps, 0, self._at.closer)
        stolen = self._spread(self._mine.scoring(steps, dice), 1 - miss)
        return [miss * kept + taken for kept, taken in zip(missed, stolen, strict=True)]

    def luck(self, steps: int, faces: tuple[int, ...]) -> float:
        """What a throw added to the thrower's chance. Its mean over every throw is nothing."""
        at, turn, throw = self._at, self._mine, in_order(faces)
        turn.prepare(steps)
        bank = banking(at.scoring, throw)
        worths = [turn.banked(steps + bank.steps, bank.left) if bank.steps else turn.farked]
        for kept in at.scoring.keeps_to_throw_on(throw, at.hot_dice):
            take = keeping(at.scoring, kept, len(throw))
            worths.append(turn.throw(steps + take.steps, take.left))
        return max(worths) - turn.throw(steps, len(throw))

    def _spread(self, mine: float, whole: float) -> list[float]:
        mine = max(0.0, min(mine, whole))
        return [mine, *((whole - mine) * share for share in self._shares(0, self._at.closer)[1:])]

    def _turn_of(self, seat: int, closer: int | None) -> TurnSearch:
        farked = self._standing(seat, 0, seat, closer)[seat]
        return TurnSearch(
            self._menus, farked, partial(self._banked, seat, closer), self._at.horizon
        )

    def _shares_without(self, seat: int, closer: int | None) -> list[float]:
        return shares(self._standing(seat, 0, seat, closer), seat)

    def _standing_after(
        self, banker: int, steps: int, farker: int | None, closer: int | None
    ) -> list[float]:
        """Each seat's chance once `banker` has so many more steps safe, and `farker` has farked."""
        at, seats = self._at, self._seats
        needs, first = list(at.needs), (banker + 1) % seats
        needs[banker] -= steps
        if farker is not None:
            needs[farker] += at.penalties[farker]
            first = (farker + 1) % seats
        if closer is not None:
            waiting = [(first + later) % seats for later in range((closer - first) % seats)]
            return finish(self._reach, needs, waiting)
        if min(needs) < 1:
            needs = [max(1, need) for need in needs]
        for seat, delay in self._delays.items():
            if seat != banker or not steps:
                needs[seat] += delay
        first_home = race(needs, first)
        return with_upsets(self._reach, needs, first_home) if at.last_round else first_home

    def _banked(self, seat: int, closer: int | None, steps: int, left: int) -> float:
        at = self._at
        if steps < at.openings[seat]:
            # A throw is never worse than a fark, so this is chosen only when nothing else is left.
            return self._turn(seat, closer).farked
        if closer is None and steps >= at.needs[seat]:
            if not at.last_round:
                return 1.0
            closer = seat
        let_go, thief = self._standing(seat, steps, None, closer), (seat + 1) % self._seats
        if not (left and at.steals) or seat >= _WARY_SEATS or thief == closer:
            return let_go[seat]
        miss, missed = self._menus[left].fark, self._standing(seat, steps, thief, closer)
        stolen = self._turn(thief, closer).scoring(steps, left)
        if miss * missed[thief] + stolen <= let_go[thief]:
            return let_go[seat]
        return miss * missed[seat] + (1 - miss - stolen) * self._shares(thief, closer)[seat]


_outlook = lru_cache(maxsize=4)(Outlook)


@lru_cache(maxsize=8)
def _reach(scoring: Scoring, hot_dice: bool) -> ChanceToGather:
    return ChanceToGather(menus(scoring, hot_dice))


@lru_cache(maxsize=16)
def _delay(scoring: Scoring, hot_dice: bool, opening: int) -> int:
    """The steps that a seat loses, over all its tries, by having yet to open."""
    table, horizon = menus(scoring, hot_dice), opening + _LOOK_AHEAD
    free, bound = (for_points(table, least, horizon) for least in (0, opening))
    lost = free.throw(0, DICE) - bound.throw(0, DICE)
    # Capped, so that a seat which will hardly ever open still has a race worth running.
    return min(REACH, round(lost / _reach(scoring, hot_dice)(opening)))


def is_solved(rules: FarkedRules, seats: int) -> bool:
    usual = all(rules.options[option.key] == option.default for option in HOUSE_RULES)
    return usual and seats == 2 and not rules.hot_dice and rules.target <= REACH * STEP


def chances(rules: FarkedRules, state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if all play their best from here."""
    seats = len(state.scores)
    if state.phase == "over":
        winners = leaders(state.scores)
        return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(seats))
    if state.phase != "throw":
        ahead = _after(rules, state, best_move(rules, state))
    elif state.loot:
        ahead = _after(rules, state, STEAL)
    else:
        steps = state.points // STEP
        ahead = _search(rules, state, state.scores, steps).throw(steps, state.cup)
    return tuple(ahead[(seat - state.seat) % seats] for seat in range(seats))


def best_move(rules: FarkedRules, state: State) -> Move:
    moves = (move for move in rules.moves(state) if isinstance(move, Move))
    return max(moves, key=partial(chance_after, rules, state))


def chance_after(rules: FarkedRules, state: State, move: Move) -> float:
    """The chance of winning for the seat that makes this move."""
    return _after(rules, state, move)[0]


def luck(rules: FarkedRules, state: State, faces: tuple[int, ...]) -> float:
    """What a throw that is no steal added to its thrower's chance of winning."""
    steps = state.points // STEP
    return _search(rules, state, state.scores, steps).luck(steps, faces)


def _after(rules: FarkedRules, state: State, move: Move) -> list[float]:
    if loot := state.loot:
        if move == FRESH:
            return _search(rules, state, state.scores, 0).throw(0, DICE)
        safe, steps = added(state.scores, loot.victim, -loot.points), loot.points // STEP
        return _search(rules, state, safe, steps).steal(steps, loot.dice)
    steps = state.points // STEP
    outlook = _search(rules, state, state.scores, steps)
    if move == BANK:
        take = banking(rules.scoring, state.faces)
        # An odd bonus is rounded down, which must not make a legal bank look too small.
        least = _steps(rules.opening) if state.seat in state.unopened else 0
        return outlook.bank(max(least, rules.bankable(state) // STEP), take.left)
    take = keeping(rules.scoring, move.dice, state.cup)
    return outlook.throw(steps + take.steps, take.left)


# Every move of one choice asks for the same search.
@lru_cache(maxsize=1)
def _search(rules: FarkedRules, state: State, scores: tuple[int, ...], steps: int) -> Outlook:
    seats = len(scores)
    order = [*range(state.seat, seats), *range(state.seat)]
    needs = tuple([_steps(rules.target - scores[seat]) for seat in order])
    openings = tuple([_steps(rules.opening) if seat in state.unopened else 0 for seat in order])
    penalties = tuple([_steps(rules.penalty(state, seat)) for seat in order])
    closer = None if state.closer is None else order.index(state.closer)
    horizon = _LOOK_AHEAD
    if rules.hot_dice:
        to_lead = 0 if closer is None else needs[0] - min(needs)
        horizon += max(steps - steps % _STRIDE, openings[0], to_lead)
    table = rules.scoring, rules.hot_dice, rules.steals, rules.last_round
    return _outlook(SearchPosition(*table, needs, openings, penalties, closer, horizon))


def _steps(points: int) -> int:
    """Points as steps, rounded up."""
    return -(-points // STEP)
