"""Asking for a seat, being admitted, and a game that waits for its guests."""

import asyncio
from unittest.mock import Mock

import pytest

from engine.errors import Refused
from engine.hosting.commands import (
    Admit,
    Decline,
    Eject,
    Join,
    Knock,
    PlayAgain,
    PlayMove,
    StepAway,
    read_command,
)
from engine.hosting.roles import KEYBOARD, SPECTATOR, role_of
from engine.moves import Move
from engine.session.log import OWNER, SPECTATORS, Guest
from engine.session.verify import verify
from tests.hosting import Recorder, guest, on_a_fake_clock, shared
from tests.support import open_table, play_out


def finished(*seats):
    return play_out(open_table("fifteen", list(seats or ("Ann", "Bo")), seed=1))


@on_a_fake_clock
async def test_a_spectator_admitted_in_mid_game_plays_the_next_on_the_same_connection():
    table = open_table("sabacc", ["Ann", "Bo"], seed=1, hands=1)
    host = shared(table, headless=True)
    steward, di, other = (Recorder(host, role) for role in (guest("Ann"), SPECTATOR, SPECTATOR))
    di.send(read_command("knock  Di", di.latest))
    assert (steward.latest.status.company.knocks, di.latest.status.knocked_as) == (("Di",), "Di")
    steward.send(read_command("admit di", steward.latest))
    assert (di.latest.role.seats, di.latest.sights.keys()) == ({"Di"}, other.latest.sights.keys())
    assert di.latest.status.own_code == host.invitations().codes[Guest("seat", "Di")]
    assert (steward.latest.status.own_code, other.latest.status.own_code) == ("", "")
    owner = Recorder(host, role_of(OWNER))
    assert set(owner.connection.invitations().codes) == {OWNER, SPECTATORS}
    owner.send(Eject(SPECTATORS))
    assert (bool(other.lost), di.lost) == (True, None)
    host.make(table.abandon)
    owner.send(PlayAgain())
    assert [table.game.names[seat] for seat in di.latest.seats] == ["Di"]
    verify(table.session)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ann", "club has that name"),
        ("Zed", "club has that name"),
        ("ED", "knocking under that name"),
        ("gm", "view or a role"),
        ("x" * 17, "at most 16"),
        ("\x1b[2J", "control"),
        ("", "needs the name"),
    ],
)
@on_a_fake_clock
async def test_a_spectator_cannot_knock_under_a_name_that_is_taken_or_bad(name, reason):
    host = shared(finished(), "Bo")
    host._sharing.access.replace_code(Guest("seat", "Zed"))
    host.knock(Mock(), "Ed")
    watcher = Recorder(host, SPECTATOR)
    with pytest.raises(Refused, match=reason):
        watcher.send(Knock(name))
    assert watcher.latest.status.company.knocks == ("Ed",)


@on_a_fake_clock
async def test_a_spectator_gets_no_seat_that_was_meant_for_somebody_else():
    host = shared(finished(), headless=True)
    owner, di, ed = (Recorder(host, role) for role in (role_of(OWNER), SPECTATOR, SPECTATOR))
    di.send(Knock("Di"))
    ed.send(Knock("Ed"))
    owner.send(Join("Di"))
    host._sharing.access.replace_code(Guest("seat", "Ed"))  # As at another table.
    with pytest.raises(Refused, match="somebody called Ed"):
        owner.send(Admit("Ed"))
    assert (di.latest.role, ed.latest.role) == (SPECTATOR, SPECTATOR)
    assert owner.latest.status.company.knocks == ()


@on_a_fake_clock
async def test_a_knock_ends_when_it_is_declined_replaced_or_given_up_or_the_table_closes():
    host = shared(finished(), "Bo")
    keyboard, watcher = Recorder(host, KEYBOARD), Recorder(host, SPECTATOR)
    declined, replaced, last = Mock(), Mock(), Mock()
    for knocker, name in ((declined, "Cy"), (replaced, "Di"), (last, "Di")):
        host.knock(knocker, name)
    watcher.send(Knock("Ed"))
    keyboard.send(Decline("Cy"))
    watcher.connection.leave()
    assert keyboard.latest.status.company.knocks == ("Di",)
    host.close()
    for knocker, reason in ((declined, "no seat"), (replaced, "newer"), (last, "closed")):
        assert (reason in knocker.dismiss.call_args.args[0], knocker.let_in.called) == (True, False)


@on_a_fake_clock
async def test_admitting_hands_over_a_keyboards_seat_but_not_a_bots():
    host = shared(finished("Ann", "Bo", "Vex,bot=casual"))
    keyboard, bo = Recorder(host, KEYBOARD), Mock()
    host.knock(bo, "Bo")
    host.knock(Mock(), "Vex")
    with pytest.raises(Refused, match="not played by a person"):
        keyboard.send(Admit("Vex"))
    keyboard.send(Admit("Bo"))
    assert (keyboard.latest.role.seats, bo.let_in.call_count) == ({"Ann"}, 1)


@pytest.mark.parametrize("way_on", ["connects", "stand-in"])
@on_a_fake_clock
async def test_a_game_waits_to_be_dealt_until_its_guests_are_there(way_on):
    table = open_table("sabacc", ["Ann", "Bo", "Cy"], seed=1, wait=True, clock=30)
    host = shared(table, "Bo", "Cy")
    keyboard, _ = Recorder(host, KEYBOARD), Recorder(host, guest("Bo"))
    await asyncio.sleep(100)
    assert (table.game.position, keyboard.latest.status.company.awaited) == (0, ("Cy",))
    assert table.game.stand_ins == (None, None, None)
    if way_on == "connects":
        Recorder(host, guest("Cy"))
    else:
        keyboard.send(StepAway("Cy"))
    await asyncio.sleep(5)
    assert (table.game.position, keyboard.latest.asked.seat) == (3, 0)


@on_a_fake_clock
async def test_nobody_moves_in_a_game_that_waits():
    table = open_table("cattle-baron", ["Ann", "Bo", "Cy"], seed=1, wait=True)
    keyboard = Recorder(shared(table, "Bo"), KEYBOARD)
    assert keyboard.latest.asked is None
    with pytest.raises(Refused, match="waits for Bo"):
        keyboard.send(PlayMove("Ann", Move("colour", 0)))
