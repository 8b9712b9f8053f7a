"""Redraw the README's picture: `python -m tests.screenshot`."""

import asyncio
import re
import tempfile
from pathlib import Path

import pytest

from engine.bots import find_bot
from engine.games.farked.scoring import Prices, Scoring
from tests.support import open_table, play_out
from tests.tui.pilot import pin_terminal, press, running, settle

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.svg"


def worth_showing(state):
    """Well into the race, with dice set aside and a choice to make."""
    scoring = len(
        Scoring(Prices("off", 1000, 1500, 0, 0, 0)).scoring_dice(tuple(sorted(state.faces)))
    )
    picking = state.phase == "pick" and state.seat == 0 and state.aside and state.cup == 5
    return picking and 1 < scoring < 4 and min(state.scores) > 2000


async def draw():
    table = open_table("farked", ["Ann", "Vex,bot=expert", "Bo,bot=casual"], seed=5)
    while not worth_showing(table.game.state):
        assert not table.game.ended, "try another seed"
        play_out(table, steps=1, bot=find_bot("farked", "casual"))
    async with running(table) as pilot:
        await press(pilot, "a")
        await settle(pilot)
        picture = pilot.app.export_screenshot(title="bones")
    # Without its web fonts the picture needs nothing from elsewhere.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    PICTURE.write_text(picture.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("BONES_HOME", home)
        pin_terminal(monkeypatch)
        asyncio.run(draw())
