"""Whispers and real secret throws at one keyboard: each is seen by one person, in both modes."""

import asyncio
import re

import pytest

from engine.hosting.commands import (
    ComeBack,
    PlayAgain,
    PlayMove,
    StepAway,
    ThrowDice,
    TypeFaces,
    Undo,
    Whisper,
)
from engine.hosting.roles import GAME_MASTER
from engine.moves import Move
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import GUEST_GAME_MASTER
from tests.hosting import Recorder, hosting, on_a_fake_clock, shared
from tests.support import enter, open_table, play_out
from tests.tui.pilot import in_app, lift_curtain, press, running, screen_text, settle
from tui.client.table import TableClient, Wait
from tui.plain.lines import LineIO
from tui.table.plain import PlainTable

SECRET = "Loaded!"


@pytest.fixture(autouse=True)
def quick_curtain(monkeypatch):
    monkeypatch.setattr("tui.table.curtain.QUIET_SECONDS", 0.01)


def with_a_guest_game_master(table):
    host = shared(table)
    host._sharing.invite([GUEST_GAME_MASTER])
    return host


def at_the_keyboard(host):
    return TableClient(host.connect(), lambda: 0.0, holds=False)


def read(client):
    """All that the person who is looking is told next."""
    client.catch_up()
    news = client.narrator.transcript(client.take_news())
    said = [client.narrator.tell_speech(each.event) for each in client.take_said()]
    return " ".join([*news, *said, *(told.text for told in client.parting)])


class Terminal(LineIO):
    """Enter is pressed whenever that is asked, and else these lines are typed and echoed.

    A line may be a function, which is called in its place.
    """

    is_terminal, size = True, (80, 24)

    def __init__(self, *lines):
        self.client, self.written, self._lines = None, [], list(lines)

    def send(self, text):
        if text.strip():
            client = self.client
            person = client.reader if client.reads_whispers else client.curtain.lifted_for
            self.written.append((person, text))

    def complain(self, reason):
        raise AssertionError(reason)

    async def raw_line(self):
        await asyncio.sleep(1)
        if any("Enter" in text for _, text in self.written[-2:]):
            return "\n"
        while self._lines and callable(self._lines[0]):
            self._lines.pop(0)()
            await asyncio.sleep(1)
        line = f"{self._lines.pop(0)}\n" if self._lines else ""
        self.write(line)
        return line

    async def play_at(self, host):
        table = PlainTable(host.connect(), self)
        self.client = table.client
        await table.run()

    def who_saw(self, words):
        """For whom the curtain was lifted, each time that the words were written."""
        return [person for person, text in self.written if words in text]


@in_app
async def test_a_whisper_in_an_open_game_is_read_behind_the_curtain():
    host = with_a_guest_game_master(open_table("farked", ["Ann", "Bo"], seed=1, gm=True))
    async with running(host) as pilot:
        await press(pilot, "escape")
        Recorder(host, GAME_MASTER).send(Whisper("Bo", SECRET))
        await settle(pilot)
        assert ("Pass to Bo" in screen_text(pilot), SECRET in screen_text(pilot)) == (True, False)
        await lift_curtain(pilot)
        assert (SECRET in screen_text(pilot), "Bo to play" in screen_text(pilot)) == (True, False)
        await press(pilot, "space")
        assert "Ann to throw" in screen_text(pilot)
        await press(pilot, "l")
        await settle(pilot)
        assert "Game 1" in screen_text(pilot)
        assert SECRET not in screen_text(pilot)


@on_a_fake_clock
async def test_in_plain_mode_a_whisper_is_told_once_and_to_its_seat():
    host = with_a_guest_game_master(open_table("farked", ["Ann", "Bo"], seed=1, gm=True))
    master = Recorder(host, GAME_MASTER)
    terminal = Terminal(lambda: master.send(Whisper("Bo", SECRET)), "table")
    await terminal.play_at(host)
    assert terminal.who_saw(SECRET) == ["Bo"]
    assert terminal.who_saw("Ann throws") == [None]


