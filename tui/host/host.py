"""The host: it checks each command against a role, and tells each connection what it may know."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine.errors import IllegalMove, Refused
from engine.evening.money import Owing
from engine.hosting.commands import (
    Admit,
    BookCommand,
    Command,
    Decline,
    Knock,
    Say,
    TakeAdvice,
    check_command,
)
from engine.hosting.commands.guests import hand_over
from engine.hosting.commands.seats import NOBODY_TO_TYPE
from engine.hosting.roles import KEYBOARD, Role, role_of
from engine.hosting.scenes import Hint, hint_for
from engine.hosting.summaries import Evening, evening_of
from engine.hosting.updates import BookNews, Status, Update, UpdateFeed
from engine.session.log import GUEST_GAME_MASTER, Guest, RanOut
from engine.session.run import PLAYED_ALONE
from engine.text import listed
from saves.errors import NotSaved
from saves.saved_table import SavedTable
from tui.host.clock import TurnClock
from tui.host.connection import Connection, Listener
from tui.host.dealer import Dealer, TalkLimit
from tui.host.guests import CLOSED, Dismissed, GuestAccess, Invitations, Knocker
from tui.host.saving import SaveAgain, Unsaved
from tui.host.sharing import Sharing
from tui.host.thinking import Think, in_a_thread

if TYPE_CHECKING:
    from engine.evening.ledger import Ledger
    from engine.evening.recap import Recap
    from engine.study.replay import Replay

T = TypeVar("T")

_A_FRAME = 0.02
_UNWATCHED_BEAT = 1.0
"""In seconds, so that stand-ins do not play a whole game while every guest is reconnecting."""
_UNSAVED_ELSEWHERE = "The host cannot save just now, so the table waits."


class Host:
    """Runs one table. It is all on one event loop, so commands take effect in order."""

    def __init__(self, saved_table: SavedTable, think: Think = in_a_thread) -> None:
        self.think = self.think_for_clients = think
        self.on_closing = ExitStack()
        self.on_fault: Callable[[Exception], object] = lambda fault: None
        """Called with a fault that stops the table. Every connection is told as well."""
        self.on_unsaved: Callable[[str], object] = lambda reason: None
        """Told why steps cannot be saved, and "" once they can again."""
        self._saved_table, self._table, self._session = (
            saved_table,
            saved_table.table,
            saved_table.table.session,
        )
        self._lines: list[_Line] = []
        self._unsaved = ""
        self._book_news: BookNews | None = None
        self._dealer = Dealer(self._table, self)
        self._sharing = Sharing(self._table, self._lines)
        self._clock, self._talk = (
            TurnClock(self._session, self._publish, self._call_a_stand_in),
            TalkLimit(),
        )

    @property
    def notice(self) -> str:
        """Something to tell the players as they sit down."""
        return self._saved_table.notice

    @property
    def farewell(self) -> str:
        saved_table = self._saved_table
        if not saved_table.is_saved():
            return f"{saved_table.name} has been moved or changed, and may lack the latest steps."
        command = saved_table.resume_command + (" --listen" if self._sharing.has_company else "")
        return f"Saved as {saved_table.name}. Go on at any time with: {command}"

    @property
    def identity(self) -> str:
        """An id for the session: the same wherever it is saved, and another for a branch."""
        return self._session.identity

    @property
    def path(self) -> Path:
        return self._saved_table.journal.path

    @property
    def evening(self) -> Evening:
        return evening_of(self._session)

    @property
    def is_shared(self) -> bool:
        return self._sharing.access is not None

    @property
    def awaits_reopening(self) -> bool:
        """Whether the session has guests, and the table is not open to them."""
        return self._sharing.has_company and not self.is_shared

    @property
    def waits_for_guests(self) -> bool:
        return bool(self._sharing.awaited())

    def invitations(self) -> Invitations:
        return self._sharing.invitations(KEYBOARD)

    def share(
        self, access: GuestAccess, guests: Iterable[Guest] = (), *, headless: bool = False
    ) -> None:
        """Take guests from now on. With `headless`, nobody is at the keyboard."""
        from tui.host.workers import Workers

        session, game = self._session, self._session.game
        if session.run:
            raise Refused(PLAYED_ALONE)
        has_chair = GUEST_GAME_MASTER in session.guests or game.over or not game.position
        if (
            headless
            and (session if game.over else game).manual_dice
            and not (game.has_game_master and has_chair)
        ):
            raise Refused(NOBODY_TO_TYPE)
        self._table.unseed()
        self._sharing.headless = headless
        self._sharing.invite(guests)
        self._sharing.access = access
        self.invitations()  # Stores a code for each guest who has none.
        # Two pools, so that no guest's hint or review holds up a bot.
        self.think, self.think_for_clients = bots, clients = Workers(), Workers(2)
        self.on_closing.callback(bots.close)
        self.on_closing.callback(clients.close)
        self._publish()

    def has_place_for(self, guest: Guest) -> bool:
        return not self._sharing.refusal_of(role_of(guest))

    def knock(self, knocker: Knocker, name: str) -> None:
        """Ask for a seat for somebody who is shown nothing until they have one."""
        self._sharing.knocks.add_outside(knocker, name)
        self._publish()

    def stop_knocking(self, knocker: Knocker) -> None:
        self._sharing.knocks.withdraw(knocker)
        self._publish()

    def connect(self, role: Role = KEYBOARD, *, has_new_code: bool = False) -> Connection:
        """Connect a client in a role. Raises Dismissed if the role has no place at the table.

        A code that is new to its seat is shown none of the seat's secrets so far.
        """
        if refusal := self._sharing.refusal_of(role):
            raise Dismissed(refusal)
        for name in role.seats if has_new_code else role.seats & self._session.unused_codes:
            if not self.make(partial(hand_over, self._table, name)):
                raise Dismissed(_UNSAVED_ELSEWHERE)
        return _Line(self, role)

    def leave_time_to_paint(self) -> None:
        """Let a screen show a person's step before the next one is synced."""
        self._dealer.head_start = _A_FRAME

    def start(self) -> None:
        """Set the bots going. The first listener does this, if nothing has before."""
        self._dealer.go_on()
        self._watch_the_clock()
        if self._clock.state.deadline is not None:
            self._publish()

    def close(self) -> None:
        self._dealer.stop()
        self._clock.stop()
        for line in [line for line in self._lines if not line.role.keyboard]:
            line.dismiss(CLOSED)
        for name in self._sharing.knocks.names:
            self._sharing.knocks.turn_down(name, CLOSED)
        self._saved_table.close()
        self.on_closing.close()

    def beat(self) -> float:
        """The seconds between bots' steps: the quickest player's. The others may fall behind."""
        return min((line.beat() for line in self._players()), default=_UNWATCHED_BEAT)

    def make(self, change: Callable[[], None]) -> bool:
        """Make a change, tell everyone, and say whether it could be saved."""
        try:
            change()
        except NotSaved as error:
            self._note_unsaved(str(error))
        else:
            self._note_unsaved("")
            self._watch_the_clock()
        self._publish()
        return not self._unsaved

    def fail(self, fault: Exception) -> None:
        for line in self._lines:
            line.listener.lose(fault if line.role.keyboard else Dismissed("The host has failed."))
        self.on_fault(fault)

    def _note_unsaved(self, reason: str) -> None:
        if reason != self._unsaved:
            self._unsaved = reason
            self.on_unsaved(reason)

    def _publish(self) -> None:
        sharing = self._sharing
        for line in tuple(self._lines):
            if refusal := sharing.refusal_of(line.role):
                line.dismiss(refusal)
        sharing.update_knocks()
        company, evening = sharing.company(), cache(partial(evening_of, self._session))
        for line in self._lines:
            role = sharing.role_now(line.role)
            # The reason names a path on the host's machine.
            unsaved = self._unsaved if role.keyboard else self._unsaved and _UNSAVED_ELSEWHERE
            knocked_as = sharing.knocks.name_of(line)
            news = self._book_news if self._book_news and self._book_news.is_for(role) else None
            status = Status(
                unsaved, company, self._clock.state, knocked_as, line.own_code, club=news
            )
            if update := line.feed.update(self._session, role, status, evening):
                line.update = update
                line.listener.receive(update)

    def _admit(self, line: "_Line") -> None:
        # First, so that a guest who comes back is told what they missed in their own view.
        for name in line.role.seats:
            player = self._session.roster.named(name)
            if player.stand_in and not player.is_leaving:
                self.make(partial(self._table.here, name))
        self._sharing.admit(line)
        self._lines.append(line)
        self._publish()
        self.start()

    def _obey(self, line: "_Line", command: Command, stamp: int) -> None:
        if line not in self._lines:
            raise Refused("You have left this table.")
        if command.timely and stamp != line.feed.stamp:
            raise IllegalMove("The game has moved on since that was chosen.")
        if command.timely and self.waits_for_guests:
            raise Refused(f"The game waits for {listed(self._sharing.awaited())}.")
        check_command(line.update, command)
        if isinstance(command, BookCommand):
            from tui.host.bookkeeping import keep_book

            self._book_news = keep_book(command, self._session, self._saved_table.name, line.role)
            self._publish()
            return
        if isinstance(command, SaveAgain):
            self._save_again(command.path)
            return
        if isinstance(command, Knock | Decline):
            self._sharing.change_knocks(command, line)
            self._publish()
            return
        if isinstance(command, Say):
            self._talk.check(line.role)
        try:
            is_saved = self.make(partial(self._carry_out, command, line.update.role))
        except Refused:
            # Its entry may be in the log though its code could not be stored.
            self._publish()
            raise
        if not is_saved:
            raise Unsaved("That could not be saved, so it was not done.")
        if isinstance(command, Say):
            self._talk.count(line.role)
        self._dealer.go_on()

    def _carry_out(self, command: Command, role: Role) -> None:
        log, sharing = self._session.log, self._sharing
        before = len(log)
        spectator = sharing.spectator_to_admit(command.name) if isinstance(command, Admit) else None
        command.carry_out(self._table, sharing.giver(role))
        sharing.invite(())
        sharing.follow(log[before:])
        if spectator:
            sharing.seat(spectator)

    def _watch_the_clock(self) -> None:
        is_held_up = self.awaits_reopening or self.waits_for_guests
        self._clock.watch(is_attended=bool(self._players()) and not is_held_up)

    def _players(self) -> list["_Line"]:
        """Every connection but the spectators'."""
        return [line for line in self._lines if line.role.takes_part]

    def _call_a_stand_in(self, event: RanOut) -> None:
        if self.make(partial(self._table.aside, event)):
            self._dealer.go_on()

    def _save_again(self, path: Path | None) -> None:
        if path:
            try:
                self._saved_table.move_to(path)
            except NotSaved as error:
                raise Refused(str(error)) from error
        self._note_unsaved("")
        self._publish()
        self._dealer.stop()
        self.start()


