"""A table and its seats as they are being set up: what has been typed so far, right or wrong."""

import random
from collections import ChainMap
from collections.abc import MutableMapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, convert, field, to_builtins

from engine import games
from engine.errors import Refused
from engine.names import seat_name
from engine.options import (
    CARRIED_OVER,
    GM,
    MOST_COINS,
    ChoiceOption,
    Number,
    Option,
    Options,
    Switch,
    Value,
)
from engine.records import MOST_SEATS, replace
from engine.rivals import RIVALS
from engine.rules import About
from engine.session.knockout import READY_MADE, SHORT_NIGHT, knockout_minutes, tavern_ante
from engine.session.log import GUEST_GAME_MASTER, Guest
from engine.session.players import (
    BOT,
    BOTS,
    DEFAULT_PLAYERS,
    NPC,
    PERSON,
    PURSE,
    WAGER,
    Player,
    every_trait,
    read_bot,
)
from engine.text import checked_name, checked_text, folded, listed
from saves import library
from tui import settings
from tui.games import pages
from tui.host.host import Host
from tui.host.opening import new_knockout, new_table
from tui.setup import menu
from tui.words.phrases import coins, currency_of

GUEST = "guest"
PLAYED_BY = replace(
    BOT,
    help="A person here, a guest by ssh, a bot, or a rival.",
    choices=(PERSON, GUEST, *RIVALS, *BOTS),
)
PLAYED_FROM_AFAR = replace(
    BOT,
    help="A guest by ssh, a bot, or a rival.",
    default=GUEST,
    choices=(GUEST, *RIVALS, *BOTS),
)
"""The "Played by" field of a table with no keyboard."""
BUY_IN = Number("buy-in", "Buy-in", "What to add to this purse.", 0, 0, MOST_COINS)

REAL_DICE = Switch("dice", "Real dice", "You throw your own dice, and type their faces.", False)

_LONGEST_VALUE = 100
_LAST_TABLE = "last-table"
_SPARE_NAMES = (*(rival.name for rival in RIVALS.values()), "Brack", "Odo")


class SeatNameOption(Option):
    def parse(self, text: str) -> Value:
        return checked_name(text) if text.strip() else ""


NAME = SeatNameOption("name", "Name", "Up to 16 characters. A seat without a name stays empty.", "")


class SeatDraft(Struct, eq=False, omit_defaults=True):
    values: dict[str, Value] = field(default_factory=dict)
    """By the keys of the name, who plays it, the purse or the buy-in, and any traits."""
    staying: bool = False
    """Whether the player is already at the table, so that the name cannot be changed."""
    cast: bool = False
    """Whether "Played by" was set in this form, so that a new name leaves it as it is."""
    remembered: bool = False
    """Whether its traits are from an earlier evening, and so are dropped with a new name."""

    @staticmethod
    def named(name: str, played_by: str) -> "SeatDraft":
        return SeatDraft({NAME.key: name, BOT.key: played_by})

    @property
    def name(self) -> str:
        return str(self.values.get(NAME.key, "")).strip()

    @property
    def is_guest(self) -> bool:
        return self.values.get(BOT.key) == GUEST

    @property
    def is_npc(self) -> bool:
        return self.values.get(BOT.key) == NPC.key


