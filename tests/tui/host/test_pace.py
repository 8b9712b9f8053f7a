"""Who sets the bots' pace, and what the pauses give away."""

import asyncio

import pytest

from engine.errors import Refused
from engine.hosting.commands import PlayMove, Say
from engine.hosting.roles import SPECTATOR
from tests.hosting import Recorder, guest, now, on_a_fake_clock, run_on_a_fake_clock, shared
from tests.support import fill_the_disk_once, open_table
from tui.host.dealer import LINES_AT_ONCE
from tui.host.saving import Unsaved


def call_a_stand_in(host, table, name):
    host.make(lambda: table.away(name))
    host.start()


@pytest.mark.parametrize("player_beat", [None, 0.5])
def test_a_spectator_does_not_hurry_a_stand_in(player_beat):
    async def steps(is_watched):
        table = open_table("farked", ["Ann", "Vex,bot=casual", "Rex,bot=casual", "Bo"], seed=1)
        host = shared(table, headless=True)
        if player_beat:
            Recorder(host, guest("Bo"), player_beat)
        if is_watched:
            Recorder(host, SPECTATOR, beat=0.0)
        call_a_stand_in(host, table, "Ann")
        await asyncio.sleep(3.2)
        return table.session.steps()

    watched, unwatched = (run_on_a_fake_clock(steps(each)) for each in (True, False))
    assert watched == unwatched == (6 if player_beat else 3)


@on_a_fake_clock
async def test_a_bot_with_secrets_pauses_for_guests_even_at_the_instant_pace():
    table = open_table("sabacc", ["Vex,bot=casual,sense=5D", "Rex,bot=casual", "Ann"], seed=1)
    ann = Recorder(shared(table, "Ann"), guest("Ann"), beat=0.0)
    await asyncio.sleep(5)
    assert sorted({time for time, _ in ann.received}) == [0.0, 0.1, 0.2]


def test_a_stand_in_pauses_as_long_after_a_persons_secret_step_as_after_none():
    async def pause(peeks):
        table = open_table("sabacc", ["Ann,sense=9D", "Bo"], seed=1)
        host = shared(table, "Ann", "Bo")
        ann, bo = Recorder(host, guest("Ann"), 0.9), Recorder(host, guest("Bo"), 0.9)
        await asyncio.sleep(5)
        if peeks:
            ann.send(PlayMove("Ann", next(m for m in ann.latest.asked.moves if "force" in repr(m))))
        await asyncio.sleep(5)
        call_a_stand_in(host, table, "Ann")
        called = now()
        await asyncio.sleep(5)
        return next(time for time, _ in bo.received if time > called) - called

    assert [run_on_a_fake_clock(pause(each)) for each in (True, False)] == pytest.approx([0.9] * 2)


@on_a_fake_clock
async def test_talk_that_is_refused_or_not_saved_uses_up_nothing(monkeypatch):
    bo = Recorder(shared(open_table("farked", seed=1), "Bo"), guest("Bo"))
    for _ in range(LINES_AT_ONCE):
        with pytest.raises(Refused, match="at most 120"):
            bo.send(Say("x" * 121))
    fill_the_disk_once(monkeypatch)
    with pytest.raises(Unsaved):
        bo.send(Say("lost"))
    for _ in range(LINES_AT_ONCE):
        bo.send(Say("hello"))
    with pytest.raises(Refused, match="limited"):
        bo.send(Say("again"))
