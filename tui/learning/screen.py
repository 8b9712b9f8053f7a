"""The Learn menu: lessons, training and the day's five, away from a table."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList

from engine import games
from engine.errors import Refused
from engine.names import same_name
from engine.text import counted
from saves.training import TrainingFile
from tui.drawing.actions import Action, Legend
from tui.drawing.dice import Die, draw_dice
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.drawing.panel import Border
from tui.games import has_lesson
from tui.learning.daily import Daily, Streaks, five_of
from tui.learning.drill import Drill, GuidedTurn
from tui.learning.drill_screen import DrillScreen
from tui.learning.saved import DAILY, Gradebook, people
from tui.learning.training import TrainingRound
from tui.learning.tutor import lessons_done, never_offer
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.menu import Menu, menu_width, with_detail
from tui.widgets.styles import sheets

_CHOOSE = Legend(shown_as="↑↓", label="choose")
_OPEN = Action(key="enter", label="open")
_NEXT_PERSON = Action(key="tab", label="next person")
_DETAIL_COLUMN = 23


class _Entry(NamedTuple):
    label: str
    detail: str
    drill: Callable[[], Awaitable[Drill]]


class LearningScreen(BaseScreen):
    CSS_PATH = sheets("boxes")

    def __init__(
        self,
        day: date | None = None,
        *,
        trains: bool = False,
        name: str = "",
        today: date | None = None,
    ) -> None:
        """Set up the menu. With a `day` it opens that day's five; with `trains`, a round."""
        super().__init__()
        self._today, self._menu = today or date.today(), Menu(id="menu")
        self._first = partial(self._daily, day) if day else None
        self._first = partial(self._round, name) if trains else self._first
        self._entries: list[_Entry] = []
        self._people: list[str] = []
        self._chosen = name
        self._busy = ""
        self._banner = PanelView(self._draw_banner, Border(background="felt"), id="banner")

    def headline(self) -> tuple[str, Part]:
        return "Learn", (self._busy, "gold")

    def body(self) -> ComposeResult:
        self._file = TrainingFile(self.app.warn)
        self._streaks = Streaks(self._file, ())
        yield self._banner
        yield Center(self._menu, classes="box")

    def on_screen_resume(self) -> None:
        self._fill_menu()
        self._menu.focus()
        first, self._first = self._first, None
        start_job(self, "drill", partial(self._open, first) if first else self._find_people)

    def on_resize(self) -> None:
        self._fill_menu()

    def actions(self) -> Sequence[Action]:
        return (_CHOOSE, _OPEN, _NEXT_PERSON, CLOSE)

    def is_offered(self, action: Action) -> bool:
        return action != _NEXT_PERSON or len(self._streaks.names) > 1

    def perform(self, action: Action) -> None:
        if action == _OPEN and self._menu.highlighted is not None:
            start_job(
                self, "drill", partial(self._open, self._entries[self._menu.highlighted].drill)
            )
        elif action == _NEXT_PERSON:
            names = self._streaks.names
            self._chosen = names[((same_name(self._person, names) or 0) + 1) % len(names)]
            self._fill_menu()
        else:
            super().perform(action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.perform(_OPEN)

    def _fill_menu(self) -> None:
        done = len(self._tries)
        state = f"{done} of {DAILY} tried." if 0 < done < DAILY else "One try each."
        state = f"Done: {sum(self._tries)} of {DAILY} right." if done == DAILY else state
        name, own = self._person, "To be put right."
        mistakes = _Entry(f"{name}'s mistakes", own, partial(self._round, name))
        abouts = [games.find(name).about for name in games.NAMES if has_lesson(name)]
        done_with, kept = lessons_done(), self._file.training
        lessons = [
            _Entry(
                f"Lesson: {about.title}",
                "✓ Done." if about.name in done_with else "One turn.",
                partial(self._lesson, about.name),
            )
            for about in abouts
        ]
        was = "" if done_with or kept.days or kept.others else lessons[0].label
        was = self._entries[self._menu.highlighted or 0].label if self._entries else was
        self._entries = [
            _Entry("The day's five", state, partial(self._daily, self._today)),
            _Entry("Solved Farked", "Hard choices.", partial(self._round, None)),
            *lessons,
        ]
        self._entries[1:1] = [mistakes] if name in self._people else []
        self._menu.set_options(self.with_separators([*map(self._row, self._entries)]))
        labels = [each.label for each in self._entries]
        self._menu.highlighted = labels.index(was) if was in labels else 0
        self._banner.redraw()
        self.redraw_bars()

    def _row(self, entry: _Entry) -> Content:
        label = Content.assemble(" ", (entry.label, "bold"))
        return with_detail(label, entry.detail, _DETAIL_COLUMN, menu_width(self.app.size.width))

    @property
    def _person(self) -> str:
        return self._chosen or self._streaks.names[0]

    @property
    def _tries(self) -> list[bool]:
        return self._streaks.tries(self._person, self._today)

    async def _find_people(self) -> None:
        self._people = people(await asyncio.to_thread(Gradebook))
        self._streaks = Streaks(self._file, self._people)
        self._fill_menu()

    async def _open(self, drill: Callable[[], Awaitable[Drill]]) -> None:
        try:
            self.app.push_screen(DrillScreen(await drill()))
        except Refused as reason:
            self.refuse(reason)
        finally:
            self._busy = ""
            self.header.redraw()

    async def _daily(self, day: date) -> Drill:
        await self._find_people()
        return await asyncio.to_thread(Daily, self._streaks, self._person, day, self._today)

    async def _round(self, name: str | None) -> Drill:
        def progress(done: int, total: int) -> None:
            self._busy = f"Looking for mistakes: game {done + 1} of {total}"
            self.header.redraw()

        return await TrainingRound.gathered(self._file, name, progress)

    async def _lesson(self, game: str) -> Drill:
        never_offer(game)
        return GuidedTurn(game, is_ticked=True)

    def _draw_banner(self, size: Size) -> Sequence[Line]:
        """Draw a die for each of today's five positions, and the streak."""
        tries, streak = self._tries, self._streaks.streak(self._person, self._today)
        dice = [
            Die(at, "green", caption="right") if right else Die(at, "red", caption="wrong")
            for at, right in enumerate(tries, 1)
        ]
        dice += [Die(None, look="faded", caption=" ")] * (DAILY - len(tries))
        news = f"Your streak is {counted(streak, 'day')}." if streak else "Start a streak today."
        words = [line((five_of(self._person, self._today), "turn")), *wrapped(news, size.width)]
        spare = min(9, size.height - len(words))
        tray = draw_dice(dice, Size(size.width, spare)) if spare > 0 else []
        above = [BLANK] * ((size.height - len(words) - len(tray)) // 2)
        return above + centred(words, Size(size.width, 0)) + tray