@on_a_fake_clock
async def test_each_reads_their_whispers_in_turn_while_the_game_waits():
    host = with_a_guest_game_master(open_table("farked", 3, seed=1, gm=True))
    master, client = Recorder(host, GAME_MASTER), at_the_keyboard(host)
    for name, text in (("Cy", "one"), ("Bo", "two"), ("Cy", "three")):
        master.send(Whisper(name, f"<{text}>"))
    heard = []
    assert "<" not in read(client)
    while client.wait is Wait.CURTAIN:
        name = client.pass_to
        client.lift_curtain()
        heard.append((name, re.findall("<(.*?)>", read(client))))
        client.done_reading()
        assert read(client) == ""
    assert heard == [("Cy", ["one", "three"]), ("Bo", ["two"])]
    client.send(ThrowDice())
    assert "Ann throws" in read(client)


@on_a_fake_clock
async def test_an_undo_neither_repeats_a_whisper_nor_leaves_it_on_the_screen():
    host = with_a_guest_game_master(enter(open_table("farked", gm=True), "1 5 3 3 6 2"))
    master, client = Recorder(host, GAME_MASTER), at_the_keyboard(host)
    master.send(Whisper("Ann", SECRET))
    read(client)
    client.lift_curtain()
    assert SECRET in read(client)
    master.send(Undo())
    client.done_reading()
    assert (SECRET in read(client), client.wait) == (False, Wait.FACES)


@on_a_fake_clock
async def test_a_recent_whisper_waits_for_its_seat_on_resuming_and_on_coming_back():
    host = with_a_guest_game_master(open_table("farked", 3, seed=1, gm=True))
    Recorder(host, GAME_MASTER).send(Whisper("Bo", SECRET))
    client = at_the_keyboard(host)
    assert (client.wait, client.pass_to) == (Wait.CURTAIN, "Bo")
    client.send(StepAway("Bo"))
    assert (SECRET in read(client), client.wait) == (False, Wait.THROW)
    client.send(ComeBack("Bo"))
    assert (SECRET in read(client), client.wait) == (False, Wait.CURTAIN)


@pytest.mark.parametrize("game", ["farked", "sabacc"])
@on_a_fake_clock
async def test_a_whisper_reaches_a_seat_that_sits_out(game):
    host = with_a_guest_game_master(open_table(game, ["Ann", "Bo", "Cy,purse=0"], seed=1, gm=True))
    Recorder(host, GAME_MASTER).send(Whisper("Cy", SECRET))
    terminal = Terminal()
    await terminal.play_at(host)
    assert terminal.who_saw(SECRET) == ["Cy"]


@on_a_fake_clock
async def test_a_whisper_that_is_unread_when_the_next_game_starts_still_waits():
    host = with_a_guest_game_master(play_out(open_table("fifteen", seed=1, gm=True)))
    master, client = Recorder(host, GAME_MASTER), at_the_keyboard(host)
    master.send(Whisper("Bo", SECRET, ("Ann",)))
    read(client)
    client.send(PlayAgain())
    for name in ("Bo", "Ann"):
        assert (SECRET in read(client), client.game.number, client.pass_to) == (False, 2, name)
        client.lift_curtain()
        assert SECRET in read(client)
        client.done_reading()


@pytest.mark.parametrize("is_lifted", [True, False])
@on_a_fake_clock
async def test_a_turn_lost_to_the_clock_uncovers_nobodys_dice(is_lifted):
    client = at_the_keyboard(hosting(play_out(open_table("sabacc", seed=1, clock=30), steps=2)))
    if is_lifted:
        client.lift_curtain()
    await asyncio.sleep(45)
    viewers = []
    while client.has_more:
        await client.change()
        viewers.append((client.viewer, bool(client.update.status.clock.timed_out)))
    assert {viewer for viewer, is_timed_out in viewers if is_timed_out} == {ONLOOKER}
    assert (client.wait, client.pass_to, client.viewer) == (Wait.CURTAIN, "Bo", ONLOOKER)


