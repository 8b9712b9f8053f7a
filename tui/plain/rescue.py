"""Asking in plain mode what to do when a step could not be saved."""

from engine.errors import Refused
from engine.text import folded
from saves.errors import SaveError
from saves.library import typed_path
from tui.client.table import TableClient
from tui.plain.lines import LineIO, Quit


async def rescue(client: TableClient, lines: LineIO) -> None:
    problem = client.update.status.unsaved

    async def answer(line: str) -> None:
        word, _, path = line.partition(" ")
        if folded(word) == "save" and path:
            client.save_again(typed_path(path), resend=False)
        elif folded(line) == "retry":
            client.save_again(resend=False)
        else:
            raise Refused("Nothing can be played until the session can be saved.")

    lines.complain(f"That step was not made. {problem}")
    try:
        await lines.ask("Type retry, save and a new file's name, or quit.", answer)
    except Quit:
        raise SaveError(problem) from None
