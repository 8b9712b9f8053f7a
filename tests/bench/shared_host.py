"""`bones`, with every guest's screen at its quickest.

    python -m tests.bench.shared_host quiet|animated|thinking ARGUMENTS

With `animated`, the dice tumble.
With `thinking`, experts play Sabacc without a pause wherever the table's own bots would think.
"""

import asyncio
import sys
from functools import partial
from itertools import count

from engine.options import resolve
from engine.session.players import Player
from engine.study.simulation import Simulation
from tui import settings
from tui.__main__ import main
from tui.host.host import Host
from tui.ssh import limits


async def think_for_ever(host):
    experts = tuple(Player(name, bot="expert") for name in ("Ann", "Bo", "Cy"))
    for game in count():
        await host.think(partial(Simulation("sabacc", experts, {}, 1).run, range(game, game + 1)))


def share_and_think(host, *given, share=Host.share, **how):
    share(host, *given, **how)
    host.on_closing.callback(asyncio.create_task(think_for_ever(host)).cancel)


if __name__ == "__main__":
    mood = sys.argv.pop(1)
    if mood == "thinking":
        Host.share = share_and_think
    # Hundreds of joins are made, to see whether they leave anything behind.
    limits.JOINS = limits.Rate(1000, 1)
    instant = {"pace": "instant", "animation": mood == "animated"}
    settings.default_settings = partial(resolve, settings.SETTINGS, instant, "")
    raise SystemExit(main())
