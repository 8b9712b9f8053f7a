"""Farked's coach and expert."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from engine.bots import TurnOf, find_bot, random_bot
from engine.coach import find_coach
from engine.errors import Refused
from engine.games.farked.rules import BANK, FRESH, STEAL, Loot, State
from engine.games.farked.scoring import DICE, Prices, Scoring
from engine.games.farked.throws import STEP, throws
from engine.games.farked.turn import for_points, menus
from engine.moves import Move
from engine.records import replace
from tests.bench.farked_strength import maximiser, without_luck
from tests.support import open_table, play_out

USUAL = Scoring(Prices("off", 1000, 1500, 0, 0, 0))
ROUNDING = 1e-6
ESTIMATED = [(3, {}), (8, {}), (2, {"hot_dice": True}), (2, {"target": 10_050})]


def coach_for(seats=2, **options):
    return find_coach(open_table("farked", seats, **options).game.rules)


def figures(coach):
    return {figure.key: figure for figure in coach.figures()}


def advice(coach, state):
    return coach.advise(TurnOf.at(coach.rules, state, state.seat))


def after(rules, state, events):
    for event in events:
        state = rules.apply(state, event)
    return state


def mean_after_throw(coach, state):
    """The first seat's worth over every throw, by way of the rules alone."""
    every = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=state.cup))
    return (
        sum(
            ways * coach.worth(after(coach.rules, state, coach.rules.thrown(state, faces)))[0]
            for faces, ways in every.items()
        )
        / every.total()
    )


@pytest.mark.parametrize("hot_dice", [False, True])
def test_the_outcomes_of_a_throw_are_all_there(hot_dice):
    for dice, outcomes in throws(USUAL, hot_dice).items():
        assert sum(outcome.chance for outcome in outcomes) + USUAL.fark_chance(
            dice
        ) == pytest.approx(1)


def test_the_figures():
    found = figures(coach_for())
    assert found["fark_4"].value == 204 / 1296
    assert found["mean_turn"].value == pytest.approx(443.3795, abs=5e-5)
    assert found["first_seat"].value == pytest.approx(0.518121, abs=5e-7)
    assert figures(coach_for(target=2000))["first_seat"].value == pytest.approx(0.549823, abs=5e-7)
    assert all(figure.exact for figure in found.values())


def test_hot_dice_with_no_straight_gives_the_published_mean():
    turn = for_points(menus(Scoring(replace(USUAL.prices, straight=0)), hot_dice=True))
    assert turn.throw(0, DICE) * STEP == pytest.approx(446.5714, abs=5e-5)


def test_keeping_a_five_rather_than_a_one_can_be_best():
    ranked = advice(coach_for(), State((9450, 9150), phase="pick", faces=(1, 5, 2, 3, 4, 4))).ranked
    assert [rated.move for rated in ranked[:2]] == [Move("roll", dice=(face,)) for face in (5, 1)]
    assert ranked[0].value - ranked[1].value > 0.002


@pytest.mark.parametrize("seed", range(3))
def test_worth_is_the_mean_before_a_throw_and_the_best_before_a_choice(seed):
    game = play_out(open_table("farked", seed=seed, target=1500), steps=60, seed=seed).game
    coach, rules = find_coach(game.rules), game.rules
    for state in game.states:
        worth = coach.worth(state)
        assert sum(worth) == pytest.approx(1, abs=ROUNDING)
        if state.phase == "throw" and (state.cup < 5 or state.turn == 1):
            assert mean_after_throw(coach, state) == pytest.approx(worth[0], abs=ROUNDING)
        elif state.phase in ("offer", "pick"):
            ranked = advice(coach, state).ranked
            assert ranked[0].value == worth[state.seat]
            for rated in ranked:
                then = coach.worth(after(rules, state, rules.decide(state, rated.move)))
                assert rated.value == pytest.approx(then[state.seat], abs=ROUNDING)


@pytest.mark.parametrize("bot", [random_bot, find_bot("farked", "expert")])
def test_start_plus_luck_less_mistakes_is_the_result(bot):
    game = play_out(open_table("farked", seed=4, target=4000), bot=bot).game
    coach = find_coach(game.rules)
    luck, mistakes = 0, [0, 0]
    for (before, then), entry in zip(pairwise(game.states), game.entries[1:], strict=True):
        if entry.move:
            values = {rated.move: rated.value for rated in advice(coach, before).ranked}
            mistakes[entry.seat] += max(values.values()) - values[entry.move]
        else:
            luck += coach.worth(then)[0] - coach.mean_worth(before)[0]
    total = coach.worth(game.states[0])[0] + luck - mistakes[0] + mistakes[1]
    assert total == pytest.approx(game.ended.winners.count(0), abs=10 * ROUNDING)
    assert (sum(mistakes) > 0) == (bot is random_bot)


