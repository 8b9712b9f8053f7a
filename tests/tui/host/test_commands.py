"""What the host does with a command that is stale, out of order or cannot be saved."""

import asyncio

import pytest

from engine.errors import Refused
from engine.hosting.commands import (
    BuyIn,
    ChangeSeat,
    ComeBack,
    Join,
    Leave,
    PlayMove,
    StartGame,
    StepAway,
    ThrowDice,
    TypeFaces,
    Undo,
)
from engine.hosting.roles import KEYBOARD, SPECTATOR
from engine.moves import Move
from engine.rules import ONLOOKER, REFEREE
from tests.hosting import Recorder, guest, hosting, now, on_a_fake_clock, shared
from tests.support import enter, fill_the_disk_once, open_table, play_out
from tui.host.dealer import RETRY_SECONDS
from tui.host.saving import Unsaved

BANK = PlayMove("Ann", Move("bank"))


def choosing():
    return enter(open_table("farked"), "1 5 3 3 6 2")


def after_a_move():
    table = open_table("barbudi", seed=1)
    play_out(table, steps=2)
    assert table.game.to_play == 1
    table.play(1, Move("banco", amount=5))
    return table


def finished():
    return enter(open_table("fifteen"), "6 6 2 1")


ANN, BO = guest("Ann"), guest("Bo")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (PlayMove("Bo", Move("bank")), "It is Ann's turn"),
        (PlayMove("Vex", Move("bank")), "You do not play Vex's seat"),
        (StepAway("Vex"), "Vex is a bot"),
        (StepAway("Zed"), "Nobody at the table is called"),
        (ComeBack("Ann"), "not away"),
        (BuyIn("Ann", 5), "waits until the game is over"),
        (StartGame("fifteen", {}, (Leave("Bo"),)), "must wait"),
    ],
)
@on_a_fake_clock
async def test_a_command_out_of_order_changes_nothing(command, reason):
    table = enter(open_table("farked", ["Ann", "Bo", "Vex,bot=casual"]), "1 5 3 3 6 2")
    client, log = Recorder(hosting(table), KEYBOARD), list(table.session.log)
    with pytest.raises(Refused, match=reason):
        client.send(command)
    assert table.session.log == log


@on_a_fake_clock
async def test_a_stale_command_is_refused_but_an_aside_makes_none_stale():
    table = choosing()
    client = Recorder(hosting(table), KEYBOARD)
    stamp = client.latest.stamp
    client.send(StepAway("Bo"))
    client.connection.send(Undo(), stamp)
    client.send(TypeFaces((1, 1, 1, 2, 3, 4)))
    with pytest.raises(Refused, match="moved on"):
        client.connection.send(BANK, stamp)
    assert table.game.state.scores == (0, 0)


@on_a_fake_clock
async def test_with_the_tables_dice_only_whoever_moved_takes_the_move_back():
    host = shared(after_a_move(), "Ann", "Bo")
    with pytest.raises(Refused, match="Only whoever made the last move"):
        Recorder(host, ANN).send(Undo())
    Recorder(host, BO).send(Undo())


@on_a_fake_clock
async def test_a_guests_seat_is_not_the_keyboards():
    keyboard = Recorder(shared(choosing(), "Ann"), KEYBOARD)
    assert keyboard.latest.asked is None
    with pytest.raises(Refused, match="You do not play Ann's seat"):
        keyboard.send(BANK)
    with pytest.raises(Refused, match="nothing for you to choose"):
        await keyboard.connection.hint()


@on_a_fake_clock
async def test_a_next_game_that_is_refused_changes_no_seat():
    table = finished()
    client, log = Recorder(hosting(table), KEYBOARD), list(table.session.log)
    with pytest.raises(Refused, match="takes 3 to 6 seats"):
        client.send(StartGame("cattle-baron", {}, (Leave("Bo"), Join("Cy", 50))))
    assert table.session.log == log


@on_a_fake_clock
async def test_the_owner_neither_learns_nor_erases_a_secret_trait():
    table = enter(open_table("fifteen", ["Ann", "Bo,sense=4D,age=9"]), "6 6 2 1")
    host = hosting(table)
    owner, watcher = Recorder(host, guest(owner=True)), Recorder(host, SPECTATOR)
    owner.send(ChangeSeat("Bo", None, {"skifter": True}))
    assert len(watcher.received) == 1
    owner.send(ChangeSeat("Bo", None, {"age": 10}))
    assert table.session.roster.named("Bo").traits == {"sense": "4D", "age": 10, "skifter": True}
    assert "sense" not in repr(owner.received)
    assert "skifter" not in repr(owner.received)


@on_a_fake_clock
async def test_a_guests_replay_has_only_their_own_view_and_the_tables():
    host = hosting(play_out(open_table("sabacc", seed=1, hands=1)))
    replay = Recorder(host, BO).connection.replay()
    assert replay.viewpoints == ((1, False), (ONLOOKER, False))
    assert Recorder(host, SPECTATOR).connection.replay().viewpoints == ((ONLOOKER, False),)
    for refused in (lambda: replay.view_as(REFEREE), lambda: replay.view_as(0), replay.log_so_far):
        with pytest.raises(Refused):
            refused()


@on_a_fake_clock
async def test_the_quickest_player_sets_the_pace_and_one_that_leaves_holds_up_nobody():
    table = open_table("fifteen", ["A,bot=casual", "B,bot=casual"], seed=2)
    host = hosting(table)
    slow, quick = Recorder(host, KEYBOARD, beat=5), Recorder(host, guest(owner=True), beat=2)
    await asyncio.sleep(7.5)
    quick.connection.leave()
    await asyncio.sleep(7)
    assert [time for time, _ in slow.received] == [0, 5, 7, 9, 14]
    assert len(quick.received) == 3


@on_a_fake_clock
async def test_a_stand_in_plays_until_the_person_is_back():
    table = open_table("farked", seed=1)
    client = Recorder(hosting(table), KEYBOARD, beat=1)
    client.send(StepAway("Ann"))
    await asyncio.sleep(1.5)
    client.send(ComeBack("Ann"))
    await asyncio.sleep(60)
    assert (table.game.position, client.latest.asked.seat) == (1, 0)
    assert table.game.stood_in(1)


@on_a_fake_clock
async def test_the_host_tries_a_bots_step_again_and_tells_a_guest_no_path(monkeypatch):
    table = open_table("fifteen", ["Vex,bot=casual", "Ann"], seed=1)
    host = hosting(table)
    keyboard, watcher = Recorder(host, KEYBOARD), Recorder(host, SPECTATOR)
    fill_the_disk_once(monkeypatch)
    await asyncio.sleep(1)
    assert "test.bones: no space left" in keyboard.latest.status.unsaved
    assert watcher.latest.status.unsaved == "The host cannot save just now, so the table waits."
    await asyncio.sleep(RETRY_SECONDS)
    assert (table.game.position, watcher.latest.status.unsaved) == (1, "")
    fill_the_disk_once(monkeypatch)
    with pytest.raises(Unsaved):
        keyboard.send(ThrowDice())
    assert (table.game.position, now()) == (1, 1 + RETRY_SECONDS)
