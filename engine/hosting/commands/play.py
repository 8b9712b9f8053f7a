"""Commands that play a game: moves, throws, taking them back, and starting and stopping."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce

from engine import games
from engine.errors import IllegalMove, Refused
from engine.hosting.awaiting import ChoiceDue, SeededThrow, TypedThrow
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Typed,
    check_between_games,
    check_no_knockout,
    check_owner,
    check_owner_or_steward,
)
from engine.hosting.commands.seats import NOBODY_TO_TYPE, SeatChange
from engine.hosting.updates import NOT_A_TYPIST, Update
from engine.moves import Move
from engine.options import GM, HINTS, Value
from engine.rules import ONLOOKER
from engine.session.game import Game
from engine.session.knockout import READY_MADE, planned
from engine.session.log import Advised, RosterEvent
from engine.session.roster import Roster
from engine.session.run import NO_WAY_ROUND, ONLY_ITS_GAMES
from engine.session.table import NO_WHOLE_TURN, Table
from engine.text import listed, whole_number


class PlayMove(Command):
    timely = True
    why_not_in_a_run = ""

    name: str
    move: Move

    def check(self, update: Update) -> None:
        _check_plays(update, self.name)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.play(table.game.names.index(self.name), self.move)


class TakeAdvice(Command):
    """Logs that the coach is about to help with the choice that is due."""

    timely = True
    why_not_in_a_run = ""

    def check(self, update: Update) -> None:
        if not isinstance(update.asked, ChoiceDue):
            raise Refused(
                "Only a seat with a choice has a hint: there is nothing for you to choose."
            )
        if not update.evening.game.options.on(HINTS.key):
            raise Refused("Hints are off at this table.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        game = table.game
        if not game.advised_at(game.position):
            table.aside(Advised(game.names[table.turn().seat]))


class ThrowDice(Command):
    """Throws the table's own dice for a person whose turn it is."""

    timely = True
    why_not_in_a_run = ""

    def check(self, update: Update) -> None:
        turn = update.sights[ONLOOKER].scene.turn
        if turn is None:
            raise IllegalMove("The game is over.")
        _check_plays(update, update.evening.game.names[turn])
        if not isinstance(update.asked, SeededThrow):
            raise IllegalMove("No throw of the table's own dice is due.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.throw()


class TypeFaces(Command):
    timely = True
    why_not_in_a_run = ONLY_ITS_GAMES

    faces: tuple[int, ...]

    def check(self, update: Update) -> None:
        if not update.role.types_dice:
            raise Refused(NOT_A_TYPIST)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.throw(self.faces)


class ScoreTurn(Command):
    """Gives a whole turn with real dice as its score, as on a score pad."""

    word, help = "score", "Bank a whole turn, in place of its first throw."
    timely = True
    why_not_in_a_run = ONLY_ITS_GAMES

    points: int

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        no_score = update.evening.game.about.no_score
        return (cls.word, no_score) if no_score else ()

    @classmethod
    def read(cls, typed: Typed) -> Command:
        if typed.word != cls.word and not typed.text:
            return cls(0)
        if typed.word != cls.word or (points := whole_number(typed.text)) is None:
            no_score = typed.update.evening.game.about.no_score
            raise Refused(f"Type a turn as its points, as in: score 650. With none: {no_score}")
        return cls(points)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        no_score, help = update.evening.game.about.no_score, "End a turn that scored nothing."
        return (Offer(cls(650), "650"), Offer(cls(0), word=no_score, help=help))

    def check(self, update: Update) -> None:
        if update.evening.manual_dice and not update.role.types_dice:
            raise Refused(NOT_A_TYPIST)
        if not (isinstance(update.asked, TypedThrow) and update.asked.or_score):
            raise Refused(NO_WHOLE_TURN)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.score_turn(self.points)


class Undo(Command):
    word, key, help = "undo", "u", "Take back a move or a typed throw."
    timely = True
    why_not_in_a_run = NO_WAY_ROUND

    def check(self, update: Update) -> None:
        if update.why_no_undo:
            raise Refused(update.why_no_undo)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.undo()


class Redo(Command):
    word, key, help = "redo", "z", "Repeat what undo took back."
    timely = True
    why_not_in_a_run = NO_WAY_ROUND

    def check(self, update: Update) -> None:
        if update.why_no_redo:
            raise Refused(update.why_no_redo)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.redo()


class Abandon(Command):
    word, label, help = "abandon", "abandon", "Stop this game, or else a knockout."
    why_not_in_a_run = NO_WAY_ROUND

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        if update.evening.game.outcome:
            question = "Abandon the knockout? Everyone keeps their purse, and nobody wins it."
            return (Offer(cls(), label="the knockout", question=question),)
        question = "Abandon this game? Whatever is at stake goes back, and nobody wins."
        return (Offer(cls(), label="the game", question=question),)

    def check(self, update: Update) -> None:
        check_owner(update, "abandon the game")
        evening = update.evening
        if evening.game.outcome and not (evening.knockout and evening.knockout.coming):
            raise Refused("No game is being played.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.abandon()


class PlayAgain(Command):
    word, key, help = "again", "y", "Play the same game again, or a knockout's next."
    timely = True
    why_not_in_a_run = ONLY_ITS_GAMES

    def check(self, update: Update) -> None:
        _check_starts(update, self.word)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.again()


class StartGame(Command):
    """Changes the seats and starts a game. If any of that is refused, does none of it."""

    word, key, help = "next", "g", "Play a game, with any options as KEY=VALUE or variant=NAME."
    why_not_in_a_run = ONLY_ITS_GAMES

    game: str = ""
    options: Mapping[str, Value] = {}
    changes: tuple[SeatChange, ...] = ()

    @classmethod
    def read(cls, typed: Typed) -> Command:
        game, options = typed.rest_and_options()
        if not game:
            raise Refused(f"Name the next game: {listed(games.PLAYABLE, 'or')}.")
        return cls(game, typed.shorthand.options(game, options))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        """Offer nothing in a knockout, whose next game is what `again` starts."""
        with suppress(Refused):
            check_no_knockout(update)
            return (Offer(cls("farked"), "farked"),)
        return ()

    def check(self, update: Update) -> None:
        _check_starts(update, self.word, self.changes, self.options)

    def carry_out(self, table: Table, giver: Giver) -> None:
        def deal(roster: Roster) -> Game:
            started = roster.deal_in(self.game, self.options, table.game.started.first)
            return Game(started, roster, 0)

        _change_seats(table, self.changes, giver, deal)
        table.start(self.game, self.options)


class StartKnockout(Command):
    word = "knockout"
    help = "Play these games in turn until one seat is left; with none, a Tavern night."
    why_not_in_a_run = ONLY_ITS_GAMES

    games: tuple[str, ...]
    options: Mapping[str, Value] = {}
    changes: tuple[SeatChange, ...] = ()

    @classmethod
    def read(cls, typed: Typed) -> Command:
        names, options = typed.rest_and_options()
        return cls(tuple(names.replace(",", " ").split()) or (READY_MADE,), options)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(("fifteen", "triples"), {"ante": "20"}), "fifteen triples ante=20"),)

    def check(self, update: Update) -> None:
        _check_starts(update, self.word, self.changes, self.options)
        check_no_knockout(update)

    def carry_out(self, table: Table, giver: Giver) -> None:
        _change_seats(table, self.changes, giver, partial(planned, self.games, self.options))
        table.knock_out(self.games, self.options)


