"""Running the app in tests without the waits and the repeated work that change no picture."""

import asyncio
import time

from textual._context import active_app
from textual.css.parse import parse

_MOST_TURNS, _MOST_SECONDS = 200, 1.0
"""An app that never rests, such as one whose bots play on, is left after both so many turns of the
loop and so much processor time. By the clock, a busy machine would be left in mid-layout."""

_parsed = {}


def hurry(monkeypatch):
    for module in ("textual.app", "textual.pilot"):
        monkeypatch.setattr(f"{module}.wait_for_idle", _until_idle)
    monkeypatch.setattr("textual.css.stylesheet.parse", _parse_once)
    monkeypatch.setattr("tui.widgets.board_screen._ODDS_DELAY", 0)


async def _until_idle(*_):
    """Return once no task is ready and the screen is painted.

    Textual's own sleeps in steps of 20 ms, until the process has used no time in one.
    """
    loop, app = asyncio.get_running_loop(), active_app.get()
    turns, deadline = 0, time.thread_time() + _MOST_SECONDS
    while app.is_running and app.screen_stack:
        turns += 1
        if turns > _MOST_TURNS and time.thread_time() > deadline:
            return
        await asyncio.sleep(0)
        if loop._ready or not app.screen_stack:
            continue
        # A screen that shows through a box is laid out and painted on a timer of its own.
        shown = (each for each in app.screen_stack if each.is_current)
        unpainted = [each for each in shown if each._update_timer._active.is_set()]
        if app._resize_timer:
            app._check_resize()
        elif unpainted:
            unpainted[0]._on_timer_update()
        else:
            return


def _parse_once(scope, css, read_from, *, variable_tokens, **how):
    """Parse a style sheet once for all the apps that have the same theme."""
    theme = [(name, *(each.value for each in tokens)) for name, tokens in variable_tokens.items()]
    key = (scope, css, read_from, *theme, *how.items())
    if key not in _parsed:
        _parsed[key] = list(parse(scope, css, read_from, variable_tokens=variable_tokens, **how))
    return _parsed[key]
