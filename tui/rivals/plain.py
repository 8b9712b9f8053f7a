"""The rivals at a table in plain mode: their talk, and their cards."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from engine.text import listed
from tui import settings
from tui.client.table import TableClient
from tui.plain.lines import LineIO
from tui.rivals.banter import Banter
from tui.rivals.seats import beaten, people_here, rivals_in


class PlainRivals:
    """Prints the rivals' talk and cards. A pipe, which may be a script's, must ask for talk."""

    def __init__(self, client: TableClient, lines: LineIO) -> None:
        self._client, self._lines, self._banter = client, lines, Banter(client)
        self._keeps_settings = lines.is_terminal and client.update.role.keyboard
        self._talks = lines.is_terminal
        if self._keeps_settings:
            self._talks = settings.load_settings()[0].on(settings.BANTER.key)
        self._announced = client.game.number if client.game.outcome else 0

    def looks(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {
            "banter on": partial(self._set_banter, on=True),
            "banter off": partial(self._set_banter, on=False),
            **({"rivals": self._cards} if self._client.update.role.keyboard else {}),
        }

    def help(self) -> list[str]:
        update = self._client.update
        cards = ["rivals: Hear the rivals' cards."] if update.role.keyboard else []
        talk = "banter off: Stop the rivals' talk. Also banter on."
        return [*cards, talk] if rivals_in(update.evening) else []

    def tell(self) -> None:
        client = self._client
        if self._talks and (said := self._banter.remark()):
            self._lines.say(client.narrator.tell_speech(said))
        is_news = self._lines.is_terminal and client.game.number != self._announced
        if is_news and (names := beaten(client)):
            self._announced = client.game.number
            self._lines.say(f"Type rivals to hear how to beat {listed(names)} again.")

    async def _set_banter(self, *, on: bool) -> None:
        self._talks = on
        if self._keeps_settings:
            chosen, _ = settings.load_settings()
            chosen[settings.BANTER.key] = on
            settings.keep_settings(chosen)
        self._lines.say("The rivals talk." if on else "The rivals keep quiet.")

    async def _cards(self) -> None:
        from tui.rivals.saved import read_cards
        from tui.rivals.words import card_lines

        here = people_here(self._client)
        await self._lines.say_in_pages(card_lines(await asyncio.to_thread(read_cards, first=here)))
