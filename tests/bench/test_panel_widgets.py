"""The two sides of the `panels` measure are a fair match only while they show the same."""

import asyncio

import pytest

from tests.bench.one_board import WAYS, OneBoard


async def screens(game, way):
    """The words on the screen after each step. The two draw their borders a little differently."""
    app, seen = OneBoard(game, way), []
    async with asyncio.timeout(60), app.run_test(size=(140, 45)) as pilot:
        for _ in range(4):
            await pilot.press("k")
            await pilot.pause()
            rows = (strip.text for strip in app.screen._compositor.render_strips())
            seen.append([row.replace("─", " ").replace("━", " ").split() for row in rows])
    return seen


@pytest.mark.parametrize("game", ["farked", "cattle-baron"])
def test_the_widgets_show_what_the_canvas_shows(game):
    canvas, widgets = (asyncio.run(screens(game, way)) for way in WAYS)
    assert canvas[0] != canvas[-1]
    assert widgets == canvas
