"""The road's one screen: the way, the purse and who is next; and at the end, the summary."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from textual.app import ComposeResult

from engine.errors import Refused
from engine.hosting.commands import (
    BuyWare,
    Command,
    EnterHouse,
    Retire,
    StakeThrow,
    Typed,
    allows,
    check_command,
)
from engine.session.route import Ware
from engine.session.run import Run
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common
from tui.drawing.bars import footer_line
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.drawing.panel import Border
from tui.host.opening import new_run
from tui.learning.reviews import compute_review
from tui.road import drawing, words
from tui.road.costliest import NO_MISTAKE, Decision, costliest_decision
from tui.road.drawing import Detail
from tui.widgets.actions import Scroll
from tui.widgets.base_screen import COPIED, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.jobs import start_job
from tui.widgets.question import QuestionScreen
from tui.widgets.styles import sheets

_WIDEST = 110


class Do:
    SIT_DOWN = Action(key="enter", label="play", other_keys=("space", "escape"))
    THROW = Action(key="t", label="throw")
    RETIRE = Action(key="x", label="retire")
    LAST_GAME = Action(key="escape", label="last game", shown_as="esc")
    COSTLIEST = Action(key="v", label="costliest")
    COPY = Action(key="c", label="copy")
    NEW_RUN = Action(key="n", label="new run")
    SCROLLING = (
        Scroll(-3, key="up", other_keys=("pageup",)),
        Scroll(3, key="down", other_keys=("pagedown",)),
    )


class RoadScreen(BaseScreen):
    CSS_PATH = sheets("boxes")

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self._client = client
        self._page = PanelView(self._draw, Border(background="felt"), id="banner")
        self._decision: Decision | None = None
        self._verdict = "Looking for your costliest decision…"
        self._is_copied = False
        self.footer.panel.drawing = self._draw_footer

    @property
    def _run(self) -> Run:
        assert self._client.update.evening.run
        return self._client.update.evening.run

    def headline(self) -> tuple[str, Part]:
        run = self._run
        before = " before this game" if run.is_in_play and run.tries else ""
        return f"{run.name}'s road", (words.coins(run.purse) + before, "gold")

    def body(self) -> ComposeResult:
        yield self._page

    def on_screen_resume(self) -> None:
        if self._run.is_over and not self._decision:
            start_job(self, "costliest", self._find_the_costliest)
        self._redraw()

    def actions(self) -> Sequence[Action]:
        back = () if self._run.is_in_play else (Do.LAST_GAME,)
        return (Common.LEAVE, *back, *self._deeds(), Common.RULES, *Do.SCROLLING)

    def is_offered(self, action: Action) -> bool:
        command = self._commands().get(action)
        if command:
            return allows(self._client.update, command)
        return action != Do.COSTLIEST or self._decision is not None

    def perform(self, action: Action) -> None:
        match action:
            case _ if action in self._deeds():
                if command := self._commands().get(action):
                    check_command(self._client.update, command)
                self._deeds()[action]()
            case Scroll(rows):
                self._page.scroll_rows(rows)
            case Do.LAST_GAME:
                self.app.go_back()
            case Common.LEAVE:
                self.app.leave_table()
            case Common.RULES:
                self.app.open_rules(self._run.stage.houses[0].game)

    def _doors(self) -> list[Action]:
        houses = self._run.stage.houses
        return [
            Action(key=str(at), label=f"enter {house.name}") for at, house in enumerate(houses, 1)
        ]

    def _stalls(self) -> dict[Action, Ware]:
        keys = zip(ascii_lowercase, self._run.route.wares, strict=False)
        return {
            Action(key=key, label=f"buy {w.key}"): w for key, w in keys if w in self._run.for_sale
        }

    def _commands(self) -> dict[Action, Command]:
        """The command for each choice between games. A throw's stake is yet to be asked."""
        return {
            **{action: EnterHouse(at) for at, action in enumerate(self._doors())},
            Do.THROW: StakeThrow(1),
            **{action: BuyWare(ware.key) for action, ware in self._stalls().items()},
            Do.RETIRE: Retire(),
        }

    def _deeds(self) -> dict[Action, Callable[[], None]]:
        if self._run.is_in_play:
            return {Do.SIT_DOWN: self.app.go_back}
        if self._run.is_over:
            return {Do.COSTLIEST: self._replay, Do.COPY: self._copy, Do.NEW_RUN: self._new_run}
        return {
            **{a: partial(self._send, EnterHouse(at)) for at, a in enumerate(self._doors())},
            Do.THROW: self._ask_for_a_stake,
            **{action: partial(self._ask_to_buy, ware) for action, ware in self._stalls().items()},
            Do.RETIRE: self._ask_to_retire,
        }

    def _send(self, command: Command) -> None:
        """Give a command. The table has a new game to show, or else a save that has failed."""
        client = self._client
        client.send(command)
        client.catch_up()
        if self._run.is_in_play or client.update.status.unsaved:
            while self in self.app.screen_stack:
                self.app.pop_screen()

    def _ask(self, title: str, text: str, answer: Callable[[str], None], typed: str | None) -> None:
        self.app.push_screen(QuestionScreen(title, text, answer, typed, see_through=True))

    def _ask_for_a_stake(self) -> None:
        def answer(typed: str) -> None:
            self._send(StakeThrow.read(Typed(typed.strip(), self._client.update)))

        run = self._run
        (usual,) = StakeThrow.offers_in(run)
        question = f"{words.throw_on_offer(run)} How much of your {run.purse:,} do you stake?"
        self._ask("One throw", question, answer, usual.example)

    def _ask_to_buy(self, ware: Ware) -> None:
        run = self._run
        left = words.coins(run.purse - run.price(ware))
        question = f"{words.ware_on_offer(run, ware)} Buy it, and keep {left}?"
        self._ask("For sale", question, lambda _: self._send(BuyWare(ware.key)), None)

    def _ask_to_retire(self) -> None:
        question = "End this run for good? To go on another day, just leave."
        self._ask("Retire", question, lambda _: self._send(Retire()), None)

    def _replay(self) -> None:
        if self._decision is None:
            raise Refused(self._verdict)
        self.app.open_replay(self._decision.replay)

    def _copy(self) -> None:
        self.app.copy_to_clipboard(words.line_to_share(self._client.update.evening))
        self._is_copied = True
        self._redraw()

    def _new_run(self) -> None:
        self.app.open_table(new_run(self._run.name))

    async def _find_the_costliest(self) -> None:
        connection = self._client.connection
        review = partial(compute_review, think=connection.think)
        self._decision = await costliest_decision(self._run, connection.replay(), review)
        self._verdict = self._decision.sentence if self._decision else NO_MISTAKE
        self._redraw()

    def _redraw(self) -> None:
        self._page.redraw()
        self.redraw_bars()

    def _draw_footer(self, size: Size) -> Sequence[Line]:
        on_the_page = self._deeds().keys() - {Do.RETIRE}
        rest = tuple(each for each in self.offered_actions() if each not in on_the_page)
        return [footer_line(rest, size.width)]

    def _draw(self, size: Size) -> Sequence[Line]:
        """Draw the fullest page that fits, or else the barest, which scrolls."""
        width = min(size.width, _WIDEST)
        pages = [self._summary(width)] if self._run.is_over else self._pages(width)
        pages.append([row for row in pages[-1] if row])
        page = next((each for each in pages if len(each) <= size.height), pages[-1])
        above = [BLANK] * ((size.height - len(page)) // 2)
        return above + [line(" " * ((size.width - width) // 2), row) for row in page]

    def _pages(self, width: int) -> list[list[Line]]:
        run = self._run
        houses = list(zip(run.stage.houses, self._doors(), strict=True))
        news = words.news(run)
        if run.is_in_play and run.current:
            houses, news = [(run.current.house, Do.SIT_DOWN)], words.HOW_IT_GOES
        said = wrapped(f"{news} {words.carried(run)}".strip(), width)
        track = centred([drawing.track(run)], Size(width, 0))
        whole_way = drawing.way(run, width)
        return [
            drawing.spaced(
                (
                    way,
                    said,
                    drawing.cards(run, houses, width, detail),
                    [] if run.is_in_play else self._offers(width, full=wordy),
                )
            )
            for way, detail, wordy in (
                (whole_way, Detail.STORY, True),
                (whole_way, Detail.STORY, False),
                (track, Detail.STORY, False),
                (whole_way, Detail.PORTRAIT, False),
                (track, Detail.PORTRAIT, False),
                (track, Detail.FACTS, False),
            )
        ]

    def _offers(self, width: int, *, full: bool) -> list[Line]:
        run = self._run
        brief = "Stake one throw, double or nothing."
        offers: dict[Action, Part] = {}
        if run.roadside:
            offers[Do.THROW] = words.throw_on_offer(run) if full or run.shortfall else brief
        for action, ware in self._stalls().items():
            price = line(f"Buy {ware.title} for ", (f"{run.price(ware):,}", "gold"), ".")
            offers[action] = line(price, (f" {ware.line}" if full else "", "soft"))
        return [
            row
            for action, text in offers.items()
            for row in drawing.offer(action, text, width, is_open=self.is_offered(action))
        ]

    def _summary(self, width: int) -> list[Line]:
        run, share = self._run, words.line_to_share(self._client.update.evening)
        return drawing.spaced(
            (
                wrapped((words.ending(run), "turn" if run.is_cleared else "bad"), width),
                drawing.way(run, width),
                drawing.keyed(Do.COSTLIEST, self._verdict, width, is_open=bool(self._decision)),
                drawing.keyed(Do.COPY, line("Copy: ", (share, "gold")), width),
                wrapped((COPIED, "soft"), width) if self._is_copied else [],
                drawing.keyed(Do.NEW_RUN, "Take the road again.", width),
            )
        )
