"""Running plain mode at the host's own keyboard."""

from contextlib import closing
from functools import partial

from engine.study.replay import Replay
from tui.host.host import Host
from tui.host.opening import branched_table
from tui.host.thinking import in_this_thread
from tui.plain.lines import LineIO
from tui.plain.standard import run_plainly
from tui.replay.plain import PlainReplay
from tui.table.plain import PlainTable


def play_plainly(host: Host) -> None:
    run_plainly(partial(_play, host))


def replay_plainly(replay: Replay) -> None:
    run_plainly(partial(_replay, replay))


async def _play(host: Host, lines: LineIO) -> None:
    if not host.is_shared:
        host.think = host.think_for_clients = in_this_thread
    if host.notice:
        lines.complain(host.notice)
    with closing(host):
        await PlainTable(host.connect(), lines).run()
    lines.say(host.farewell)


async def _replay(replay: Replay, lines: LineIO) -> None:
    viewer = PlainReplay(replay, lines)
    if await viewer.run():
        await _play(branched_table(viewer.replay), lines)
