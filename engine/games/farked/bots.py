"""Farked's bots."""

from random import Random

from engine.bots import TurnOf
from engine.games.farked import outlook, scoring
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.moves import Move

# By the number of dice to throw: the points at which a sensible person stops, or tries a steal.
_ENOUGH = {1: 250, 2: 250, 3: 400, 4: 1000, 5: 2000, 6: 10_000}
_WORTH_STEALING = {1: 600, 2: 350, 3: 250, 4: 200, 5: 150}
_POINTS_A_DIE_IS_WORTH = 110


def casual(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Keep triples and few singles, and stop sooner the fewer dice are left."""
    state = turn.view
    if state.loot:
        return STEAL if state.loot.points >= _WORTH_STEALING[state.loot.dice] else FRESH
    throw = tuple(sorted(state.faces))
    banked = state.points + scoring.points(throw)
    rolls = [move for move in turn.moves if isinstance(move, Move) and move != BANK]
    if not rolls or state.scores[turn.seat] + banked >= turn.rules.target:
        return BANK

    def left(move: Move) -> int:
        return state.cup - len(move.dice) or DICE

    roll = max(rolls, key=lambda m: scoring.points(m.dice) + _POINTS_A_DIE_IS_WORTH * left(m))
    return BANK if banked >= _ENOUGH[left(roll)] else roll


def expert(turn: TurnOf[FarkedRules, State], rng: Random) -> Move:
    """Make the move with the best chance of winning: perfect play, where the game is solved."""
    return outlook.best_move(turn.rules, turn.view)
