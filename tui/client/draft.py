"""A table as it is being set up: what has been typed so far, right or wrong."""

import random
from collections import ChainMap
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, convert, field, to_builtins

from engine import games
from engine.errors import Refused
from engine.hosting.commands import StartGame
from engine.hosting.summaries import Evening, public_traits
from engine.log import BoughtIn, Joined, Left, Recast, Reordered, RosterEvent
from engine.options import CARRIED_OVER, MOST_COINS, Number, Option, Options, Switch, Value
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
from engine.rules import About
from engine.text import checked_name, checked_text, counted, folded, listed
from tui.client import pages, settings
from tui.host.host import Host
from tui.host.opening import new_table

BUY_IN = Number("buy-in", "Buy-in", "Coins to add to this purse.", 0, 0, MOST_COINS)
REAL_DICE = Switch("dice", "Real dice", "You throw your own dice, and type their faces.", False)

_LONGEST_VALUE = 100
_LAST_TABLE = "last-table"
_SPARE_NAMES = (
    *("Vex", "Mott", "Sable", "Pike", "Wren", "Tarn"),
    *("Juno", "Brack", "Isa", "Corm", "Nyx", "Odo"),
)


class Name(Option):
    def parse(self, text: str) -> Value:
        return checked_name(text) if text.strip() else ""


NAME = Name("name", "Name", "Up to 16 characters. A seat without a name stays empty.", "")


class SeatDraft(Struct, eq=False, omit_defaults=True):
    values: dict[str, Value] = field(default_factory=dict)
    """By the keys of the name, the bot, the purse or the buy-in, and any traits."""
    staying: bool = False
    """Already at the table, with a name that is not up for change."""
    cast: bool = False
    """Who plays it was chosen in this form, so that a new name leaves that as it is."""
    remembered: bool = False
    """Its secret traits are from an earlier evening, and are not for a new name to inherit."""

    @property
    def name(self) -> str:
        return str(self.values.get(NAME.key, "")).strip()


class Draft(Struct):
    """The first game of a session."""

    game: str
    seats: Annotated[list[SeatDraft], Meta(max_length=MOST_SEATS)]
    options: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By game, so that a look at another game loses nothing."""
    dice: dict[str, Value] = field(default_factory=dict)

    @staticmethod
    def remembered() -> "Draft":
        """The last table that was set up here, or else the regulars."""
        try:
            last = settings.recall(_LAST_TABLE, _read)
        except Refused:
            last = None
        return last or Draft(games.NAMES[0], [_seat(player) for player in REGULARS])

    @property
    def about(self) -> About:
        return games.find(self.game).about

    @property
    def chosen(self) -> dict[str, Value]:
        return self.options.setdefault(self.game, {})

    @property
    def taken(self) -> list[SeatDraft]:
        return [seat for seat in self.seats if seat.name]

    def known(self, name: str) -> Player | None:
        """Whoever of that name has sat at this table before."""
        return None

    def values_of(self, seat: SeatDraft) -> MutableMapping[str, Value]:
        """The seat's own, in front of the public traits that the table already knows."""
        known = self.known(seat.name)
        return ChainMap(seat.values, dict(known.traits) if known else {})

    def coins_of(self, seat: SeatDraft) -> Number:
        """The option that says how many coins the seat brings."""
        return BUY_IN if self.known(seat.name) else PURSE

    def sound_options(self, about: About) -> Options:
        """A game's options as typed so far, with the default for any that is wrong."""
        options = Options({option.key: option.default for option in about.all_options})
        typed = self.options.get(about.name, {})
        for option in about.all_options:
            with suppress(Refused):
                options[option.key] = option.read(typed.get(option.key, option.default))
        return options

    def length(self, about: About) -> str:
        return pages.length(about, self.sound_options(about), len(self.taken))

    def is_namesake(self, seat: SeatDraft) -> bool:
        """Whether another seat has a better claim to its name."""
        claims = sorted(self.taken, key=lambda each: not each.staying)
        same = [each for each in claims if folded(each.name) == folded(seat.name)]
        return seat in same[1:]

    def short_of_coins(self) -> list[SeatDraft]:
        """Those who would sit the game out."""
        price, short = self._price(), []
        for seat in self.taken:
            known = self.known(seat.name)
            with suppress(Refused):
                if self._brings(seat) + (known.purse if known else 0) < price:
                    short.append(seat)
        return short

    def warnings(self) -> list[str]:
        about, short = self.about, self.short_of_coins()
        playing, warnings = len(self.taken) - len(short), []
        if short:
            names, price = listed(seat.name for seat in short), counted(self._price(), "coin")
            warnings.append(f"{names} cannot pay {price}, and will sit out unless given more.")
        if not about.fewest <= playing <= about.most:
            warnings.append(f"{about.title} takes {pages.seats(about)} seats, not {playing}.")
        return warnings

    def keep_a_seat_free(self) -> None:
        """One empty seat ends the list, for the next name, while the game has room."""
        has_room = len(self.taken) < self.about.most and len(self.seats) < MOST_SEATS
        if has_room and (not self.seats or self.seats[-1].name):
            self.seats.append(SeatDraft())

    def add_seat(self) -> SeatDraft:
        """A bot, until somebody types a name over its own."""
        if len(self.taken) >= self.about.most:
            raise Refused(f"{self.about.title} takes at most {self.about.most} seats.")
        taken = {folded(seat.name) for seat in self.seats}
        free = [name for name in _SPARE_NAMES if folded(name) not in taken]
        name = next((name for name in free if not self.known(name)), free[0])
        seat = _seat(Player(name, DEFAULT_PURSE, "casual"))
        self.seats = [*self.taken, seat]
        return seat

    def renamed(self, seat: SeatDraft) -> None:
        """A typed name is a person's, unless the table knows better."""
        known = self.known(seat.name)
        if seat.remembered:
            seat.remembered = False
            for secret in seat.values.keys() - public_traits(seat.values).keys():
                del seat.values[secret]
        if not seat.cast:
            seat.values[BOT.key] = known.bot if known and known.bot else PERSON

    def remove_seat(self, seat: SeatDraft) -> None:
        self.seats = [each for each in self.taken if each is not seat]

    def move_up(self, seat: SeatDraft) -> None:
        """The top seat goes round to the bottom."""
        self.seats = self.taken
        if seat in self.seats:
            at = self.seats.index(seat)
            self.seats.remove(seat)
            self.seats.insert(at - 1 if at else len(self.seats), seat)

    def draw_lots(self) -> None:
        self.seats = random.sample(self.taken, len(self.taken))

    def player(self, seat: SeatDraft) -> Player:
        """Its purse is what the seat brings now. Raises Refused at the first wrong value."""
        own = {trait.key for trait in self.about.traits}
        return Player(
            checked_name(seat.name),
            self._brings(seat),
            read_bot(seat.values.get(BOT.key, PERSON)),
            checked_traits({key: value for key, value in seat.values.items() if key in own}),
        )

    def open_table(self, path: Path | None = None) -> Host:
        players = [self.player(seat) for seat in self.taken]
        manual = bool(REAL_DICE.read(self.dice.get(REAL_DICE.key, False)))
        host = new_table(self.game, players, self.chosen, manual_dice=manual, path=path)
        seats = [SeatDraft(seat.values) for seat in self.taken]
        changed = (games.find(name).about for name in games.NAMES if self.options.get(name))
        options = {about.name: dict(self.sound_options(about)) for about in changed}
        settings.remember(_LAST_TABLE, to_builtins(Draft(self.game, seats, options, self.dice)))
        return host

    def _price(self) -> int:
        return games.find(self.game).price(self.sound_options(self.about))

    def _brings(self, seat: SeatDraft) -> int:
        coins = self.coins_of(seat)
        return int(coins.read(seat.values.get(coins.key, coins.default)))


