"""Cattle Baron's bots."""

from random import Random

from engine.bots import TurnOf
from engine.games.cattle_baron.greed import greedy_move
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.search import rate_moves
from engine.games.cattle_baron.state import State
from engine.moves import Move


def casual(turn: TurnOf[CattleBaronRules, State], rng: Random) -> Move:
    """Take the fattest cows, switch with a richer stock, and leave a colour that has run out."""
    if turn.view.phase == "colour":
        return rng.choice(turn.rules.moves(turn.view))
    return greedy_move(turn.view)


def expert(turn: TurnOf[CattleBaronRules, State], rng: Random) -> Move:
    """Play the rest of the game out many times after each move, and make the one that wins most."""
    if turn.view.phase == "colour":
        return casual(turn, rng)
    chances = rate_moves(turn.rules, turn.view)
    return max(chances, key=lambda move: chances[move].chance)
