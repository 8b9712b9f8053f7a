"""What only a table with guests shows: who is here and awaited, cautions, and what was missed."""

from functools import partial
from itertools import accumulate

from textual.timer import Timer

from engine.hosting.updates import Attendance, Update
from engine.rules import ONLOOKER
from engine.session.log import Revealed
from tui.client.narration import missed_by_guest
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action
from tui.drawing.layout import Size, hanging
from tui.drawing.lines import BLANK, Line, clickable, cut, joined, line, wrapped
from tui.drawing.panel import Inset
from tui.guests.table_parts import GUESTS
from tui.guests.words import Cautions, comings_and_goings, deal_waits
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart

_REVEAL_SECONDS, _NEWS_SECONDS, _CAUTION_SECONDS = 10, 4, 10
_COLUMNS_FOR_THE_GAME = 22
_COLUMNS_FOR_THE_REST = 30
"""The columns kept for the program's name, the clock, and whether the table is saved."""


class CautionsPart(TablePart):
    """Shows the cautions above the log, one at a time, each until the next key or for a while."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._cautions = Cautions()
        self._waiting: list[str] = []
        self._shown = ""

    def inset(self) -> Inset | None:
        # The newest comes first, and at once, since it may be the guest's own code.
        if new := self._cautions.take_new(self.client.update):
            self._waiting[:0], self._shown = new, ""
        if self._waiting and not self._shown:
            self._shown = self._waiting.pop(0)
            self.screen.set_timer(_CAUTION_SECONDS, partial(self._expire, self._shown))
        return Inset("Good to know", self._draw) if self._shown else None

    def before_action(self, action: Action) -> None:
        self._shown = ""

    def takes_any_key(self) -> bool:
        return bool(self._shown)

    def _expire(self, text: str) -> None:
        if text == self._shown:
            self._shown = ""
            self.screen.redraw()

    def _draw(self, size: Size) -> list[Line]:
        lines = wrapped((self._shown, "gold"), size.width)
        rest = Size(size.width, size.height - len(lines))
        return [*lines, *self.screen.draw_log(rest)] if rest.height > 0 else lines


class PresencePart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._company = client.update.status.company
        self._flash = BLANK
        self._is_reveal = False
        self._timer: Timer | None = None
        client.watchers.append(self._take_note)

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
        """Note a reveal and arrivals at once, since the log may be covered or behind."""
        was, self._company = self._company, update.status.company
        news = update.sights[ONLOOKER].news
        # Only on its own: an undo tells again whatever followed the step taken back.
        match news[0].events if len(news) == 1 else ():
            case (Revealed(number),):
                self.screen.call_later(self._hear, f"Game {number} is revealed: see its replay")
        if was != self._company:
            self.screen.call_later(self._notice, was, self._company)

    def _hear(self, text: str) -> None:
        self._is_reveal = True
        self._show(line((f" {text} ", "shout.gold")), _REVEAL_SECONDS)

    def _notice(self, was: Attendance | None, now: Attendance) -> None:
        if was and not self._is_reveal and (changes := comings_and_goings(was, now)):
            self._show(line((" ".join(changes), "turn")), _NEWS_SECONDS)
        self.screen.header.redraw()

    def _show(self, flash: Line, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._flash, self._timer = flash, self.screen.set_timer(seconds, self._clear)
        self.screen.header.redraw()

    def _clear(self) -> None:
        self._flash, self._is_reveal = BLANK, False
        self.screen.header.redraw()


def _who_is_here(company: Attendance, width: int) -> Line:
    """Show who is connected: by name if there is room, and else as counts."""
    guests = [(name, name in company.present) for name in sorted(company.present | company.absent)]
    if company.game_master is not None:
        guests.append(("GM", company.game_master))
    watching = [(f"{company.spectators} watching", "soft")] if company.spectators else []
    knocking = [(f"{len(company.knocks)} knocking", "turn")] if company.knocks else []
    named = [(f"● {name}", "good") if here else (f"× {name}", "soft") for name, here in guests]
    here = sum(is_here for _, is_here in guests)
    counted = (f"● {here} of {len(guests)} here", "good" if here == len(guests) else "soft")
    for parts in ([*named, *watching, *knocking], [counted, *(knocking or watching)]):
        if (drawn := joined(parts, "  ")).width <= width:
            return drawn or line(("open to guests", "soft"))
    return line(*knocking or [counted])


class WaitingPart(TablePart):
    def prompt(self) -> Line:
        update = self.client.update
        company = update.status.company
        if company and company.awaited:
            return line((deal_waits(company), "turn"))
        if company is None or update.status.unsaved or not (name := self._awaited()):
            return BLANK
        if name in update.role.seats:
            is_typed = update.evening.manual_dice and not update.role.types_dice
            return line(("Waiting for your dice to be typed…", "soft")) if is_typed else BLANK
        rest = (", who is not connected.", "bad") if name in company.absent else ("…", "soft")
        return line(("Waiting for ", "soft"), (name, "turn"), rest)

    def _awaited(self) -> str:
        """Name the person elsewhere whom the table waits for; empty if there is none."""
        client = self.client
        if client.wait is not Wait.OTHERS or client.has_more:
            return ""
        scene = client.update.sights[client.viewer].scene
        if client.narrator.wording.at_issue(scene.view):
            return ""
        return "" if scene.turn is None or scene.bots[scene.turn] else client.game.names[scene.turn]


class RecapPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        missed = missed_by_guest(client.update, client.story, client.recap)
        self._told = [told for each in missed for told in client.narrator.tell(each)]
        self._joined = client.game.number, client.game.outcome

    def begin_moment(self) -> None:
        if (self.client.game.number, self.client.game.outcome) != self._joined:
            self._told = []

    def before_action(self, action: Action) -> None:
        self._told = []

    def takes_any_key(self) -> bool:
        return bool(self._told)

    def inset(self) -> Inset | None:
        return Inset("What you missed", self._draw, opens_at_end=True) if self._told else None

    def _draw(self, size: Size) -> list[Line]:
        """Draw the sentences, with blank rows after them so that the last page starts with one."""
        said = [hanging(("· ", "soft"), (it.text, it.tone or ""), size.width) for it in self._told]
        lines = [each for sentence in said for each in sentence]
        pages = [rows for rows in accumulate(map(len, reversed(said))) if rows <= size.height]
        return lines + [BLANK] * (size.height - pages[-1] if 0 < len(pages) < len(said) else 0)
