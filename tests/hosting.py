"""Hosts and clients for tests, on a clock that jumps ahead whenever all are waiting."""

import asyncio
import selectors
from functools import wraps
from itertools import count

from engine.hosting.roles import Role, seats_at
from engine.hosting.story import story_of
from engine.hosting.summaries import summary_of
from engine.session.log import GUEST_GAME_MASTER, SPECTATORS, Guest, Invited
from saves import library
from saves.saved_table import SavedTable
from tui.client.narration import Narrator
from tui.host.guests import Dismissed, Invitations
from tui.host.host import Host
from tui.host.thinking import in_this_thread

FAKE_DEADLINE = 100_000
"""In seconds of the fake clock."""


class _JumpingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return super().select(0)


class _FakeClockLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _JumpingSelector()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now


def run_on_a_fake_clock(work):
    with asyncio.Runner(loop_factory=_FakeClockLoop) as runner:
        return runner.run(asyncio.wait_for(work, FAKE_DEADLINE))


def on_a_fake_clock(test):
    """Run an `async def` test."""

    @wraps(test)
    def run(*args, **kwargs):
        run_on_a_fake_clock(test(*args, **kwargs))

    return run


def now():
    return round(asyncio.get_running_loop().time(), 6)


def sitting_at(table):
    """Save a table from tests.support, at whatever point it has reached."""
    # As with --seed, so that sharing the table leaves its dice as the test expects them.
    table.session.seed_is_chosen = True
    return SavedTable(table.session, library.create(table.session.log, "test"))


def hosting(table, think=in_this_thread):
    return Host(sitting_at(table), think)


def held_still(table):
    """A host at which nobody but the test makes a step."""
    host = hosting(table)
    host._dealer.go_on = lambda: None
    return host


def repeat(host, entry):
    host.make(lambda: host._table.repeat(entry))


class PaperDoor:
    """Keeps codes as a server does, and listens nowhere."""

    def __init__(self):
        self._numbers = count()
        self._codes = {SPECTATORS: "9999-8888-7777-6666-5555", GUEST_GAME_MASTER: "gm"}

    def invitations(self, guests):
        guests = list(guests)
        for each in guests:
            if each not in self._codes:
                self.replace_code(each)
        codes = {each: self._codes[each] for each in guests}
        key = "SHA256:" + "x" * 43
        return Invitations(addresses=("192.0.2.7",), port=2323, fingerprint=key, codes=codes)

    passes = invitations

    def has_line(self, name):
        return Guest("seat", name) in self._codes

    club_has = has_line

    def replace_code(self, guest):
        self._codes[guest] = f"1111-2222-3333-4444-{next(self._numbers):04}"

    withdraw_codes = replace_code


def guests_named(names):
    return [GUEST_GAME_MASTER if name == "gm" else Guest("seat", name) for name in names]


def invite_all_along(table, guests, *, headless):
    """As if they had been guests from the start, so that no seat changes hands."""
    people = seats_at(table.session, keyboard=True, game_master=False) if headless else ()
    for each in sorted({*guests_named([*guests, *people])} - table.session.guests):
        table.aside(Invited(each.kind, each.name, ""))


def shared(table, *guests, headless=False):
    """`guests` are names, or gm."""
    invite_all_along(table, guests, headless=headless)
    host = hosting(table)
    host.share(PaperDoor(), headless=headless)
    host.think = host.think_for_clients = in_this_thread
    return host


def guest(*names, owner=False):
    return Role(seats=frozenset(names), owner=owner)


class Recorder:
    """The simplest client: it keeps every update, with the time at which it came."""

    def __init__(self, host, role, beat=0.0):
        self.connection, self.received, self.lost = host.connect(role), [], None
        self.connection.listen(self, lambda: beat)

    @property
    def latest(self):
        return self.received[-1][1]

    def receive(self, update):
        self.received.append((now(), update))

    def lose(self, reason):
        if not isinstance(reason, Dismissed):
            raise reason
        self.lost = reason

    def send(self, command):
        self.connection.send(command, self.latest.stamp)


def told_to(viewer, game):
    """For each step and aside that the viewer saw, its sentences."""
    narrator = Narrator(summary_of(game), game.rules.seen_by(viewer))
    return [[told.text for told in narrator.tell(each)] for each in story_of(game, viewer)]
