"""The end of the evening in plain mode."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.errors import Refused
from engine.evening.feats import MOST_MOMENTS
from engine.hosting.commands import CloseEvening, allows
from engine.session.run import NOT_FOR_THE_TAB
from tui.client.table import TableClient
from tui.club import settling, words
from tui.plain.lines import LineIO, Quit
from tui.replay.plain import PlainReplay


async def _not_in_a_run() -> None:
    raise Refused(NOT_FOR_THE_TAB)


class PlainClub:
    HELP = (
        "settle: Hear who pays whom, and the night's best moments. moment 1: Replay one of those.",
        "brief: The evening in ten lines. tab: What is owed at the club.",
        "end: Settle up, and leave.",
    )

    def __init__(self, client: TableClient, lines: LineIO) -> None:
        self._client, self._connection, self._lines = client, client.connection, lines
        self._told = client.update.status.club

    def looks(self) -> dict[str, Callable[[], Awaitable[None]]]:
        """The commands that change nothing, by what is typed."""
        moments = {f"moment {n}": partial(self._relive, n) for n in range(1, MOST_MOMENTS + 1)}
        ends = dict.fromkeys(("end", "end the evening"), self._end)
        if self._client.update.evening.run:
            return dict.fromkeys(("settle", *ends), _not_in_a_run)
        return {"settle": self._settle, "brief": self._brief, "tab": self._tab, **ends, **moments}

    def tell_news(self) -> None:
        news = self._client.update.status.club
        if news and news is not self._told:
            self._told = news
            self._lines.say_all(words.news(news))

    def _settlement(self) -> list[str]:
        return settling.settlement(self._connection.ledger(), self._connection.recap())

    async def _settle(self) -> None:
        self._lines.say_all(self._settlement())
        if self._connection.ledger().moments:
            self._lines.say("To replay one, type moment and its number.")
        if self._connection.recap().unclosed and allows(self._client.update, CloseEvening()):
            self._lines.say("To put it on the club's tab, type close, or close 100 to the EUR.")

    async def _brief(self) -> None:
        self._lines.say_all(words.recap(self._connection.recap()))

    async def _tab(self) -> None:
        tab, is_whole = self._connection.tab(), self._client.update.role.owner
        self._lines.say_all(words.tab(tab) if tab or is_whole else ["You have nothing on the tab."])

    async def _end(self) -> None:
        self._lines.close_private_screen()
        self._lines.say_all(self._settlement())
        raise Quit

    async def _relive(self, number: int) -> None:
        moments = self._connection.ledger().moments
        if number > len(moments):
            raise Refused(f"There is no moment {number}. Type settle for the list.")
        replay = settling.replay_of(moments[number - 1], self._connection.replay())
        await PlainReplay(replay, self._lines, can_branch=False).run()
