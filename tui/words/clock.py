"""The turn clock in words."""

import asyncio
from math import ceil

from engine.hosting.commands import ComeBack, offers_of
from engine.hosting.updates import Update
from engine.options import CLOCK, Options, time_span
from engine.rules import ONLOOKER


def allowance(options: Options) -> str:
    """Say how long there is for a move; empty without a clock."""
    seconds = options.number(CLOCK.key)
    return f"The turn clock allows {time_span(seconds)} for a move." if seconds else ""


def seconds_left(update: Update) -> float | None:
    deadline = update.status.clock.deadline
    return None if deadline is None else max(0.0, deadline - asyncio.get_running_loop().time())


def time_left(update: Update) -> str:
    """Say how the clock stands; empty if it is timing nobody."""
    left, turn = seconds_left(update), update.sights[ONLOOKER].scene.turn
    if left is not None and turn is not None:
        return f"{update.evening.game.names[turn]} has {time_span(ceil(left))} left."
    is_paused = update.status.clock.is_paused and update.evening.game.options.number(CLOCK.key)
    return "The turn clock is paused." if is_paused else ""


def is_warned(update: Update) -> bool:
    """Say whether time is running out for one of the viewer's own seats."""
    return update.status.clock.is_late and update.sights[ONLOOKER].scene.turn in update.seats


def warning(update: Update) -> str:
    return f"{time_left(update)} Then a stand-in plays."


def deserted(update: Update) -> str:
    """Say that the table waits for anybody to come back; empty if it does not."""
    return "Everyone is away, so the table waits." if update.status.clock.awaits_a_return else ""


def way_back(update: Update) -> str:
    return next((f"To go on, type {offer.line}" for offer in offers_of(ComeBack, update)), "")