class NextDraft(Draft, kw_only=True):
    """The next game of a session. Its seats are listed in the order in which they will play."""

    evening: Evening

    @staticmethod
    def following(evening: Evening) -> "NextDraft":
        options = {name: dict(chosen) for name, chosen in evening.options.items()}
        carried = {option.key: evening.game.options[option.key] for option in CARRIED_OVER}
        for name in games.NAMES:
            options.setdefault(name, {}).update(carried)
        bots = {player.name: player.bot or PERSON for player in evening.seated}
        seats = [
            SeatDraft({NAME.key: name, BOT.key: bots[name]}, staying=True)
            for name in evening.next_order
        ]
        draft = NextDraft(evening.game.about.name, seats, options, evening=evening)
        for seat in draft.short_of_coins():
            # Whoever sat the last game out has already declined.
            if seat.name in evening.game.names:
                seat.values[BUY_IN.key] = max(DEFAULT_PURSE, draft._price())
        return draft

    def known(self, name: str) -> Player | None:
        return next((p for p in self.evening.players if folded(p.name) == folded(name)), None)

    def warnings(self) -> list[str]:
        price, short = self._price(), self.short_of_coins()
        saved = [
            seat.name
            for seat in self.taken
            if (known := self.known(seat.name)) and known.purse < price and seat not in short
        ]
        offer = f"Too few coins, so buying in: {listed(saved)}. A buy-in of 0 sits the game out."
        return [offer, *super().warnings()] if saved else super().warnings()

    def next_game(self) -> StartGame:
        staying = [seat.name for seat in self.taken if seat.staying]
        changes: list[RosterEvent] = [
            Left(player.name) for player in self.evening.seated if player.name not in staying
        ]
        for seat in self.taken:
            changes += self._changes(seat)
        order = [seat.name for seat in self.taken]
        if order != [name for name in self.evening.next_order if name in staying]:
            changes.append(Reordered(tuple(order)))
        return StartGame(self.game, self.chosen, tuple(changes))

    def _changes(self, seat: SeatDraft) -> list[RosterEvent]:
        player, was = self.player(seat), self.known(seat.name)
        if not (seat.staying and was):
            return [Joined(player.name, player.purse, player.bot, dict(player.traits))]
        changes: list[RosterEvent] = []
        traits = {**was.traits, **player.traits}
        if (player.bot, traits) != (was.bot, was.traits):
            changes.append(Recast(player.name, player.bot, traits))
        if player.purse:
            changes.append(BoughtIn(player.name, player.purse))
        return changes


def _seat(player: Player) -> SeatDraft:
    return SeatDraft({NAME.key: player.name, BOT.key: player.bot or PERSON})


def _read(saved: object) -> Draft:
    draft = convert(saved, Draft)
    draft.game = draft.about.name
    for values in (*(seat.values for seat in draft.seats), *draft.options.values(), draft.dice):
        for value in values.values():
            checked_text(str(value), "A value", _LONGEST_VALUE)
    draft.seats = [SeatDraft(seat.values, remembered=True) for seat in draft.taken]
    return draft
