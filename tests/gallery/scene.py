"""A scene is one thing that a player can see, and the way to it.

Every module in `scenes/` has a list `SCENES`. A new feature adds a module of its own.
"""

import os
import tempfile
from collections.abc import Callable
from contextlib import asynccontextmanager, chdir
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.tui.pilot import pin_terminal, press, running, settle
from tui.widgets.terminal import Terminal

SIZES = {"80x24": (80, 24), "160x50": (160, 50), "60x20": (60, 20), "45x30": (45, 30)}
"""A scene is reached at the first, and then the window is resized."""


class Scene(NamedTuple):
    name: str
    opening: Callable = lambda: None
    """Gives a table, a replay, or None for the lobby."""
    steps: tuple = ()
    """Each is a key's name, or an async function that takes the pilot."""
    settings: dict | None = None
    bots_rest: bool = False
    """Whether a bot's turn lasts as long as the scene does."""
    colours: str = "truecolor"


def every_scene():
    modules = sorted(path.stem for path in (Path(__file__).parent / "scenes").glob("*.py"))
    scenes = [s for name in modules for s in import_module(f"{__package__}.scenes.{name}").SCENES]
    by_name = {scene.name: scene for scene in scenes}
    assert len(by_name) == len(scenes), "Two scenes have one name."
    return by_name


@asynccontextmanager
async def staged(scene, size=SIZES["80x24"]):
    """The app at that scene. Any path that it shows is the same on every machine."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder), pytest.MonkeyPatch.context() as m:
        m.setenv("BONES_HOME", "bones")
        m.setattr(Path, "home", lambda: Path(os.curdir))
        pin_terminal(m)
        m.setattr("tui.app.app.local_terminal", lambda: Terminal(scene.colours))
        if scene.bots_rest:
            m.setattr("tui.settings.beat", lambda chosen: 3600.0)
            m.setattr("tests.tui.pilot.waits_for_a_person", lambda app: True)
        async with running(scene.opening(), size, **(scene.settings or {})) as pilot:
            for step in scene.steps:
                await (press(pilot, step) if isinstance(step, str) else step(pilot))
                await settle(pilot)
            yield pilot


async def at_every_size(pilot):
    """Resize the window to each of the sizes, and give its name."""
    for label, size in SIZES.items():
        await pilot.resize_terminal(*size)
        yield label
