"""Driving the full-screen app in tests."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import wraps

import pytest
from textual import events

from engine.hosting.scenes import scene_at
from tests.hosting import sitting_at
from tests.tui.haste import hurry
from tui import settings
from tui.app.app import BonesApp
from tui.client.table import Wait
from tui.drawing.actions import action_for
from tui.games import board_for
from tui.host.host import Host
from tui.widgets.terminal import Terminal

SMALL, LARGE = (80, 24), (140, 45)
WAIT_SECONDS, TEST_SECONDS = 60, 300
"""Deadlines, for one wait and for a whole test. They are far off, to suit a busy machine."""


def in_app(test):
    """Run an `async def` test."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), TEST_SECONDS))

    return run


def app_for(opening=None, **chosen):
    """The app at a table, a replay or the lobby, with instant bots and no animation."""
    settings.remember(
        "settings", {"pace": "instant", "animation": False, "lessons": False, **chosen}
    )
    return BonesApp(Host(sitting_at(opening)) if hasattr(opening, "sink") else opening)


async def until(condition, what):
    """Wait for a condition, or fail, saying `what` never came about."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Waited {WAIT_SECONDS} s in vain until {what}."
        await asyncio.sleep(0.002)


def waits_for_a_person(app):
    client = getattr(app.screen, "client", None)
    return client is None or client.wait is not Wait.OTHERS


async def settle(pilot):
    """Wait until the bots have played, and the odds and any hint are in."""
    app = pilot.app

    def is_at_rest():
        return (
            not app.typeahead.busy
            and waits_for_a_person(app)
            and not getattr(app.screen, "odds_due", None)
            and all(worker.is_finished or worker.group == "updates" for worker in app.workers)
        )

    await pilot.pause()
    # A job may end by opening a screen, which starts jobs of its own once it is mounted.
    screen = None
    while app.screen_stack and (screen is not app.screen or not is_at_rest()):
        await until(is_at_rest, "the keys were taken and every job was done")
        screen = app.screen
        await pilot.pause()


def hit(handler, *keys):
    """Give keys straight to a board, a picker or a screen, and return what the last one makes."""
    return [handler.perform(action_for(key, handler.actions())) for key in keys][-1]


async def press(pilot, *keys):
    """Press keys as a patient person would. Use `pilot.press` for an impatient one."""
    for key in keys:
        await pilot.press(key)
        await until(lambda: not pilot.app.typeahead.busy, f"{key} was taken")
        await until(
            lambda: waits_for_a_person(pilot.app), f"the table wanted a person again after {key}"
        )


def type_ahead(pilot, *keys):
    """Every key is sent before the first is handled."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))


async def lift_curtain(pilot):
    def can_lift():
        shown = screen_text(pilot)
        return "look away" in shown and "Hands off" not in shown

    await until(can_lift, "the curtain could lift")
    await press(pilot, "enter")


@asynccontextmanager
async def running(opening=None, size=SMALL, **chosen):
    with pytest.MonkeyPatch.context() as monkeypatch:
        hurry(monkeypatch)
        async with app_for(opening, **chosen).run_test(size=size, notifications=True) as pilot:
            await settle(pilot)
            yield pilot


def screen_text(pilot):
    """What is on the screen, as lines of plain text."""
    strips = pilot.app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)


def key_clashes(actions):
    """The keys that more than one of these actions wants, with those that want them."""
    wanted = {}
    for action in dict.fromkeys(actions):
        for key in action.keys:
            wanted.setdefault(key, []).append(action)
    return {key: rivals for key, rivals in wanted.items() if rivals[1:]}


def screen_picture(pilot):
    """The screen as SVG. Without its web fonts, it needs nothing from elsewhere."""
    svg = pilot.app.export_screenshot(title="bones")
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


async def click_on(pilot, text):
    """Click the first place where the text is on the screen."""
    await pilot.pause()
    rows = screen_text(pilot).splitlines()
    row = next(at for at, each in enumerate(rows) if text in each)
    await pilot.click(offset=(rows[row].index(text), row))
    await settle(pilot)


def picture(snap_compare, opening=None, *keys, size=SMALL, **chosen):
    """Whether the screen, after these keys, is as in its snapshot."""

    async def before(pilot):
        await settle(pilot)
        await press(pilot, *keys)
        await settle(pilot)

    return snap_compare(app_for(opening, **chosen), terminal_size=size, run_before=before)


def board_at(table, viewer=None):
    """The game's board without the app, as the seat whose turn it is would have it."""
    game = table.game
    viewer = getattr(game.pending, "seat", 0) if viewer is None else viewer
    board = board_for(game.rules.seen_by(viewer))
    board.show(scene_at(game, game.position, viewer, playing=True))
    return board


def pin_terminal(monkeypatch):
    """Colours and glyphs follow the terminal and the locale, which would change the pictures."""
    for variable in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("tui.app.app.local_terminal", Terminal)
