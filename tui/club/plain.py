"""Settling up in plain mode."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.errors import Refused
from engine.evening.feats import MOST_MOMENTS
from tui.club import settling
from tui.club.settling import replay_of
from tui.host.connection import Connection
from tui.plain.lines import LineIO, Quit
from tui.replay.plain import PlainReplay

SETTLING_HELP = (
    "settle: Hear who pays whom, and the night's best moments. moment 1: Replay one of those.",
    "end: Settle up, and leave.",
)


def settling_up(connection: Connection, lines: LineIO) -> dict[str, Callable[[], Awaitable[None]]]:
    """The commands for settling up, by what is typed."""

    async def settle() -> None:
        ledger = connection.ledger()
        lines.say_all(settling.settlement(ledger))
        if ledger.moments:
            lines.say("To replay one, type moment and its number.")

    async def end() -> None:
        lines.close_private_screen()
        lines.say_all(settling.settlement(connection.ledger()))
        raise Quit

    async def relive(number: int) -> None:
        moments = connection.ledger().moments
        if number > len(moments):
            raise Refused(f"There is no moment {number}. Type settle for the list.")
        await PlainReplay(replay_of(moments[number - 1], connection), lines, can_branch=False).run()

    numbered = {f"moment {n}": partial(relive, n) for n in range(1, MOST_MOMENTS + 1)}
    return {"settle": settle, "end": end, "end the evening": end, **numbered}