def _check_plays(update: Update, name: str) -> None:
    names = update.evening.game.names
    if name not in update.role.seats or name not in names:
        raise Refused(f"You do not play {name}'s seat.")
    if names.index(name) not in update.seats:
        is_away = Roster(update.evening.players).named(name).stand_in
        span = "turn" if names.index(name) in update.status.clock.timed_out else "hand"
        remedy = f"To take the seat back: here {name}" if is_away else f"It stops with this {span}."
        raise Refused(f"A stand-in is playing for {name}. {remedy}")


def _check_starts(
    update: Update,
    word: str,
    changes: Sequence[SeatChange] = (),
    options: Mapping[str, Value] | None = None,
) -> None:
    check_owner_or_steward(update, "start a game")
    check_between_games(update, word)
    for change in changes:
        change.check(update)
    company = update.status.company
    has_no_keyboard = bool(company and company.is_headless)
    keeps_game_master = GM.read((options or {}).get(GM.key, True))
    if has_no_keyboard and update.evening.manual_dice_next and not keeps_game_master:
        raise Refused(NOBODY_TO_TYPE)


def _change_seats(
    table: Table, changes: Sequence[SeatChange], giver: Giver, then: Callable[[Roster], object]
) -> None:
    """Change the seats, unless a change is refused, or what is `then` tried with the result."""
    session = table.session
    events = [change.event(session.roster, giver) for change in changes]
    if events:
        session.check_no_knockout()
        then(reduce(_after, events, session.roster))
    for event in events:
        table.reseat(event)


def _after(roster: Roster, event: RosterEvent) -> Roster:
    return roster.after(roster.admitted(event))
