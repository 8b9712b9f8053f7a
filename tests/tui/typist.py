"""A person at a plain table."""

import asyncio
from contextlib import closing

from tests.hosting import hosting
from tui.plain.lines import LineIO
from tui.table.plain import PlainTable


class Typist(LineIO):
    size = 80, 24

    def __init__(self, typed, is_terminal):
        self.is_terminal, self.typed, self.screen = is_terminal, iter(typed), ""

    def send(self, text):
        self.screen += text

    def complain(self, reason):
        self.say(str(reason))

    async def raw_line(self):
        line = next(self.typed, None)
        return "" if line is None else f"{line}\n"


def at_a_plain_table(table, *typed, is_terminal=True):
    """All that is said to somebody who types these lines."""
    typist = Typist(typed, is_terminal)

    async def play():
        with closing(hosting(table)) as host:
            await asyncio.wait_for(PlainTable(host.connect(), typist).run(), 60)

    asyncio.run(play())
    return typist.screen
