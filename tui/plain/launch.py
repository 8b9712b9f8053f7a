"""Running plain mode at the host's own keyboard."""

import asyncio
from collections.abc import Coroutine
from contextlib import closing
from typing import Any

from engine.replay import Replay
from tui.host.host import Host
from tui.host.opening import branched_table
from tui.host.thinking import on_the_spot
from tui.plain.lines import Lines
from tui.plain.play import PlainTable
from tui.plain.replay import PlainReplay
from tui.plain.standard import own_lines


def play_plainly(host: Host) -> None:
    _run(_play(host, own_lines()))


def replay_plainly(replay: Replay) -> None:
    _run(_replay(replay, own_lines()))


async def _play(host: Host, lines: Lines) -> None:
    if not host.is_shared:
        host.think = host.think_for_clients = on_the_spot
    if host.notice:
        lines.complain(host.notice)
    with closing(host):
        await PlainTable(host.connect(), lines).run()
    lines.say(host.farewell)


async def _replay(replay: Replay, lines: Lines) -> None:
    viewer = PlainReplay(replay, lines)
    if await viewer.run():
        await _play(branched_table(viewer.replay), lines)


def _run(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine. `asyncio.run` would put off ctrl+c until a blocking read returned."""
    with asyncio.Runner() as runner:
        runner.get_loop().run_until_complete(work)
