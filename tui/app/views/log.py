"""The log panel. It is drawn from the end, so its cost does not grow with the game."""

from collections.abc import Sequence

from engine.hosting.story import Happening
from engine.replay import Replay
from tui.app.views.actions import GoToStep
from tui.client.narration import Narrator
from tui.drawing.actions import Common
from tui.drawing.layout import Size
from tui.drawing.lines import Line, clickable, line, wrapped


def latest_steps(
    narrator: Narrator, story: Sequence[Happening], unread: int, size: Size
) -> list[Line]:
    """The last `unread` stand out. If they do not all fit, the first line points to the rest."""
    lines: list[Line] = []
    shown = 0
    for happening in reversed(story):
        ink = "soft" if lines and shown >= unread else "strong"
        lines[:0] = _told(narrator, [happening], ink, size.width)
        shown += len(lines) <= size.height
        if len(lines) >= size.height:
            break
    lines = lines[-size.height :]
    if unread > max(1, shown) and size.height > 1:
        lines[0] = line(("↑ l", "key"), (" for more since you last looked", "gold"))
    return [clickable(each, Common.LOG) for each in lines]


def steps_around(narrator: Narrator, replay: Replay, size: Size) -> list[Line]:
    """The replay's step, those before it, and a glimpse of those to come. A click goes to one."""

    def drawn(step: int) -> list[Line]:
        ink = "strong" if step == replay.step else "soft" if step < replay.step else "faint"
        lines = _told(narrator, replay.happenings(step), ink, size.width - 2)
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


def _told(narrator: Narrator, story: Sequence[Happening], ink: str, width: int) -> list[Line]:
    return [
        each
        for happening in story
        for told in narrator.tell(happening)
        for each in wrapped((told.text, ink if ink == "faint" else told.tone or ink), width)
    ]
