"""The solved table: the solver, the strategies as shipped, and the model against the engine."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement, product
from math import factorial, prod
from random import Random

import numpy as np
import pytest

from engine.bots import TurnOf
from engine.games.sabacc import events, spreads, strategy
from engine.games.sabacc.bots import casual, expert
from engine.games.sabacc.offers import CALL, CHECK, FOLD, READY, STAND
from engine.games.sabacc.solver import casual as casual_play
from engine.games.sabacc.solver import model
from engine.games.sabacc.solver.cfr import Lap
from engine.games.sabacc.strategy import EQUILIBRIUM, EXPERT, Spot, load, raised
from engine.moves import Move
from engine.records import replace, swapped
from engine.rules import Throw
from engine.text import spaced
from tests.bench import sabacc_response as response
from tests.bench.sabacc_strength import match
from tests.support import enter, open_table

JUNK, PAIR, FIVE = "1 2 3 5 6", "2 3 5 5 6", "6 6 6 6 6"


def at(*lines, seats=2, **options):
    return enter(open_table("sabacc", seats, **options), *lines)


def test_the_solvers_rules_are_those_of_a_new_table():
    assert model.RULES.options == at().game.rules.options
    assert strategy.is_solved(model.RULES, (0, 1))


def test_the_solver_asks_the_casual_bot_for_one_change_from_each_hand():
    tried, _ = casual_play.changes()
    assert (model.summed(tried, model.OF_HAND) == 1).all()
    assert tried[model.PAIRS.index(((6,) * 5, (6,) * 5))] == 1


def test_the_solver_finds_the_value_of_kuhn_poker():
    deals = (1 - np.eye(3)) / 6
    wins = deals * np.sign(np.subtract.outer(range(3), range(3)))
    lap = Lap(1, (0, 1), deals, lambda *play: np.tensordot(wins, play[2], 1), reraises=False)
    for _ in range(400):
        lap.improve()
    opens, replies, closes = lap.average()
    value = 0
    for mine, theirs in np.argwhere(deals):
        won, (check, bet), calls = np.sign(mine - theirs), opens[mine], closes[mine, 0, 1, 0]
        (behind, raises, _), (called, _, folded) = replies[theirs]
        checking = behind * won + raises * (calls * 2 * won - (1 - calls))
        value += (check * checking + bet * (called * 2 * won + folded)) / 6
    assert value == pytest.approx(-1 / 18, abs=1e-4)
    # The second seat has one equilibrium: it bluffs a third of jacks, and calls a third of queens.
    assert (replies[0, 0, 1], replies[1, 1, 0]) == pytest.approx((1 / 3, 1 / 3), abs=0.01)


@pytest.mark.slow
def test_a_best_response_gains_at_most_a_quarter_of_a_coin_from_the_expert():
    first, second = response.best_gains(load(EXPERT))
    player = response.Player(load(EXPERT))
    assert -second <= response.duel(player, player) <= first
    assert (first + second) / 2 <= 0.25


def test_a_best_response_finds_a_flaw_at_one_unsolved_amount():
    class Flawed:
        changes = load(EQUILIBRIUM).changes

        def bets(self, spot, hand):
            return {FOLD: 1} if spot == Spot(True, 37) else load(EQUILIBRIUM).bets(spot, hand)

    gains = response.as_first(response.Player(Flawed()), (36, 37))
    assert gains[0, 0] < 0
    assert gains[:, 1] == pytest.approx([10] * 252)


def test_the_engine_bets_and_pays_as_the_model_does():
    game = at(PAIR, JUNK).game
    rules = game.rules

    def after(state, *moves):
        for move in moves:
            state = game.follow(state, rules.decide(state, move))[1]
        return state

    def spot(state):
        return strategy.spot_of(TurnOf.at(rules, state, state.felt.seat))

    for opening, reply in product((0, 1, 2, 17, 50), repeat=2):
        state = after(game.state, raised(opening, CHECK))
        assert spot(state) == Spot(True, opening)
        assert rules.bets(state.felt)[-1].high == response.AMOUNTS[-1]
        if opening:
            assert rules.gains(after(state, FOLD).felt) == [10, -10]
        state = after(state, raised(reply, CALL if opening else CHECK))
        if reply:
            assert (spot(state), rules.bets(state.felt)) == (
                Spot(False, opening, reply),
                (CALL, FOLD),
            )
            assert rules.gains(after(state, FOLD).felt)[0] == -10 - opening
            state = after(state, CALL)
        assert spot(after(state, STAND)) == Spot(True, opening, reply)
        assert rules.gains(after(state, STAND, STAND, READY, READY).felt)[0] == 10 + opening + reply


def throws(dice):
    """Every throw and its chance. Only the first die, which may be wild, keeps its place."""
    for first, rest in product(range(1, 7), combinations_with_replacement(range(1, 7), dice - 1)):
        ways = factorial(dice - 1) / prod(map(factorial, Counter(rest).values()))
        yield (first, *rest), ways / 6**dice


def alike(state):
    """Without the parts of the first seat's attempt that no longer matter."""
    screen = state.screens[0]
    if state.stage not in ("throw", "choose"):
        return state
    roll = replace(
        screen.attempt.roll, faces=screen.attempt.roll.faces[:1], total=0, wild=0, sixes=0
    )
    last = tuple(
        tuple(sorted(each)) for each in screen.attempt.throws[-1:] if state.stage == "choose"
    )
    attempt = replace(screen.attempt, roll=roll, throws=last)
    return replace(state, screens=swapped(state.screens, 0, replace(screen, attempt=attempt)))


