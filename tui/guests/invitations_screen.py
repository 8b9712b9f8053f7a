"""Who is at a shared table; and for its owner, the line to send to each guest."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Middle, Vertical
from textual.content import Content
from textual.widgets import Label, OptionList

from engine.errors import Refused
from engine.hosting.commands import Admit, Decline, Eject, Invite, Recode, Uninvite, allows
from engine.hosting.commands.guests import GuestCommand
from engine.hosting.updates import Update
from engine.session.log import Guest
from engine.text import listed
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.layout import columns
from tui.drawing.lines import Part, cells
from tui.guests.words import PLAIN_MODE, Attendee, attendees, cautions
from tui.host.guests import Invitations
from tui.widgets.base_screen import CLOSE, COPIED, BaseScreen
from tui.widgets.menu import Menu
from tui.widgets.question import QuestionScreen
from tui.widgets.styles import sheets

_COLUMNS_OF_FRAME = 5
_WIDEST = 110
"""The box's greatest width, as in the style sheet."""


class Do:
    TO_THE_TABLE = Action(key="enter", label="table")
    CHOOSE = Legend(shown_as="↑↓", label="choose")
    COPY = Action(key="c", label="copy")
    NEXT_ADDRESS = Action(key="a", label="address")


_COMMANDS: dict[Action, type[GuestCommand]] = {
    Action(key=kind.key, label=kind.short_label): kind for kind in (Invite, Recode, Eject, Uninvite)
}
_SEND_AWAY = Action(key=Eject.key, label=Eject.short_label)
_ANSWERS: dict[Action, type[Admit | Decline]] = {
    Action(key=Admit.key, label=Admit.word): Admit,
    Action(key="d", label=Decline.word): Decline,
}


class InvitationsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", Path(__file__).with_name("guests.tcss"))

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self._client = client
        self._rows = Menu(id="guests", classes="box")
        self._rows.border_title = "At the table"
        self._line = Label(id="line", markup=False)
        self._about = Label(id="machine", classes="box", markup=False)
        self._attendees: list[Attendee] = []
        self._offer: Invitations | None = None
        self._addresses_passed = 0
        self._copied = ""

    def headline(self) -> tuple[str, Part]:
        latest = self._client.latest
        title = "Invitations" if latest.role.owner else "Who is here"
        is_asked = latest.asked and not latest.evening.game.outcome
        return title, ("the table waits for you", "turn") if is_asked else ""

    def body(self) -> ComposeResult:
        yield Middle(Vertical(self._rows, self._line, self._about), id="invitations")

    def on_mount(self) -> None:
        self._client.watchers.append(self._take_note)
        self._rows.focus()
        self._list()

    def on_unmount(self) -> None:
        self._client.watchers.remove(self._take_note)

    def on_screen_resume(self) -> None:
        self._list()

    def on_resize(self) -> None:
        self._list()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._describe()

    def actions(self) -> Sequence[Action]:
        latest = self._client.latest
        if self._attendees and (chosen := self._chosen).is_knocking:
            name = chosen.guest.name
            answers = (action for action, kind in _ANSWERS.items() if allows(latest, kind(name)))
            return (*answers, Do.TO_THE_TABLE, Do.CHOOSE, Common.RULES, CLOSE)
        if not (self._offer and self._attendees):
            return (Do.TO_THE_TABLE, Common.RULES, CLOSE)
        possible = {
            Do.COPY: bool(self._line_for(chosen.guest)),
            Do.NEXT_ADDRESS: len(self._offer.addresses) > 1,
            **{action: allows(latest, kind(chosen.guest)) for action, kind in _COMMANDS.items()},
        }
        possible[_SEND_AWAY] &= chosen.is_connected
        deeds = (action for action, is_possible in possible.items() if is_possible)
        return (*deeds, Do.TO_THE_TABLE, Do.CHOOSE, Common.RULES, CLOSE)

    def perform(self, action: Action) -> None:
        client = self._client
        match action:
            case Do.TO_THE_TABLE:
                self.app.go_back()
            case Common.RULES:
                self.app.open_rules(client.game.about.name)
            case Do.COPY:
                self._copied = self._line_for(self._chosen.guest)
                self.app.copy_to_clipboard(self._copied)
                self._describe()
            case Do.NEXT_ADDRESS:
                self._addresses_passed += 1
                self._list()
            case _ if action in _COMMANDS:
                self._give(_COMMANDS[action](self._chosen.guest))
            case _ if action in _ANSWERS:
                client.send(_ANSWERS[action](self._chosen.guest.name))
                self._list()
            case _:
                super().perform(action)

    def _give(self, command: GuestCommand) -> None:
        if not command.question:
            self._client.send(command)
            self._list()
            return
        game, send = self._client.latest.evening.game, partial(self._client.send, command)
        is_in_hand = game.about.secrets and not game.outcome and command.guest.name in game.names
        question = command.question + (" A stand-in finishes this hand." if is_in_hand else "")
        self.app.push_screen(
            QuestionScreen(command.guest.title, question, lambda yes: send(), see_through=True)
        )

    @property
    def _chosen(self) -> Attendee:
        return self._attendees[self._rows.highlighted or 0]

    @property
    def _room(self) -> int:
        return min(self.app.size.width, _WIDEST) - _COLUMNS_OF_FRAME

    def _take_note(self, update: Update) -> None:
        if attendees(update) != self._attendees or update.role.owner != bool(self._offer):
            self.call_later(self._list)
        else:
            self.call_later(self.header.redraw)

    def _line_for(self, guest: Guest) -> str:
        offer = self._offer
        if offer is None or guest not in offer.codes:
            return ""
        return offer.line(guest, offer.addresses[self._addresses_passed % len(offer.addresses)])

    def _list(self) -> None:
        client, at = self._client, self._rows.highlighted
        self._attendees = attendees(client.latest)
        try:
            self._offer = client.connection.invitations() if client.latest.role.owner else None
        except Refused as reason:
            self.refuse(reason)
        self._rows.set_options(self.with_separators(self._entries()))
        seats = (at for at, each in enumerate(self._attendees) if each.is_awaited)
        knocks = (at for at, each in enumerate(self._attendees) if each.is_knocking)
        first = next(knocks, next(seats, 0))
        self._rows.highlighted = first if at is None else min(at, len(self._attendees) - 1)
        self._describe()

    def _entries(self) -> list[Content]:
        """Make a row for each name, with its line beside it or beneath it, if that fits whole."""
        rows = [(_mark(each), each.guest.title, each.state) for each in self._attendees]
        entries = [each.plain for each in columns(rows, "<<<", self._room, shrink=1, gap=2)]
        lines = [self._line_for(each.guest) if each.is_guest else "" for each in self._attendees]
        lines = [line if 3 + len(line) <= self._room else "" for line in lines]
        fits = cells(entries[0]) + 3 + max(map(len, lines)) <= self._room
        gap = "   " if fits else "\n   "
        return [
            Content(f"{entry}{gap}{line}" if line else entry)
            for entry, line in zip(entries, lines, strict=True)
        ]

    def _describe(self) -> None:
        offer = self._offer
        self._about.display = offer is not None
        if offer is None:
            self._line.update("\n".join(cautions(self._client.latest)))
        elif self._attendees:
            self._line.update(self._invitation(self._chosen))
            self._about.border_title = "This machine" if self.app.host else "The host's machine"
            self._about.update(
                f"Port {offer.port} of {listed(offer.addresses)}.\n"
                f"The fingerprint that ssh must show:\n"
                f"{offer.fingerprint}\n{PLAIN_MODE}"
            )
        self.redraw_bars()

    def _invitation(self, chosen: Attendee) -> Content:
        """Describe a guest's invitation. Its row has no border, so that it can be selected."""
        name, line = chosen.guest.title, self._line_for(chosen.guest)
        if chosen.is_knocking:
            return Content(f"{name} asks for a seat. Press {Admit.key} to admit them.")
        if not chosen.is_guest:
            return Content(f"{name} is at this keyboard. Press i to give the place to a guest.")
        if not line:
            remedy = " Press n for a new one to pass on." if chosen.is_awaited else ""
            return Content(f"Only the host sees this code.{remedy}")
        is_for_good = chosen.guest.name and self._client.latest.role.keyboard
        scope = "It is theirs at every table of yours." if is_for_good else "It is for this table."
        remark = COPIED if line == self._copied else f"{scope} Press c to copy it."
        return Content.assemble(
            f"{name}, in any terminal:\n", (line, "bold $primary"), "\n", (remark, "$text-muted")
        )


def _mark(attendee: Attendee) -> str:
    if attendee.is_connected:
        return "●"
    return "×" if attendee.is_awaited else " "
