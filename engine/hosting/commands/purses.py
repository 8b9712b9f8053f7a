"""Commands for a seat's purse: buying in, cashing out, giving and wagering."""

from collections.abc import Iterable

from engine.errors import Refused
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Typed,
    check_between_games,
    check_no_knockout,
    own_first,
)
from engine.hosting.commands.seats import SeatChange
from engine.hosting.updates import Update
from engine.session.log import (
    BoughtIn,
    CashedOut,
    Gave,
    Recast,
    RosterEvent,
)
from engine.session.players import WAGER
from engine.session.roster import Roster
from engine.session.table import Table

_EXAMPLE_COINS = 100


class _OfOnePurse(SeatChange):
    """A command that names one seat and an amount."""

    name: str
    coins: int

    @classmethod
    def read(cls, typed: Typed) -> Command:
        who, coins = typed.rest_and_amount("a name")
        return cls(who.name(), coins)

    def answered(self, typed: Typed) -> Command:
        return type(self)(self.name, typed.amount())


class BuyIn(_OfOnePurse):
    word, label = "buy", "buy in"
    help = "Add to a purse: between games, or in a betting game."

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        game = update.evening.game
        when = "" if game.outcome else f" It can be bet from the next {game.about.chapter} on."
        for name in (player.name for player in own_first(update)):
            question = f"How much does {name} buy in for?{when}"
            example = f"{name} {_EXAMPLE_COINS}"
            yield Offer(cls(name, _EXAMPLE_COINS), example, f"for {name}", question, asks_text=True)

    def check(self, update: Update) -> None:
        name, game = _check_holds_purse(update, self.name, "buy in for it"), update.evening.game
        check_no_knockout(update)
        if not (game.outcome or game.rules.takes_buy_ins or name not in game.names):
            raise Refused(f"In {game.about.title}, buying in waits until the game is over.")

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        name = roster.named(self.name).name
        return BoughtIn(name, self.coins, giver.unless_own(name))

    def carry_out(self, table: Table, giver: Giver) -> None:
        name = table.session.roster.named(self.name).name
        table.buy_in(name, self.coins, giver.unless_own(name))


class CashOut(_OfOnePurse):
    word, label, help = "cash", "cash out", "Take that much off the table."

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        for player in filter(lambda each: each.purse, own_first(update)):
            name, coins = player.name, min(_EXAMPLE_COINS, player.purse)
            question = f"{name} has {player.purse:,}. How much comes off the table?"
            yield Offer(cls(name, coins), f"{name} {coins}", f"for {name}", question, True)

    def check(self, update: Update) -> None:
        _check_holds_purse(update, self.name, "cash from it")
        check_between_games(update, self.word)
        check_no_knockout(update)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        name = roster.named(self.name).name
        return CashedOut(name, self.coins, giver.unless_own(name))


class Give(SeatChange):
    word, label, help = "give", "give", "Move that much to another purse."

    name: str
    to: str
    coins: int

    @classmethod
    def read(cls, typed: Typed) -> Command:
        names, coins = typed.rest_and_amount("two names")
        name, other = names.name_and_rest()
        if not other.text:
            raise Refused("That needs two names and then a whole number.")
        return cls(name, other.name(), coins)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        seated = own_first(update)
        for player in filter(lambda each: each.purse and seated[1:], seated):
            name, coins = player.name, min(_EXAMPLE_COINS, player.purse)
            to = next(each.name for each in seated if each is not player)
            question = f"{name} has {player.purse:,}. To whom, and how much? As in: {to} {coins}"
            label = f"from {name}'s purse"
            yield Offer(cls(name, to, coins), f"{name} {to} {coins}", label, question, True)

    def check(self, update: Update) -> None:
        _check_holds_purse(update, self.name, "give from it")
        check_between_games(update, self.word)
        check_no_knockout(update)

    def answered(self, typed: Typed) -> Command:
        to, coins = typed.rest_and_amount("a name")
        return Give(self.name, to.name(), coins)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        name = roster.named(self.name).name
        return Gave(name, roster.named(self.to).name, self.coins, giver.unless_own(name))


class Wager(SeatChange):
    word, label, help = "wager", "wager", "Stake it on the next game."
    free_text = True

    name: str
    stake: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        name, stake = typed.name_and_rest()
        return cls(name, stake.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        for name in (player.name for player in own_first(update)):
            question = f"What does {name} stake on the next game? Leave it empty for nothing."
            yield Offer(cls(name, "a hat"), f"{name} a hat", f"for {name}", question, True)

    def check(self, update: Update) -> None:
        _check_holds_purse(update, self.name, "set its wager")
        check_between_games(update, self.word)

    def answered(self, typed: Typed) -> Command:
        return Wager(self.name, typed.text)

    def event(self, roster: Roster, giver: Giver) -> RosterEvent:
        player = roster.named(self.name)
        traits = {**player.traits, WAGER.key: WAGER.read(self.stake)}
        return Recast(player.name, player.bot, traits, giver.unless_own(player.name))


def _check_holds_purse(update: Update, typed_name: str, deed: str) -> str:
    """Return the seat's name, or refuse. A game master plays seats, but holds no purse."""
    role, name = update.role, Roster(update.evening.players).named(typed_name).name
    if not (role.owner or (name in role.seats and not role.game_master)):
        raise Refused(f"Only whoever holds {name}'s purse, or the table's owner, can {deed}.")
    return name
