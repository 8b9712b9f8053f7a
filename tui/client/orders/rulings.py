"""Typed commands for a game master, in any game."""

from engine.hosting.commands import Command
from engine.hosting.rulings import Note, TakeOver, Whisper
from engine.hosting.updates import Update
from tui.client.orders.order import Order, Reader, name_and_rest


def _whisper(text: str, update: Update) -> Command:
    return Whisper(*name_and_rest(text, update))


def _ruling(example: str, help: str, read: Reader, *, free_text: bool = False) -> Order:
    return Order(example, help, read, suits=lambda u: u.role.game_master, free_text=free_text)


ORDERS = (
    _ruling("note The door opens", "Tell everyone.", lambda text, _: Note(text), free_text=True),
    _ruling("whisper Di You smell smoke", "Tell one seat alone.", _whisper, free_text=True),
    _ruling("takeover Vex", "Play a bot's seat.", lambda text, _: TakeOver(text)),
    _ruling("handback Vex", "Let the bot play it again.", lambda text, _: TakeOver(text, False)),
)
