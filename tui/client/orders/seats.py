"""Typed commands for the seats, and for starting and stopping games."""

import re

from engine import games
from engine.errors import Refused
from engine.hosting.commands import (
    Abandon,
    BuyIn,
    CashOut,
    ComeBack,
    Command,
    GiveCoins,
    PlayAgain,
    Redo,
    Reseat,
    StartGame,
    StartKnockout,
    StepAway,
    Undo,
    Wager,
)
from engine.hosting.updates import Update
from engine.knockout import READY_MADE
from engine.log import Joined, Left, Recast, Reordered
from engine.options import read_pairs
from engine.players import BOTS, Player, read_player
from engine.records import replace
from engine.text import folded, listed, whole_number
from tui.client.orders.order import Order, Reader, is_owner, just, name_and_rest, roster_of
from tui.client.shorthand import with_variant, written_out

_BEFORE_A_PAIR = re.compile(r"\s+(?=[\w-]+\s*=)")


def _whose(text: str, update: Update, word: str, *, away: bool) -> str:
    """The name may be left out where only one seat here could be meant."""
    if text:
        return roster_of(update).named(text).name
    own = [p for p in update.evening.seated if p.name in update.role.seats]
    names = [player.name for player in own if bool(player.stand_in) == away]
    if len(names) != 1:
        raise Refused(f"{word} needs a name, as in: {word} {(names or ['Bo'])[0]}")
    return names[0]


def _away(text: str, update: Update) -> Command:
    name, _, bot = text.rpartition(" ")
    if folded(bot) in BOTS and roster_of(update).place(text) is None:
        return StepAway(_whose(name, update, "away", away=False), folded(bot))
    return StepAway(_whose(text, update, "away", away=False))


def _here(text: str, update: Update) -> Command:
    return ComeBack(_whose(text, update, "here", away=True))


def _buy(text: str, update: Update) -> Command:
    name, coins = _with_amount(text, "buy Di 100")
    return BuyIn(roster_of(update).named(name).name, coins)


def _cash(text: str, update: Update) -> Command:
    name, coins = _with_amount(text, "cash Di 100")
    return CashOut(roster_of(update).named(name).name, coins)


def _give(text: str, update: Update) -> Command:
    names, coins = _with_amount(text, "give Di Bo 100", "two names")
    giver, other = name_and_rest(names, update)
    if not other:
        raise Refused("give needs two names, as in: give Di Bo 100")
    return GiveCoins(giver, roster_of(update).named(other).name, coins)


def _with_amount(text: str, example: str, who: str = "a name") -> tuple[str, int]:
    names, _, amount = text.rpartition(" ")
    coins = whole_number(amount)
    if coins is None or not names:
        raise Refused(f"That needs {who} and then a whole number, as in: {example}")
    return names, coins


def _wager(text: str, update: Update) -> Command:
    return Wager(*name_and_rest(text, update))


def _knockout(text: str, update: Update) -> Command:
    names, *pairs = _BEFORE_A_PAIR.split(f" {text}")
    options = {key: _unquoted(str(value)) for key, value in read_pairs(pairs).items()}
    return StartKnockout(tuple(names.replace(",", " ").split()) or (READY_MADE,), options)


def _next(text: str, update: Update) -> Command:
    game, *pairs = _BEFORE_A_PAIR.split(text)
    if not game:
        raise Refused(f"Name the next game: {listed(games.PLAYABLE, 'or')}.")
    options = {key: _unquoted(str(value)) for key, value in read_pairs(pairs).items()}
    return StartGame(game, with_variant(game, options, files=update.role.keyboard))


def _join(text: str, update: Update) -> Command:
    player = _player(text, update)
    return Reseat(Joined(player.name, player.purse, player.bot, dict(player.traits)))


def _leave(text: str, update: Update) -> Command:
    return Reseat(Left(roster_of(update).named(text).name))


def _order(text: str, update: Update) -> Command:
    roster, names = roster_of(update), text.split("," if "," in text else None)
    return Reseat(Reordered(tuple(roster.named(name).name for name in names)))


def _seat(text: str, update: Update) -> Command:
    player = _player(text, update)
    name = roster_of(update).named(player.name).name
    if player.purse:
        raise Refused(f"seat does not change a purse. To add to one: buy {name} {player.purse}")
    return Reseat(Recast(name, player.bot, dict(player.traits)))


def _player(text: str, update: Update) -> Player:
    roster = roster_of(update)

    def known(name: str) -> Player | None:
        at = roster.place(name)
        return None if at is None else replace(roster.players[at], purse=0)

    names = [player.name for player in roster.players]
    return read_player(written_out(text, files=update.role.keyboard, at_table=names), known)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _between_games(example: str, help: str, read: Reader, *, bare: bool = False) -> Order:
    return Order(example, help, read, "between games", is_owner, bare)


def _has_a_say(update: Update) -> bool:
    return bool(update.role.owner or update.role.seats or update.role.game_master)


def _may_abandon(update: Update) -> bool:
    knockout = update.evening.knockout
    under_way = not update.evening.game.outcome or (knockout and knockout.coming)
    return bool(update.role.owner and under_way)


def _types_dice(update: Update) -> bool:
    return update.evening.manual_dice and update.role.types_dice


ORDERS = (
    _between_games("again", "Play the same game again, or a knockout's next.", just(PlayAgain())),
    _between_games(
        "next farked target=2500",
        "Play a game, with any options or variant=NAME.",
        _next,
        bare=True,
    ),
    _between_games("join Di,purse=200", "Seat somebody, written as for --seat.", _join),
    _between_games("leave Di", "Let somebody go, with their purse.", _leave),
    _between_games("seat Di,bot=person,age=9", "Change who plays a seat, or its traits.", _seat),
    _between_games("order Di, Ann, Bo", "Reseat everyone. The first starts the next game.", _order),
    _between_games(
        "knockout fifteen triples ante=20",
        "Play these in turn until one seat is left; with none, a Tavern night.",
        _knockout,
        bare=True,
    ),
    Order("cash Di 100", "Take that much off the table.", _cash, "between games", _has_a_say),
    Order("give Di Bo 100", "Move that much to another purse.", _give, "between games", _has_a_say),
    Order(
        "wager Di a hat",
        "Stake it on the next game.",
        _wager,
        "between games",
        _has_a_say,
        free_text=True,
    ),
    Order(
        "buy Di 100", "Add to a purse: between games, or in a betting game.", _buy, suits=_has_a_say
    ),
    Order("away Di expert", "Let a bot play that seat.", _away, suits=_has_a_say, bare=True),
    Order("here Di", "Take the seat back from its stand-in.", _here, suits=_has_a_say, bare=True),
    Order("abandon", "Stop this game, or else a knockout.", just(Abandon()), suits=_may_abandon),
    Order("undo", "Take back a move or a typed throw.", just(Undo()), suits=_has_a_say),
    Order("redo", "Repeat what undo took back.", just(Redo()), suits=_types_dice),
)
