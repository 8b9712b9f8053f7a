"""Steps a second under random play, beside two other Python game engines.

A step is one throw or one move; for the peers, one deal or one action. Each side sets up its own
games, lists the legal moves and picks one, and the time is the processor's.
"""

import time
import warnings
from functools import partial
from importlib.util import find_spec
from itertools import count
from random import Random
from statistics import median

from engine.session.players import Player
from engine.study.simulation import Simulation
from tests.bench.rows import Row, Skipped, in_turn

ROUNDS = 9
SECONDS_A_ROUND = 0.25


def bones(game):
    """Whole games at a real table, with seeded dice and the log of events kept."""
    players = (Player("Ann", bot="random"), Player("Bo", bot="random"))
    simulation, numbers = Simulation(game, players, {}, seed=1), count()
    return lambda: simulation.play(next(numbers)).position


def kuhn_poker():
    import pyspiel
    from open_spiel.python.games import kuhn_poker  # noqa: F401 - registers the game

    game, rng = pyspiel.load_game("python_kuhn_poker"), Random(1)

    def play():
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                actions, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, weights)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def holdem():
    """Every operation counts, those that PokerKit makes by itself too."""
    from pokerkit import Automation, NoLimitTexasHoldem

    rng = Random(1)
    warnings.filterwarnings("ignore", module="pokerkit")

    def play():
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, 2)
        while state.status:
            moves = [state.check_or_call]
            if state.can_fold():
                moves.append(state.fold)
            if state.can_complete_bet_or_raise_to():
                moves.append(state.complete_bet_or_raise_to)
            rng.choice(moves)()
        return len(state.operations)

    return play


def rate(play):
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS_A_ROUND:
        steps += play()
    return steps / spent


def steps():
    for game, peer, package, beside, limit in (
        ("farked", kuhn_poker, "open_spiel", "python_kuhn_poker", 1),
        ("sabacc", holdem, "pokerkit", "pokerkit hold'em", None),
    ):
        measure = f"random play, {game}"
        if not find_spec(package):
            yield Skipped(measure, f"{package} is not installed")
            continue
        ours, theirs = in_turn(ROUNDS, partial(rate, bones(game)), partial(rate, peer()))
        yield Row(measure, median(ours), beside, median(theirs), "/s", limit, at_least=True)