class _Line:
    """The host's end of a connection."""

    listener: Listener
    update: Update
    """The latest that it was sent, by which its commands are judged."""
    beat: Callable[[], float]

    def __init__(self, host: Host, role: Role) -> None:
        self._host, self.role, self.own_code = host, role, ""
        self.feed = UpdateFeed()

    @property
    def think(self) -> Think:
        return self._think

    def listen(self, listener: Listener, beat: Callable[[], float]) -> None:
        self.listener, self.beat = listener, beat
        self._host._admit(self)

    def send(self, command: Command, stamp: int) -> None:
        self._host._obey(self, command, stamp)

    def hurry(self) -> None:
        self._host._dealer.hurry(self._role_now.seats_in(self._host._table.game))

    async def hint(self) -> Hint:
        self.send(TakeAdvice(), self.feed.stamp)
        return await self.think(partial(hint_for, self._host._table.turn()))

    def replay(self) -> "Replay":
        from engine.study.replay import Replay

        return Replay(self._host._session, role=self._role_now)

    def ledger(self) -> "Ledger":
        from engine.evening.ledger import ledger

        return ledger(self._host._session)

    def recap(self) -> "Recap":
        from tui.host.bookkeeping import recap_for

        return recap_for(self._host._session)

    def tab(self) -> list[Owing]:
        from tui.host.bookkeeping import tab_for

        return tab_for(self._role_now)

    def invitations(self) -> Invitations:
        return self._host._sharing.invitations(self.role)

    def leave(self) -> None:
        if self in self._host._lines:
            self._host._lines.remove(self)
            self._host._sharing.knocks.withdraw(self)
            self._host._watch_the_clock()
            self._host._publish()

    def dismiss(self, reason: str) -> None:
        self._host._lines.remove(self)
        self._host._sharing.knocks.withdraw(self)
        self.listener.lose(Dismissed(reason))

    @property
    def _role_now(self) -> Role:
        return self._host._sharing.role_now(self.role)

    async def _think(self, thought: Callable[[], T], /) -> T:
        """Run a job wherever the host now runs them, which changes when a table is shared."""
        return await self._host.think_for_clients(thought)
