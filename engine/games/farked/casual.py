"""The casual player: rules of thumb, checked against what is plain to anyone at the table."""

from collections.abc import Sequence
from functools import lru_cache

from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.throws import STEP, Take, keeping, steps_for
from engine.games.farked.turn import TurnSearch, chance_to_gather, for_points, menus
from engine.moves import Move
from engine.records import added

# By the number of dice to throw: the points at which a sensible person stops, or tries a steal.
_ENOUGH = {1: 250, 2: 250, 3: 400, 4: 1000, 5: 2000, 6: 10_000}
_WORTH_STEALING = {1: 600, 2: 350, 3: 250, 4: 200, 5: 150}
_POINTS_A_DIE_IS_WORTH = 110
# A habit is dropped if it gives up this many of the turn's points on average, or this share.
_PLAIN_LOSS, _PLAIN_SHARE = 100, 0.25
# A rival who gets home in one turn this often must be beaten now, if there is this much hope.
_ALL_BUT_HOME, _HOPE = 0.6, 0.02
_HORIZON = 200


def natural_move(rules: FarkedRules, state: State) -> Move:
    """The move that a sensible person makes without working anything out."""
    moves = [move for move in rules.moves(state) if isinstance(move, Move)]
    loot = state.loot
    is_tempting = loot and loot.points >= _WORTH_STEALING[loot.dice]
    if is_tempting and state.closer is None:
        return STEAL
    if _must_go_for_the_goal(rules, state, moves):
        return max(moves, key=lambda move: gets_home(rules, state, move))
    if loot:
        return STEAL if is_tempting else FRESH
    least = steps_for(rules.least_bank(state, state.seat))
    turn = _for_points(rules.scoring, rules.hot_dice, least)
    penalty = rules.penalty(state, state.seat)

    def mean(move: Move) -> float:
        if move == BANK:
            return rules.bankable(state)
        steps, dice = _held(rules, state, move)
        return turn.throw(steps, dice) * STEP - rules.scoring.fark_chance(dice) * penalty

    if _is_a_slim_lead(rules, state) and (rolls := [move for move in moves if move != BANK]):
        moves = rolls
    habit, best = _habit(rules, state, moves), max(moves, key=mean)
    is_plain = mean(best) - mean(habit) > min(_PLAIN_LOSS, _PLAIN_SHARE * abs(mean(best)))
    return best if is_plain else habit


def _habit(rules: FarkedRules, state: State, moves: Sequence[Move]) -> Move:
    """Keep triples and few singles, and stop sooner the fewer dice are left or more is at risk."""

    def appeal(roll: Move) -> int:
        take = keeping(rules.scoring, roll.dice, state.cup)
        return take.steps * STEP + take.left * _POINTS_A_DIE_IS_WORTH

    roll = max((move for move in moves if move != BANK), key=appeal, default=BANK)
    at_risk = rules.bankable(state) + rules.penalty(state, state.seat)
    is_enough = at_risk >= _ENOUGH[state.cup - len(roll.dice) or DICE]
    return BANK if is_enough and BANK in moves else roll


def _must_go_for_the_goal(rules: FarkedRules, state: State, moves: Sequence[Move]) -> bool:
    """Whether all that counts now is to reach the target, or the lead in the last round."""
    need = rules.target - state.scores[state.seat]
    if state.closer is not None:
        is_last = (state.seat + 1) % len(state.scores) == state.closer
        leads = BANK in moves and gets_home(rules, state, BANK) == 1
        return (is_last or not leads) and any(gets_home(rules, state, move) for move in moves)
    if rules.last_round:
        return False
    if need <= (state.loot.points if state.loot else rules.bankable(state)):
        return True
    gathers = chance_to_gather(rules.scoring, rules.hot_dice)
    nearest = max(rules.target - best_rival(state.scores, state.seat), rules.min_bank)
    is_urgent = gathers(min(steps_for(nearest), _HORIZON)) >= _ALL_BUT_HOME
    return is_urgent and any(gets_home(rules, state, move) >= _HOPE for move in moves)


def _is_a_slim_lead(rules: FarkedRules, state: State) -> bool:
    """Whether a bank would begin the last round with a lead that will probably be lost."""
    score = state.scores[state.seat] + rules.bankable(state)
    if not rules.last_round or state.closer is not None or score < rules.target:
        return False
    lead = max(score - best_rival(state.scores, state.seat), rules.min_bank)
    lost = chance_to_gather(rules.scoring, rules.hot_dice)(min(steps_for(lead), _HORIZON))
    return lost >= _ALL_BUT_HOME and state.cup > 2


def gets_home(rules: FarkedRules, state: State, move: Move) -> float:
    """The chance that this turn reaches the target, or the lead, after a move."""
    seat, scores = state.seat, state.scores
    if state.loot and move == STEAL:
        scores = added(scores, state.loot.victim, -state.loot.points)
    goal = rules.target if state.closer is None else best_rival(scores, seat) + 1
    need = max(goal - scores[seat], rules.least_bank(state, seat))
    if move == BANK:
        # A bank that draws level in the last round shares the win.
        return 1.0 if rules.bankable(state) >= need else (rules.bankable(state) == need - 1) / 2
    steps, dice = _held(rules, state, move)
    return chance_to_gather(rules.scoring, rules.hot_dice)(max(1, steps_for(need) - steps), dice)


def _held(rules: FarkedRules, state: State, move: Move) -> Take:
    """The steps that a move throws for, and the dice that it throws."""
    if state.loot:
        return Take(state.loot.points // STEP, state.loot.dice) if move == STEAL else Take(0, DICE)
    take = keeping(rules.scoring, move.dice, state.cup)
    return Take(state.points // STEP + take.steps, take.left)


def best_rival(scores: Sequence[int], seat: int) -> int:
    return max(score for rival, score in enumerate(scores) if rival != seat)


@lru_cache(maxsize=16)
def _for_points(scoring: Scoring, hot_dice: bool, least: int) -> TurnSearch:
    return for_points(menus(scoring, hot_dice), least, _HORIZON)
