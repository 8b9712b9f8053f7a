"""What a client may ask of the table. Each command says who may give it, and what it does."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import ClassVar

from engine.errors import IllegalMove, Refused
from engine.game import Game
from engine.hosting.awaiting import SeededThrow, awaited
from engine.hosting.roles import Role
from engine.knockout import planned
from engine.log import LONGEST_TALK, CashedOut, Gave, Joined, Recast, Revealed, RosterEvent, Talked
from engine.moves import Move
from engine.options import Value
from engine.players import WAGER
from engine.records import Record, replace
from engine.roster import Roster
from engine.session import Session
from engine.table import Table
from engine.text import checked_name
from engine.undo import steps_to_undo


class Command(Record):
    timely: ClassVar[bool] = False
    """It was chosen for one moment, and is refused once the game has moved on."""
    deed: ClassVar[str] = "do that"
    """To follow "Only the table's owner can"."""

    def check(self, role: Role, session: Session) -> None:
        """Raises Refused unless the role may ask for this."""
        if not role.owner:
            raise Refused(f"Only the table's owner can {self.deed}.")

    def signed(self, role: Role, session: Session) -> "Command":
        """The command as it is carried out, if that depends on who gave it."""
        return self

    def carry_out(self, table: Table) -> None:
        raise NotImplementedError


class Play(Command):
    timely = True

    name: str
    move: Move

    def check(self, role: Role, session: Session) -> None:
        _check_plays(role, session.game, self.name)

    def carry_out(self, table: Table) -> None:
        table.play(table.game.names.index(self.name), self.move)


class ThrowDice(Command):
    """Throws the seeded dice of a person whose turn it is."""

    timely = True

    def check(self, role: Role, session: Session) -> None:
        game = session.game
        if game.to_play is None:
            raise IllegalMove("The game is over.")
        # Before anything else, since what another seat is busy with may be a secret.
        _check_plays(role, game, game.names[game.to_play])
        due = awaited(game, manual_dice=session.opened.manual_dice)
        if not isinstance(due, SeededThrow):
            raise IllegalMove("No throw of the table's own dice is due.")

    def carry_out(self, table: Table) -> None:
        table.throw()


class TypeFaces(Command):
    timely = True

    faces: tuple[int, ...]

    def check(self, role: Role, session: Session) -> None:
        _check_types_dice(role)

    def carry_out(self, table: Table) -> None:
        table.throw(self.faces)


class Undo(Command):
    timely = True

    def check(self, role: Role, session: Session) -> None:
        if session.opened.manual_dice:
            _check_types_dice(role)
            return
        game = session.game
        if game.entries[-steps_to_undo(session)].seat not in role.seats_in(game):
            raise Refused("Only whoever made the last move can take it back.")

    def carry_out(self, table: Table) -> None:
        table.undo()


class Redo(Command):
    timely = True

    def check(self, role: Role, session: Session) -> None:
        _check_types_dice(role)

    def carry_out(self, table: Table) -> None:
        table.redo()


class _ForASeat(Command):
    """For the seat itself to give, or the owner."""

    name: str

    def check(self, role: Role, session: Session) -> None:
        name = session.roster.named(self.name).name
        if not (role.owner or role.game_master or name in role.seats):
            raise Refused(f"Only {name} or the table's owner can {self.deed}.")


class StepAway(_ForASeat):
    deed = "call a stand-in"

    bot: str = "casual"

    def carry_out(self, table: Table) -> None:
        table.away(self.name, self.bot)


class ComeBack(_ForASeat):
    deed = "take that seat back"

    def carry_out(self, table: Table) -> None:
        table.here(self.name)


class BuyIn(_ForASeat):
    deed = "buy in for that seat"

    coins: int

    def carry_out(self, table: Table) -> None:
        table.buy_in(self.name, self.coins)


class Abandon(Command):
    deed = "abandon the game"

    def carry_out(self, table: Table) -> None:
        table.abandon()


class PlayAgain(Command):
    timely = True
    deed = "start a game"

    def carry_out(self, table: Table) -> None:
        table.again()


class Reseat(Command):
    """Traits that the change does not name stay as they were: some are not the owner's to know."""

    deed = "change the seats"

    change: RosterEvent

    def carry_out(self, table: Table) -> None:
        table.reseat(_keeping_traits(self.change, table.session.roster))


