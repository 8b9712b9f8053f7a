"""What a connection is told. This is the one way out of a running table."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from engine.errors import Refused
from engine.evening.money import Owing, Rate
from engine.hosting.awaiting import (
    Awaited,
    ChoiceDue,
    NextGame,
    RulingDue,
    SeededThrow,
    TypedThrow,
    awaited,
    beats_to_rest,
)
from engine.hosting.missed import unread_whispers
from engine.hosting.roles import Role
from engine.hosting.scenes import Scene, scene_at
from engine.hosting.story import Happening, Story
from engine.hosting.summaries import Evening
from engine.moves import Legal
from engine.records import Record
from engine.rules import AnyRules, AwaitRuling
from engine.session.game import Game
from engine.session.log import Guest, Speech
from engine.session.session import Session
from engine.session.undo import entry_to_redo, steps_to_undo
from engine.text import folded

Asked = ChoiceDue | SeededThrow | TypedThrow | RulingDue | NextGame

NOT_A_TYPIST = "Only the game master, or else the host's keyboard, types real dice."


class Attendance(Record, kw_only=True):
    """Who is at a shared table."""

    present: frozenset[str]
    """The guests that are connected, by the names of their seats."""
    absent: frozenset[str]
    spectators: int
    game_master: bool | None
    """Whether they are connected; None unless they are a guest."""
    steward: str
    """The guest who looks after the table while no owner is connected; else empty."""
    guests: frozenset[Guest]
    """Every place that has a code."""
    is_open: bool
    """False for a session with guests that has been resumed, and is not listening for them."""
    is_headless: bool
    knocks: tuple[str, ...] = ()
    """The names of those who are asking for a seat."""
    awaited: tuple[str, ...] = ()
    """The guests until whose arrival the game is not dealt."""


class BookNews(Record):
    """What the table's owner has just written in the club's book."""

    deed: Literal["closed", "reopened", "paid"]
    entries: int
    """How many the book had before, which tells one piece of news from its like."""
    games: int
    """How many the session had."""
    payments: tuple[Owing, ...] = ()
    rate: Rate | None = None

    def is_for(self, role: Role) -> bool:
        """Whether a role may hear it. A payment is only for the owner and the two concerned."""
        if self.deed != "paid" or role.owner:
            return role.takes_part
        parties = {folded(name or "") for p in self.payments for name in (p.payer, p.payee)}
        return not parties.isdisjoint(map(folded, role.seats))


class ClockState(Record, kw_only=True):
    """How the turn clock stands."""

    deadline: float | None = None
    """When the turn runs out, on the event loop's clock. None if nobody is being timed."""
    is_late: bool = False
    """Whether the warning has been given."""
    is_paused: bool = False
    timed_out: tuple[int, ...] = ()
    """The seats that it has given to a stand-in, for one turn or for longer."""
    awaits_a_return: bool = False
    """Whether play has stopped, because it has left no person at the table."""


class Status(Record):
    """What the host adds, from outside the log."""

    unsaved: str = ""
    """Why the last step could not be saved, and so was not made."""
    company: Attendance | None = None
    """None unless the table is shared."""
    clock: ClockState = ClockState()
    knocked_as: str = ""
    """The name under which this spectator is asking for a seat."""
    own_code: str = ""
    """For a spectator who has been admitted: the code with which they join from now on."""
    club: BookNews | None = None


class ViewerUpdate(Record):
    """One viewer's part of an update."""

    rules: AnyRules
    scene: Scene[Any]
    kept: int
    """How much of the story sent so far still stands: less after an undo, none in a new game."""
    news: tuple[Happening, ...]


class Update(Record, kw_only=True):
    stamp: int
    """Counts the times that this connection has seen the game move."""
    role: Role
    evening: Evening
    sights: Mapping[int, ViewerUpdate]
    """By viewer."""
    seats: tuple[int, ...]
    """The seats that the role holds in this game, less any that are away."""
    asked: Asked | None
    rulings: Legal
    """What the game master may rule now. For the owner or steward, what an absent one left."""
    rest: float
    """The beats for which this should be shown before the next."""
    why_no_undo: str
    why_no_redo: str
    """Each is empty if the role may give that command."""
    status: Status
    said: tuple[Speech, ...] = ()
    """What has just been said in the role's hearing. At first, the whispers that it has missed."""