@on_a_fake_clock
async def test_with_hidden_hands_a_whisper_waits_for_its_seats_turn():
    table = play_out(open_table("sabacc", seed=1, gm=True), steps=2)
    host = with_a_guest_game_master(table)
    master, client = Recorder(host, GAME_MASTER), at_the_keyboard(host)
    master.send(Whisper("Bo", SECRET))
    assert (SECRET in read(client), client.pass_to) == (False, "Ann")
    client.lift_curtain()
    assert SECRET not in read(client)
    client.send(PlayMove("Ann", Move("check")))
    assert (SECRET in read(client), client.pass_to) == (False, "Bo")
    client.lift_curtain()
    assert SECRET in read(client)


@in_app
async def test_real_secret_throws_are_typed_by_the_acting_person_or_else_a_referee():
    table = open_table("sabacc", ["Ann", "Vex,bot=casual", "Bo"])
    async with running(table) as pilot:
        for person, owner, faces in (
            ("Ann", "Ann", "12346"),
            ("a referee", "Vex", "22345"),
            ("Bo", "Bo", "66655"),
        ):
            await press(pilot, "1")
            assert f"Pass to {person}," in screen_text(pilot)
            assert not re.search("Throw 5|1 2 3 4|2 2 3 4", screen_text(pilot))
            await lift_curtain(pilot)
            assert f"{owner}'s hand:    _ _ _ _ _ " in screen_text(pilot)
            await press(pilot, *faces, "enter")
            if person == owner:
                assert f"{owner}, hide this" in screen_text(pilot)
                await press(pilot, "space")
    assert [sorted(each.dice) for each in table.game.state.screens] == [
        [1, 2, 3, 4, 6],
        [2, 2, 3, 4, 5],
        [5, 5, 6, 6, 6],
    ]


@on_a_fake_clock
async def test_in_plain_mode_no_secret_throw_is_asked_or_typed_in_clear():
    table = open_table("sabacc", ["Ann", "Vex,bot=casual", "Bo"])
    terminal = Terminal("1 2 3 4 6", "2 2 3 4 5", "6 6 6 5 5")
    await terminal.play_at(hosting(table))
    for person, name, faces in ((0, "Ann", "1 2 3 4 6"), (REFEREE, "Vex", "2 2 3 4 5")):
        assert set(terminal.who_saw(f"{name}'s hand") + terminal.who_saw(faces)) == {person}
    assert table.game.position == 3


@on_a_fake_clock
async def test_a_lone_player_passes_the_keyboard_only_to_and_from_the_referee():
    client = at_the_keyboard(hosting(open_table("sabacc", ["Ann", "Vex,bot=casual"])))
    assert client.wait is Wait.FACES
    client.send(TypeFaces((1, 2, 3, 4, 6)))
    read(client)
    assert (client.wait, client.pass_to, client.viewer) == (Wait.CURTAIN, "a referee", ONLOOKER)
    client.lift_curtain()
    client.send(TypeFaces((2, 2, 3, 4, 5)))
    assert ("2 2 3" in read(client), client.wait, client.pass_to) == (False, Wait.CURTAIN, "Ann")
    client.lift_curtain()
    assert (client.wait, client.viewer, client.curtain.lifted_for) == (Wait.CHOICE, 0, None)


@on_a_fake_clock
async def test_a_game_master_types_every_secret_throw():
    assert at_the_keyboard(hosting(open_table("sabacc", gm=True))).wait is Wait.FACES
    host = with_a_guest_game_master(open_table("sabacc", gm=True))
    master = TableClient(host.connect(GAME_MASTER), lambda: 0.0)
    assert (master.wait, at_the_keyboard(host).update.asked) == (Wait.FACES, None)


@in_app
async def test_a_referee_is_asked_each_of_a_bots_secret_throws_afresh():
    """The table sees none of them, so only the question tells one from the next."""
    table = open_table("sabacc", ["Vex,bot=casual,gambling=3D", "Ann"])
    enter(table, "12346", "22345", "check", "check", "change 1")
    async with running(table) as pilot:
        await lift_curtain(pilot)
        await press(pilot, *"555", "enter")
        assert "one die for Vex's change" in screen_text(pilot)
        await press(pilot, "6", "enter")
    assert sorted(table.game.state.screens[0].dice) == [2, 3, 4, 6, 6]
