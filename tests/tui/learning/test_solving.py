"""Solving a table's own rules: from the command line, and from a hint in both modes."""

import asyncio
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from engine.bots import find_bot
from engine.errors import Refused
from engine.hosting.roles import Role
from engine.hosting.scenes import live_chances
from engine.study.grades import report_cards
from engine.study.review import ReviewJob, review
from saves.report_cards import REPORT_CARDS
from tests.support import enter, open_table, play_out
from tests.tui.pilot import in_app, press, running, screen_text, settle, until
from tests.tui.typist import at_a_plain_table
from tui.host.workers import Workers
from tui.learning.reviews import compute_review
from tui.learning.solving import problem_at

RULES = {"target": 600, "steals": False}
SETTINGS = ("--set", "target=600", "--set", "steals=off")


def a_choice(seats=2, **options):
    return enter(open_table("farked", seats, **RULES | options), "1 5 3 3 6 2")


def is_exact(bones, *more):
    return not bones("odds", "farked", *SETTINGS, *more, "--json").json["estimates"]


def test_a_solved_table_is_exact_up_to_its_target_and_under_no_other_rules(bones):
    assert "`bones solve`" in bones("odds", "farked", *SETTINGS).out
    assert not is_exact(bones)
    assert bones("solve", "farked", *SETTINGS).out.startswith("Solved")
    assert is_exact(bones)
    assert is_exact(bones, "--set", "target=500", "--set", "ante=1")
    assert not is_exact(bones, "--set", "target=650")
    assert not is_exact(bones, "--set", "hot_dice=on")
    assert "solved already" in bones("solve", "farked", *SETTINGS).out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("farked", "--seats", 3), "Only two seats can be solved, not 3."),
        (("farkle", "--set", "three_farks=500"), "with three_farks cannot be solved"),
        (("cattle-baron",), "Cattle Baron has no solver"),
    ],
)
def test_it_says_why_a_table_cannot_be_solved(bones, arguments, reason):
    ran = bones("solve", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"", bytes.swapcase])
def test_a_damaged_solution_is_ignored_and_can_be_made_again(bones, home, damage):
    bones("solve", "farked", *SETTINGS)
    (file,) = (home / "solutions").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert not is_exact(bones)
    assert bones("solve", "farked", *SETTINGS).out.startswith("Solved")
    assert is_exact(bones)


def test_a_solution_that_cannot_be_kept_is_an_error(bones, home):
    home.mkdir()
    (home / "solutions").touch()
    ran = bones("solve", "farked", *SETTINGS)
    assert (ran.status, ran.out) == (1, "")
    assert "cannot be kept" in ran.err


def test_reviews_and_grades_from_before_are_made_again(bones):
    game = play_out(open_table("farked", **RULES)).game
    before = asyncio.run(compute_review(ReviewJob(game)))
    REPORT_CARDS.write({b"mark": report_cards(game, before)})
    bones("solve", "farked", *SETTINGS)
    after = asyncio.run(compute_review(ReviewJob(game)))
    assert (before.exact, after.exact) == (False, True)
    assert after.worth == review(game).worth != before.worth
    assert REPORT_CARDS.read() == {}


def test_the_expert_plays_as_it_did(bones):
    def games():
        tables = (open_table("farked", seed=seed, target=2000, min_bank=100) for seed in range(4))
        return [play_out(each, bot=find_bot("farked", "expert")).game.entries for each in tables]

    before = games()
    assert bones("solve", "farked", "--set", "target=2000", "--set", "min_bank=100").status == 0
    assert games() == before


@pytest.mark.slow
def test_a_worker_that_is_running_already_finds_the_solution(bones):
    game = a_choice().game

    async def exact_before_and_after():
        with closing(Workers()) as workers:
            odds = partial(live_chances, game.rules, game.state)
            before = await workers(odds)
            bones("solve", "farked", *SETTINGS)
            return before.exact, (await workers(odds)).exact

    assert asyncio.run(exact_before_and_after()) == (False, True)


@pytest.mark.slow
def test_exact_odds_need_no_numpy():
    odds = "import sys, tui.cli; tui.cli.main(['odds', 'farkle']); sys.exit('numpy' in sys.modules)"
    assert b"Every figure is exact" in subprocess.check_output([sys.executable, "-c", odds])


@in_app
async def test_a_key_in_an_estimated_hint_makes_it_exact():
    async with running(a_choice(), size=(160, 50)) as pilot:
        await press(pilot, "h")
        await settle(pilot)
        assert "Press x to solve" in screen_text(pilot)
        assert "~" in screen_text(pilot)
        await press(pilot, "x")
        await settle(pilot)
        assert "These figures are exact." in screen_text(pilot)
        assert "~" not in screen_text(pilot)


@in_app
async def test_play_goes_on_while_it_solves_and_the_same_key_stops_it(home, monkeypatch):
    ended = threading.Event()

    def endless(terms, longest, progress):
        try:
            while not ended.wait(0.01):
                progress(0.37)
        finally:
            ended.set()

    monkeypatch.setattr("engine.games.farked.solver.solve", endless)
    async with running(a_choice()) as pilot:
        await press(pilot, "h")
        await settle(pilot)
        await pilot.press("x")
        await until(lambda: "solving 37%" in screen_text(pilot), "progress was shown")
        await pilot.press("b")
        await until(lambda: "Ann banks 150" in screen_text(pilot), "the move was made")
        await pilot.press("x")
        await until(ended.is_set, "the solver stopped")
        await settle(pilot)
        assert "solving" not in screen_text(pilot)
        assert not (home / "solutions").exists()


@in_app
async def test_a_table_that_cannot_be_solved_offers_no_key():
    async with running(a_choice(3), size=(160, 50)) as pilot:
        await press(pilot, "h")
        await settle(pilot)
        assert "These figures are estimates." in screen_text(pilot)
        assert "Press x" not in screen_text(pilot)


def test_in_plain_mode_the_hint_offers_it_and_solve_does_it():
    before, after = at_a_plain_table(a_choice(), "hint", "solve", "hint", "solve").split("Solved")
    assert "These figures are estimates. Type solve to make them exact." in before
    assert "These figures are exact.\n" in after
    assert "There is no estimate here" in after
    assert "Only two seats can be solved" in at_a_plain_table(a_choice(3), "solve")


def test_a_guest_cannot_set_the_hosts_machine_solving():
    client = SimpleNamespace(
        rules=a_choice().game.rules, update=SimpleNamespace(role=Role(owner=True))
    )
    with pytest.raises(Refused, match="only the host can"):
        problem_at(client)
