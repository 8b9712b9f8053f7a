"""Cattle Baron's bots, and what their mistakes cost a decision in the chance of winning."""

from random import Random

from engine.bots import TurnOf
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.search import greedy_move, rate_moves
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.study.grades import Yardstick

YARDSTICK = Yardstick(casual=0.028, random=0.066)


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
