"""Commands for the seats: who sits where, whose dice are thrown, and stand-ins."""

from collections.abc import Iterable, Mapping
from itertools import count

from engine.errors import Refused
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Typed,
    check_between_games,
    check_no_knockout,
    check_owner,
    check_owner_or_steward,
    own_first,
)
from engine.hosting.updates import Update
from engine.options import Value
from engine.records import MOST_SEATS, replace
from engine.rules import ONLOOKER
from engine.session.log import (
    DiceChosen,
    Joined,
    Leaving,
    Left,
    Recast,
    Reordered,
    RosterEvent,
)
from engine.session.players import BOTS, DEFAULT_PURSE, Player
from engine.session.roster import Roster
from engine.session.run import NO_WAY_ROUND, ONE_PURSE, ONLY_ITS_GAMES
from engine.session.table import Table
from engine.text import folded

NOBODY_TO_TYPE = "With no keyboard, real dice need a game master to type them: set gm=on."


class SeatChange(Command):
    """A command that is one change of the roster, and so can go with the start of a game."""

    needs_text = True
    why_not_in_a_run = ONE_PURSE

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        raise NotImplementedError

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.reseat(self.event(table.session.roster, giver))


class Join(SeatChange):
    word, help = "join", "Seat somebody for the next game, written as for --seat."

    name: str
    purse: int = DEFAULT_PURSE
    bot: str | None = None
    traits: Mapping[str, Value] = {}

    @classmethod
    def read(cls, typed: Typed) -> Command:
        player = typed.player()
        return cls(player.name, player.purse, player.bot, player.traits)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        roster = Roster(update.evening.players)
        names = (f"Di{number if number > 1 else ''}" for number in count(1))
        name = next(name for name in names if roster.place(name) is None)
        has_room = len(roster.seated) < MOST_SEATS
        return (Offer(cls(name, 200), f"{name},purse=200"),) if has_room else ()

    def check(self, update: Update) -> None:
        check_owner(update, "change the seats")
        check_no_knockout(update)

    def event(self, roster: Roster, giver: Giver) -> Joined:
        traits = _with_unnamed_traits(roster, self.name, self.traits)
        return Joined(self.name, self.purse, self.bot, traits, giver.name)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.reseat(replace(self.event(table.session.roster, giver), waits=table.session.in_play))


class Leave(SeatChange):
    word, help = "leave", "Let somebody go, with their purse. A stand-in finishes their game."

    name: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.name())

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(player.name), player.name) for player in own_first(update)[-1:])

    def check(self, update: Update) -> None:
        check_owner(update, "change the seats")
        if (player := _player(update, self.name)).is_leaving:
            raise Refused(f"{player.name} is leaving already.")

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        return Left(self.name, giver.unless_own(self.name))

    def carry_out(self, table: Table, giver: Giver) -> None:
        if (seat := table.session.seat_of(self.name)) is None:
            super().carry_out(table, giver)
        else:
            name = table.game.names[seat]
            table.aside(Leaving(name, giver.unless_own(name)))


class ChangeSeat(SeatChange):
    word, help = "seat", "Change who plays a seat, or its traits."

    name: str
    bot: str | None = None
    traits: Mapping[str, Value] = {}

    @classmethod
    def read(cls, typed: Typed) -> Command:
        player = typed.player()
        name = typed.roster.named(player.name).name
        if player.purse:
            raise Refused(f"seat does not change a purse. To add to one: buy {name} {player.purse}")
        return cls(name, player.bot, player.traits)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (
            Offer(cls(player.name, "expert", player.traits), f"{player.name},bot=expert")
            for player in own_first(update)[-1:]
        )

    def check(self, update: Update) -> None:
        check_owner(update, "change the seats")
        check_between_games(update, self.word)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        traits = _with_unnamed_traits(roster, self.name, self.traits)
        return Recast(self.name, self.bot, traits, giver.unless_own(self.name))


class Reorder(SeatChange):
    word, help = "order", "Reseat everyone. The first starts the next game."

    names: tuple[str, ...]

    @classmethod
    def read(cls, typed: Typed) -> Command:
        names = typed.text.split("," if "," in typed.text else None)
        return cls(tuple(typed.roster.named(name).name for name in names))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        names = update.evening.next_order[::-1]
        return (Offer(cls(names), ", ".join(names)),) if names[1:] else ()

    def check(self, update: Update) -> None:
        check_owner_or_steward(update, "order the seats")
        check_between_games(update, self.word)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        return Reordered(self.names, giver.name)


