"""Farked's solved table, and the coach and the expert that are built on it."""

from collections import Counter
from itertools import combinations_with_replacement, pairwise, product
from random import Random

import pytest

from engine.bots import TurnOf, find_bot, random_bot
from engine.coach import find_coach
from engine.errors import Refused
from engine.games.farked.race import REACH, duel, race
from engine.games.farked.rules import BANK, FRESH, STEAL, Loot, State
from engine.games.farked.scoring import DICE, STRAIGHT, Scoring
from engine.games.farked.throws import STEP, Take, ThrowClass, throws
from engine.games.farked.turn import for_points, menus_of
from engine.moves import Move
from engine.records import replace
from tests.bench.farked_strength import expert_against, maximiser
from tests.support import open_table, play_out

USUAL = Scoring("off", three_pairs=0, two_triples=0)
ROUNDING = 1e-12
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
    a_one_and_a_five = (Take(3, 4), (Take(2, 5), Take(1, 5), Take(3, 4)))
    six = tuple(
        ThrowClass(each.chance, STRAIGHT, *a_one_and_a_five) if each.example == STRAIGHT else each
        for each in throws(USUAL, True)[DICE]
    )
    turn = for_points(menus_of(throws(USUAL, True) | {DICE: six}))
    assert turn.throw(0, DICE) * STEP == pytest.approx(446.5714, abs=5e-5)


def test_the_table_solves_its_bellman_equation():
    """Each entry is what a search of one turn makes of the entries that it leads to."""
    coach, rng = coach_for(), Random(1)
    needs = [*product(range(1, 19), repeat=2), *product((1, 40, 41, REACH), repeat=2)]
    needs += [(rng.randint(1, REACH), rng.randint(1, REACH)) for _ in range(300)]
    for mine, theirs in needs:
        state = State((10_000 - mine * STEP, 10_000 - theirs * STEP))
        assert abs(coach.worth(state)[0] - duel(mine, theirs)) < ROUNDING


def test_the_solver_writes_the_table_that_is_shipped():
    from tests.bench.solve_farked import solve

    wins = solve(12)
    for mine, theirs in product(range(1, 13), repeat=2):
        assert abs(wins[mine - 1, theirs - 1] - duel(mine, theirs)) < ROUNDING


def test_players_who_never_keep_less_than_they_could_win_a_little_differently():
    """An independent solution gives 0.549781 for a game to 2,000, and leaves those keeps out."""
    from tests.bench.solve_farked import greedy_throws, solve

    assert solve(40, greedy_throws(), settled=1e-8)[-1, -1] == pytest.approx(0.549781, abs=5e-7)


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
    assert total == pytest.approx(game.ended.winners.count(0), abs=ROUNDING)
    assert (sum(mistakes) > 0) == (bot is random_bot)


def test_odds_by_score_go_by_the_distance_to_the_target():
    win, other = coach_for().figures_at([5000, 7000])
    assert (win.key, win.exact) == ("win", True)
    assert win.value == pytest.approx(duel(100, 60)) == 1 - other.value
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


def test_hints_give_reasons():
    coach = coach_for()
    picks = advice(coach, State((0, 0), phase="pick", cup=4, points=200, faces=(1, 2, 3, 3)))
    assert {rated.move: rated.reason for rated in picks.ranked} == {
        BANK: "It leaves you 300 ahead. Bo can steal it with 3 dice, 72% to score.",
        Move("roll", dice=(1,)): "28% to fark and lose 300.",
    }
    offer = advice(coach, State((0, 1000), phase="offer", loot=Loot(1, 1000, 3)))
    assert [(rated.move, rated.reason) for rated in offer.ranked] == [
        (STEAL, "The throw scores 72% of the time, and takes it from Bo."),
        (FRESH, "The throw scores 97% of the time, but Bo keeps 1,000."),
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


def test_a_long_race_joins_the_table_smoothly():
    for near in range(1, REACH + 1):
        assert duel(near, REACH + 1) == pytest.approx(duel(near, REACH), abs=0.01)
        assert duel(REACH + 1, near) == pytest.approx(duel(REACH, near), abs=0.01)
    assert 0.5 < duel(2000, 2000) < duel(600, 600) < duel(REACH, REACH)
    assert duel(1, 2000) == pytest.approx(1) == 1 - duel(2000, 1)


def test_seats_that_are_far_behind_do_not_change_a_duel():
    for mine, theirs in combinations_with_replacement((1, 10, 30), 2):
        crowd = race((theirs, REACH, mine, REACH), first=2)
        assert crowd[2] == pytest.approx(duel(mine, theirs), abs=1e-3)


@pytest.mark.slow
def test_the_expert_beats_the_casual_bot():
    assert expert_against("casual", 2, 600, {"target": 2500}).win_ci95[0] > 0.5


def test_the_maximiser_banks_the_best_mean():
    coach = coach_for()

    def choice(points):
        state = State((0, 0), phase="pick", cup=4, points=points, faces=(1, 2, 3, 3))
        return maximiser(TurnOf.at(coach.rules, state, 0), Random(0))

    assert (choice(100), choice(300)) == (Move("roll", dice=(1,)), BANK)
