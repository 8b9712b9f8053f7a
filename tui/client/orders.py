"""What can be typed to the table besides a move, and the command that each line stands for."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from engine import games
from engine.errors import Refused
from engine.hosting.commands import (
    Abandon,
    BuyIn,
    ComeBack,
    Command,
    PlayAgain,
    Redo,
    Reseat,
    StartGame,
    StepAway,
    Undo,
)
from engine.hosting.updates import Update
from engine.log import Joined, Left, Recast
from engine.options import read_pairs
from engine.players import BOTS, PURSE, Player, read_player
from engine.records import replace
from engine.roster import Roster
from engine.text import folded, listed, whole_number

_BEFORE_A_PAIR = re.compile(r"\s+(?=[\w-]+\s*=)")


class Order(NamedTuple):
    example: str
    """It starts with the order's word."""
    help: str
    read: Callable[[str, Update], Command]
    """Takes whatever follows the word."""
    when: Literal["always", "in play", "between games"] = "always"

    @property
    def word(self) -> str:
        return self.example.split()[0]


def orders_now(update: Update) -> list[Order]:
    now = "between games" if update.evening.game.outcome else "in play"
    return [order for order in ORDERS if order.when in ("always", now)]


def read_order(line: str, update: Update) -> Command | None:
    """None if the line is no order now, though it may be a move."""
    word, _, rest = line.partition(" ")
    order = next((each for each in orders_now(update) if each.word == folded(word)), None)
    if order is None:
        return None
    if rest and order.example == order.word:
        raise Refused(f"{order.word} takes nothing after it.")
    return order.read(rest, update)


def _roster(update: Update) -> Roster:
    return Roster(update.evening.players)


def _whose(text: str, update: Update, word: str, *, away: bool) -> str:
    """The name may be left out where only one seat here could be meant."""
    if text:
        return _roster(update).named(text).name
    own = [p for p in update.evening.seated if p.name in update.role.seats]
    names = [player.name for player in own if bool(player.stand_in) == away]
    if len(names) != 1:
        raise Refused(f"{word} needs a name, as in: {word} {(names or ['Bo'])[0]}")
    return names[0]


def _away(text: str, update: Update) -> Command:
    name, _, bot = text.rpartition(" ")
    if folded(bot) in BOTS and _roster(update).place(text) is None:
        return StepAway(_whose(name, update, "away", away=False), folded(bot))
    return StepAway(_whose(text, update, "away", away=False))


def _here(text: str, update: Update) -> Command:
    return ComeBack(_whose(text, update, "here", away=True))


def _buy(text: str, update: Update) -> Command:
    name, _, amount = text.rpartition(" ")
    coins = whole_number(amount)
    if coins is None or not name:
        raise Refused(f"buy takes a name and a whole number from 1 to {PURSE.high:,}.")
    return BuyIn(_roster(update).named(name).name, coins)


def _next(text: str, update: Update) -> Command:
    game, *pairs = _BEFORE_A_PAIR.split(text)
    if not game:
        raise Refused(f"Name the next game: {listed(games.NAMES, 'or')}.")
    return StartGame(game, {key: _unquoted(str(v)) for key, v in read_pairs(pairs).items()})


def _join(text: str, update: Update) -> Command:
    player = _player(text, update, "join")
    return Reseat(Joined(player.name, player.purse, player.bot, dict(player.traits)))


def _leave(text: str, update: Update) -> Command:
    return Reseat(Left(_roster(update).named(_needed(text, "leave")).name))


def _seat(text: str, update: Update) -> Command:
    player = _player(text, update, "seat")
    name = _roster(update).named(player.name).name
    if player.purse:
        raise Refused(f"seat does not change a purse. To add to one: buy {name} {player.purse}")
    return Reseat(Recast(name, player.bot, dict(player.traits)))


def _player(text: str, update: Update, word: str) -> Player:
    roster = _roster(update)

    def known(name: str) -> Player | None:
        at = roster.place(name)
        return None if at is None else replace(roster.players[at], purse=0)

    return read_player(_needed(text, word), known)


def _needed(text: str, word: str) -> str:
    if not text:
        example = next(order.example for order in ORDERS if order.word == word)
        raise Refused(f"{word} needs more, as in: {example}")
    return text


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _just(command: Command) -> Callable[[str, Update], Command]:
    return lambda text, update: command


ORDERS = (
    Order("again", "Play the same game again.", _just(PlayAgain()), "between games"),
    Order(
        "next farked target=2500", "Play another game, with any options.", _next, "between games"
    ),
    Order("join Di,purse=200", "Seat somebody, written as for --seat.", _join, "between games"),
    Order("leave Di", "Let somebody go, with their purse.", _leave, "between games"),
    Order(
        "seat Di,bot=person,age=9",
        "Change who plays a seat, or its traits.",
        _seat,
        "between games",
    ),
    Order("buy Di 100", "Add coins to a purse: between games, or in a betting game.", _buy),
    Order("away Di", "Let a bot play that seat. Add expert for a better one.", _away),
    Order("here Di", "Take the seat back from its stand-in.", _here),
    Order("abandon", "Stop this game. The stakes go back.", _just(Abandon()), "in play"),
    Order("undo", "Take back a slip.", _just(Undo())),
    Order("redo", "With real dice, repeat what undo took back.", _just(Redo())),
)
