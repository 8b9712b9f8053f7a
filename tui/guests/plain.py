"""What plain mode needs if things happen while a question is open: guests, or a clock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from engine.errors import Refused
from engine.hosting.commands import Admit, Knock, PlayAgain, allows
from engine.options import CLOCK
from engine.text import folded
from tui.client.table import TableClient, Wait
from tui.guests.words import Cautions, awaiting, comings_and_goings, lines_to_send, who_is_here
from tui.plain.lines import QUITTING, LineIO, Quit
from tui.words import evening


class QuestionExpired(Exception):
    """The table has moved on, so the open question no longer stands."""


class SharedTable:
    def __init__(self, client: TableClient, lines: LineIO, tell: Callable[[], None]) -> None:
        """Set up for a client. `tell` writes whatever is new."""
        self._client, self._lines, self._tell = client, lines, tell
        self._company = client.update.status.company
        self._ahead: str | None = None
        """A piped guest's next line, read only to learn that the input goes on."""
        self._peeked: str | None = None
        """A piped spectator's first line that is no knock; empty if the input ended instead."""
        self._was_asked = False
        self._cautions = Cautions()
        self._unsaved = ""

    def greet(self) -> None:
        if not self._company:
            return
        update = self._client.update
        if update.evening.last_winners and not update.role.keyboard:
            self._lines.say(evening.last_game(update.evening))
        self._lines.say(*self._cautions.take_new(update), who_is_here(self._company))
        if update.role.owner and self._company.is_open:
            self._lines.say("Type invitations for the line to send to each guest.")
        if allows(update, Knock("NAME")):
            self._lines.say("To ask for a seat, type knock and your name.")
        self._offer_to_admit(self._company.knocks)
        self._tell_of_the_disk()

    def tell_changes(self) -> None:
        update = self._client.update
        was, self._company = self._company, update.status.company
        if not (was and self._company):
            return
        self._lines.say_all(self._cautions.take_new(update))
        self._lines.say_all(comings_and_goings(was, self._company))
        if newcomers := [name for name in self._company.knocks if name not in was.knocks]:
            self._offer_to_admit(newcomers)
        self._tell_of_the_disk()
        is_asked = self._client.wait in (Wait.CHOICE, Wait.CURTAIN)
        if is_asked and not self._was_asked:
            self._lines.ring()
        self._was_asked = is_asked

    def help(self) -> str:
        if not self._company:
            return ""
        owners = " invitations gives the lines to send." if self._client.update.role.owner else ""
        return f"who says who is connected.{owners}"

    def looks(self) -> dict[str, Callable[[], list[str]]]:
        here, connection = self._company, self._client.connection
        if here is None:
            return {}
        return {
            "who": lambda: [who_is_here(here)],
            "invitations": lambda: lines_to_send(connection.invitations()),
        }

    def may_type_meanwhile(self) -> bool:
        """Whether to read lines while the table waits for others, for talk or a stand-in."""
        client = self._client
        cannot_start = client.wait is Wait.NEXT_GAME and not allows(client.update, PlayAgain())
        waits_for_others = client.wait is Wait.OTHERS or cannot_start
        # With the table closed to the guest who is awaited, only a typed line can move it on.
        is_stuck = self._company and not self._company.is_open and self.waiting_for()
        return bool(self._company and (self._lines.is_terminal or is_stuck) and waits_for_others)

    def may_knock_meanwhile(self) -> bool:
        """Whether to look for a knock in a spectator's pipe, which is otherwise read only later."""
        update = self._client.update
        return self._peeked is None and self._ahead is None and allows(update, Knock("NAME"))

    async def await_a_knock(self) -> None:
        """Wait for an update, or for a piped line. One that is no knock is kept for later."""
        reading = asyncio.ensure_future(self._lines.read())
        try:
            await self._either(reading)
            line = reading.result() if reading.done() else ""
        except Quit:
            self._peeked = ""
            return
        finally:
            reading.cancel()
        word, _, name = line.partition(" ")
        if folded(word) != Knock.word:
            self._peeked = line or None
            return
        try:
            self._client.send(Knock(name))
        except Refused as reason:
            self._lines.complain(reason)

    def waiting_for(self) -> str:
        client = self._client
        issue = client.narrator.wording.at_issue(client.scene.view)
        return awaiting(client.update, for_a_ruling=bool(issue))

    async def read(self) -> str:
        """Read the next line, and tell any news meanwhile. Raises QuestionExpired."""
        if self._ahead is not None:
            line, self._ahead = self._ahead, None
            return line
        if self._peeked:
            line, self._peeked = self._peeked, None
            return line
        if not (self._company or self._client.game.options.number(CLOCK.key)):
            return await self._lines.read()
        question = self._question()
        if self._client.has_more:
            raise QuestionExpired
        reading = asyncio.ensure_future(self._lines.read(marked=not self.may_type_meanwhile()))
        try:
            while not reading.done():
                await self._either(reading)
                if not reading.done():
                    self._hear(question)
        finally:
            reading.cancel()
        return reading.result()

    async def await_the_next_game(
        self, is_command: Callable[[str], bool], obey: Callable[[str], Awaitable[None]]
    ) -> None:
        """Wait as a piped guest between games: leave if the input ends, or keep its next move."""
        if self._ahead is not None:
            await self._client.change()
        elif folded(line := await self.read()) in QUITTING:
            raise Quit
        elif is_command(line):
            try:
                await obey(line)
            except Refused as reason:
                self._lines.complain(reason)
        elif line and not line.startswith("#"):
            self._ahead = line

    def _offer_to_admit(self, names: Iterable[str]) -> None:
        admissible = (name for name in names if allows(self._client.update, Admit(name)))
        self._lines.say_all(f"To give them a seat: admit {name}" for name in admissible)

    def _tell_of_the_disk(self) -> None:
        """Tell a guest why the table waits. The host's keyboard is asked what to do."""
        update = self._client.update
        was, self._unsaved = self._unsaved, update.status.unsaved
        if was != self._unsaved and not update.role.keyboard:
            self._lines.say(self._unsaved or "The host can save again, and play goes on.")

    def _question(self) -> object:
        client = self._client
        return client.update.stamp, client.wait, client.update.role, self.waiting_for()

    def _hear(self, question: object) -> None:
        if not self._client.has_more:
            return
        self._lines.make_way()
        self._client.catch_up()
        self._tell()
        if self._question() != question:
            raise QuestionExpired

    async def _either(self, reading: "asyncio.Future[str]") -> None:
        """Wait for the line or an update."""
        arriving = asyncio.ensure_future(self._client.arrival())
        try:
            await asyncio.wait((reading, arriving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            arriving.cancel()
        if arriving.done() and not arriving.cancelled():
            arriving.result()
