"""A game as one viewer saw it happen. What they saw nothing of leaves no trace, not even a gap."""

from collections.abc import Iterable
from typing import Any

from engine.hosting.summaries import GameOutcome, outcome_of, public_traits
from engine.records import Event, Record, replace
from engine.rules import ONLOOKER, REFEREE
from engine.session.game import Game
from engine.session.log import Aside, Joined, Recast


class Happening(Record, kw_only=True):
    """A step, or something said or done beside the game."""

    step: int
    """As this viewer counts them, from 0 for the start. An aside bears that of the step before."""
    events: tuple[Event, ...]
    public: tuple[Event, ...]
    """What the whole table saw of it."""
    is_aside: bool = False
    seat: int | None = None
    by_stand_in: bool = False
    dice_fell: bool = False
    by_choice: bool = False
    """The seat acted, as far as the viewer can tell: it was not just dealt something."""
    forced_in: Any = None
    """The view before a move that was made without asking, if the viewer may know that."""
    outcome: GameOutcome | None = None

    @property
    def has_secrets(self) -> bool:
        return self.events != self.public


class Story:
    def __init__(
        self, game: Game, viewer: int, listeners: Iterable[str] = (), *, is_live: bool = False
    ) -> None:
        """With `is_live` it is for whoever holds a seat now, who may not have held it all along."""
        self._game, self._viewer, self._is_live = game, viewer, is_live
        self.hear_for(listeners)
        self._start()

    def hear_for(self, listeners: Iterable[str]) -> None:
        """From now on the viewer also hears what is whispered to these."""
        own = self._game.names[self._viewer : self._viewer + 1] if self._viewer >= 0 else ()
        self._names = (None, *listeners, *own)

    def catch_up(self) -> int:
        """Add what has happened since the last time, and say how much of the old still stands.

        It must be called after every undo.
        """
        old = self.happenings
        if self._position <= self._game.position:
            kept = len(old)
            self._read_on()
            return kept
        self._start()
        self._read_on()
        pairs = enumerate(zip(old, self.happenings, strict=False))
        shorter = min(len(old), len(self.happenings))
        return next((at for at, (was, now) in pairs if was != now), shorter)

    def _start(self) -> None:
        self.happenings: list[Happening] = []
        self._position = self._step = -1
        self._asides = 0

    def _read_on(self) -> None:
        game = self._game
        for after, event in game.asides_from(self._asides):
            self._steps_to(after)
            if seen := self._aside_seen(
                event, None if self._viewer == REFEREE else self._hearers()
            ):
                public = self._aside_seen(event, (None,))
                self.happenings.append(
                    Happening(step=self._step, events=seen, public=public, is_aside=True)
                )
            self._asides += 1
        self._steps_to(game.position)

    def _hearers(self) -> list[str | None]:
        """List who the next aside is heard for, leaving out a seat that changed hands after it."""
        later = self._game.handovers if self._is_live else {}
        return [n for n in self._names if n not in later or later[n].asides <= self._asides]

    def _steps_to(self, last: int) -> None:
        game = self._game
        secrets = game.about.secrets
        for position in range(self._position + 1, last + 1):
            viewer = game.view_for_holder(self._viewer, position) if self._is_live else self._viewer
            is_private = secrets and viewer != ONLOOKER
            events, entry = game.seen(position, viewer), game.entries[position]
            if secrets and position and not events:
                continue
            self._step += 1
            chose = entry.move is not None and (not secrets or entry.seat == viewer)
            forced = chose and game.forced_move(position - 1)
            # That there was a throw at all can be a secret.
            dice_fell = bool(entry.faces) and (
                not secrets or events == game.seen(position, REFEREE)
            )
            happening = Happening(
                step=self._step,
                events=events,
                public=game.seen(position, ONLOOKER) if is_private else events,
                seat=entry.seat,
                by_stand_in=game.stood_in(position),
                dice_fell=dice_fell,
                by_choice=chose or not secrets,
                forced_in=game.rules.view(game.states[position - 1], viewer) if forced else None,
                outcome=outcome_of(game) if position == game.position else None,
            )
            self.happenings.append(happening)
        self._position = max(self._position, last)

    def _aside_seen(self, event: Event, names: Iterable[str | None] | None) -> tuple[Event, ...]:
        """What listeners with these names see of an aside; with no list, what the referee sees."""
        if isinstance(event, Joined | Recast):
            # Even the referee's view leaves these out: they are secrets of the games to come.
            public = replace(event, traits=public_traits(event.traits))
            return () if isinstance(public, Recast) and self._is_no_news(public) else (public,)
        private = isinstance(event, Aside) and names and not any(map(event.known_to, names))
        return () if private else (event,)

    def _is_no_news(self, recast: Recast) -> bool:
        """Whether only secret traits changed."""
        game = self._game
        earlier = [e for _, e in game.asides[: self._asides] if isinstance(e, Joined | Recast)]
        was = [each for each in (*game.roster.players, *earlier) if each.name == recast.name]
        return bool(was) and (was[-1].bot, public_traits(was[-1].traits)) == (
            recast.bot,
            recast.traits,
        )


def story_of(game: Game, viewer: int, listeners: Iterable[str] = ()) -> list[Happening]:
    story = Story(game, viewer, listeners)
    story.catch_up()
    return story.happenings
