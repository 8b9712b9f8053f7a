"""What somebody gets whose line has no seat at the table: a few words, until they are admitted."""

import asyncio
from contextlib import suppress

from engine.text import folded
from tui.plain.lines import QUITTING, Quit
from tui.plain.reader import LineReader


async def wait_to_be_admitted(name: str, lines: LineReader) -> None:
    """Read lines until the guest leaves. A pipe's first move is left unread, for the table."""
    with suppress(Quit):
        while True:
            lines.say(
                f"{name}, you have no seat at this table, so you have knocked.",
                "You are brought in as soon as you are admitted. Type quit to give up.",
            )
            line = await lines.read()
            if folded(line) in QUITTING:
                return
            if not (lines.is_terminal or folded(line.partition(" ")[0]) in ("", "knock")):
                lines.unread = f"{line}\n{lines.unread}"
                await asyncio.Future()
