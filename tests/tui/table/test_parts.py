"""What the table's screen leaves out at first is there once it is needed."""

from engine.hosting.commands import StartGame
from tests.support import open_table, play_out
from tests.tui.pilot import app_for, in_app, press, running, screen_text, settle, until


@in_app
async def test_a_clock_that_comes_with_a_later_game_is_shown():
    table = play_out(open_table("fifteen", 2, seed=1))
    async with running(table) as pilot:
        assert " left" not in screen_text(pilot)
        pilot.app.screen.client.send(StartGame("farked", {"clock": 3600}))
        await settle(pilot)
        await until(lambda: "59:5" in screen_text(pilot), "the clock was shown")


@in_app
async def test_the_first_warning_is_shown_and_follows_to_another_screen():
    async with app_for(open_table("farked", 2, seed=1)).run_test(notifications=False) as pilot:
        pilot.app.warn("Mind the step.")
        await until(lambda: "Mind the step." in screen_text(pilot), "it was shown at the table")
        pilot.app.open_rules("farked")
        await until(lambda: "Scoring" in screen_text(pilot), "the rules were open")
        await until(lambda: "Mind the step." in screen_text(pilot), "it was shown over them")
        await press(pilot, "escape")
        await until(lambda: "Mind the step." not in screen_text(pilot), "a key had cleared it")