class UpdateFeed:
    """Makes one connection's updates, when something has changed that it may know."""

    def __init__(self) -> None:
        self.stamp = 0
        self._game: Game | None = None
        self._stories: dict[int, Story] = {}
        self._standing: object = None
        self._rest = 0.0
        self._heard_to: int | None = None

    def update(
        self, session: Session, role: Role, status: Status, evening: Callable[[], Evening]
    ) -> Update | None:
        """The next update for a role; None if it has nothing new.

        `evening` is the same for everyone, so the host works it out once, if at all.
        """
        game = session.game
        known = self._stories if game is self._game else {}
        self._game = game
        self._stories = {
            each: known.get(each) or Story(game, each, is_live=True)
            for each in role.viewers_of(game)
        }
        news, moved = {}, False
        for viewer, story in self._stories.items():
            story.hear_for(role.listeners(game, viewer))
            before, kept = len(story.happenings), story.catch_up()
            news[viewer] = kept, tuple(story.happenings[kept:])
            moved |= kept < before or not all(each.is_aside for each in news[viewer][1])
        seats = tuple(seat for seat in role.seats_in(game) if not game.played_by(seat))
        asked = _asked_of(role, seats, awaited(game))
        if status.company and status.company.awaited:
            asked = None
        standing, self._standing = self._standing, (role, asked, status)
        said = self._newly_said(session, role)
        has_news = moved or said or any(new for _, new in news.values())
        if not has_news and standing == self._standing:
            return None
        if moved:
            self.stamp += 1
            self._rest = beats_to_rest(game)
        return Update(
            stamp=self.stamp,
            role=role,
            evening=evening(),
            sights={viewer: _sight(game, viewer, *new) for viewer, new in news.items()},
            seats=seats,
            asked=asked,
            rulings=_rulings(game, role, status.company),
            rest=self._rest,
            why_no_undo=_refusal(_check_undo, session, role),
            why_no_redo=_refusal(_check_redo, session, role),
            status=status,
            said=said,
        )

    def _newly_said(self, session: Session, role: Role) -> tuple[Speech, ...]:
        start, self._heard_to = self._heard_to, len(session.log)
        if start is None:
            return unread_whispers(session, role)
        events = (event for entry in session.log[start:] for event in entry.events)
        return tuple(
            event
            for event in events
            if isinstance(event, Speech)
            and (role.game_master or any(map(event.known_to, (None, *role.seats))))
        )


def _sight(game: Game, viewer: int, kept: int, news: tuple[Happening, ...]) -> ViewerUpdate:
    viewer = game.view_for_holder(viewer, game.position)
    return ViewerUpdate(
        game.rules.seen_by(viewer), scene_at(game, game.position, viewer), kept, news
    )


def _rulings(game: Game, role: Role, company: Attendance | None) -> Legal:
    if role.game_master and not game.over:
        return game.rules.rulings(game.state)
    is_left_due = isinstance(game.pending, AwaitRuling) and company and company.game_master is False
    may_dismiss = is_left_due and (role.owner or role.steward)
    return game.rules.rulings(game.state)[:1] if may_dismiss else ()


def _refusal(check: Callable[[Session, Role], None], session: Session, role: Role) -> str:
    try:
        check(session, role)
    except Refused as reason:
        return str(reason)
    return ""


def _check_undo(session: Session, role: Role) -> None:
    game, manual = session.game, session.game.manual_dice
    if manual and not role.types_dice:
        raise Refused(NOT_A_TYPIST)
    first = game.entries[-steps_to_undo(session)]
    if not manual and first.seat not in role.seats_in(game):
        raise Refused("Only whoever made the last move can take it back.")


def _check_redo(session: Session, role: Role) -> None:
    if session.game.manual_dice and not role.types_dice:
        raise Refused(NOT_A_TYPIST)
    entry_to_redo(session)


def _asked_of(role: Role, seats: tuple[int, ...], due: Awaited) -> Asked | None:
    match due:
        case ChoiceDue(seat) | SeededThrow(seat, by_hand=True) if seat in seats:
            return due
        case TypedThrow() if role.types_dice:
            return due
        case RulingDue() if role.game_master:
            return due
        case NextGame():
            return due
    return None
