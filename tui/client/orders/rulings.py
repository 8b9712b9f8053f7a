"""Typed commands for a game master."""

from functools import partial

from engine.hosting.commands import Command
from engine.hosting.rulings import Note, Rule, TakeOver, Whisper
from engine.hosting.updates import Update
from engine.moves import Amounts, Move
from engine.notation import Verb, Who, read_move
from engine.rules import About
from tui.client.orders.order import Order, Reader, name_and_rest


def _whisper(text: str, update: Update) -> Command:
    return Whisper(*name_and_rest(text, update))


def _ruling(example: str, help: str, read: Reader, *, free_text: bool = False) -> Order:
    return Order(example, help, read, suits=lambda u: u.role.game_master, free_text=free_text)


def own_to(about: About) -> list[Order]:
    """The rulings that this game declares."""
    return [_ruling(verb.example, verb.help, partial(read_ruling, verb)) for verb in about.rulings]


def names_a_seat(verb: Verb) -> bool:
    return any(isinstance(slot, Who) for slot in verb.slots)


def offers(verb: Verb, update: Update) -> dict[int | None, list[Move | Amounts]]:
    """The rulings of one kind that can be made now, by the seat that they name."""
    by_seat: dict[int | None, list[Move | Amounts]] = {}
    for offer in update.rulings:
        if offer.verb == verb.word:
            seat = offer.move.seat if isinstance(offer, Amounts) else offer.seat
            by_seat.setdefault(seat, []).append(offer)
    return by_seat


def answers(update: Update) -> list[Verb]:
    """The rulings that settle what play has stopped for. They need name no seat."""
    return [verb for verb in update.evening.game.about.rulings if None in offers(verb, update)]


def read_ruling(verb: Verb, text: str, update: Update) -> Command:
    return Rule(read_move(f"{verb.word} {text}", [verb], update.evening.game.names, update.rulings))


ORDERS = (
    _ruling("note The door opens", "Tell everyone.", lambda text, _: Note(text), free_text=True),
    _ruling("whisper Di You smell smoke", "Tell one seat alone.", _whisper, free_text=True),
    _ruling("takeover Vex", "Play a bot's seat.", lambda text, _: TakeOver(text)),
    _ruling("handback Vex", "Let the bot play it again.", lambda text, _: TakeOver(text, False)),
)
