"""The Club: its tab, its evenings and its people, and the way to its season."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Label
from textual.widgets.option_list import Option

from engine.errors import Refused
from engine.evening.book import Book, BookEntry, Change, Undid
from engine.evening.money import Owing, amount_and_money
from engine.text import counted, folded
from saves.book import book_or_blank, write_in_book
from saves.errors import shown
from saves.library import home
from tui.club import words
from tui.club.evening_screen import EveningScreen
from tui.club.fame_screen import FameScreen
from tui.club.people import Club, PastEvening
from tui.club.saved import Fame, SavedEvening, read_club
from tui.drawing.actions import Action, Common, Legend, NextOrPrevious
from tui.drawing.bars import footer_line
from tui.drawing.buttons import Button, draw_buttons
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK, Line, Part, clickable, line, wrapped
from tui.drawing.panel import Border
from tui.rivals.screen import RivalsScreen
from tui.road.words import best_run
from tui.widgets.actions import Scroll
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.menu import Menu
from tui.widgets.question import QuestionScreen
from tui.widgets.saves_reader import SavesReader
from tui.widgets.styles import sheets
from tui.words.phrases import signed

_SIDE_BY_SIDE = 100
_EVENINGS_AT_A_TIME = 30
_LATEST_CHANGES = 50


class Do:
    TAB = Action(key="t", label="tab")
    EVENINGS = Action(key="e", label="evenings")
    PEOPLE = Action(key="p", label="people")
    SEASON = Action(key="s", label="season")
    RIVALS = Action(key="r", label="rivals")
    TURN = (NextOrPrevious(-1, key="left"), NextOrPrevious(1, key="right"))
    CHOOSE = Legend(shown_as="↑↓", label="choose")
    PAY = Action(key="enter", label="mark paid")
    OPEN = Action(key="enter", label="open")
    EARLIER = Action(key="enter", label="show more")
    SKIP = Action(key="x", label="skip")
    COUNT = Action(key="x", label="count")
    RENAME = Action(key="enter", label="rename or merge")
    UNDO = Action(key="u", label="undo")
    SCROLL_THE_BOOK = (Scroll(-3, key="pageup"), Scroll(3, key="pagedown"))


_PAGES = (Do.TAB, Do.EVENINGS, Do.PEOPLE)
_WHEN_EMPTY = {
    Do.TAB: f"{words.TAB_IS_CLEAR} Closing an evening puts it here: press e.",
    Do.EVENINGS: "Nobody has played here yet.",
    Do.PEOPLE: "Whoever plays here is in the club. Nobody has yet.",
}


class _Row(NamedTuple):
    text: Content
    deeds: dict[Action, Callable[[], None]]


class ClubScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists", Path(__file__).with_name("club.tcss"))
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_SIDE_BY_SIDE, "-wide")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self._club: Club | None = None
        self._page, self._evenings_shown = Do.TAB, _EVENINGS_AT_A_TIME
        self._rows: list[_Row] = []
        self._menu = Menu(id="rows", classes="box")
        self._progress: PanelView = PanelView(lambda size: self._reading.draw(size), id="whole")
        self._reading = SavesReader(self, self._progress.redraw)
        self._latest = PanelView(self._draw_latest, Border("The book"), id="latest")
        self._books = Horizontal(self._menu, self._latest, id="books")
        self._notice = Label(id="notice", markup=False)
        self._books.display = self._notice.display = False
        self.footer.panel.drawing = self._draw_footer

    def headline(self) -> tuple[str, Part]:
        people = counted(len(self._club.people), "person", "people") if self._club else ""
        return "Club", (people, "soft")

    def body(self) -> ComposeResult:
        yield PanelView(self._draw_pages, id="pages")
        yield from (self._progress, self._books, self._notice)
        yield PanelView(self._draw_deeds, id="deeds")

    def on_screen_resume(self) -> None:
        if self._club:
            self._read_the_book()
        else:
            self._reading.start(read_club, self._open)

    def actions(self) -> Sequence[Action]:
        pages = (*_PAGES, *Do.TURN, *Do.SCROLL_THE_BOOK, Do.SEASON) if self._club else ()
        choose = (Do.CHOOSE,) if self._rows[1:] else ()
        return (CLOSE, *choose, *self._deeds(), *pages, Do.RIVALS, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case _ if action in self._deeds():
                self._deeds()[action]()
            case _ if action in _PAGES:
                self._page = action
                self._fill(at=0)
            case NextOrPrevious(by):
                self.perform(_PAGES[(_PAGES.index(self._page) + by) % len(_PAGES)])
            case Scroll(rows):
                self._latest.scroll_rows(rows)
            case Do.SEASON if self._club:
                self.app.push_screen(FameScreen(Fame(self._club)))
            case Do.RIVALS:
                self.app.push_screen(RivalsScreen())
            case Common.RULES:
                self.app.open_rules(None)
            case _:
                super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "pageup", "pagedown"):
            # The list has bindings of its own for these.
            event.stop()

    def on_option_list_option_highlighted(self) -> None:
        self._redraw()

    def on_option_list_option_selected(self) -> None:
        if self.app.screen is self and self._rows:
            self.attempt(next(iter(self._deeds().values())))

    def _deeds(self) -> dict[Action, Callable[[], None]]:
        """What can be done to the chosen row, and to the book."""
        at = self._menu.highlighted
        deeds = dict(self._rows[at].deeds) if self._rows and at is not None else {}
        if self._club and self._club.book.changes:
            deeds[Do.UNDO] = partial(self._ask_to_undo, self._club.book.changes[-1])
        return deeds

    def _open(self, club: Club) -> None:
        self._club, self._page = club, Do.TAB if club.book.tab else Do.EVENINGS
        self._progress.display, self._books.display = False, True
        self._fill(at=0)
        self._menu.focus()

    def _read_the_book(self) -> None:
        assert self._club
        self._club = Club(self._club.saves, *book_or_blank(), self._club.damaged)
        self._fill(at=self._menu.highlighted or 0)

    def _fill(self, at: int) -> None:
        assert self._club
        self._notice.update(self._club.notice)
        self._notice.display = bool(self._club.notice)
        lists = {Do.TAB: self._debts, Do.EVENINGS: self._evenings, Do.PEOPLE: self._people}
        self._rows = list(lists[self._page](self._club))
        empty = Option(Content(_WHEN_EMPTY[self._page]), disabled=True)
        self._menu.set_options(
            self.with_separators([Option(row.text) for row in self._rows] or [empty])
        )
        self._menu.highlighted = min(at, len(self._rows) - 1) if self._rows else None
        self._redraw()

    def _redraw(self) -> None:
        for panel in self.query(PanelView):
            panel.redraw()

    def _debts(self, club: Club) -> Iterator[_Row]:
        for each in club.book.tab:
            who = f"{words.party(each.payer, 'The')} owes {words.party(each.payee)} "
            text = Content.assemble(who, (words.amount(each), "bold"))
            yield _Row(text, {Do.PAY: partial(self._ask_what_was_paid, each)})

    def _evenings(self, club: Club) -> Iterator[_Row]:
        for each in club.evenings[: self._evenings_shown]:
            is_skipped = club.book.skips(each.digest.id)
            decide = Book.counting if is_skipped else Book.skipping
            toggle = partial(decide, session=each.digest.id, label=each.save.name)
            deeds: dict[Action, Callable[[], None]] = {
                Do.OPEN: partial(self._open_evening, each),
                Do.COUNT if is_skipped else Do.SKIP: partial(self._write, toggle),
            }
            yield _Row(_evening(each, club.book), deeds)
        if more := len(club.evenings[self._evenings_shown :]):
            yield _Row(Content(f"{counted(more, 'earlier evening')}…"), {Do.EARLIER: self._more})

    def _people(self, club: Club) -> Iterator[_Row]:
        evenings = {folded(each.player.name): each.evenings for each in club.members}
        runs = {folded(name): best for name, best in club.best_runs.items()}
        for name in club.people:
            played, owes = evenings.get(folded(name), 0), words.balance(club.book, name)
            about = ", ".join(filter(None, (counted(played, "evening"), owes)))
            best = enumerate(runs.get(folded(name), ()), 1)
            on_the_road = (f"\n  Road #{at}: {best_run(run)}" for at, run in best)
            text = Content.assemble((name, "bold"), f"  {about}", *on_the_road)
            yield _Row(text, {Do.RENAME: partial(self._ask_for_a_name, club, name)})

    def _more(self) -> None:
        self._evenings_shown += _EVENINGS_AT_A_TIME
        self._fill(at=self._menu.highlighted or 0)

    def _open_evening(self, evening: PastEvening) -> None:
        self.app.push_screen(EveningScreen(SavedEvening(evening.save.path)))

    def _write(self, decide: Callable[[Book], BookEntry | None]) -> None:
        write_in_book(decide)
        self._read_the_book()

    def _ask(
        self, title: str, question: str, answer: Callable[[str], None], typed: str | None
    ) -> None:
        self.app.push_screen(QuestionScreen(title, question, answer, typed, see_through=True))

    def _ask_what_was_paid(self, debt: Owing) -> None:
        def answer(typed: str) -> None:
            amount, money = amount_and_money(typed)
            if not amount or folded(money or debt.money) != folded(debt.money):
                raise Refused(f"Type an amount of {debt.money}, such as {debt.amount}, or half.")
            self._write(lambda book: book.payment(debt.payer, debt.payee, amount, debt.money))

        question = f"{words.payment(debt, 'owes')} How much was paid? Type an amount, or half."
        self._ask("A payment", question, answer, debt.amount)

    def _ask_for_a_name(self, club: Club, old: str) -> None:
        def answer(new: str) -> None:
            self._write(lambda book: Club(club.saves, book).renaming(old, new))

        question = f"A new name for {old}. If it is somebody else's, the two become one person."
        self._ask("Rename or merge", question, answer, "")

    def _ask_to_undo(self, change: Change) -> None:
        def decide(book: Book) -> Undid:
            if book.changes[-1:] != [change]:
                raise Refused("The book has been written in elsewhere since. Look at it again.")
            return book.undoing()

        self._ask("Undo", f"{words.change(change)} Undo that?", lambda _: self._write(decide), None)

    def _draw_pages(self, size: Size) -> Sequence[Line]:
        tabs = []
        for page in (*_PAGES, Do.SEASON):
            name = f" {page.label.capitalize()} "
            is_open = page == self._page and self._club
            text = (
                line((f" {page.key}{name}", "shout.gold"))
                if is_open
                else line(" ", (page.key, "key"), name)
            )
            tabs.append(clickable(text, page))
        return [line(" ", *tabs)]

    def _draw_deeds(self, size: Size) -> Sequence[Line]:
        buttons = tuple(map(Button, self._deeds()))
        return draw_buttons(buttons, size) if buttons else []

    def _draw_footer(self, size: Size) -> Sequence[Line]:
        shown = (*_PAGES, Do.SEASON, *self._deeds())
        return [footer_line(tuple(a for a in self.offered_actions() if a not in shown), size.width)]

    def _draw_latest(self, size: Size) -> Sequence[Line]:
        changes = self._club.book.changes[::-1][:_LATEST_CHANGES] if self._club else []
        told = [(words.change(each), "soft" if at else "") for at, each in enumerate(changes)]
        told = told or [("Closings, payments, names and skipped sessions go here.", "soft")]
        kept = f"To back the club up or move it, copy this folder: {shown(home())}"
        lines = [each for text in told for each in wrapped(text, size.width)]
        return [*lines, BLANK, *wrapped((kept, "soft"), size.width)]


def _evening(evening: PastEvening, book: Book) -> Content:
    """An evening on two lines: its name and where it stands; who played what, and when."""
    save, digest = evening
    states = ["a branch"] * digest.is_branch + ["skipped"] * book.skips(digest.id)
    if book.unclosed(digest.money):
        states.append("not closed")
    elif any(map(book.has_closed, digest.money)):
        states.append("on the tab")
    day = f"{save.played:%a %d %b}, " if save.played else ""
    played = Counter(digest.titles)
    games = counted(len(digest.titles), "game") if len(played) > 2 else " and ".join(played)
    players = (f"{book.person(each.name)} {signed(each.gain)}" for each in digest.players)
    return Content.assemble(
        (save.name, "bold"),
        (f"  {', '.join(states)}", "italic"),
        f"\n{day}{games}: {', '.join(players)}",
    )
