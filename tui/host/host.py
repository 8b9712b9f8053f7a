"""The host: it checks each command against a role, and tells each connection what it may know."""

from collections.abc import Callable
from functools import partial

from engine.errors import IllegalMove, Refused
from engine.hosting.awaiting import Choice, awaited
from engine.hosting.commands import Command
from engine.hosting.hints import Hint, hint_for
from engine.hosting.roles import KEYBOARD, Role
from engine.hosting.updates import Feed, Status
from engine.records import replace
from engine.replay import Replay
from saves.errors import NotSaved
from saves.sitting import Sitting
from tui.host.connection import Connection, Listener
from tui.host.dealer import Dealer
from tui.host.saving import SaveAgain, Unsaved
from tui.host.thinking import Think, in_a_thread

_A_FRAME = 0.02
_UNSAVED_ELSEWHERE = "The host cannot save just now, so the table waits."


class Host:
    """Everything happens on one event loop, so commands are carried out in the order given."""

    def __init__(self, sitting: Sitting, think: Think = in_a_thread) -> None:
        self.think = think
        self.guests: frozenset[str] = frozenset()
        """The seats that are not played at the host's keyboard."""
        self.fault: Exception | None = None
        self._sitting, self._table = sitting, sitting.table
        self._lines: list[_Line] = []
        self._unsaved = ""
        self._dealer = Dealer(self._table, self)

    @property
    def notice(self) -> str:
        """Something to tell the players as they sit down."""
        return self._sitting.notice

    @property
    def farewell(self) -> str:
        sitting = self._sitting
        if not sitting.is_saved():
            return f"{sitting.name} has been moved or changed, and may lack the latest steps."
        return f"Saved as {sitting.name}. Go on at any time with: {sitting.resume_command}"

    def connect(self, role: Role = KEYBOARD) -> Connection:
        return _Line(self, role)

    def leave_time_to_paint(self) -> None:
        """Let a screen show a person's step before the next one is synced."""
        self._dealer.head_start = _A_FRAME

    def start(self) -> None:
        """Set the bots going. The first listener does this, at a table that has a screen."""
        self._dealer.go_on()

    def close(self) -> None:
        self._dealer.stop()
        self._sitting.close()

    def beat(self) -> float:
        """The quickest client sets the pace, and the others fall behind if they wish."""
        return min((line.beat() for line in self._lines), default=0.0)

    def make(self, change: Callable[[], None]) -> bool:
        """Whether the change could be saved. Either way, everyone is told."""
        try:
            change()
        except NotSaved as error:
            self._unsaved = str(error)
        else:
            self._unsaved = ""
        self._publish()
        return not self._unsaved

    def fail(self, fault: Exception) -> None:
        self.fault = fault
        for line in self._lines:
            line.listener.lose(fault)

    def _role_now(self, role: Role) -> Role:
        if not role.keyboard:
            return role
        people = {player.name for player in self._table.session.roster.players if not player.bot}
        return replace(role, seats=frozenset(people - self.guests))

    def _publish(self) -> None:
        for line in tuple(self._lines):
            role = self._role_now(line.role)
            # The reason names a path on the host's machine.
            unsaved = self._unsaved if role.keyboard else self._unsaved and _UNSAVED_ELSEWHERE
            if update := line.feed.update(self._table.session, role, Status(unsaved)):
                line.listener.receive(update)

    def _obey(self, line: "_Line", command: Command, stamp: int) -> None:
        if line not in self._lines:
            raise Refused("You have left this table.")
        if command.timely and stamp != line.feed.stamp:
            raise IllegalMove("The game has moved on since that was chosen.")
        command.check(self._role_now(line.role), self._table.session)
        if isinstance(command, SaveAgain):
            self._save_again(command)
        elif self.make(partial(command.carry_out, self._table)):
            self._dealer.go_on()
        else:
            raise Unsaved("That could not be saved, so it was not done.")

    def _save_again(self, command: SaveAgain) -> None:
        if command.path:
            try:
                self._sitting.move_to(command.path)
            except NotSaved as error:
                raise Refused(str(error)) from error
        self._unsaved = ""
        self._publish()
        self._dealer.stop()
        self._dealer.go_on()


class _Line:
    """The host's end of a connection."""

    listener: Listener
    beat: Callable[[], float]

    def __init__(self, host: Host, role: Role) -> None:
        self._host, self.role = host, role
        self.feed = Feed()

    @property
    def think(self) -> Think:
        return self._host.think

    def listen(self, listener: Listener, beat: Callable[[], float]) -> None:
        self.listener, self.beat = listener, beat
        self._host._lines.append(self)
        self._host._publish()
        self._host.start()

    def send(self, command: Command, stamp: int) -> None:
        self._host._obey(self, command, stamp)

    def hurry(self) -> None:
        host = self._host
        host._dealer.hurry(host._role_now(self.role).seats_in(host._table.game))

    async def hint(self) -> Hint:
        table = self._host._table
        due = awaited(table.game, manual_dice=table.session.opened.manual_dice)
        seats = self._host._role_now(self.role).seats_in(table.game)
        if not isinstance(due, Choice) or due.seat not in seats:
            raise Refused("There is nothing for you to choose just now.")
        return await self.think(partial(hint_for, table.turn()))

    def replay(self) -> Replay:
        return Replay(self._host._table.session, role=self._host._role_now(self.role))

    def leave(self) -> None:
        if self in self._host._lines:
            self._host._lines.remove(self)
