"""Farked's bots."""

from random import Random

from engine.bots import TurnOf
from engine.games.farked import outlook
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.moves import Move

# By the number of dice to throw: the points at which a sensible person stops, or tries a steal.
_ENOUGH = {1: 250, 2: 250, 3: 400, 4: 1000, 5: 2000, 6: 10_000}
_WORTH_STEALING = {1: 600, 2: 350, 3: 250, 4: 200, 5: 150}
_POINTS_A_DIE_IS_WORTH = 110


def casual(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Keep triples and few singles, and stop sooner the fewer dice are left or the more is at risk.

    In the last round, throw on until in the lead.
    """
    rules, state, seat = turn.rules, turn.view, turn.seat
    if state.loot:
        return STEAL if state.loot.points >= _WORTH_STEALING[state.loot.dice] else FRESH
    rolls = [move for move in turn.moves if isinstance(move, Move) and move != BANK]
    if not rolls:
        return BANK

    def left(move: Move) -> int:
        return state.cup - len(move.dice) or DICE

    roll = max(rolls, key=lambda m: rules.scoring.points(m.dice) + _POINTS_A_DIE_IS_WORTH * left(m))
    if not rules.may_bank(state):
        return roll
    banked = rules.bankable(state)
    score = state.scores[seat] + banked
    if state.closer is not None:
        best_rival = max(each for rival, each in enumerate(state.scores) if rival != seat)
        return BANK if score > best_rival else roll
    at_risk = banked + rules.penalty(state, seat)
    return BANK if score >= rules.target or at_risk >= _ENOUGH[left(roll)] else roll


def expert(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Make the move with the best chance of winning: perfect play, where the game is solved."""
    return outlook.best_move(turn.rules, turn.view)
