"""Opening a table to guests: a new one, one in play, or one about to start its next game."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from engine.errors import Refused
from engine.hosting.commands import Command, Invite, Uninvite
from engine.options import Number
from engine.session.log import SPECTATORS, Guest
from saves.errors import NotSaved, SaveError
from saves.library import SUFFIX
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common
from tui.host.host import Host
from tui.host.opener import ListenChoice
from tui.widgets import question
from tui.widgets.base_app import BaseApp
from tui.widgets.buttons import FormButton
from tui.widgets.jobs import start_job
from tui.widgets.question import BoxScreen, ask_where_to_save
from tui.widgets.styles import sheets

_PORT = Number("The port", "Port", "0 takes any free one.", 0, 0, 65535)
_EXPLANATION = (
    "Guests join with ssh and a code. Where should Bones listen?\n\n"
    "On every interface, anyone who can reach this machine can connect, though only a code gets "
    "them in.\n\n"
    "On this machine only, guests come from its other terminals, or through a tunnel."
)


def start_with_guests(
    app: BaseApp, new_table: Callable[[Path | None], Host], guests: Sequence[Guest]
) -> None:
    """Ask where to listen, then open a new table with guests.

    The keyboard connects only once the guests have their seats, and so never holds them.
    """
    opener, elsewhere = app.opener, list[Path]()

    async def open_at(reach: ListenChoice) -> None:
        try:
            making = partial(new_table, elsewhere[-1] if elsewhere else None)
            app.open_table(await opener.open_new(reach, making, guests))
        except NotSaved as error:
            app.push_screen(ask_where_to_save(str(error), elsewhere.append, f"table{SUFFIX}"))

    app.push_screen(ReachScreen(opener.last_reach(None), open_at))


def open_in_play(app: BaseApp, then: Callable[[], None]) -> None:
    """Ask where to listen, then open the current table to guests."""
    opener, host = app.opener, app.host
    assert host

    async def open_at(reach: ListenChoice) -> None:
        await opener.open(reach, host)
        app.go_back()
        try:
            then()
        except Refused as reason:
            app.warn(reason)

    app.push_screen(ReachScreen(opener.last_reach(host), open_at))


def go_on_with_guests(
    app: BaseApp, client: TableClient, next_game: Command, guests: Sequence[Guest]
) -> None:
    """Start the next game with these guests, and close its form.

    Seats change hands before anything is dealt.
    """
    client.catch_up()
    company = client.latest.status.company
    before = company.guests - {SPECTATORS} if company else frozenset()
    newcomers = [guest for guest in guests if guest not in before]
    if newcomers and not (company and company.is_open):
        open_in_play(app, partial(go_on_with_guests, app, client, next_game, guests))
        return
    if client.update.role.keyboard:
        for change in (*map(Uninvite, sorted(before.difference(guests))), *map(Invite, newcomers)):
            client.send(change)
            client.catch_up()
    client.send(next_game)
    app.go_back()
    if newcomers and client.latest.role.owner:
        app.open_invitations(client)


class Do:
    EVERYWHERE = Action(key="e", label="every interface")
    ONLY_HERE = Action(key="m", label="this machine only")
    PORT = Action(key="p", label="port", other_keys=("up",))
    TO_THE_BUTTONS = Action(key="enter", label="done", other_keys=("down",))


class ReachScreen(BoxScreen):
    """Asks where to listen."""

    CSS_PATH = sheets("boxes", "forms", Path(__file__).with_name("guests.tcss"))
    AUTO_FOCUS = ".usual"

    def __init__(
        self, usual: ListenChoice, open_at: Callable[[ListenChoice], Awaitable[None]]
    ) -> None:
        """Set up the box. `open_at` leaves this screen, or raises a refusal to ask again."""
        super().__init__("Open the table to guests")
        self._open_at, self._is_opening = open_at, False
        self._port = Input(str(usual.port), compact=True)
        self._error = Label(classes="error", markup=False)
        self._error.display = False
        self._buttons = {
            everywhere: FormButton(
                action.label.capitalize(),
                "open",
                partial(self.perform, action),
                classes="usual" if everywhere == usual.everywhere else None,
            )
            for everywhere, action in ((True, Do.EVERYWHERE), (False, Do.ONLY_HERE))
        }

    def contents(self) -> ComposeResult:
        yield Label(_EXPLANATION, markup=False)
        yield HorizontalGroup(Label("Port"), self._port, Label(_PORT.help), id="port")
        yield self._error
        yield HorizontalGroup(*self._buttons.values(), classes="answers")

    def actions(self) -> Sequence[Action]:
        if not isinstance(self.focused, FormButton):
            return (Do.TO_THE_BUTTONS, question.Do.CANCEL, question.Do.RULES_WHILE_TYPING)
        press = Action(key="enter", label=self.focused.deed)
        # A narrow footer drops the later keys, and the safer choice must stay.
        return (press, Do.ONLY_HERE, Do.EVERYWHERE, Do.PORT, question.Do.CANCEL, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case _ if self._is_opening:
                pass
            case Do.EVERYWHERE | Do.ONLY_HERE:
                reach = ListenChoice(action == Do.EVERYWHERE, int(_PORT.read(self._port.value)))
                self._is_opening = True
                start_job(self, "opening", partial(self._open, reach))
            case Do.PORT:
                self.set_focus(self._port)
            case Do.TO_THE_BUTTONS:
                self.set_focus(self.query_one(".usual"))
            case Action(key="enter") if isinstance(self.focused, FormButton):
                self.focused.callback()
            case question.Do.CANCEL:
                self.app.go_back()
            case Common.RULES | question.Do.RULES_WHILE_TYPING:
                self.app.open_rules(None)

    def refuse(self, reason: Exception) -> None:
        self._error.update(str(reason))
        self._error.display = True
        self._error.scroll_visible(animate=False)

    def on_descendant_focus(self) -> None:
        self.redraw_bars()

    async def _open(self, reach: ListenChoice) -> None:
        try:
            await self._open_at(reach)
        except (Refused, SaveError) as reason:
            self.refuse(reason)
            self.set_focus(self._port)
        finally:
            self._is_opening = False
