"""The log panel. It is drawn from the end, so its cost does not grow with the game."""

from engine.replay import Replay
from tui.app.views.actions import GoToStep
from tui.client.narration import Narrator
from tui.drawing.actions import Common
from tui.drawing.layout import Size
from tui.drawing.lines import Line, clickable, line, wrapped


def latest_steps(narrator: Narrator, viewer: int, size: Size) -> list[Line]:
    lines: list[Line] = []
    for position in range(narrator.game.position, -1, -1):
        ink = "soft" if lines else "strong"
        lines[:0] = _told(narrator, position, viewer, ink, size.width)
        if len(lines) >= size.height:
            break
    return [clickable(each, Common.LOG) for each in lines[-size.height :]]


def steps_around(narrator: Narrator, replay: Replay, size: Size) -> list[Line]:
    """The replay's step, those before it, and a glimpse of those to come. A click goes to one."""

    def drawn(step: int) -> list[Line]:
        ink = "strong" if step == replay.step else "soft" if step < replay.step else "faint"
        lines = _told(narrator, replay.positions[step], replay.viewer, ink, size.width - 2)
        mark = ("▶ " if step == replay.step else "  ", "turn")
        return [clickable(line(mark, each), GoToStep(step)) for each in lines]

    lines = drawn(replay.step)[: size.height]
    coming: list[Line] = []
    glimpse = (size.height - len(lines)) // 3
    earlier, later = replay.step, replay.step
    while earlier > 0 and len(lines) < size.height:
        earlier -= 1
        lines[:0] = drawn(earlier)
    while later < replay.last and len(coming) < max(glimpse, size.height - len(lines)):
        later += 1
        coming += drawn(later)
    coming = coming[: max(glimpse, size.height - len(lines))]
    return (lines + coming)[-size.height :]


def _told(narrator: Narrator, position: int, viewer: int, ink: str, width: int) -> list[Line]:
    return [
        each
        for told in narrator.step(position, viewer)
        for each in wrapped((told.text, ink if ink == "faint" else told.tone or ink), width)
    ]