def test_odds_by_score_go_by_the_distance_to_the_target():
    win, other = coach_for().figures_at([5000, 7000])
    assert (win.key, win.exact) == ("win", True)
    assert 0.1 < win.value == 1 - other.value < 0.3
    assert coach_for(target=4990).figures_at([0, 2000])[0].value == win.value


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ([500], "each of 2 to 8 seats"),
        ([0] * 9, "each of 2 to 8 seats"),
        ([-50, 0], "Nobody can have -50"),
        ([0, 1025], "Nobody can have 1,025: scores go up from 0 in 50s"),
        ([0, 10_000], "10,000 has won already"),
    ],
)
def test_impossible_scores_are_refused(scores, reason):
    with pytest.raises(Refused, match=reason):
        coach_for().figures_at(scores)


def test_the_best_moves_reason_argues_against_the_natural_one():
    state = State((8950, 9300), phase="pick", faces=(1, 1, 1, 2, 3, 4))
    best, *others = advice(coach_for(), state).ranked
    against = "Banking leaves 1,000 to steal with three dice, which works 72% of the time."
    assert best.reason == f"It can reach the target this turn, 72% of the time. {against}"
    assert {rated.move: rated.reason for rated in others} == {
        BANK: against,
        Move("roll", dice=(1,)): "Keeping a 1 gives up 900 that could be kept.",
        Move("roll", dice=(1, 1)): "Keeping two 1s gives up 800 that could be kept.",
    }


def test_where_the_natural_move_is_best_the_reason_argues_against_the_next():
    offer = advice(coach_for(), State((0, 1000), phase="offer", loot=Loot(1, 1000, 3)))
    against = "Starting fresh lets Bo keep 1,000."
    assert [(rated.move, rated.reason) for rated in offer.ranked] == [
        (STEAL, f"It takes 1,000 from Bo 72% of the time. {against}"),
        (FRESH, against),
    ]


@pytest.mark.parametrize(("seats", "options"), [(2, {}), *ESTIMATED])
def test_a_winning_bank_comes_first_however_far_behind_the_others_are(seats, options):
    coach = coach_for(seats, **options)
    scores = (coach.rules.target - 50,) + (0,) * (seats - 1)
    best = advice(coach, State(scores, phase="pick", faces=(1, 1, 5, 2, 3, 4))).ranked[0]
    assert (best.move, best.value, best.reason) == (BANK, 1, "It reaches the target.")


@pytest.mark.parametrize(("seats", "options"), ESTIMATED)
def test_an_estimate_is_marked_and_hangs_together(seats, options):
    game = play_out(open_table("farked", seats, seed=2, **options), steps=30).game
    coach = find_coach(game.rules)
    assert not coach.exact
    assert not figures(coach)["first_seat"].exact
    assert not coach.figures_at([0] * seats)[0].exact
    for state in game.states:
        chances = coach.chances(state)
        assert not chances.exact
        assert min(chances.values) >= 0
        assert sum(chances.values) == pytest.approx(1)
        if state.phase != "throw":
            assert not advice(coach, state).exact
        elif state.cup < 5:
            mean = coach.mean_worth(state)[0]
            assert mean == pytest.approx(mean_after_throw(coach, state), abs=ROUNDING)
            assert mean == pytest.approx(chances.values[0], abs=0.02)


@pytest.mark.parametrize(("seats", "options"), ESTIMATED)
def test_an_estimate_weighs_the_steal_that_it_leaves(seats, options):
    coach = coach_for(seats, **options)
    offer = State((1000,) + (0,) * (seats - 1), 1, "offer")
    by_dice = [coach.worth(replace(offer, loot=Loot(0, 1000, dice)))[0] for dice in (1, 2, 3)]
    assert by_dice[0] > by_dice[1] > by_dice[2]


def test_the_expert_beats_the_casual_bot():
    share, margin = without_luck("farked", 2, "casual", 8)
    assert share - margin > 0.5


def test_the_maximiser_banks_the_best_mean():
    coach = coach_for()

    def choice(points):
        state = State((0, 0), phase="pick", cup=4, points=points, faces=(1, 2, 3, 3))
        return maximiser(TurnOf.at(coach.rules, state, 0), Random(0))

    assert (choice(100), choice(300)) == (Move("roll", dice=(1,)), BANK)
