"""What is said is read: whole, at once and once, wherever the screen stands."""

from contextlib import asynccontextmanager

import pytest

from engine.hosting.commands import Note, Say, ThrowDice, Whisper
from engine.hosting.roles import GAME_MASTER
from tests.hosting import Recorder, guest, shared
from tests.support import open_table, play_out
from tests.tui.pilot import in_app, running, screen_text, until
from tui.table.screen import TableScreen

SIZES = [(45, 30), (80, 24)]
LONGEST = " ".join(f"w{number:03}" for number in range(80))
TALK = "雷" * 120


def squeezed(pilot):
    return "".join(each for each in screen_text(pilot) if each.isalnum())


async def reads(pilot, text):
    wanted = text.replace(" ", "")
    await until(lambda: wanted in squeezed(pilot), "the whole of it was shown")
    assert squeezed(pilot).count(wanted[:8] if text != TALK else "Annsays") == 1


@asynccontextmanager
async def bos_screen(host, size):
    async with running(size=size) as pilot:
        pilot.rings = []
        pilot.app.bell = lambda: pilot.rings.append(True)
        await pilot.app.push_screen(TableScreen(pilot.app, host.connect(guest("Bo"))))
        await pilot.pause()
        yield pilot


def table_of(game, steps=None):
    table = open_table(game, ["Ann", "Bo", "Cy"], seed=1, gm=True)
    return shared(
        play_out(table) if steps is None else play_out(table, steps=steps), "Ann", "Bo", "gm"
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("game", "steps"), [("sabacc", 3), ("fifteen", None)])
@in_app
async def test_the_longest_story_whisper_and_talk_are_whole(game, steps, size, monkeypatch):
    monkeypatch.setattr("tui.table.speech._GLANCE", 0)
    host = table_of(game, steps)
    master, ann = Recorder(host, GAME_MASTER), Recorder(host, guest("Ann"))
    async with bos_screen(host, size) as pilot:
        for speaker, command, rings in (
            (master, Note(LONGEST), 0),
            (master, Whisper("Bo", LONGEST.replace("w", "x")), 1),
            (ann, Say(TALK), 1),
        ):
            await pilot.press("f5")
            speaker.send(command)
            await reads(pilot, command.text)
            assert len(pilot.rings) == rings


@pytest.mark.parametrize(("seats", "money"), [(3, "Bets"), (8, "Bo has 500")])
@in_app
async def test_the_money_stays_in_sight_under_the_longest_story(seats, money):
    host = shared(open_table("barbudi", seats, seed=1, gm=True), "Bo", "gm")
    async with bos_screen(host, SIZES[1]) as pilot:
        await pilot.press("f5")
        Recorder(host, GAME_MASTER).send(Note(LONGEST[:300]))
        await reads(pilot, LONGEST[:300])
        assert money in screen_text(pilot)


@in_app
async def test_a_whisper_is_shown_once_over_an_inset_that_holds_the_log():
    host = table_of("farked", 0)
    async with bos_screen(host, SIZES[1]) as pilot:
        Recorder(host, GAME_MASTER).send(Whisper("Bo", "Psst"))
        await reads(pilot, "Psst")
        assert "Good to know" in screen_text(pilot)


@pytest.mark.parametrize("size", SIZES)
@in_app
async def test_a_whisper_to_an_absent_guest_is_above_what_they_missed(size):
    host = table_of("farked", 0)
    Recorder(host, GAME_MASTER).send(Whisper("Bo", LONGEST))
    Recorder(host, guest("Ann")).send(ThrowDice())
    async with bos_screen(host, size) as pilot:
        await reads(pilot, LONGEST)
        assert "What you missed" in screen_text(pilot)
        assert pilot.rings


@in_app
async def test_what_was_missed_opens_on_the_start_of_a_sentence():
    host = table_of("farked", 0)
    Recorder(host, guest("Ann")).send(ThrowDice())
    for number in range(5):
        Recorder(host, GAME_MASTER).send(Note(f"{number} {LONGEST[:99]}"))
    async with bos_screen(host, SIZES[0]) as pilot:
        for height in (24, 25, 26):
            await pilot.resize_terminal(45, height)
            await pilot.pause()
            pilot.app.screen.board_view.scroll_rows(99)
            rule, first, *_ = screen_text(pilot).partition("What you missed")[2].splitlines()
            assert ("↑" in rule, first[:3]) == (True, " · ")


@in_app
async def test_talk_gives_its_room_back_but_a_whisper_waits_for_a_key(monkeypatch):
    for name, value in (("_LEAST_SECONDS", 0.2), ("_LETTERS_A_SECOND", 10_000), ("_GLANCE", 0)):
        monkeypatch.setattr(f"tui.table.speech.{name}", value)
    host = table_of("fifteen")
    async with bos_screen(host, SIZES[1]) as pilot:
        Recorder(host, GAME_MASTER).send(Whisper("Bo", "Psst"))
        Recorder(host, guest("Ann")).send(Say("Hello"))
        await reads(pilot, "Hello")
        await until(lambda: "Hello" not in screen_text(pilot), "the talk had gone")
        assert "Psst" in screen_text(pilot)
        await pilot.press("f5")
        await until(lambda: "Psst" not in screen_text(pilot), "the whisper had gone")


@pytest.mark.parametrize("size", SIZES)
@in_app
async def test_a_whisper_is_whole_in_a_replay(size):
    host = table_of("sabacc", 0)
    Recorder(host, GAME_MASTER).send(Whisper("Bo", LONGEST))
    async with running(host.connect(guest("Bo")).replay(), size) as pilot:
        await reads(pilot, LONGEST)
