import asyncio

import pytest

from engine import games
from engine.rules import ONLOOKER
from engine.study.replay import Replay
from engine.study.review import appraise, review
from engine.study.viewpoints import ALL, TABLE, Viewpoint
from saves import library
from saves.reading import load
from tests.support import enter, open_table, play_out
from tests.tui.pilot import (
    LARGE,
    click_on,
    hit,
    in_app,
    picture,
    press,
    running,
    screen_text,
    settle,
    until,
)
from tui.widgets.actions import GoToGame


def farked():
    return Replay(play_out(open_table("farked", seed=2, target=1500)).session)


@pytest.mark.parametrize("name", games.NAMES)
@in_app
async def test_every_game_replays_to_its_end_and_back(name):
    replay = Replay(play_out(open_table(name, 3, seed=1)).session)
    async with running(replay) as pilot:
        start = screen_text(pilot)
        await press(pilot, "right", "down", "end", "left", "right")
        assert f"{replay.last:,}/{replay.last:,}" in screen_text(pilot)
        await press(pilot, "home")
        await settle(pilot)
        assert screen_text(pilot) == start


@in_app
async def test_going_to_a_step_by_number_timeline_and_transcript():
    replay = farked()
    async with running(replay) as pilot:
        await press(pilot, "1", "2", "enter")
        assert replay.step == 12
        await press(pilot, *"999", "enter")
        assert f"The steps run from 0 to {replay.last}." in screen_text(pilot)
        await pilot.click(offset=(64, 0))
        await settle(pilot)
        assert replay.step == replay.last
        await press(pilot, "home")
        await click_on(pilot, "Ann throws")
        assert replay.step == 1


@in_app
async def test_the_odds_of_one_game_do_not_arrive_in_the_next():
    table = play_out(open_table("fifteen", seed=1))
    table.start("fifteen", {"odds": False})
    async with running(Replay(table.session, 1)) as pilot:
        screen = pilot.app.screen
        hit(screen, "right")
        screen.perform(GoToGame(2))
        await settle(pilot)
        assert screen.board_view.board.scene.chances is None


@in_app
async def test_autoplay_stops_at_the_end():
    replay = farked()
    replay.seek(replay.last - 3)
    async with running(replay) as pilot:
        await press(pilot, "space", "+", "+", "+")
        await until(lambda: replay.step == replay.last, "the replay reached its end")
        await settle(pilot)
        assert "space  play" in screen_text(pilot)


@in_app
async def test_a_mistake_is_found_and_played_again():
    lines = ("1 1 1 2 3 4", "roll 1", "1 1 1 2 3", "bank")
    async with running(Replay(enter(open_table("farked", target=1000), *lines).session)) as pilot:
        await press(pilot, "end", "m")
        await settle(pilot)
        assert "Better: Bank 1,000." in screen_text(pilot)
        await press(pilot, "o")
        await settle(pilot)
        await press(pilot, "b")
    session = load(library.latest()).session
    assert (session.is_branch, session.game.state.scores) == (True, (1000, 0))


@in_app
async def test_a_long_review_fills_in_as_it_goes_and_can_be_cancelled(monkeypatch):
    stopped = asyncio.Event()

    async def endless(work, show):
        show(work.so_far([each for batch in work.batches()[:3] for each in appraise(batch)]))
        try:
            await asyncio.sleep(600)
        finally:
            stopped.set()

    monkeypatch.setattr("tui.replay.screen.compute_review", endless)
    async with running(farked()) as pilot:
        await press(pilot, "v")
        await until(lambda: "Luck" in screen_text(pilot), "a part of the review was shown")
        assert "Reviewing the game: " in screen_text(pilot)
        await press(pilot, "escape")
        await settle(pilot)
        assert (stopped.is_set(), pilot.app.screen.review) == (True, None)
        assert "Luck" not in screen_text(pilot)


@pytest.mark.slow
@in_app
async def test_a_review_can_be_spread_over_other_processes_from_the_full_screen(monkeypatch):
    monkeypatch.setattr("tui.learning.reviews._WORTH_SPREADING", 0)
    table = play_out(open_table("farked", seed=2, target=1500))
    async with running(Replay(table.session)) as pilot:
        await press(pilot, "v")
        await settle(pilot)
        assert pilot.app.screen.review == review(table.game)


@in_app
async def test_the_sessions_games_and_each_view():
    table = play_out(open_table("sabacc", seed=1, hands=1))
    table.start("fifteen", {})
    async with running(Replay(table.session)) as pilot:
        await press(pilot, "g")
        await click_on(pilot, "Game 1: Sabacc")
        views = []
        for key in ("tab", "tab", "a", "tab", "tab", "tab", "a"):
            await press(pilot, key)
            views.append(pilot.app.screen.replay.viewpoint)
            assert pilot.app.screen.board_view.board.scene.viewer == views[-1].viewer
            assert ("everything revealed" in screen_text(pilot)) == (views[-1] == ALL)
        dice = Viewpoint(ONLOOKER, revealed=True)
        assert views == [dice, TABLE, ALL, Viewpoint(0), Viewpoint(1), ALL, TABLE]


def test_picture_of_a_replay(snap_compare):
    assert picture(snap_compare, farked(), "down", "down", "right")


def test_picture_of_a_review(snap_compare):
    assert picture(snap_compare, farked(), "v", size=LARGE)
