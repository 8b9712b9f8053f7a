"""What can be typed to the table besides a move, and the command that each line stands for."""

from engine.errors import Refused
from engine.hosting.commands import Command
from engine.hosting.updates import Update
from engine.text import folded
from tui.client.orders import guests, rulings, seats
from tui.client.orders.order import Order

ORDERS = (*seats.ORDERS, *guests.ORDERS, *rulings.ORDERS)
FREE_TEXT = frozenset(order.word for order in ORDERS if order.free_text)


def orders_now(update: Update) -> list[Order]:
    return [order for order in _in_season(update) if order.suits(update)]


def is_order(line: str, update: Update) -> bool:
    return _meant_by(line.partition(" ")[0], update) is not None


def read_order(line: str, update: Update) -> Command | None:
    """None if the line is no order, though it may be a move."""
    word, _, rest = line.partition(" ")
    order = _meant_by(word, update)
    if order is None:
        return None
    if order.when == "between games" and not update.evening.game.outcome:
        raise Refused(f"{order.word} must wait until this game is over.")
    takes_more = order.example != order.word
    if rest and not takes_more:
        raise Refused(f"{order.word} takes nothing after it.")
    if takes_more and not (rest or order.bare):
        raise Refused(f"{order.word} needs more, as in: {order.example}")
    return order.read(rest, update)


def _meant_by(word: str, update: Update) -> Order | None:
    """In play, a game's own move wins over an order of that name which would have to wait."""
    verbs = update.evening.game.about.verbs
    moves = {each for verb in verbs for each in (verb.word, *verb.also)}
    early = (each for each in ORDERS if each.when == "between games" and each.word not in moves)
    return next((each for each in (*_in_season(update), *early) if each.word == folded(word)), None)


def _in_season(update: Update) -> list[Order]:
    game = update.evening.game
    if game.outcome:
        return [*ORDERS]
    return [*(each for each in ORDERS if each.when != "between games"), *rulings.own_to(game.about)]
