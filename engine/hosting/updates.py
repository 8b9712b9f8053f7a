"""What a connection is told. This is the one way out of a running table."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.game import Game
from engine.hosting.awaiting import (
    Awaited,
    Choice,
    NextGame,
    RulingDue,
    SeededThrow,
    TypedThrow,
    awaited,
    beats_to_rest,
)
from engine.hosting.commands import Redo, Undo, is_allowed
from engine.hosting.roles import Role
from engine.hosting.scenes import Scene, scene_at
from engine.hosting.story import Happening, Story
from engine.hosting.summaries import Evening
from engine.moves import Legal
from engine.records import Record
from engine.rules import AnyRules
from engine.session import Session
from engine.undo import can_redo, can_undo

Asked = Choice | SeededThrow | TypedThrow | RulingDue | NextGame


class Company(Record, kw_only=True):
    """Who is at a shared table."""

    present: frozenset[str]
    """The guests that are connected, by the names of their seats."""
    absent: frozenset[str]
    spectators: int
    game_master: bool | None
    """Whether they are connected; None unless they are a guest."""
    owner: str
    """The guest who owns the table; empty where the host does."""


class Status(Record):
    """What the host adds, from outside the log."""

    unsaved: str = ""
    """Why the last step could not be saved, and so was not made."""
    company: Company | None = None
    """None unless the table is shared."""
    deadline: float | None = None
    """When the turn clock runs out, on the event loop's clock."""


class Sight(Record):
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
    sights: Mapping[int, Sight]
    """By viewer."""
    seats: tuple[int, ...]
    """Those that the role holds in this game, less any that are away."""
    asked: Asked | None
    rulings: Legal
    """What the game master may rule now; empty for anyone else."""
    rest: float
    """The beats for which this should be shown before the next."""
    can_undo: bool
    can_redo: bool
    status: Status


class Feed:
    """Makes one connection's updates, when something has changed that it may know."""

    def __init__(self) -> None:
        self.stamp = 0
        self._game: Game | None = None
        self._stories: dict[int, Story] = {}
        self._standing: object = None
        self._rest = 0.0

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
            each: known.get(each) or Story(game, each) for each in role.viewers_of(game)
        }
        news, moved = {}, False
        for viewer, story in self._stories.items():
            story.hear_for(role.listeners(game, viewer))
            before, kept = len(story.happenings), story.catch_up()
            news[viewer] = kept, tuple(story.happenings[kept:])
            moved |= kept < before or not all(each.is_aside for each in news[viewer][1])
        seats = tuple(seat for seat in role.seats_in(game) if not game.played_by(seat))
        asked = _asked_of(role, seats, awaited(game, manual_dice=session.opened.manual_dice))
        standing, self._standing = self._standing, (role, asked, status)
        if not moved and standing == self._standing and not any(new for _, new in news.values()):
            return None
        if moved:
            self.stamp += 1
            self._rest = beats_to_rest(game)
        return Update(
            stamp=self.stamp,
            role=role,
            evening=evening(),
            sights={
                viewer: Sight(game.rules.seen_by(viewer), scene_at(game, game.position, viewer), *n)
                for viewer, n in news.items()
            },
            seats=seats,
            asked=asked,
            rulings=game.rules.rulings(game.state) if role.game_master and not game.over else (),
            rest=self._rest,
            can_undo=can_undo(session) and is_allowed(Undo(), role, session),
            can_redo=is_allowed(Redo(), role, session) and can_redo(session),
            status=status,
        )


def _asked_of(role: Role, seats: tuple[int, ...], due: Awaited) -> Asked | None:
    match due:
        case Choice(seat) | SeededThrow(seat, by_hand=True) if seat in seats:
            return due
        case TypedThrow() if role.types_dice:
            return due
        case RulingDue() if role.game_master:
            return due
        case NextGame():
            return due
    return None
