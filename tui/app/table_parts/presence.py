"""The top line of a shared table: who is connected, or for a while, what has just been said."""

from textual.timer import Timer

from engine.hosting.updates import Attendance, Update
from engine.log import Revealed, Talked
from engine.rules import ONLOOKER
from tui.app.screens.board import BoardScreen
from tui.app.table_parts.guests import GUESTS
from tui.app.table_parts.part import TablePart
from tui.client.cautions import Cautions
from tui.client.table import TableClient
from tui.drawing.lines import BLANK, Line, clickable, cut, joined, line

_TALK_SECONDS, _NEWS_SECONDS = 10, 4
_COLUMNS_FOR_THE_GAME = 22
_COLUMNS_FOR_THE_REST = 30
"""The columns kept for the program's name, the clock, and whether the table is saved."""


class PresencePart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._company = client.update.status.company
        self._flash = BLANK
        self._is_talk = False
        self._timer: Timer | None = None
        self._cautions = Cautions()
        client.watchers.append(self._take_note)

    def begin_moment(self) -> None:
        if cautions := self._cautions.take_new(self.client.update):
            self.screen.app.warn(" ".join(cautions))

    def status(self) -> Line:
        if self._company is None:
            return BLANK
        room = self.screen.app.size.width - _COLUMNS_FOR_THE_REST
        here = clickable(_who_is_here(self._company, room // 2), GUESTS)
        if not self._flash:
            return here
        both = joined((self._flash, here), "  ")
        return (
            both
            if both.width <= room - _COLUMNS_FOR_THE_GAME
            else line(" ", cut(self._flash, room))
        )

    def _take_note(self, update: Update) -> None:
        """Note talk and arrivals at once, since the log may be covered or at an earlier step."""
        was, self._company = self._company, update.status.company
        news = update.sights[ONLOOKER].news
        # Only on its own: an undo tells again whatever followed the step taken back.
        match news[0].events if len(news) == 1 else ():
            case (Talked(speaker, text),):
                self.screen.call_later(self._hear, f"{speaker}: {text}")
            case (Revealed(number),):
                self.screen.call_later(self._hear, f"Game {number} is revealed: see its replay")
        if was != self._company:
            self.screen.call_later(self._notice, was, self._company)

    def _hear(self, text: str) -> None:
        self._is_talk = True
        self._show(line((f" {text} ", "shout.gold")), _TALK_SECONDS)

    def _notice(self, was: Attendance | None, now: Attendance) -> None:
        from tui.words.company import comings_and_goings

        if was and not self._is_talk and (changes := comings_and_goings(was, now)):
            self._show(line((" ".join(changes), "turn")), _NEWS_SECONDS)
        self.screen.header.redraw()

    def _show(self, flash: Line, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._flash, self._timer = flash, self.screen.set_timer(seconds, self._clear)
        self.screen.header.redraw()

    def _clear(self) -> None:
        self._flash, self._is_talk = BLANK, False
        self.screen.header.redraw()


def _who_is_here(company: Attendance, width: int) -> Line:
    """Who is connected: by name if there is room, and else as counts."""
    guests = [(name, name in company.present) for name in sorted(company.present | company.absent)]
    if company.game_master is not None:
        guests.append(("GM", company.game_master))
    watching = [(f"{company.spectators} watching", "soft")] if company.spectators else []
    named = [(f"● {name}", "good") if here else (f"× {name}", "soft") for name, here in guests]
    here = sum(is_here for _, is_here in guests)
    counted = (f"● {here} of {len(guests)} here", "good" if here == len(guests) else "soft")
    for parts in ([*named, *watching], [counted, *watching]):
        if (drawn := joined(parts, "  ")).width <= width:
            return drawn or line(("open to guests", "soft"))
    return line(counted)