@pytest.mark.parametrize("hand", [(1, 4, 4, 4, 4), (1, 2, 5, 5, 5)])
def test_the_experts_change_ends_in_the_engine_as_in_the_model(hand):
    game = at(spaced(hand), JUNK, "raise 20", "raise 7", "call").game
    rules, states, ends = game.rules, {game.state: 1.0}, np.zeros((2, 6, 252))
    while sum(states.values()) > 1e-5:
        following = defaultdict(float)
        for state, chance in states.items():
            if isinstance(pending := rules.pending(state), Throw):
                steps = [(rules.thrown(state, f), each) for f, each in throws(len(pending.sides))]
            else:
                steps = [(rules.decide(state, expert(TurnOf.at(rules, state, 0), Random(0))), 1)]
            for happened, each in steps:
                now = game.follow(state, happened)[1]
                if changed := now.felt.conduct[0].changed:
                    accused = int(events.Accused(0) in happened)
                    ends[accused, changed[0], spreads.place(now.screens[0].dice)] += chance * each
                else:
                    following[alike(now)] += chance * each
        states = following
    reach = np.eye(252)[:, [spreads.place(hand)]] / model.DEALT[:, None]
    tried = response.tried(response.Player(load(EXPERT)), [Spot(False, 20, 7)], reach)
    assert ends[:, 1:].sum() > 0.4
    assert np.allclose(response.sights(*tried).reshape(ends.shape), ends, atol=1e-5)


def test_the_expert_draws_its_bets_from_the_strategy():
    turn, rng = at(JUNK, "2 3 6 6 6", "raise 8").turn(), Random(1)
    made = Counter(expert(turn, rng) for _ in range(2000))
    mix = load(EXPERT).bets(Spot(True, 8), (2, 3, 6, 6, 6))
    assert len(mix) > 1
    assert {
        move: n / 2000 for move, n in (Counter(dict.fromkeys(mix, 1e-9)) + made).items()
    } == pytest.approx(mix, abs=0.04)


@pytest.mark.slow
def test_the_expert_gains_from_casual_at_the_solved_table():
    coins, reach = match(casual, 300)
    assert coins > reach


@pytest.mark.parametrize(
    ("seats", "options", "solved"),
    [
        (2, {"hands": 9}, True),
        (["Ann,purse=110", "Bo,sense=4D,skifter=on"], {}, True),
        (["Ann", "Bo,purse=109"], {}, False),
        (["Ann", "Bo,gambling=5D"], {}, False),
        (["Ann,prepared=on", "Bo"], {}, False),
        (3, {}, False),
        (2, {"limit": 51}, False),
        (2, {"passes": 2}, False),
        (2, {"change_step": 4}, False),
        (2, {"gm": True}, False),
        (2, {"peek_difficulty": 10}, False),
    ],
)
def test_the_strategy_is_used_only_at_what_looks_like_its_table(seats, options, solved):
    table = at(*[PAIR] * (3 if seats == 3 else 2), seats=seats, **options)
    assert (strategy.spot_of(table.turn()) is not None) == solved


@pytest.mark.parametrize(
    "lines",
    [("peek Bo gambling", "6 6 6 6", "2"), ("check", "check", "cheat 2", "6 4 4 4", "2", "5")],
)
def test_a_peek_or_a_cheat_of_its_own_takes_a_seat_out_of_the_strategy(lines):
    turn = at(PAIR, FIVE, *lines).turn()
    assert strategy.spot_of(turn) is None
    assert isinstance(expert(turn, Random(0)), Move)
