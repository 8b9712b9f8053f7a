"""Play every game from an installed wheel, which must hold its styles, pages and tables."""

import asyncio
import subprocess
import sys
from pathlib import Path

from engine import games
from saves import library
from tui.app import app
from tui.host.opening import resumed_table

BONES = Path(sys.executable).with_name("bones")
SEATS = ("--seat", "A,bot=expert", "--seat", "B,bot=casual", "--seat", "C,bot=random")


def bones(*arguments):
    return subprocess.run((BONES, *arguments), check=True, capture_output=True, text=True).stdout


async def open_the_latest(title):
    async with app.BonesApp(resumed_table(library.latest())).run_test() as pilot:
        await pilot.press("?")
        await pilot.pause()
        page = "".join(each.plain for each in pilot.app.screen.draw(80))
        assert title in page


assert Path(sys.prefix) in Path(app.__file__).parents, "this is not the installed copy"
for rules in games.every():
    name = rules.about.name
    assert "Saved as" in bones("play", name, *SEATS, "--seed", "1", "--plain")
    assert "Sound" in bones("verify")
    asyncio.run(open_the_latest(rules.about.title))
    print(f"{name}: played, verified and shown")