class ChooseDice(SeatChange):
    word, label = "dice", "dice: from the next game,"
    help = "From the next game, throw real dice (manual) or the table's (seeded)."
    why_not_in_a_run = ONLY_ITS_GAMES

    manual: bool

    @classmethod
    def read(cls, typed: Typed) -> Command:
        if folded(typed.text) not in ("manual", "seeded"):
            raise Refused("Type dice manual for real dice, or dice seeded for the table's own.")
        return cls(folded(typed.text) == "manual")

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(True), "manual", "real ones"), Offer(cls(False), "seeded", "the table's"))

    def check(self, update: Update) -> None:
        check_owner(update, "choose the dice")
        check_between_games(update, self.word)
        evening, company = update.evening, update.status.company
        if self.manual == evening.manual_dice_next:
            raise Refused(f"The table throws {'real' if self.manual else 'its own'} dice already.")
        if self.manual and company and company.is_headless and not evening.game.has_game_master:
            raise Refused(NOBODY_TO_TYPE)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        return DiceChosen(self.manual)


class StepAway(Command):
    word, label = "away", "away: a bot plays"
    help = "Let a bot play that seat. Add expert for a better one."
    why_not_in_a_run = NO_WAY_ROUND
    has_shortcuts = True

    name: str
    bot: str = "casual"

    @classmethod
    def read(cls, typed: Typed) -> Command:
        name, _, bot = typed.text.rpartition(" ")
        if folded(bot) in BOTS and typed.roster.place(typed.text) is None:
            return cls(_whose(typed.with_text(name), is_away=False), folded(bot))
        return cls(_whose(typed, is_away=False))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        turn, company = update.sights[ONLOOKER].scene.turn, update.status.company
        to_play = () if turn is None else (update.evening.game.names[turn],)
        for name in (player.name for player in own_first(update)):
            if company and (name,) == (company.awaited[:1] or to_play) and name in company.absent:
                yield Offer(cls(name), name, f"call a stand-in for {name}", key="x", is_way_on=True)
            yield Offer(cls(name), name, f"for {name}")
            yield Offer(cls(name, "expert"), f"{name} expert", f"for {name}, as an expert")

    def check(self, update: Update) -> None:
        player, role, company = _player(update, self.name), update.role, update.status.company
        is_absent = company is not None and player.name in company.absent
        if not (role.owner or player.name in role.seats or (role.steward and is_absent)):
            raise Refused(
                f"Only {player.name} or the table's owner can call a stand-in, "
                "or the steward for a seat that is not connected."
            )
        _check_is_a_person(player)
        if player.stand_in:
            raise Refused(f"{player.name} is already away.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        name = table.session.roster.named(self.name).name
        table.away(name, self.bot, giver.unless_own(name))


class ComeBack(Command):
    word, label, help = "here", "here: take the seat back", "Take the seat back from its stand-in."
    has_shortcuts = True

    name: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(_whose(typed, is_away=True))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        for at, name in enumerate(player.name for player in own_first(update) if player.stand_in):
            if not at and name in update.role.seats:
                is_way_on = _player(update, name).timed_out
                yield Offer(cls(name), name, f"{name} is here", key="i", is_way_on=is_way_on)
            else:
                yield Offer(cls(name), name, f"for {name}")

    def check(self, update: Update) -> None:
        player = _player(update, self.name)
        if not (update.role.owner or player.name in update.role.seats):
            raise Refused(f"Only {player.name} or the table's owner can take that seat back.")
        _check_is_a_person(player)
        if not player.stand_in:
            raise Refused(f"{player.name} is not away.")
        if player.is_leaving:
            check_owner(update, "keep a seat that is leaving")

    def carry_out(self, table: Table, giver: Giver) -> None:
        name = table.session.roster.named(self.name).name
        table.here(name, giver.unless_own(name))


def _player(update: Update, name: str) -> Player:
    return Roster(update.evening.players).named(name)


def _check_is_a_person(player: Player) -> None:
    if player.bot:
        raise Refused(f"{player.name} is a bot, and never leaves the table.")


def _whose(typed: Typed, *, is_away: bool) -> str:
    """Read a name, which may be left out where only one seat here could be meant."""
    if typed.text:
        return typed.name()
    update = typed.update
    own = [player for player in update.evening.seated if player.name in update.role.seats]
    names = [player.name for player in own if bool(player.stand_in) == is_away]
    if len(names) != 1:
        example = [*names, *(player.name for player in update.evening.seated), "Bo"][0]
        raise Refused(f"{typed.word} needs a name, as in: {typed.word} {example}")
    return names[0]


def _with_unnamed_traits(
    roster: Roster, name: str, traits: Mapping[str, Value]
) -> dict[str, Value]:
    """Keep the traits that a change does not name, since some are not the owner's to know."""
    at = roster.place(name)
    return {**({} if at is None else roster.players[at].traits), **traits}
