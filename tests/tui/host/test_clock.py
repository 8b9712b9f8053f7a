"""The turn clock: a warning, a lost turn, a seat that is away, a table that waits, a pause."""

import asyncio

import pytest

from engine.errors import Refused
from engine.hosting.commands import ComeBack, Pause, PlayMove, ThrowDice, Unpause
from engine.hosting.roles import KEYBOARD, SPECTATOR
from engine.moves import Move
from engine.options import CLOCK, time_span
from engine.session.log import RanOut
from engine.session.session import Session
from engine.session.table import Table
from engine.session.verify import verify
from tests.hosting import Recorder, guest, hosting, on_a_fake_clock, run_on_a_fake_clock, shared
from tests.support import open_table


def ran_out(table):
    return [(e.name, e.away) for _, e in table.game.asides if isinstance(e, RanOut)]


def farked(**options):
    return open_table("farked", seed=1, clock=40, **options)


@pytest.mark.parametrize(
    ("typed", "seconds", "spelled"),
    [
        ("90", 90, "1 minute 30 seconds"),
        ("2M", 120, "2 minutes"),
        (" 36 hours", 129_600, "1 day 12 hours"),
        ("7d", 604_800, "7 days"),
        ("3,601", 3601, "1 hour"),
    ],
)
def test_a_clock_is_typed_with_or_without_a_unit(typed, seconds, spelled):
    assert (CLOCK.read(typed), time_span(seconds)) == (seconds, spelled)


@pytest.mark.parametrize("typed", ["8d", "604801", "-1", "500ms", "soon", "m", ""])
def test_a_clock_out_of_range_is_refused(typed):
    with pytest.raises(Refused, match="up to 7 days"):
        CLOCK.read(typed)


@on_a_fake_clock
async def test_it_warns_once_and_a_stand_in_makes_that_turn_alone():
    table = farked()
    ann = Recorder(hosting(table), KEYBOARD)
    await asyncio.sleep(39)
    assert [time for time, update in ann.received if update.status.clock.is_late] == [30]
    assert not table.game.position
    await asyncio.sleep(2)
    game = table.game
    assert (ran_out(table), game.to_play, game.stand_ins) == ([("Ann", False)], 1, (None, None))
    assert all(map(game.stood_in, range(1, game.position + 1)))
    assert ann.latest.status.clock.deadline == 80


@on_a_fake_clock
async def test_twice_running_is_away_and_with_everyone_away_the_table_waits():
    table = farked()
    host = shared(table, "Ann", "Bo")
    ann, bo = Recorder(host, guest("Ann")), Recorder(host, guest("Bo"))
    await asyncio.sleep(170)
    assert ran_out(table) == [("Ann", False), ("Bo", False), ("Ann", True), ("Bo", True)]
    position = table.game.position
    await asyncio.sleep(10_000)
    assert (table.game.position, bo.latest.status.clock.awaits_a_return) == (position, True)
    verify(table.session)

    resumed = Table(Session.folded(table.session.log))
    Recorder(shared(resumed), KEYBOARD)
    ann.send(ComeBack("Ann"))
    await asyncio.sleep(41)
    assert resumed.game.position == position < table.game.position
    assert ran_out(table)[4:] == [("Ann", False)]


@on_a_fake_clock
async def test_a_turn_made_in_time_starts_the_count_again():
    table = open_table("fifteen", ["Ann", "Vex,bot=casual"], seed=0, clock=40)
    ann = Recorder(hosting(table), KEYBOARD)
    await asyncio.sleep(41)
    ann.send(ThrowDice())
    await asyncio.sleep(41)
    assert ran_out(table) == [("Ann", False)] * 2


@on_a_fake_clock
async def test_rejoining_takes_back_a_seat_that_the_clock_gave_away():
    table = farked()
    host = shared(table, "Ann")
    Recorder(host, KEYBOARD)
    await asyncio.sleep(121)
    assert table.game.stand_ins == ("casual", None)
    Recorder(host, guest("Ann"))
    assert table.game.stand_ins == (None, None)


@on_a_fake_clock
async def test_it_stands_still_while_paused_or_while_no_player_is_connected():
    table = farked()
    host = shared(table, headless=True)
    Recorder(host, SPECTATOR)
    await asyncio.sleep(100)
    bo = Recorder(host, guest("Bo"))
    await asyncio.sleep(39)
    bo.connection.leave()
    await asyncio.sleep(100)
    bo = Recorder(host, guest("Bo"))
    bo.send(Pause())
    await asyncio.sleep(100)
    assert Session.folded(table.session.log).is_paused
    bo.send(Unpause())
    await asyncio.sleep(39)
    assert not ran_out(table)
    await asyncio.sleep(2)
    assert ran_out(table) == [("Ann", False)]


def test_the_clock_tells_nobody_of_a_secret_peek():
    async def heard_by_bo(peeks):
        table = open_table("sabacc", ["Ann,sense=4D", "Bo"], seed=1, clock=40)
        host = shared(table, "Ann", "Bo")
        ann, bo = Recorder(host, guest("Ann")), Recorder(host, guest("Bo"))
        await asyncio.sleep(10)
        if peeks:
            ann.send(PlayMove("Ann", Move("peek", 1, ("force",))))
        await asyncio.sleep(29.9)
        return [(time, update.status.clock) for time, update in bo.received]

    with_a_peek, without = (run_on_a_fake_clock(heard_by_bo(each)) for each in (True, False))
    assert with_a_peek == without
    assert without[-1][1].is_late
