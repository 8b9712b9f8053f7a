"""Seeded keys, clicks, pastes and resizes, from every scene. Nothing may crash or spoil a save.

For a longer search: `MONKEY_RUNS=20 pytest tests/gallery/test_monkey.py`.
"""

import asyncio
import os
import string
from random import Random

import pytest
from textual import events
from textual.widgets import DataTable

from engine.session.verify import verify
from saves import frames, library
from saves.errors import Damaged
from saves.reading import load
from tests.gallery.scene import SIZES, Scene, every_scene, staged
from tests.gallery.scenes.lobby import two_evenings
from tests.gallery.scenes.setup import clicking
from tests.tui.pilot import in_app, key_clashes, type_ahead, until

SCENES = every_scene()
RUNS, DEEDS = int(os.environ.get("MONKEY_RUNS", "1")), 40
KEYS = (
    *string.ascii_lowercase,
    *string.digits,
    *"?:[]+-.,Ké&ф٣²雷",
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "delete", "f5"),
    *("shift+tab", "ctrl+p", "ctrl+y", "left_shift", "caps_lock"),
    *("enter", "space", "tab", "escape", "backspace") * 3,
)
CHARACTERS = {"enter": "\r", "space": " ", "tab": "\t"}
PASTES = ("", "1 5 3 3 6 2", "1.5k", "all in", "[/b]", "李雷\n", "\x1b[2J", "9" * 5000, "a\0b")
WINDOWS = (*SIZES.values(), (79, 23), (100, 30), (40, 12), (3, 3), (200, 10), (20, 60))
MOVING = ("up", "down", "end", "home", "pagedown", "pageup", "j", "k", "left", "right")
LISTS = {
    "lobby": (),
    "sessions": ("s",),
    "club": ("h",),
    "fame": ("h", "s"),
    "learn": ("l",),
    "regulars": ("n", clicking("From the club")),
}
"""The way to each list that is read from the saves."""
LOADING = [Scene(f"{name}-loading", two_evenings, way) for name, way in LISTS.items()]


def only_an_unreadable_save():
    two_evenings()
    for path in library.sessions():
        path.write_bytes(frames.HEADING + b"junk" * 9)


EMPTY = [
    *(
        Scene(f"{n}-empty", steps=way)
        for n, way in LISTS.items()
        if n not in ("sessions", "regulars")
    ),
    Scene("regulars-empty", only_an_unreadable_save, LISTS["regulars"]),
    Scene("sessions-empty", two_evenings, ("s", "/", "&", "enter")),
]


def key(pilot, rng):
    """Half of them are keys that the screen has a use for, or it would seldom get far."""
    useful = [each.key for each in getattr(pilot.app.screen, "actions", tuple)() if each.key]
    name = rng.choice(useful if useful and rng.random() < 0.5 else KEYS)
    if name == "q" and len(pilot.app.screen_stack) <= 2:
        name = "x"  # Leaving would end the run early.
    return [events.Key(name, CHARACTERS.get(name))]


def click(pilot, rng):
    x, y = (rng.randrange(side) for side in pilot.app.size)
    once = (events.MouseMove, events.MouseDown, events.MouseUp)
    kinds = rng.choice((once, once, once * 2, (events.MouseScrollDown,), (events.MouseScrollUp,)))
    return [kind(None, x, y, 0, 0, 1, False, False, False, x, y) for kind in kinds]


def paste(pilot, rng):
    return [events.Paste(rng.choice(PASTES))]


def is_sound(path):
    try:
        verify(load(path).session)
    except Damaged:
        return False
    return True


async def do_something(pilot, rng):
    """What is printed is shown if the test fails."""
    app = pilot.app
    if rng.random() < 0.1:
        size = rng.choice(WINDOWS)
        print(app.screen, size)
        await pilot.resize_terminal(*size)
        return
    for event in rng.choices((key, click, paste), (12, 5, 1))[0](pilot, rng):
        print(app.screen, event)
        app.post_message(event)
    await pilot.pause(0)
    await until(lambda: app.fault or not app.typeahead.busy, "the key was taken")


async def run_wild(pilot, rng, monkeypatch, deeds=DEEDS):
    app, left = pilot.app, []
    damaged = {path for path in library.sessions() if not is_sound(path)}
    monkeypatch.setattr(app, "exit", lambda *args, **kwargs: left.append(True))
    for _ in range(deeds):
        await do_something(pilot, rng)
        assert app.fault is None
        assert not key_clashes(getattr(app.screen, "keyed_actions", tuple)())
        if left:
            break
    assert sum(not is_sound(path) for path in library.sessions()) <= len(damaged)


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("name", SCENES)
@in_app
async def test_monkey(name, run, monkeypatch):
    rng = Random(f"{name} {run}")
    monkeypatch.setattr("secrets.token_bytes", rng.randbytes)
    async with staged(SCENES[name], SIZES["80x24"]) as pilot:
        await run_wild(pilot, rng, monkeypatch)


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("scene", [*EMPTY, *LOADING], ids=lambda scene: scene.name)
@in_app
async def test_monkey_at_a_list_without_rows(scene, run, monkeypatch):
    rng, loaded, to_thread = Random(f"{scene.name} {run}"), asyncio.Event(), asyncio.to_thread

    async def held_back(work, *args):
        await loaded.wait()
        return await to_thread(work, *args)

    monkeypatch.setattr("secrets.token_bytes", rng.randbytes)
    if scene in LOADING:
        monkeypatch.setattr(asyncio, "to_thread", held_back)
        for module in ("tests.tui.pilot", "tests.gallery.scene"):
            monkeypatch.setattr(f"{module}.settle", lambda pilot: pilot.pause())
    async with staged(scene, SIZES["80x24"]) as pilot:
        app = pilot.app
        assert any(not worker.is_finished for worker in app.workers) == (scene in LOADING)
        assert not any(rows.row_count for rows in app.screen.query(DataTable))
        type_ahead(pilot, *MOVING)
        await pilot.pause()
        await until(lambda: app.fault or not app.typeahead.busy, "the keys were taken")
        await run_wild(pilot, rng, monkeypatch, DEEDS // 4)
        loaded.set()
        await run_wild(pilot, rng, monkeypatch, DEEDS // 4)