class Draft(Struct):
    """The set-up of a session's first game, as typed so far."""

    game: str
    """One of the menu's entries."""
    seats: Annotated[list[SeatDraft], Meta(max_length=MOST_SEATS)]
    options: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By game, so that a look at another game loses nothing."""
    dice: dict[str, Value] = field(default_factory=dict)
    invites_game_master: bool = False
    """Whether the game master, if there is one, is a guest."""

    @staticmethod
    def remembered() -> "Draft":
        """The last table that was set up here, or else a person and two bots."""
        try:
            last = settings.recall(_LAST_TABLE, _read)
        except Refused:
            last = None
        if last:
            return last
        seats = [SeatDraft.named(player.name, player.bot or PERSON) for player in DEFAULT_PLAYERS]
        draft = Draft(games.NAMES[0], seats)
        if draft.is_newcomers:
            # A newcomer's first game is the short one.
            draft.chosen.update(draft.about.presets[0].values)
        return draft

    @property
    def about(self) -> About:
        return self.about_of(self.game)

    @property
    def at_keyboard(self) -> bool:
        """Whether the host's files may be used. They may not on a guest's screen."""
        return True

    @property
    def played_by(self) -> ChoiceOption:
        """The "Played by" field. It offers npc only where there is a game master to play one."""
        field = PLAYED_BY if self.at_keyboard else PLAYED_FROM_AFAR
        if not (self.sound_options().on(GM.key) or any(seat.is_npc for seat in self.taken)):
            return field
        help = f"{field.help} The game master plays an npc."
        return replace(field, help=help, choices=(*field.choices, NPC.key))

    @property
    def is_newcomers(self) -> bool:
        """Whether this is the first table in this Bones folder."""
        return self.at_keyboard and library.latest() is None

    @property
    def chosen(self) -> dict[str, Value]:
        return self.options.setdefault(self.game, dict(menu.implied(self.game)))

    @property
    def taken(self) -> list[SeatDraft]:
        return [seat for seat in self.seats if seat.name]

    def about_of(self, entry: str) -> About:
        return menu.about_of(entry, self.options.get(entry, {}))

    def change_game(self, entry: str) -> None:
        """Choose another game, keeping the options that belong to the table."""
        last, self.game = self.chosen, entry
        for option in CARRIED_OVER:
            self.chosen[option.key] = last.get(option.key, option.default)

    def guests(self) -> list[Guest]:
        seats = [Guest("seat", seat.name) for seat in self.taken if seat.is_guest]
        invited = self.invites_game_master and self.sound_options().on(GM.key)
        return [*seats, GUEST_GAME_MASTER] if invited else seats

    def known(self, name: str) -> Player | None:
        """Whoever of that name has sat at this table before."""
        return None

    def values_of(self, seat: SeatDraft) -> MutableMapping[str, Value]:
        """A seat's values as typed, falling back on the public traits that the table knows."""
        known = self.known(seat.name)
        return ChainMap(seat.values, dict(known.traits) if known else {})

    def coins_of(self, seat: SeatDraft) -> Number:
        """The option that says how many coins the seat brings."""
        return BUY_IN if self.known(seat.name) else PURSE

    def sound_options(self, entry: str = "") -> Options:
        """An entry's options as typed so far, with the default for any that is wrong."""
        entry = entry or self.game
        declared, typed = self.about_of(entry).all_options, self.options.get(entry)
        options = Options({option.key: option.default for option in declared})
        options.update(menu.implied(entry))
        for option in declared:
            if typed and option.key in typed:
                with suppress(Refused):
                    options[option.key] = option.read(typed[option.key])
        return options

    def changed_options(self) -> dict[str, Value]:
        options = self.sound_options()
        return {
            o.key: options[o.key] for o in self.about.all_options if options[o.key] != o.default
        }

    def length(self, entry: str = "") -> str:
        entry = entry or self.game
        if entry != menu.KNOCKOUT:
            return pages.length(self.about_of(entry), self.sound_options(entry), len(self.taken))
        names, options = self._sound_knockout()
        ante = int(options[menu.FIRST_ANTE.key])
        minutes = knockout_minutes(names, options, ante, [*self.purses().values()])
        return pages.duration(minutes) if minutes else ""

    def knockout(self) -> tuple[tuple[str, ...], dict[str, Value]]:
        """The knockout's games and options. Raises Refused at the first wrong value."""
        for option in self.about.all_options:
            option.read(self.chosen.get(option.key, option.default))
        return self._sound_knockout()

    def price(self) -> int:
        if self.game == menu.KNOCKOUT:
            return int(self._sound_knockout()[1][menu.FIRST_ANTE.key])
        return games.find(self.game).price(self.sound_options())

    def is_namesake(self, seat: SeatDraft) -> bool:
        """Whether the seat's name is already taken by another seat."""
        claims = sorted(self.taken, key=lambda each: not each.staying)
        same = [each for each in claims if folded(each.name) == folded(seat.name)]
        return seat in same[1:] and not seat.staying

    def purses(self) -> dict[SeatDraft, int]:
        """The coins that each seat would sit down with, leaving out any that is mistyped."""
        purses = {}
        for seat in self.taken:
            known = self.known(seat.name)
            with suppress(Refused):
                purses[seat] = self._brings(seat) + (known.purse if known else 0)
        return purses

    def offer_buy_ins(self) -> None:
        """Fill in a buy-in for whoever needs one. At a new table nobody does."""

    def short_of_coins(self) -> list[SeatDraft]:
        """The seats that cannot afford the game, and so would sit it out."""
        price = self.price()
        return [seat for seat, purse in self.purses().items() if purse < price]

    def notes(self) -> list[str]:
        """Sentences for what is in force but has no field in sight, such as wagers."""
        stakes = ((seat.name, self.values_of(seat).get(WAGER.key)) for seat in self.taken)
        notes = [f"{name} wagers {stake}." for name, stake in stakes if stake]
        if self.game == menu.KNOCKOUT:
            ante = self.price()
            notes.append(f"The ante goes {ante:,}, {2 * ante:,}, {4 * ante:,} and so on.")
        return notes

    def warnings(self) -> list[str]:
        short, warnings = self.short_of_coins(), []
        if short:
            names = listed(seat.name for seat in short)
            price = coins(self.price(), currency_of(self.sound_options()))
            warnings.append(f"{names} cannot pay {price}, and will sit out unless given more.")
        try:
            self.check_seats()
        except Refused as reason:
            warnings.append(str(reason))
        return warnings

    def check_seats(self) -> None:
        about, playing = self.about, len(self.taken) - len(self.short_of_coins())
        if not about.fewest <= playing <= about.most:
            raise Refused(f"{about.title} takes {pages.seats(about)} seats, not {playing}.")

    def keep_a_seat_free(self) -> None:
        """End the list with one empty seat for the next name, while the game has room."""
        has_room = len(self.taken) < self.about.most and len(self.seats) < MOST_SEATS
        if has_room and (not self.seats or self.seats[-1].name):
            self.seats.append(SeatDraft())

    def add_seat(self) -> SeatDraft:
        """Add a seat, which is a bot's until somebody types a name over its own."""
        if len(self.taken) >= self.about.most:
            raise Refused(f"{self.about.title} takes at most {self.about.most} seats.")
        taken = {folded(seat.name) for seat in self.seats}
        free = [name for name in _SPARE_NAMES if folded(name) not in taken]
        name = next((name for name in free if not self.known(name)), free[0])
        seat = SeatDraft.named(name, folded(name) if folded(name) in RIVALS else "casual")
        self.seats = [*self.taken, seat]
        return seat

    def renamed(self, seat: SeatDraft) -> None:
        """Follow a change of name: the seat becomes a person's, unless it names a known bot."""
        known = self.known(seat.name)
        if seat.remembered:
            seat.remembered = False
            for trait in every_trait():
                seat.values.pop(trait.key, None)
        if not seat.cast:
            seat.values[BOT.key] = known.bot if known and known.bot else self.played_by.default

    def recast(self, seat: SeatDraft) -> None:
        """Follow a change of who plays: one rival's name gives way to another's, if it is free."""
        seat.cast, rival = True, RIVALS.get(str(seat.values.get(BOT.key)))
        taken = {folded(each.name) for each in self.seats}
        if rival and rival.key not in taken and folded(seat.name) in RIVALS and not seat.staying:
            seat.values[NAME.key] = rival.name

    def remove_seat(self, seat: SeatDraft) -> None:
        self.seats = [each for each in self.taken if each is not seat]

    def move_up(self, seat: SeatDraft) -> None:
        """Move a seat up one place. The top seat goes round to the bottom."""
        self.seats = self.taken
        if seat in self.seats:
            at = self.seats.index(seat)
            self.seats.remove(seat)
            self.seats.insert(at - 1 if at else len(self.seats), seat)

    def draw_lots(self) -> None:
        self.seats = random.sample(self.taken, len(self.taken))

    def player(self, seat: SeatDraft) -> Player:
        """A seat's player, with the coins that it brings. Raises Refused for a wrong value."""
        traits = {}
        for trait in (*every_trait(), WAGER):
            # Another game's traits come along for later, but a slip in one is out of sight.
            out_of_sight = trait not in (*self.about.traits, WAGER)
            with suppress(Refused) if out_of_sight else nullcontext():
                if trait.key in seat.values:
                    traits[trait.key] = trait.read(seat.values[trait.key])
        known = self.known(seat.name)
        if seat.is_npc or (known and NPC.key in known.traits):
            traits[NPC.key] = seat.is_npc
        bot = None if seat.is_guest or seat.is_npc else read_bot(seat.values.get(BOT.key, PERSON))
        known = self.known(seat.name)
        return Player(
            known.name if known else seat_name(seat.name), self._brings(seat), bot, traits
        )

    def open_table(self, path: Path | None = None) -> Host:
        players = [self.player(seat) for seat in self.taken]
        manual = bool(REAL_DICE.read(self.dice.get(REAL_DICE.key, False)))
        if self.game == menu.KNOCKOUT:
            names, options = self.knockout()
            host = new_knockout(names, players, options, manual_dice=manual, path=path)
        else:
            host = new_table(self.game, players, self.chosen, manual_dice=manual, path=path)
        self._remember()
        return host

    def _remember(self) -> None:
        """Store this set-up to offer next time, without the wagers, which are for one game."""
        seats = [
            SeatDraft({key: value for key, value in seat.values.items() if key != WAGER.key})
            for seat in self.taken
        ]
        options = {entry: self._sound_as_typed(entry) for entry in self.options}
        last = Draft(self.game, seats, options, self.dice, self.invites_game_master)
        settings.remember(_LAST_TABLE, to_builtins(last))

    def _sound_as_typed(self, entry: str) -> dict[str, Value]:
        typed = self.options.get(entry, {})
        return {key: value for key, value in self.sound_options(entry).items() if key in typed}

    def _sound_knockout(self) -> tuple[tuple[str, ...], dict[str, Value]]:
        typed = self._sound_as_typed(menu.KNOCKOUT)
        slots = {
            o.key
            for o in self.about_of(menu.KNOCKOUT).options
            if isinstance(o, menu.KnockoutGameOption)
        }
        options = {key: value for key, value in typed.items() if key not in slots}
        nights: dict[Value, str] = {menu.AUTO: READY_MADE, menu.SHORT: SHORT_NIGHT}
        if night := nights.get(options.get(menu.FIRST_ANTE.key, menu.AUTO)):
            options[menu.FIRST_ANTE.key] = tavern_ante(self.purses().values(), night)
        return menu.knockout_games(typed), options

    def _brings(self, seat: SeatDraft) -> int:
        option = self.coins_of(seat)
        return int(option.read(seat.values.get(option.key, option.default)))


def _read(saved: object) -> Draft:
    draft = convert(saved, Draft)
    if not {draft.game, *draft.options} <= {*menu.entries()}:
        raise Refused("There is no such game.")
    for values in (*(seat.values for seat in draft.seats), *draft.options.values(), draft.dice):
        for value in values.values():
            checked_text(str(value), "A value", _LONGEST_VALUE)
    draft.seats = [SeatDraft(seat.values, remembered=True) for seat in draft.taken]
    return draft
