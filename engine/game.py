"""One game of a session: its steps, and the state after each."""

from collections.abc import Iterable
from typing import Any

from engine import games
from engine.checks import Checks
from engine.errors import Impossible
from engine.log import Entry, GameEnded, GameStarted
from engine.moves import Move, only_move
from engine.options import resolve
from engine.records import Event
from engine.roster import Roster
from engine.rules import REFEREE, AnyRules, Choose, Coins, Over, Pending, Setup

_MOST_EVENTS = 200


class Game:
    """`entries[0]` started the game, and each later entry is a step.

    A *position* is an index into `entries` and `states`: the game after that many steps. Every
    state is kept, so that any position is reached at once.
    """

    def __init__(self, started: GameStarted, roster: Roster, number: int) -> None:
        kind = games.find(started.game)
        about = kind.about
        seated = {player.name: player for player in roster.seated}
        players = [seated.get(name) or roster.named(name) for name in started.names]
        self.started = started
        self.roster = roster
        """As it was before this game."""
        self.number = number
        self.about = about
        self.names = tuple(player.name for player in players)
        self.bots = tuple(player.bot for player in players)
        self.options = resolve(about.all_options, started.options, about.title)
        self.sitting_out = tuple(name for name in seated if name not in self.names)
        traits = tuple([resolve(about.traits, each, "A seat") for each in started.traits])
        if not about.fewest <= len(set(self.names)) == len(players) == len(traits) <= about.most:
            raise Impossible(f"{about.title} cannot be played with these seats")
        purses = tuple(player.purse for player in players)
        self.rules: AnyRules = kind(Setup(self.names, purses, traits, self.options))
        self.entries: list[Entry] = []
        self.states: list[Any] = []
        self.state: Any = self.rules.start()
        self.pending: Pending = self.rules.pending(self.state)
        self.ended: GameEnded | None = None
        self.retried = False
        """Whether this is a second try, from some step of another session's game."""
        self.moves_made = [0] * len(players)
        self._checks = Checks(kind.events, purses)

    @property
    def position(self) -> int:
        return len(self.entries) - 1

    @property
    def to_play(self) -> int | None:
        """The seat that is to throw or choose; None once the game is over."""
        return None if isinstance(self.pending, Over) else self.pending.seat

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, bot in enumerate(self.bots) if bot is None)

    @property
    def gains(self) -> tuple[int, ...]:
        """What each seat won or lost; nothing until the game has ended."""
        before = self.rules.setup.purses
        after = self.ended.purses if self.ended else before
        return tuple(now - then for then, now in zip(before, after, strict=True))

    def coins(self, position: int = -1) -> Coins:
        if self.ended and position in (-1, self.position):
            return Coins(self.ended.purses, 0, self.ended.house)
        return self.rules.coins(self.states[position])

    def forced_move(self, position: int = -1) -> Move | None:
        """The move that is made without asking at this position, if there is one."""
        state = self.states[position]
        pending = self.rules.pending(state)
        if not isinstance(pending, Choose) or pending.always_ask:
            return None
        return only_move(self.rules.moves(state))

    def seen(self, position: int, viewer: int) -> tuple[Event, ...]:
        """The game's own events of one step, as the viewer saw them."""
        events = [e for e in self.entries[position].events if type(e) in self.rules.events]
        if viewer == REFEREE:
            return tuple(events)
        redacted = (self.rules.redact(event, viewer) for event in events)
        return tuple(event for event in redacted if event is not None)

    def dice_seen(self, position: int, viewer: int) -> bool:
        """Whether a step was a throw that the viewer saw. That there was one can be a secret."""
        thrown = self.entries[position].faces is not None
        return thrown and self.seen(position, viewer) == self.seen(position, REFEREE)

    def last_seen(self, position: int, viewer: int) -> int:
        """The latest position, up to this one, that the viewer knows of."""
        return next((at for at in range(position, 0, -1) if self.seen(at, viewer)), 0)

    def positions(self, viewer: int) -> list[int]:
        """The positions that the viewer knows of. Even the number of secret steps is a secret."""
        every = range(len(self.entries))
        if viewer == REFEREE or not self.about.secrets:
            return list(every)
        return [at for at in every if at == 0 or self.seen(at, viewer)]

    def follow(self, state: Any, events: Iterable[Event]) -> tuple[tuple[Event, ...], Any, Pending]:
        """The events with all that follows from them, and where that leaves the game."""
        rules = self.rules
        happened: list[Event] = []
        while True:
            for event in events:
                state = rules.apply(state, event)
                happened.append(event)
            events = rules.consequences(state)
            if not events:
                break
            if len(happened) > _MOST_EVENTS:
                raise Impossible("it has no end of consequences")
        pending = rules.pending(state)
        if isinstance(pending, Over):
            coins = rules.payout(state, pending.winners)
            happened.append(GameEnded(pending.winners, coins.purses, coins.house))
        return tuple(happened), state, pending

    def fold(self, entry: Entry) -> tuple[Any, Pending]:
        """Where a saved entry leaves the game. It is booked, not judged: see `engine.verify`."""
        rules, state, events = self.rules, self.state, entry.events
        if self.entries:
            self._checks.turn(entry, self.pending)
        else:
            events = events[1:]
        ended = events[-1] if events and isinstance(events[-1], GameEnded) else None
        events = events[:-1] if ended else events
        self._checks.events(events)
        try:
            for event in events:
                state = rules.apply(state, event)
            pending = rules.pending(state)
            coins = rules.coins(state)
        except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
            raise Impossible("its events cannot happen at this point of the game") from error
        self._checks.outcome(pending, coins, ended)
        return state, pending

    def extend(self, entry: Entry, state: Any, pending: Pending) -> None:
        self.entries.append(entry)
        self.states.append(state)
        self.state, self.pending = state, pending
        if entry.move is not None and entry.seat is not None:
            self.moves_made[entry.seat] += 1
        if isinstance(pending, Over) and isinstance(entry.events[-1], GameEnded):
            self.ended = entry.events[-1]

    def retract(self) -> Entry:
        """Forget the last step."""
        entry = self.entries.pop()
        self.states.pop()
        self.state = self.states[-1]
        self.pending = self.rules.pending(self.state)
        self.ended = None
        if entry.move is not None and entry.seat is not None:
            self.moves_made[entry.seat] -= 1
        return entry
