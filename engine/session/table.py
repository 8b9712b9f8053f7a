"""The table: the one place where a session moves forward."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from engine import dice
from engine.bots import Turn, TurnOf, find_bot
from engine.errors import IllegalMove, Refused
from engine.moves import Move
from engine.notation import check_faces
from engine.options import CARRIED_OVER, Value
from engine.records import Event
from engine.rules import Choose, Over, Throw
from engine.session.game import Game
from engine.session.knockout import planned
from engine.session.log import (
    Abandoned,
    Aside,
    BoughtIn,
    CameBack,
    Entry,
    Interjection,
    Joined,
    KnockoutStopped,
    Opened,
    Rebought,
    RosterEvent,
    Ruled,
    StoryRolled,
    TookBack,
    Unseeded,
    WentAway,
)
from engine.session.players import Player
from engine.session.roster import STAND_IN
from engine.session.route import RunEvent
from engine.session.run import check_suits_a_run
from engine.session.session import Session
from engine.session.undo import entry_to_redo, steps_to_undo

NO_WHOLE_TURN = "A score is typed in place of a turn's first throw, with real dice and no steals."

Sink = Callable[[Entry], None]
"""Stores an entry for good, or raises."""

NewSeed = Callable[[], bytes]
"""Gives a seed that nobody could have foreseen."""


def _nowhere(entry: Entry) -> None:
    """Discard an entry: the sink of a table that is not saved."""


def _no_new_seed() -> bytes:
    raise RuntimeError("This table's dice are fresh, but it was given nothing to draw them from.")


def _as_before(move: Move) -> Move:
    return move


class Table:
    """Makes every change to a session: decides it, hands it to the sink, and then applies it.

    If the rules refuse or the sink raises, the session is exactly as it was.
    """

    def __init__(
        self, session: Session, sink: Sink = _nowhere, new_seed: NewSeed = _no_new_seed
    ) -> None:
        self.session = session
        self.sink = sink
        self._new_seed = new_seed
        self._drawn: bytes | None = None
        """With fresh dice, the seed of the one throw that is being made. It is never saved."""

    @classmethod
    def opened(cls, opened: Opened, players: Iterable[Player]) -> "Table":
        """A new table with these players at it, and no game yet."""
        table = cls(Session(opened))
        for player in players:
            table.reseat(Joined(player.name, player.purse, player.bot, dict(player.traits)))
        return table

    @property
    def game(self) -> Game:
        return self.session.games[-1]

    @property
    def stamp(self) -> int:
        """A number that changes with every entry, by which a move names its moment."""
        return len(self.session.log)

    def unseed(self) -> None:
        """Make the dice fresh for good, as a shared table's are, unless the seed was chosen."""
        if not (self.session.has_fresh_dice or self.session.seed_is_chosen):
            self._enter(Entry((Unseeded(),)))

    def reseat(self, event: RosterEvent) -> None:
        """Log that somebody joins, leaves, buys in or is recast."""
        self._enter(Entry((self.session.roster.admitted(event),)))

    def aside(self, event: Aside) -> None:
        self._enter(Entry((event,)))

    def away(self, name: str, bot: str = "casual", by: str = "") -> None:
        """Have a bot play a person's seat and purse, in later games too, until they are `here`."""
        self.aside(WentAway(self.session.roster.named(name).name, str(STAND_IN.read(bot)), by))

    def here(self, name: str, by: str = "") -> None:
        self.aside(CameBack(self.session.roster.named(name).name, by))

    def buy_in(self, name: str, coins: int, by: str = "") -> None:
        """Add to a purse: at once, or for a seat in the game in play, as its rules allow."""
        self.session.check_no_knockout()
        seat = self.session.seat_of(name)
        if seat is None:
            self.reseat(BoughtIn(self.session.roster.named(name).name, coins, by))
        else:
            self.interject(Rebought(seat, coins, by))

    def abandon(self) -> None:
        """Stop the game: every stake goes back, and nobody wins. Between games, stop a knockout."""
        if self.session.in_play:
            # The game works out where the coins go.
            self.interject(Abandoned((), 0))
        else:
            self._enter(Entry((KnockoutStopped(),)))

    def rule(self, ruling: Move) -> None:
        self.interject(Ruled(ruling))

    def roll_for_story(self, code: dice.Code) -> None:
        """Log a game master's skill roll, from a seed of its own, so that no other die changes."""
        session = self.session
        seed = self._new_seed() if session.has_fresh_dice else session.seed
        stream = dice.throw(dice.story_seed(seed, session.story_rolls), 0, [6] * (code.dice + 20))
        faces, spare = stream[: code.dice], stream[code.dice :]
        sixes = len([*takewhile(lambda face: face == 6, (faces[0], *spare))])
        self.aside(StoryRolled(faces, spare[:sixes], code.pips))

    def interject(self, asked: Interjection) -> None:
        if not self.session.in_play:
            raise Refused("No game is being played.")
        if self.session.run:
            check_suits_a_run(asked)
        events, state, pending = self.game.answer(asked)
        entry = Entry(events)
        self.sink(entry)
        self.session.step(entry, state, pending)

    def start(self, game: str, options: Mapping[str, Value]) -> None:
        """Start a game. The table's own options carry over from the last."""
        session = self.session
        last = session.game if session.games else None
        kept = {each.key: last.options[each.key] for each in CARRIED_OVER} if last else {}
        last_first = last.started.first if last else None
        least = 0
        if session.knockout and not session.in_play and (slot := session.next_in_knockout()):
            options, least = session.knockout.starting(slot, game, options), slot.ante
        started = session.next_roster().deal_in(game, {**kept, **options}, last_first, least)
        dealt = session.next_game(started)
        opening, state, pending = dealt.follow(dealt.state, ())
        entry = Entry((started, *opening))
        self.sink(entry)
        session.start(dealt, entry, state, pending)

    def again(self) -> None:
        """Start the next game of a knockout; or else the same game once more."""
        if slot := self.session.next_in_knockout():
            self.start(slot.game, {})
        else:
            self.start(self.game.about.name, self.game.options_again)

    def knock_out(self, games: Sequence[str], options: Mapping[str, Value]) -> None:
        """Begin a knockout, and its first game. If either is refused, neither happens."""
        self._enter(Entry((planned(games, options, self.session.roster),)))
        self.again()

    def travel(self, event: RunEvent) -> None:
        """Begin a run or make a choice in one, and start any game that has been chosen."""
        self._enter(Entry((event,)))
        if chosen := self.session.run and self.session.run.current:
            self.start(chosen.house.game, chosen.house.options)

    def turn(self) -> Turn:
        """What the seat that must choose knows, and may do."""
        game = self.game
        if not isinstance(game.pending, Choose):
            raise game.not_due()
        return TurnOf.at(game.rules, game.state, game.pending.seat)

    def bot_thought(self) -> Callable[[], Move]:
        """The pending bot's decision, to be worked out on any thread or in another process."""
        game, turn = self.game, self.turn()
        if move := self.session.undone.move_as_before(game, turn.seat):
            with suppress(IllegalMove):
                game.rules.decide(game.state, move)
                return partial(_as_before, move)
        bot = find_bot(game.about.name, game.played_by(turn.seat) or "casual")
        seed = self._new_seed() if self.session.has_fresh_dice else self.session.seed
        # Counted by the seat's own moves, since the number of steps may be a secret.
        rng = dice.bot_random(seed, game.number, turn.seat, game.moves_made[turn.seat])
        return partial(bot, turn, rng)

    def play(self, seat: int, move: Move, stamp: int | None = None) -> None:
        """Make a move for a seat; with a `stamp`, only if nothing has happened since."""
        game = self.session.games[-1]
        pending = game.pending
        if stamp is not None and stamp != self.stamp:
            raise IllegalMove("The game has moved on since that move was chosen.")
        # The seat is checked first: what another seat is busy with may be a secret.
        if not isinstance(pending, Over) and pending.seat != seat:
            raise IllegalMove(f"It is {game.names[pending.seat]}'s turn.")
        if not isinstance(pending, Choose):
            raise game.not_due()
        self._step(game, game.rules.decide(game.state, move), seat, move, None)

    def throw(self, faces: tuple[int, ...] | None = None) -> None:
        """Make the pending throw: with the faces of real dice, or else with the table's own."""
        pending = self._pending_throw()
        if self.game.manual_dice:
            faces = faces or ()
            check_faces(faces, pending.sides)
        elif faces is None:
            faces = self.coming_faces()
        else:
            raise IllegalMove("This table throws its own dice.")
        self._land(pending.seat, faces)

    def score_turn(self, points: int) -> None:
        """With real dice, take a whole turn's score in place of its first throw."""
        game, pending = self.game, self._pending_throw()
        if not (game.manual_dice and game.rules.takes_whole_turn(game.state)):
            raise IllegalMove(NO_WHOLE_TURN)
        self._step(game, game.rules.whole_turn(game.state, points), pending.seat, None, ())

    def coming_faces(self) -> tuple[int, ...]:
        """What the table's own dice will show in the pending throw, however often it is asked."""
        session, sides = self.session, self._pending_throw().sides
        if not session.has_fresh_dice:
            return dice.throw(session.seed, session.throws, sides)
        self._drawn = self._drawn or self._new_seed()
        return dice.throw(self._drawn, session.throws, sides)

    def undo(self) -> None:
        self._enter(Entry((TookBack(steps_to_undo(self.session)),)))

    def redo(self) -> None:
        """With real dice, repeat the next throw, move or interjection that `undo` took back."""
        self.repeat(entry_to_redo(self.session))

    def repeat(self, entry: Entry) -> None:
        """Ask for what a step or an interjection asked for, and let the rules answer afresh."""
        if asked := entry.interjection:
            self.interject(asked)
        elif entry.seat is not None and entry.move is not None:
            self.play(entry.seat, entry.move)
        elif turn := entry.whole_turn:
            self.score_turn(turn.points)
        elif self.game.manual_dice:
            self.throw(entry.faces)
        elif self.session.has_fresh_dice and entry.faces:
            self._land(self._pending_throw().seat, entry.faces)
        else:
            self.throw()

    def _pending_throw(self) -> Throw:
        game = self.game
        if not isinstance(game.pending, Throw):
            raise game.not_due()
        return game.pending

    def _land(self, seat: int, faces: tuple[int, ...]) -> None:
        game = self.game
        self._step(game, game.rules.thrown(game.state, faces), seat, None, faces)
        self._drawn = None

    def _step(
        self,
        game: Game,
        events: Sequence[Event],
        seat: int,
        move: Move | None,
        faces: tuple[int, ...] | None,
    ) -> None:
        events, state, pending = game.follow(game.state, events)
        entry = Entry(events, seat, move, faces)
        self.sink(entry)
        self.session.step(entry, state, pending)

    def _enter(self, entry: Entry) -> None:
        add = self.session.prepare(entry)
        self.sink(entry)
        add()
