"""Slow lines, other SSH clients, and hosts whose machines are set up otherwise."""

import asyncio
import shutil
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.support import open_table
from tests.tui.ssh.harness import HERE, PANELS, in_a_loop, shared, until
from tui.ssh import limits, pacing
from tui.ssh.addresses import ListenAddress, addresses_of
from tui.ssh.pacing import Pacer


@pytest.mark.parametrize(("rate", "is_slow"), [(32_000, True), (5_000_000, False)])
@in_a_loop
async def test_a_line_is_measured_by_the_receipts_around_a_frame(monkeypatch, rate, is_slow):
    clock, receipts, room = SimpleNamespace(perf_counter=lambda: 9.0), [], Mock()
    monkeypatch.setattr(pacing, "time", clock)
    pacer = Pacer(Mock(), lambda: receipts.append(asyncio.Future()) or receipts[-1], room)
    pacer.send("x" * 20_000)
    assert pacer.is_full
    for receipt in receipts:
        receipt.set_result(None)
        await asyncio.sleep(0)
        clock.perf_counter = lambda: 9 + 20_000 / rate
    assert (pacer.is_slow, pacer.is_full, room.call_count) == (is_slow, False, 1)
    for _ in range(20):
        pacer.send("x" * 1000)
    assert pacer.is_full == is_slow


@in_a_loop
async def test_frames_that_a_full_line_skips_are_made_up_for(monkeypatch):
    table = open_table("farked", ["Ann", "Bo"], seed=1)
    async with shared(table) as room:
        ann = await room.join_on_screen("Ann")
        near, far = await room.join_on_screen("watch"), await room.join_on_screen("watch")
        pacer = [*room.access.guest_sessions][-1].client.app._pacer
        for watcher in (near, far):
            await watcher.sees("Good to know")
            watcher.type("x")
            await watcher.sees("Log")
        await far.settles()
        pacer._in_flight += limits.MOST_UNSENT
        before = far.out
        ann.type(" ")
        await near.sees("Ann throws")
        await near.settles()
        assert far.out == before
        pacer._confirm(limits.MOST_UNSENT, 0, None)
        await far.sees("Ann throws")
        await until(lambda: far.screen.split("\n")[1:] == near.screen.split("\n")[1:])


@in_a_loop
async def test_escape_works_whatever_the_hosts_escdelay(monkeypatch):
    monkeypatch.setattr("textual.constants.ESCAPE_DELAY", 1000.0)
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        ann = await room.join_on_screen("Ann")
        ann.type("?")
        await ann.sees("Rules")
        ann.type("\x1b")
        await ann.sees(*PANELS)


@pytest.mark.skipif(not shutil.which("plink"), reason="PuTTY is not installed")
@in_a_loop
async def test_plink_plays(tmp_path):
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        key = room.host.invitations().fingerprint
        plink = await asyncio.create_subprocess_exec(
            *("plink", "-batch", "-noagent", "-noshare", "-T", "-hostkey", key),
            *("-P", str(room.port), "-l", room.code("Ann").replace("-", " "), HERE),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={"HOME": str(tmp_path), "PATH": str(shutil.which("plink")).rpartition("/")[0]},
        )
        assert b"Ann throws" in await plink.stdout.readuntil(b"Ann throws")
        plink.kill()
        await plink.wait()


@in_a_loop
async def test_a_client_at_its_own_prompt_need_not_answer_keep_alives(monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.02)
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        (await room.log_in("Bo"))._transport.pause_reading()
        await asyncio.sleep(0.3)
        (login,) = room.access.ssh_server.logins.open
        assert login._timer.when() - asyncio.get_running_loop().time() > 300


@pytest.mark.parametrize("refused", ["net_if_stats", "net_if_addrs"])
def test_there_is_an_address_even_if_the_interfaces_cannot_be_listed(monkeypatch, refused):
    card = SimpleNamespace(family=2, address="192.0.2.5")
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"wifi": [card]})
    monkeypatch.setattr(f"psutil.{refused}", Mock(side_effect=OSError(95, "Not supported")))
    expected = "192.0.2.5" if refused == "net_if_stats" else "localhost"
    assert addresses_of(ListenAddress()) == [expected]


@in_a_loop
async def test_one_spectator_cannot_use_up_the_others_processor_time(monkeypatch):
    monkeypatch.setattr(limits, "SPECTATOR_PROCESSOR", limits.Rate(0, 1e-9))
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        greedy, other = [await room.join("watch", command="plain") for _ in range(2)]
        await greedy.sees("Waiting for Ann")
        greedy.type("standings\rrules\r")
        other.type("who\r")
        await until(lambda: other.output.count("Not connected") == 2)
        await greedy.settles()
        assert "Exactly" not in greedy.output
