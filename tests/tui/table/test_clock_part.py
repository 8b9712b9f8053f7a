"""The turn clock on the full screen."""

from tests.support import NAMES, open_table
from tests.tui.pilot import app_for, in_app, screen_text, until


@in_app
async def test_it_warns_says_why_a_stand_in_moved_and_how_to_come_back():
    table = open_table("farked", ["Ann", "Vex,bot=casual"], seed=1, clock=3600)
    async with app_for(table).run_test(size=(80, 24)) as pilot:
        rings, clock = [], pilot.app.host._clock
        pilot.app.bell = lambda: rings.append(True)

        async def sees(text):
            await until(lambda: text in screen_text(pilot), f"{text} was shown")

        def skip_to(timer):
            timer._callback()

        await sees("59:5")
        skip_to(clock._timers[0])
        await sees("Time is short.")
        await until(lambda: rings == [True], "the bell rang once")
        skip_to(clock._timers[-1])
        await sees("a stand-in moved for Ann.")
        await until(
            lambda: table.game.to_play == 0 and not table.game.timed_out, "it was Ann's turn"
        )
        skip_to(clock._timers[-1])
        await sees("Everyone is away, so the table waits.")
        await sees("Press i when Ann is back.")
        await pilot.press("i")
        await until(lambda: not table.game.timed_out, "Ann was back")


@in_app
async def test_its_notices_are_whole_in_a_log_of_one_row():
    seats = ["Bartholomew", *(f"{name},bot=casual" for name in NAMES[:5])]
    table = open_table("cattle-baron", seats, seed=1, clock=3600)
    async with app_for(table).run_test(size=(40, 20)) as pilot:
        await until(lambda: "59:5" in screen_text(pilot), "the clock was shown")
        assert pilot.app.screen.board_view.panels.log.size.height == 1
        for timer, notice in ((0, "Then a stand-in plays."), (-1, "so a stand-in moved.")):
            pilot.app.host._clock._timers[timer]._callback()
            await until(lambda text=notice: text in screen_text(pilot), f"{notice} was shown")
