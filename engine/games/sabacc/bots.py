"""Sabacc's bots, and what their mistakes cost a decision in coins."""

from math import exp
from random import Random

from engine.games.sabacc import pots, reading, spreads, strategy
from engine.games.sabacc.advice import Weighing
from engine.games.sabacc.offers import AGAIN, CALL, CHECK, FOLD, KEEP, READY, STAND
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.strategy import Turn, is_solved
from engine.moves import Amounts, Move
from engine.records import replace, without
from engine.rules import AnyRules
from engine.study.grades import Yardstick

_BLUFFS = 0.08
_SMALL_RISK = 0.2
# The expert makes a bet e times less often for each such share that it gives up of the pot, or
# of the limit if that is less.
_MIXING = 0.03
# A move must gain this many coins on a quieter one, so that rounding decides nothing.
_MARGIN = 1e-6

# Against a perfect rival many moves are equally good, so mistakes cost this share of the usual.
_WHERE_SOLVED = 0.29


def casual(turn: Turn, rng: Random) -> Move:
    """Bet on the hand as it stands, bluff now and then, and use the character's tricks."""
    if turn.view.stage:
        return _keep(turn)
    if peek := _peek(turn):
        return peek
    if READY in turn.moves:
        return READY
    chance = reading.best_hand_chance(turn.rules, turn.view, turn.seat)
    return _change(turn, chance) if STAND in turn.moves else _bet(turn, chance, rng)


def expert(turn: Turn, rng: Random) -> Move:
    """Play the solved strategy where there is one; else the best move, or a bet almost as good."""
    felt = turn.view.felt
    if spot := strategy.spot_of(turn):
        mix = strategy.load(strategy.EXPERT).mix(turn, spot)
        return rng.choices(list(mix), list(mix.values()))[0]
    if felt.phase == "ready" and felt.lap == len(turn.rules.laps) - 1:
        return READY
    best, *others = rated = Weighing(turn).rated()
    for other in others:
        if other.value > best.value + _MARGIN:
            best = other
    if best.move.verb not in ("check", "raise") or not felt.pot:
        return best.move
    # Bets that are nearly as good are mixed in, so that neither a raise nor its size is a tell.
    bets = [each for each in rated if each.move.verb in ("check", "call", "raise")]
    scale = _MIXING * min(felt.pot, turn.rules.limit)
    weights = [exp((each.value - best.value) / scale) for each in bets]
    return rng.choices(bets, weights)[0].move


def _bet(turn: Turn, chance: float, rng: Random) -> Move:
    felt = turn.view.felt
    owed, fair = felt.owed(turn.seat), 1 / len(felt.live)
    # From -1 for a sure loss, through 0 for a middling hand, to 1 for a sure win.
    edge = (chance - fair) / (1 - fair if chance > fair else fair)
    offer = next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)
    bluffing = not owed and rng.random() < _BLUFFS
    if offer and (bluffing or edge > (0.65 if owed else 0.3)):
        wanted = max(felt.pot, turn.rules.limit // 5) * rng.uniform(0.5, 0.7 + max(edge, 0.3))
        return offer.of(5 * max(1, round(wanted / 5)))
    if not owed:
        return CHECK
    # Whoever raised has something, but a change may yet mend a poor hand.
    hope = 0.06 if turn.rules.changes_left(felt, turn.seat) else 0.0
    needed = owed / (pots.to_win(felt, turn.seat) + owed)
    return CALL if chance**1.5 + hope >= needed else FOLD


def _change(turn: Turn, chance: float) -> Move:
    rules, screen = turn.rules, turn.view.screen(turn.seat)
    dice, modifier = screen.dice, screen.modifier
    plan = spreads.plans(reading.knack(rules, turn.seat, modifier))[dice]
    if plan.kept == dice:
        return STAND
    straight = Move("change", dice=without(dice, plan.kept))
    crooked = replace(straight, verb="skifter")
    losing = chance < 0.5 / len(turn.view.felt.live)
    if losing and crooked in turn.moves:
        likelier = rules.risk(turn.seat, crooked, modifier).success > plan.success
        return crooked if likelier else straight
    return straight


def _keep(turn: Turn) -> Move:
    screen, promise = turn.view.screen(turn.seat), spreads.promise(turn.rules.size)
    attempt = screen.attempt
    assert attempt
    values = [promise[screen.after(throw)] for throw in attempt.throws]
    if attempt.way == "change":
        return AGAIN if values[-1] < promise[without(screen.dice, attempt.dice)] else KEEP
    return AGAIN if attempt.throws_left else Move("keep", amount=values.index(max(values)) + 1)


def _peek(turn: Turn) -> Move | None:
    """The peek to try, if any: a safe one at the first chance, a risky one before a dear call."""
    rules, felt = turn.rules, turn.view.felt
    if felt.phase == "ready" or felt.conduct[turn.seat].held < rules.size - 1:
        return None
    bearable = _SMALL_RISK if 3 * felt.owed(turn.seat) > felt.pot else 0.0
    peeks = [move for move in turn.moves if isinstance(move, Move) and move.verb == "peek"]
    modifier = turn.view.screen(turn.seat).modifier
    risks = {move: rules.risk(turn.seat, move, modifier) for move in peeks}
    worthwhile = [move for move in peeks if risks[move].caught <= bearable]
    return max(worthwhile, key=lambda m: (-risks[m].caught, risks[m].success), default=None)


def _swing(rules: AnyRules) -> float:
    """The stakes as a multiple of the usual table's, which has an ante of 10 and a limit of 50."""
    assert isinstance(rules, SabaccRules)
    stakes = (rules.ante + min(rules.limit, max(rules.setup.purses))) / 60
    return stakes * (_WHERE_SOLVED if is_solved(rules, rules.seats) else 1)


YARDSTICK = Yardstick(casual=0.44, random=14.6, swing=_swing)
