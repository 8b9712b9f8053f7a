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
    return [each for each in _known(update) if not _must_wait(each, update) and each.suits(update)]


def is_order(line: str, update: Update) -> bool:
    return _meant_by(line.partition(" ")[0], update) is not None


def read_order(line: str, update: Update) -> Command | None:
    """None if the line is no order, though it may be a move."""
    word, _, rest = line.partition(" ")
    order = _meant_by(word, update)
    if order is None:
        return None
    if _must_wait(order, update):
        raise Refused(f"{order.word} must wait until this game is over.")
    takes_more = order.example != order.word
    if rest and not takes_more:
        raise Refused(f"{order.word} takes nothing after it.")
    if takes_more and not (rest or order.bare):
        raise Refused(f"{order.word} needs more, as in: {order.example}")
    return order.read(rest, update)


def _meant_by(word: str, update: Update) -> Order | None:
    """A game's own move wins over an order of that name which would have to wait."""
    order = next((each for each in _known(update) if each.word == folded(word)), None)
    if order and _must_wait(order, update):
        verbs = update.evening.game.about.verbs
        return None if any(order.word in (verb.word, *verb.also) for verb in verbs) else order
    return order


def _known(update: Update) -> tuple[Order, ...]:
    game = update.evening.game
    return ORDERS if game.outcome else (*ORDERS, *rulings.own_to(game.about))


def _must_wait(order: Order, update: Update) -> bool:
    return order.when == "between games" and not update.evening.game.outcome