class StartGame(Command):
    """Changes the seats as `Reseat` does, and starts the game; if any is refused, does none."""

    deed = "start a game"

    game: str
    options: Mapping[str, Value] = {}
    changes: tuple[RosterEvent, ...] = ()

    def carry_out(self, table: Table) -> None:
        def deal(roster: Roster) -> Game:
            return Game(
                roster.deal_in(self.game, self.options, table.game.started.first), roster, 0
            )

        _reseat(table, self.changes, deal)
        table.start(self.game, self.options)


class StartKnockout(Command):
    deed = "start a knockout"

    games: tuple[str, ...]
    options: Mapping[str, Value] = {}
    changes: tuple[RosterEvent, ...] = ()

    def carry_out(self, table: Table) -> None:
        _reseat(table, self.changes, partial(planned, self.games, self.options))
        table.knock_out(self.games, self.options)


class CashOut(_ForASeat):
    deed = "cash from that seat's purse"

    coins: int

    def carry_out(self, table: Table) -> None:
        table.reseat(CashedOut(table.session.roster.named(self.name).name, self.coins))


class GiveCoins(_ForASeat):
    deed = "give from that seat's purse"

    to: str
    coins: int

    def carry_out(self, table: Table) -> None:
        named = table.session.roster.named
        table.reseat(Gave(named(self.name).name, named(self.to).name, self.coins))


class Wager(_ForASeat):
    deed = "set that seat's wager"

    stake: str

    def carry_out(self, table: Table) -> None:
        player = table.session.roster.named(self.name)
        traits = {**player.traits, WAGER.key: WAGER.read(self.stake)}
        table.reseat(Recast(player.name, player.bot, traits))


class Reveal(Command):
    """Opens the secrets of a game that is over to every guest's replay."""

    deed = "reveal a game"

    number: int

    def carry_out(self, table: Table) -> None:
        table.aside(Revealed(table.session.numbered(self.number).number))


class Say(Command):
    text: str
    speaker: str = ""

    def check(self, role: Role, session: Session) -> None:
        if not (role.seats or role.keyboard or role.game_master):
            raise Refused("Only those who play can talk at the table.")

    def signed(self, role: Role, session: Session) -> Command:
        own = [player.name for player in session.roster.seated if player.name in role.seats]
        speaker = "The game master" if role.game_master else own[0] if len(own) == 1 else "The host"
        return replace(self, speaker=speaker)

    def carry_out(self, table: Table) -> None:
        table.aside(Talked(self.speaker, checked_name(self.text, "A line of talk", LONGEST_TALK)))


def is_allowed(command: Command, role: Role, session: Session) -> bool:
    try:
        command.check(role, session)
    except Refused:
        return False
    return True


def _reseat(table: Table, asked: Sequence[RosterEvent], then: Callable[[Roster], object]) -> None:
    """Change the seats, unless any change is refused, or what is `then` tried with the result."""
    session = table.session
    changes = [_keeping_traits(change, session.roster) for change in asked]
    if changes and not session.in_play:
        session.check_no_knockout()
        then(reduce(Roster.after, changes, session.roster))
    for change in changes:
        table.reseat(change)


def _check_plays(role: Role, game: Game, name: str) -> None:
    if name not in role.seats or name not in game.names:
        raise Refused(f"You do not play {name}'s seat.")
    if game.played_by(game.names.index(name)):
        raise Refused(f"A stand-in is playing for {name}. To take the seat back: here {name}")


def _check_types_dice(role: Role) -> None:
    if not role.types_dice:
        raise Refused("Real dice are typed at the host's keyboard, or by the game master.")


def _keeping_traits(change: RosterEvent, roster: Roster) -> RosterEvent:
    if not isinstance(change, Joined | Recast) or (at := roster.place(change.name)) is None:
        return change
    return replace(change, traits={**roster.players[at].traits, **change.traits})
