"""Farked's solver, and the solutions that are shipped."""

import zlib
from itertools import pairwise, product
from random import Random

import pytest

from engine.coach import find_coach
from engine.errors import Refused
from engine.games import read_shipped_file
from engine.games.farked.about import BOXED, CLASSIC
from engine.games.farked.outlook import Outlook
from engine.games.farked.rules import State
from engine.games.farked.solution import LONGEST, SHIPPED, shipped_for, unpacked
from engine.games.farked.solver import solve
from engine.games.farked.terms import Terms
from engine.games.farked.throws import STEP
from tests.support import open_table

PRECISION = 5e-7
every_shipped = pytest.mark.parametrize(
    "options", [{}, CLASSIC.values, BOXED.values], ids=["farked", "classic", "boxed"]
)


def rules_for(seats=2, **options):
    return open_table("farked", seats, **options).game.rules


def solved(rules):
    return solve(Terms.under(rules.options), -(-rules.target // STEP))


def error(rules, solution, scores):
    """How far an entry is from what a search of one turn makes of the entries that it leads to.

    That search is play's own, which shares nothing with the solver but the list of throws.
    """
    outlook = Outlook(rules, solution)
    state = State(scores, unopened=tuple(seat for seat in (0, 1) if not scores[seat]))
    return abs(outlook.mean_after_throw(state)[0] - outlook.chances(state)[0])


@pytest.mark.parametrize(
    ("options", "scores", "chance"),
    [
        ({}, [0, 0], 0.518121),
        ({"target": 2000}, [0, 0], 0.549823),
        (CLASSIC.values, [0, 0], 0.531969),
        (CLASSIC.values, [5000, 7000], 0.243661),
        (CLASSIC.values, [9500, 8000], 0.870327),
        (BOXED.values, [0, 0], 0.528851),
        (BOXED.values, [5000, 7000], 0.239302),
        (BOXED.values, [9500, 8000], 0.875354),
    ],
)
def test_the_figures_of_a_separate_program(options, scores, chance):
    win = find_coach(rules_for(**options)).figures_at(scores)[0]
    assert win.exact
    assert win.value == pytest.approx(chance, abs=1e-6)


@pytest.mark.slow
def test_the_figure_of_a_separate_program_for_rules_that_are_not_shipped():
    solution = solved(rules_for(hot_dice=True, straight=0, steals=False))
    assert solution.chance(LONGEST, LONGEST) == pytest.approx(0.536953, abs=1e-6)


@every_shipped
def test_a_shipped_table_solves_its_own_equations(options):
    rng = Random(1)
    for target in (10_000, 3000, 550):
        rules = rules_for(**options, target=target)
        positions = list(product((0, target - 300, target - STEP), repeat=2))
        for _ in range(8 if options else 100):
            positions.append(tuple(rng.randrange(0, target, STEP) for _ in range(2)))
        assert max(error(rules, shipped_for(rules), each) for each in positions) < PRECISION


@every_shipped
def test_in_a_shipped_table_no_entry_is_out_of_order(options):
    solution, needs = shipped_for(rules_for(**options)), range(1, LONGEST + 1)
    for need, (less, more) in product(needs, pairwise(needs)):
        assert solution.chance(less, need) >= solution.chance(more, need) - PRECISION
        assert solution.chance(need, less) <= solution.chance(need, more) + PRECISION


@every_shipped
def test_the_solver_makes_what_is_shipped_in_under_200_kb(options):
    rules = rules_for(**options, target=600)
    made, shipped = solved(rules), shipped_for(rules)
    for *needs, unopened in product(range(1, 13), range(1, 13), {False, bool(rules.opening)}):
        expected = shipped.chance(*needs, has_unopened=unopened)
        assert made.chance(*needs, has_unopened=unopened) == pytest.approx(expected, abs=PRECISION)
    assert len(read_shipped_file("engine.games.farked", SHIPPED[made.terms])) < 200_000


@pytest.mark.parametrize(
    "options",
    [
        {"hot_dice": True},
        {"min_bank": 350, "multiples": "double", "four_and_pair": 500},
        {"min_bank": 1020, "hot_dice": True, "three_pairs": 100_000},
        {"steals": False, "last_round": True, "opening": 1500, "min_bank": 300},
        {"steals": False, "hot_dice": True, "opening": 333, "three_ones": 300, "straight": 0},
        {"steals": False, "hot_dice": True, "last_round": True, "min_bank": 3000},
    ],
    ids=str,
)
def test_any_other_solution_solves_its_own_equations(options):
    rules = rules_for(**options, target=775)
    solution = unpacked(solved(rules).packed())
    for scores in product((0, 350, 750), repeat=2):
        assert error(rules, solution, scores) < PRECISION


def test_a_table_settles_where_rounding_misleads_the_method():
    prices = {"multiples": "double", "three_ones": 300, "straight": 0, "four_and_pair": 500}
    rules = rules_for(**prices, steals=False, target=2010)
    assert error(rules, solved(rules), (1500, 2000)) < PRECISION


def test_progress_runs_to_the_end_and_can_stop_the_work():
    terms, told = Terms.under(rules_for().options), []
    solve(terms, 6, told.append)
    assert told == sorted(set(told))
    assert 0 < told[0] < told[-1] == 1
    with pytest.raises(ZeroDivisionError):
        solve(terms, LONGEST, lambda done: 1 / 0)


def test_damaged_bytes_are_no_solution():
    data = solved(rules_for(target=300)).packed()
    assert unpacked(data).longest == 6
    flipped = data[:40] + bytes([data[40] ^ 1]) + data[41:]
    for damaged in (b"", data[:-1], flipped, zlib.compress(b"\x90")):
        assert unpacked(damaged) is None


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"seats": 3}, "Only two seats can be solved, not 3"),
        ({"target": 10_001}, "up to 10,000 can be solved, not 10,001"),
        ({"three_farks": 500, "steals": False}, "with three_farks cannot be solved"),
        ({"last_round": True}, "with last_round can be solved only with steals=off"),
        ({"opening": 500}, "with opening can be solved only with steals=off"),
        ({"straight": 1234}, "every bonus is a multiple of 50"),
        ({**CLASSIC.values, "straight": 20_050}, "no throw may score over 20,000"),
    ],
)
def test_a_table_that_cannot_be_solved_says_why(options, reason):
    coach = find_coach(rules_for(**options))
    assert not coach.exact
    with pytest.raises(Refused, match=reason):
        coach.problem()
