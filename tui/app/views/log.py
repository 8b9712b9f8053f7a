"""The log panel. It is drawn from the end, so its cost does not grow with the game."""

from collections.abc import Sequence

from engine.hosting.story import Happening
from engine.replay import Replay
from tui.app.views.actions import GoToStep
from tui.client.narration import Narrator
from tui.drawing.actions import Common
from tui.drawing.layout import Size
from tui.drawing.lines import Line, clickable, cut, line, wrapped


def latest_steps(
    narrator: Narrator, story: Sequence[Happening], unread: int, size: Size
) -> list[Line]:
    """Draw the latest steps, with the last `unread` highlighted.

    If those do not all fit, the first line points to the rest.
    """
    lines: list[Line] = []
    shown = 0
    for happening in reversed(story):
        ink = "soft" if lines and shown >= unread else "strong"
        sentences = _sentences(narrator, [happening], ink, size.width)
        shown += len(lines) + sum(map(len, sentences)) <= size.height
        lines = _put_before(sentences, lines, size)
        if len(lines) >= size.height:
            break
    if unread > max(1, shown) and size.height > 1:
        more = line(("↑ l", "key"), (" for more since you last looked", "gold"))
        newest = _sentences(narrator, story[-shown - 1 :], "strong", size.width)
        lines = [more, *_put_before(newest, [], Size(size.width, size.height - 1))]
    return [clickable(each, Common.LOG) for each in lines]


def steps_around(narrator: Narrator, replay: Replay, size: Size) -> list[Line]:
    """Draw the replay's step, those before it and a few to come. A click goes to one."""

    room = Size(size.width - 2, size.height)

    def drawn(step: int) -> list[list[Line]]:
        ink = "strong" if step == replay.step else "soft" if step < replay.step else "faint"
        mark = ("▶ " if step == replay.step else "  ", "turn")
        return [
            [clickable(line(mark, each), GoToStep(step)) for each in sentence]
            for sentence in _sentences(narrator, replay.happenings(step), ink, room.width)
        ]

    now = [each for sentence in drawn(replay.step) for each in sentence][: size.height]
    glimpse = (size.height - len(now)) // 3 if replay.step < replay.last else 0
    lines, earlier, later = now, replay.step, replay.step
    while earlier > 0 and len(lines) < size.height - glimpse:
        earlier -= 1
        lines = _put_before(drawn(earlier), lines, Size(size.width, size.height - glimpse))
    while later < replay.last and len(lines) < size.height:
        later += 1
        lines = lines + [each for sentence in drawn(later) for each in sentence]
    return lines[: size.height]


def _put_before(sentences: Sequence[list[Line]], lines: list[Line], size: Size) -> list[Line]:
    """Put sentences before the lines, the last first, for as long as they fit.

    One that fits only in part keeps its beginning.
    """
    for sentence in reversed(sentences):
        room = size.height - len(lines)
        if room <= 0:
            break
        kept = sentence[:room]
        if len(sentence) > room:
            kept[-1] = cut(line(kept[-1], ("…", "soft")), size.width)
        lines = kept + lines
    return lines


def _sentences(
    narrator: Narrator, story: Sequence[Happening], ink: str, width: int
) -> list[list[Line]]:
    return [
        wrapped((told.text, ink if ink == "faint" else told.tone or ink), width)
        for happening in story
        for told in narrator.tell(happening)
    ]
