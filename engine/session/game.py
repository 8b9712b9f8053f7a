"""One game of a session: its steps, and the state after each."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from engine import games
from engine.errors import IllegalMove, Impossible, Refused
from engine.moves import Move, only_move
from engine.options import ANTE, CURRENCY, GM, Options, resolve
from engine.records import Event, Record, added, replace
from engine.rules import (
    ONLOOKER,
    REFEREE,
    AnyRules,
    AwaitRuling,
    Choose,
    Coins,
    Over,
    Pending,
    Setup,
    Throw,
)
from engine.session.checks import Checks
from engine.session.log import (
    Abandoned,
    Entry,
    GameEnded,
    GameStarted,
    Interjection,
    RanOut,
    Rebought,
    Ruled,
    Speech,
)
from engine.session.players import WAGER, Player
from engine.session.roster import STAND_IN, Roster, topped_up

_MOST_EVENTS = 200
_NOBODY_WINS = Over(())

EntryEffect = tuple[tuple[Event, ...], Any, Pending]
"""The events of an entry, the state after them, and what is pending then."""


class Handover(Record):
    """How much of a game was past when a seat last changed hands."""

    chapter: int
    asides: int


class Game:
    """One game's entries, and the state after each.

    `entries[0]` started the game, and each later entry is a step or an interjection. A *position*
    is an index into `entries` and `states`: the game after that many entries. Every state is kept,
    so that any position is reached at once.
    """

    def __init__(self, started: GameStarted, roster: Roster, number: int) -> None:
        kind = games.find(started.game)
        about = kind.about
        seated = {player.name: player for player in roster.seated}
        players = [seated.get(name) or roster.named(name) for name in started.names]
        self.started = started
        self.roster = roster
        """The roster as it was before this game."""
        self.number = number
        self.date = 0
        """When it began, as `Session.date` counts."""
        self.about = about
        self.names = tuple(player.name for player in players)
        self.bots = tuple(player.bot for player in players)
        self.options = resolve(about.all_options, started.options, about.title)
        self.currency = self.options.text(CURRENCY.key)
        self.has_game_master = self.options.on(GM.key)
        self.handovers: dict[str, Handover] = {}
        """By name. It is replaced and never changed, so that a frozen copy can share it."""
        self._lost_turn: tuple[int, int] | None = None
        """The seat and chapter of the turn that a stand-in is making because time ran out."""
        self._cast(players)
        self.sitting_out = tuple(name for name in seated if name not in self.names)
        traits = tuple([resolve(about.traits, each, "A seat") for each in started.traits])
        if not about.fewest <= len(set(self.names)) == len(players) == len(traits) <= about.most:
            raise Impossible(f"{about.title} cannot be played with these seats")
        purses = tuple(player.purse for player in players)
        self.rules: AnyRules = kind(Setup(self.names, purses, traits, self.options))
        self.price = kind.price(self.options)
        """What a seat needed to be dealt in."""
        self.manual_dice = False
        """Whether its dice are real, and their faces typed."""
        self.in_knockout = False
        self.knockout_winners: tuple[str, ...] = ()
        """Who won the knockout, if this game's end decided one."""
        self.entries: list[Entry] = []
        self.states: list[Any] = []
        self.state: Any = self.rules.start()
        self.pending: Pending = self.rules.pending(self.state)
        self.ended: GameEnded | None = None
        self.abandoned = False
        self.over = False
        """Whether it has ended or been abandoned."""
        self.bought = (0,) * len(players)
        """What each seat has bought in for during the game."""
        self.retried = False
        """Whether this is a second try, from some step of another session's game."""
        self.moves_made = [0] * len(players)
        self._asides: list[Event] = []
        self._asides_before: list[int] = []
        """By position, how many asides had come before it. Undo need only shorten this."""
        self._all_bought = 0
        self._stood_in: set[int] = set()
        self._advised: list[tuple[int, Any]] = []
        """Each position at which the coach helped, with its state, since undo may change that."""
        self._checks = Checks(kind.events, purses)

    @property
    def title(self) -> str:
        return games.title_of(self.about.name, self.options)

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
        """What each seat won or lost; nothing until the game is over. A buy-in is no gain."""
        if not self.over:
            return (0,) * len(self.names)
        by_seat = zip(self.rules.setup.purses, self.bought, self.coins().purses, strict=True)
        return tuple([now - then - bought for then, bought, now in by_seat])

    @property
    def wagers(self) -> tuple[str, ...]:
        """Each seat's wager; empty for one that has none."""
        traits = {player.name: player.traits for player in self.roster.players}
        return tuple(str(traits[name].get(WAGER.key, "")) for name in self.names)

    @property
    def options_again(self) -> Options:
        """Its options for another such game. A knockout's ante was for the knockout alone."""
        antes = (each for each in self.about.options if each.key == ANTE.key and self.in_knockout)
        return Options(self.options | {each.key: each.default for each in antes})

    @property
    def winners(self) -> tuple[int, ...]:
        return self.ended.winners if self.ended else ()

    @property
    def asides(self) -> list[tuple[int, Event]]:
        """What else happened at the table until the next game, each with the position before it."""
        return self.asides_from(0)

    def asides_from(self, first: int) -> list[tuple[int, Event]]:
        before, later = self._asides_before, enumerate(self._asides[first:], first)
        return [(bisect_right(before, at) - 1, event) for at, event in later]

    def frozen(self) -> "Game":
        """A copy to read, which stays as it is while this game is played on or undone."""
        kept = copy(self)
        lists = {name: each for name, each in vars(self).items() if isinstance(each, list | set)}
        vars(kept).update({name: copy(each) for name, each in lists.items()})
        return kept

    def revealed(self) -> "Game":
        """A copy to read, in which every viewer sees the hidden dice, and no other secret."""
        shown = self.frozen()
        shown.rules = type(self.rules)(replace(self.rules.setup, revealed=True))
        return shown

    def played_by(self, seat: int) -> str | None:
        """The bot or the stand-in that plays a seat now; None for a person who is here."""
        return self._played_by[seat]

    @property
    def timed_out(self) -> tuple[int, ...]:
        """The seats that the turn clock has given to a stand-in, for one turn or for longer."""
        lost = self._lost_turn[0] if self._lost_turn else None
        return tuple(
            seat
            for seat, player in enumerate(self._players)
            if (player.timed_out if player.stand_in else seat == lost)
        )

    @property
    def awaits_a_return(self) -> bool:
        """Whether play has stopped, because the turn clock has left no person at the table."""
        is_deserted = all(self._players[seat].stand_in for seat in self.people)
        return is_deserted and bool(self.timed_out) and not self.over

    def holds_secrets_of(self, name: str) -> bool:
        """Whether that player may by now have been shown something that others were not."""
        was_dealt = self.about.secrets and name in self.names and self.position > 0
        return was_dealt or (self.has_game_master and bool(name))

    def hand_over(self, name: str) -> None:
        """Keep a seat's secrets so far, and the rest of this hand's, from whoever holds it next."""
        was_whispered_to = any(
            isinstance(e, Speech) and e.known_to(name) != e.known_to(None) for e in self._asides
        )
        if self.holds_secrets_of(name) and (self.position or was_whispered_to):
            chapter = self.rules.chapter(self.state) if self.position else 0
            self.handovers = {**self.handovers, name: Handover(chapter, len(self._asides))}
            self._cast(self._players)

    def view_for_holder(self, viewer: int, position: int) -> int:
        """Give the view for whoever holds a seat now: the table's, in a hand that is not theirs."""
        handover = self.handovers.get(self.names[viewer]) if viewer >= 0 else None
        if handover is None or not self.about.secrets:
            return viewer
        return ONLOOKER if self.rules.chapter(self.states[position]) <= handover.chapter else viewer

    def stood_in(self, position: int) -> bool:
        """Whether that step was a stand-in's."""
        return position in self._stood_in

    def note_advice(self) -> None:
        self._advised.append((self.position, self.state))

    def advised_at(self, position: int) -> bool:
        """Whether the coach helped with the choice that was due at that position."""
        return (position, self.states[position]) in self._advised

    @property
    def had_advice(self) -> bool:
        """Whether the coach helped anybody, even with a choice that was then taken back."""
        return bool(self._advised)

    def typed(self, position: int) -> bool:
        """Whether a person entered that step with real dice, as all are but bots' and forced."""
        entry = self.entries[position]
        if entry.seat is None or entry.move is None:
            return True
        by_a_bot = self.bots[entry.seat] or self.stood_in(position)
        return not by_a_bot and self.forced_move(position - 1) is None

    def coins(self, position: int = -1) -> Coins:
        if self.over and position in (-1, self.position):
            last = self.entries[-1].events[-1]
            assert isinstance(last, (GameEnded, Abandoned))
            return Coins(last.purses, 0, last.house)
        return self.rules.coins(self.states[position])

    def pending_at(self, position: int) -> Pending:
        """What the game awaited at a position, allowing for its having been abandoned."""
        if position in (-1, self.position):
            return self.pending
        return self.rules.pending(self.states[position])

    def not_due(self) -> IllegalMove:
        """The refusal for a throw or a move that the game is not waiting for."""
        if isinstance(self.pending, Over):
            return IllegalMove("The game is over.")
        if isinstance(self.pending, AwaitRuling):
            return IllegalMove("The table is waiting for the game master's ruling.")
        due = "a throw" if isinstance(self.pending, Throw) else "a move"
        return IllegalMove(f"The table is waiting for {due}.")

    def forced_move(self, position: int = -1) -> Move | None:
        """The move that is made without asking at this position, if there is one."""
        pending = self.pending_at(position)
        if not isinstance(pending, Choose) or pending.always_ask:
            return None
        return only_move(self.rules.moves(self.states[position]))

    @cached_property
    def _own_events(self) -> frozenset[type[Event]]:
        return frozenset(self.rules.events)

    def seen(self, position: int, viewer: int) -> tuple[Event, ...]:
        """The game's own events of one entry as the viewer saw them, after any interjection."""
        entry = self.entries[position]
        events = [e for e in entry.events if type(e) in self._own_events]
        if viewer != REFEREE:
            events = [seen for e in events if (seen := self.rules.redact(e, viewer)) is not None]
        asked = entry.interjection
        known = asked and (viewer == REFEREE or not isinstance(asked, Ruled) or asked.by)
        return (asked, *events) if asked and known else tuple(events)

    def last_seen(self, position: int, viewer: int) -> int:
        """The latest position, up to this one, that the viewer knows of."""
        return next((at for at in range(position, 0, -1) if self.seen(at, viewer)), 0)

    def positions(self, viewer: int) -> list[int]:
        """The positions that the viewer knows of. Even the number of secret steps is a secret."""
        every = range(len(self.entries))
        if viewer == REFEREE or not self.about.secrets:
            return list(every)
        return [at for at in every if at == 0 or self.seen(at, viewer)]

    def steps(self, viewer: int) -> int:
        """How many throws and moves the viewer knows of."""
        return sum(self.entries[at].seat is not None for at in self.positions(viewer))

    def answer(self, asked: Interjection) -> EntryEffect:
        """What an interjection would do now. Raises Refused if it may not be made."""
        if self.over:
            raise self.not_due()
        match asked:
            case Abandoned():
                coins = self.rules.refunded(self.state)
                return (Abandoned(coins.purses, coins.house),), self.state, _NOBODY_WINS
            case Rebought(seat, amount):
                events = self.rules.buy_in(self.state, seat, amount)
                topped_up(self.names[seat], self.coins().purses[seat], amount)
            case Ruled(ruling) if self.has_game_master:
                events = self.rules.rule(self.state, ruling)
            case _:
                raise Refused(f"{self.about.title} has no place for that.")
        happened, state, pending = self.follow(self.state, events)
        return (asked, *happened), state, pending

    def follow(self, state: Any, events: Iterable[Event]) -> EntryEffect:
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
        """Where a saved entry leaves the game. It is booked, not judged: `verify` does that."""
        rules, state, events = self.rules, self.state, entry.events
        bought = self._all_bought
        if entry.seat is not None:
            self._checks.turn(entry, self.pending)
        else:
            asked, events = events[0], events[1:]
            if isinstance(asked, Interjection):
                self._checks.interjection(asked, self.pending)
            if isinstance(asked, Rebought):
                topped_up(self.names[asked.seat], self.coins().purses[asked.seat], asked.coins)
                bought += asked.coins
            elif isinstance(asked, Abandoned):
                if events:
                    raise Impossible("it goes on with a game that is abandoned")
                self._checks.coins(Coins(asked.purses, 0, asked.house), bought)
                return state, _NOBODY_WINS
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
        self._checks.outcome(pending, coins, ended, bought)
        return state, pending

    def extend(self, entry: Entry, state: Any, pending: Pending) -> None:
        self.entries.append(entry)
        self.states.append(state)
        self._asides_before.append(len(self._asides))
        self.state, self.pending = state, pending
        seat = entry.seat
        if seat is None:
            self._count_buy_in(entry, 1)
        else:
            if entry.move is not None:
                self.moves_made[seat] += 1
            if self.stand_ins[seat]:
                self._stood_in.add(self.position)
        if isinstance(pending, Over):
            last = entry.events[-1]
            self.ended = last if isinstance(last, GameEnded) else None
            self.over, self.abandoned = True, self.ended is None
        if self.handovers or self._lost_turn:
            self._cast(self._players)

    def note(self, event: Event, roster: Roster) -> None:
        """Add an aside or a change of seats, which has left the roster like this."""
        self._asides.append(event)
        if isinstance(event, RanOut) and not event.away:
            self._lost_turn = self._turn()
        players = {player.name: player for player in roster.players}
        self._cast([players[name] for name in self.names])

    def _turn(self) -> tuple[int, int] | None:
        return None if self.to_play is None else (self.to_play, self.rules.chapter(self.state))

    def _cast(self, players: Sequence[Player]) -> None:
        self._players = players
        stand_ins = [player.stand_in for player in players]
        for seat in self.people if self.handovers else ():
            if not self.over and self.view_for_holder(seat, -1) == ONLOOKER:
                stand_ins[seat] = stand_ins[seat] or str(STAND_IN.default)
        if self._lost_turn and self._lost_turn == self._turn():
            seat = self._lost_turn[0]
            stand_ins[seat] = stand_ins[seat] or str(STAND_IN.default)
        else:
            self._lost_turn = None
        self.stand_ins = tuple(stand_ins)
        """By seat, the bot that is playing for a person who is away."""
        self._played_by = [
            None if player.taken_over and self.has_game_master else bot or stand_in
            for bot, player, stand_in in zip(self.bots, players, stand_ins, strict=True)
        ]

    def retract(self) -> Entry:
        """Forget the last entry. The asides that followed it now follow the one before."""
        self._asides_before.pop()
        self._stood_in.discard(self.position)
        entry = self.entries.pop()
        self.states.pop()
        self.state = self.states[-1]
        self.pending = self.rules.pending(self.state)
        self.ended, self.over, self.abandoned = None, False, False
        if entry.seat is None:
            self._count_buy_in(entry, -1)
        elif entry.move is not None:
            self.moves_made[entry.seat] -= 1
        if self.handovers or self._lost_turn:
            self._cast(self._players)
        return entry

    def _count_buy_in(self, entry: Entry, sign: int) -> None:
        if isinstance(asked := entry.interjection, Rebought):
            self.bought = added(self.bought, asked.seat, sign * asked.coins)
            self._all_bought = sum(self.bought)
