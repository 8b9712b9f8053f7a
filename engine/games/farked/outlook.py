"""Each seat's chance of winning from any point of a turn, steals included.

Points that can still be stolen are not counted as safe, so the scores stand still while a turn
and the chain of steals after it are searched. Where that ends, `race` takes over. With two seats
and no hot dice nothing is cut short, and the result is as exact as the race is.
"""

from functools import cache, lru_cache, partial

from engine.games.farked.race import REACH, race, shares
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, fark_chance
from engine.games.farked.throws import STEP, banking, keeping
from engine.games.farked.turn import Turn, menus
from engine.moves import Move
from engine.records import added

# The seat to move and the next one mind the steal that they leave. Later thieves are too far off
# to change a choice.
_WARY_SEATS = 2
# Without hot dice no throw is made with this many steps in hand. With them, the search looks so
# far ahead, and moves on in strides so that one search serves most of a turn.
_LOOK_AHEAD = 25
_STRIDE = 12


class Outlook:
    """The search from one set of safe scores. Seats are counted from the one to move."""

    def __init__(self, needs: tuple[int, ...], hot_dice: bool, horizon: int) -> None:
        self._needs = needs
        self._race = cache(self._race_after)
        farked = [self._race(0, 0, seat + 1) for seat in range(min(len(needs), _WARY_SEATS + 1))]
        self._shares = [shares(chances, seat) for seat, chances in enumerate(farked)]
        self._turns = [
            Turn(menus(hot_dice), chances[seat], partial(self._banked, seat), horizon)
            for seat, chances in enumerate(farked)
        ]

    def bank(self, steps: int, left: int) -> list[float]:
        return self._spread(self._turns[0].banked(steps, left), 1)

    def throw(self, steps: int, dice: int) -> list[float]:
        return self._spread(self._turns[0].throw(steps, dice), 1)

    def steal(self, steps: int, dice: int) -> list[float]:
        """Throw for the steps that the seat before has banked."""
        miss = fark_chance(dice)
        missed = self._race(len(self._needs) - 1, steps, 1)
        stolen = self._spread(self._turns[0].scoring(steps, dice), 1 - miss)
        return [miss * kept + taken for kept, taken in zip(missed, stolen, strict=True)]

    def _spread(self, mine: float, whole: float) -> list[float]:
        mine = max(0.0, min(mine, whole))
        return [mine, *((whole - mine) * share for share in self._shares[0][1:])]

    def _race_after(self, seat: int, steps: int, first: int) -> list[float]:
        """The race once a seat has so many more steps safe."""
        needs = added(self._needs, seat, -min(steps, self._needs[seat] - 1))
        return race(needs, first % len(needs))

    def _banked(self, seat: int, steps: int, left: int) -> float:
        if steps >= self._needs[seat]:
            return 1.0
        let_go = self._race(seat, steps, seat + 1)
        if not left or seat >= _WARY_SEATS:
            return let_go[seat]
        thief, miss = (seat + 1) % len(self._needs), fark_chance(left)
        missed = self._race(seat, steps, seat + 2)
        stolen = self._turns[thief].scoring(steps, left)
        if miss * missed[thief] + stolen <= let_go[thief]:
            return let_go[seat]
        return miss * missed[seat] + (1 - miss - stolen) * self._shares[thief][seat]


_outlook = lru_cache(maxsize=4)(Outlook)


def is_solved(rules: FarkedRules, seats: int) -> bool:
    return seats == 2 and not rules.hot_dice and rules.target <= REACH * STEP


def chances(rules: FarkedRules, state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if all play their best from here."""
    seats = len(state.scores)
    if state.phase == "over":
        return tuple(float(seat == state.seat) for seat in range(seats))
    if state.phase != "throw":
        ahead = _after(rules, state, best_move(rules, state))
    elif state.loot:
        ahead = _after(rules, state, STEAL)
    else:
        steps = state.points // STEP
        ahead = _search(rules, state.scores, state.seat, steps).throw(steps, state.cup)
    return tuple(ahead[(seat - state.seat) % seats] for seat in range(seats))


def best_move(rules: FarkedRules, state: State) -> Move:
    moves = (move for move in rules.moves(state) if isinstance(move, Move))
    return max(moves, key=partial(chance_after, rules, state))


def chance_after(rules: FarkedRules, state: State, move: Move) -> float:
    """The chance of winning for the seat that makes this move."""
    return _after(rules, state, move)[0]


def _after(rules: FarkedRules, state: State, move: Move) -> list[float]:
    if loot := state.loot:
        if move == FRESH:
            return _search(rules, state.scores, state.seat, 0).throw(0, DICE)
        safe, steps = added(state.scores, loot.victim, -loot.points), loot.points // STEP
        return _search(rules, safe, state.seat, steps).steal(steps, loot.dice)
    steps = state.points // STEP
    outlook = _search(rules, state.scores, state.seat, steps)
    if move == BANK:
        take = banking(state.faces)
        return outlook.bank(steps + take.steps, take.left)
    take = keeping(move.dice, state.cup)
    return outlook.throw(steps + take.steps, take.left)


def _search(rules: FarkedRules, scores: tuple[int, ...], seat: int, steps: int) -> Outlook:
    needs = [max(1, -((score - rules.target) // STEP)) for score in scores]
    horizon = _LOOK_AHEAD + (steps - steps % _STRIDE if rules.hot_dice else 0)
    return _outlook((*needs[seat:], *needs[:seat]), rules.hot_dice, horizon)
