"""A table as it is being set up: what has been typed so far, right or wrong."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, convert, field, to_builtins

from engine import games
from engine.errors import Refused
from engine.hosting.commands import StartGame
from engine.hosting.summaries import Evening
from engine.log import BoughtIn, Joined, Left, Recast, RosterEvent
from engine.options import HINTS, MOST_COINS, ODDS, Number, Option, Switch, Value
from engine.players import (
    BOT,
    DEFAULT_PURSE,
    PERSON,
    PURSE,
    REGULARS,
    Player,
    checked_traits,
    read_bot,
)
from engine.records import MOST_SEATS
from engine.roster import Roster
from engine.rules import About
from engine.text import checked_name, checked_text, folded
from tui.client import settings
from tui.host.host import Host
from tui.host.opening import new_table

BUY_IN = Number("buy-in", "Buy in", "Coins to add to this purse.", 0, 0, MOST_COINS)
REAL_DICE = Switch("dice", "Real dice", "You throw your own dice, and type their faces.", False)

_LAST_TABLE = "last-table"
_SPARE_NAMES = (
    "Vex",
    "Mott",
    "Sable",
    "Pike",
    "Wren",
    "Tarn",
    "Juno",
    "Brack",
    "Isa",
    "Corm",
    "Nyx",
    "Odo",
)


class Name(Option):
    def parse(self, text: str) -> Value:
        return checked_name(text)


NAME = Name("name", "Name", "1 to 16 characters, in any script.", "Player")


class SeatDraft(Struct, eq=False):
    values: dict[str, Value]
    """By the keys of the name, the bot, the purse or the buy-in, and any traits."""
    staying: bool = False
    """Already at the table, with a name and a purse that are not up for change."""

    @property
    def name(self) -> str:
        return str(self.values.get(NAME.key, ""))

    def player(self, about: About) -> Player:
        """Raises Refused at the first wrong value."""
        values, own = self.values, {trait.key for trait in about.traits}
        coins = BUY_IN if self.staying else PURSE
        return Player(
            checked_name(self.name),
            int(coins.read(values.get(coins.key, coins.default))),
            read_bot(values.get(BOT.key, PERSON)),
            checked_traits({key: value for key, value in values.items() if key in own}),
        )


class Draft(Struct):
    game: str
    seats: Annotated[list[SeatDraft], Meta(max_length=MOST_SEATS)]
    options: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By game, so that a look at another game loses nothing."""
    dice: dict[str, Value] = field(default_factory=dict)

    @classmethod
    def remembered(cls) -> "Draft":
        """The last table that was set up here, or else the regulars."""
        try:
            last = settings.recall(_LAST_TABLE, _read)
        except Refused:
            last = None
        return last or cls(games.NAMES[0], [_seat(player) for player in REGULARS])

    @classmethod
    def following(cls, evening: Evening) -> "Draft":
        seats = [_seat(player, staying=True) for player in evening.seated]
        options = {name: dict(chosen) for name, chosen in evening.options.items()}
        for name in games.NAMES:
            options.setdefault(name, {}).update(
                {o.key: evening.game.options[o.key] for o in (HINTS, ODDS)}
            )
        return cls(evening.game.about.name, seats, options)

    @property
    def about(self) -> About:
        return games.find(self.game).about

    @property
    def chosen(self) -> dict[str, Value]:
        return self.options.setdefault(self.game, {})

    def add_seat(self) -> None:
        if len(self.seats) == MOST_SEATS:
            raise Refused(f"A table has at most {MOST_SEATS} seats.")
        taken = {folded(seat.name) for seat in self.seats}
        name = next(name for name in _SPARE_NAMES if folded(name) not in taken)
        self.seats.append(_seat(Player(name, DEFAULT_PURSE, "casual")))

    def remove_seat(self, seat: SeatDraft) -> None:
        self.seats = [each for each in self.seats if each is not seat]

    def move_up(self, seat: SeatDraft) -> None:
        """The top seat goes round to the bottom."""
        if seat in self.seats:
            at = self.seats.index(seat)
            self.seats.remove(seat)
            self.seats.insert(at - 1 if at else len(self.seats), seat)

    def open_table(self, path: Path | None = None) -> Host:
        players = [seat.player(self.about) for seat in self.seats]
        manual = bool(REAL_DICE.read(self.dice.get(REAL_DICE.key, False)))
        host = new_table(self.game, players, self.chosen, manual_dice=manual, path=path)
        settings.remember(_LAST_TABLE, to_builtins(self))
        return host

    def next_game(self, evening: Evening) -> StartGame:
        return StartGame(self.game, self.chosen, tuple(self._changes(evening)))

    def _changes(self, evening: Evening) -> list[RosterEvent]:
        staying = {seat.name for seat in self.seats if seat.staying}
        changes: list[RosterEvent] = [Left(p.name) for p in evening.seated if p.name not in staying]
        for seat in self.seats:
            player = seat.player(self.about)
            if not seat.staying:
                changes.append(Joined(player.name, player.purse, player.bot, dict(player.traits)))
                continue
            was = Roster(evening.players).named(player.name)
            traits = {**was.traits, **player.traits}
            if (player.bot, traits) != (was.bot, was.traits):
                changes.append(Recast(player.name, player.bot, traits))
            if player.purse:
                changes.append(BoughtIn(player.name, player.purse))
        return changes


def _seat(player: Player, *, staying: bool = False) -> SeatDraft:
    values: dict[str, Value] = {
        NAME.key: player.name,
        BOT.key: player.bot or PERSON,
        PURSE.key: player.purse,
    }
    return SeatDraft({**values, **player.traits}, staying)


def _read(saved: object) -> Draft:
    draft = convert(saved, Draft)
    draft.game = draft.about.name
    for values in (*(seat.values for seat in draft.seats), *draft.options.values(), draft.dice):
        for value in values.values():
            checked_text(str(value), "A value", 100)
    for seat in draft.seats:
        seat.staying = False
    return draft
