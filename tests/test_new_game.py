"""Games declare their parts, and the page on adding one works when followed to the letter."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest
from msgspec.structs import astuple

import engine.games
import tui.games

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
FULL_SCREEN = """
import asyncio
from tests.tui.pilot import click_on, press, running, screen_text, settle

async def play():
    async with running() as pilot:
        await press(pilot, "n")
        for text in ("Stick", "Start the game"):
            await click_on(pilot, text)
        await press(pilot, "space", "p")
        await settle(pilot)
        assert "Game 1 is over" in screen_text(pilot)
        await press(pilot, "w", "end")
        await settle(pilot)
        assert "Replay 1" in screen_text(pilot)

asyncio.run(play())
"""


@pytest.mark.parametrize("registry", [engine.games, tui.games])
@pytest.mark.parametrize("game", engine.games.NAMES)
def test_every_part_that_a_game_declares_loads_from_its_own_folder(registry, game):
    for part in astuple(registry.parts_of(game)):
        if isinstance(part, str):
            assert part.startswith(f"{registry.__name__}.{engine.games.folder(game)}.")
            assert resolve_name(part)


def test_a_new_game_needs_only_its_own_files_and_a_line_in_the_registry(tmp_path):
    for package in ("engine", "saves", "tui", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.svg"))
    page = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(
        r"^### `(\S+)`\n.*?```\w*\n(.*?)```", page, re.DOTALL | re.MULTILINE
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    registry = tmp_path / "engine" / "games" / "__init__.py"
    registry.write_text(registry.read_text().replace("NAMES = [\n", 'NAMES = [\n    "stick",\n'))

    def python(*arguments, typed=""):
        command = (sys.executable, *arguments)
        ran = subprocess.run(command, cwd=tmp_path, input=typed, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (0, ""), ran.stdout
        return ran.stdout

    two = ("--seat", "Ann", "--seat", "Bo", "--dice", "manual", "--plain")
    assert "Bo wins with 6" in python(
        "-m", "tui", "play", "stick", *two, typed="5\nstick\n2\ntwist\n6"
    )
    assert "Bo twists" in python("-m", "tui", "replay", "--plain")
    assert "`ante` (10)" in python("-m", "tui", "rules", "stick")
    python("-c", FULL_SCREEN)
    shared = ("tests/engine/test_random_play.py", "tests/tui/board/test_boards.py")
    assert " passed" in python("-m", "pytest", *shared, "-k", "stick", "--import-mode=importlib")
