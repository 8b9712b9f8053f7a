"""Several people at one keyboard, and several clients at one host, in both modes."""

import asyncio
import re

import pytest

from engine.hosting.commands import PlayMove, ThrowDice
from engine.moves import Move
from engine.rules import ONLOOKER
from saves import library
from saves.reading import load
from tests.hosting import Recorder, guest, hosting, run_on_a_fake_clock, shared
from tests.support import enter, fill_the_disk_once, open_table, play_out
from tests.tui.pilot import (
    app_for,
    in_app,
    lift_curtain,
    press,
    running,
    screen_text,
    settle,
    until,
)
from tests.tui.typist import at_a_plain_table
from tui.client.table import Wait
from tui.plain.lines import LineIO
from tui.table.plain import PlainTable

TWO = ("--seat", "Ann", "--seat", "Bo", "--plain")


@pytest.fixture(autouse=True)
def quick_curtain(monkeypatch):
    monkeypatch.setattr("tui.table.curtain.QUIET_SECONDS", 0.01)


def with_a_force_user():
    return open_table("sabacc", ["Ann", "Du,sense=6D"], seed=3, hands=3)


class Scripted(LineIO):
    """A terminal at which Enter is pressed whenever that is asked, and else these lines typed."""

    is_terminal, size = True, (80, 24)

    def __init__(self, *lines):
        self.shown, self._lines = "", list(lines)

    def send(self, text):
        self.shown += text

    def complain(self, reason):
        raise AssertionError(reason)

    async def raw_line(self):
        await asyncio.sleep(1)
        gone = self._lines[:1] == ["away Du"] and "Pass to Du" in self.shown[-40:]
        if "Enter" in self.shown[-50:] and not gone:
            return "\n"
        return f"{self._lines.pop(0)}\n" if self._lines else ""


def pages(table, *lines):
    """What the terminal shows on the main screen and on private ones, by turns."""
    terminal = Scripted(*lines)

    async def play():
        await PlainTable(hosting(table).connect(), terminal).run()

    run_on_a_fake_clock(play())
    return re.split(r"\x1b\[\?1049[hl]", terminal.shown)


def test_in_plain_mode_each_is_told_what_they_missed_and_the_showdown_is_public():
    moves = ("raise 5", "call", "stand", "stand", "ready", "peek Ann force", "ready")
    shown = pages(with_a_force_user(), *moves)
    dus = [page for page in shown if "Du, you hold" in page]
    assert "Ann raises 5." in dus[0]
    [showdown] = [page for page in shown if "Ann shows" in page]
    assert "Du is ready." in showdown
    assert "Press Enter when everyone has read that." in showdown
    assert not re.search("you hold|peek|Force|Sense|rolls", showdown)
    main_screen = "".join(shown[::2])
    assert not re.search("you hold|peek|Force|Sense", main_screen)
    assert [main_screen.count(each) for each in ("Game 1", "Ann raises 5.", "Du calls")] == [1] * 3
    for page in shown:
        assert not ("Ann, you hold" in page and re.search("Du, you hold|Du tries|Sense", page))


def test_the_keyboard_need_not_be_passed_to_somebody_who_has_gone():
    table = with_a_force_user()
    shown = "".join(pages(table, "check", "away Du"))
    assert "Du is away, and the casual bot stands in." in shown
    assert "Du (stand-in) " in shown
    assert "Du, you hold" not in shown


@in_app
async def test_the_showdown_is_never_in_a_private_view():
    async with running(with_a_force_user()) as pilot:
        client = pilot.app.screen.client
        for keys in (["p"], ["p"], ["p"], ["p"], ["space"]):
            await lift_curtain(pilot)
            await press(pilot, *keys)
        await lift_curtain(pilot)
        client.play(next(move for move in client.scene.moves if "force" in move.words))
        await settle(pilot)
        assert "Sense" in screen_text(pilot)
        await press(pilot, "space")
        assert (client.viewer, client.wait) == (ONLOOKER, Wait.READING)
        assert "wins the hand" in screen_text(pilot)
        assert not re.search("Sense|Force|Seen", screen_text(pilot))


@in_app
async def test_a_catch_that_ends_the_hand_is_read_in_private_and_then_shown_to_all():
    async with running(open_table("sabacc", seed=1, peek_difficulty=100)) as pilot:
        client = pilot.app.screen.client
        await lift_curtain(pilot)
        client.play(Move("peek", 1, ("gambling",)))
        await settle(pilot)
        assert (client.viewer, client.wait) == (0, Wait.HIDING)
        assert ("It fails." in screen_text(pilot), "wins" in screen_text(pilot)) == (True, False)
        await press(pilot, "space")
        assert (client.viewer, client.wait) == (ONLOOKER, Wait.READING)
        assert ("It fails." in screen_text(pilot), "wins" in screen_text(pilot)) == (False, True)


@in_app
async def test_one_client_reads_the_rules_or_leaves_and_the_other_plays_on():
    table = open_table("farked", ["Bo", "Vex,bot=casual", "Ann"], seed=1)
    host = shared(table, "Bo")
    async with app_for(host).run_test() as pilot:
        bo = Recorder(host, guest("Bo"))
        await until(lambda: "Invitations" in screen_text(pilot), "the invitations opened")
        await pilot.press("escape", "?")
        await until(lambda: "Race to the target" in screen_text(pilot), "the rules opened")
        bo.send(ThrowDice())
        bo.send(PlayMove("Bo", Move("bank")))
        await until(lambda: table.game.to_play == 2, "the bot had played")
        bo.connection.leave()
        await press(pilot, "escape")
        await settle(pilot)
        assert "Ann to play" in screen_text(pilot)
        await pilot.press("n" if table.game.state.loot else "space")
        await until(lambda: table.game.entries[-1].seat == 2, "Ann had played")


@in_app
async def test_stepping_away_buying_in_and_abandoning_from_the_palette():
    table = play_out(open_table("barbudi", 3, seed=1), steps=3)

    async def choose(words, *keys):
        await press(pilot, "ctrl+p", *words)
        await settle(pilot)
        await press(pilot, "enter")
        await settle(pilot)
        await press(pilot, *keys)
        await settle(pilot)

    async with running(table) as pilot:
        waiting = next(
            name for name in table.game.names if name != table.game.names[table.game.to_play]
        )
        await choose("away:", str(2 * table.game.names.index(waiting) + 1))
        assert f"i {waiting} is here" in screen_text(pilot)
        await press(pilot, "i")
        assert f"{waiting} is back." in screen_text(pilot)
        await choose("buyin", "3", *"200", "enter")
        await choose("abandon", "y")
        assert "The game is abandoned." in screen_text(pilot)
    assert load(library.latest()).session.purses() == {"Ann": 500, "Bo": 500, "Cy": 700}


def test_stepping_away_buying_in_and_abandoning_in_plain_mode(bones):
    typed = "away\naway bo expert\nbuy Ann 1,000\nhere\nstandings\nabandon now\nabandon\nreview\n"
    played = bones("play", "sabacc", *TWO, "--seed", 1, typed=typed)
    assert played.err.splitlines() == [
        "away needs a name, as in: away Ann",
        "abandon takes nothing after it.",
        "Game 1 was abandoned, so it has no result to review.",
    ]
    for line in ("Bo is away, and the expert bot stands in.", "Bo is back.", "1,490 coins, even"):
        assert line in played.out
    shown = bones("show", "--json").json
    assert (shown["purses"], shown["gains"]) == ({"Ann": 1500, "Bo": 500}, {"Ann": 0, "Bo": 0})
    assert (shown["games"][0]["finished"], shown["games"][0]["abandoned"]) == (False, True)


def test_an_old_typo_is_mended_without_typing_the_rest_again(bones):
    game = "1 5 3 3 6 2\nbank\nfresh\n5 5 3 3 6 2\nbank\n"
    mending = "undo\n" * 5 + "1 1 3 3 6 2\n" + "redo\n" * 5
    played = bones("play", "farked", *TWO, "--dice", "manual", typed=game + mending)
    assert played.err == "There is nothing to redo.\n"
    assert bones("show", "--json").json["games"][0]["scores"] == {"Ann": 200, "Bo": 100}


@in_app
async def test_redo_in_the_full_screen():
    table = enter(open_table("farked"), "1 5 3 3 6 2", "bank")
    async with running(table) as pilot:
        await press(pilot, "u", "u", *"113362", "enter")
        assert "z redo" in screen_text(pilot)
        await press(pilot, "z")
    assert table.game.state.scores == (200, 0)


def test_the_same_moves_give_the_same_log_in_both_modes(bones):
    seats = ["Ann", "Vex,bot=expert", "Bo"]
    table = open_table("farked", seats, seed=5, target=1500)

    async def full_screen():
        typed = []
        async with running(table) as pilot:
            client = pilot.app.screen.client
            while client.wait is not Wait.NEXT_GAME:
                key, line = ("n", "fresh") if client.scene.view.loot else ("b", "bank")
                typed += [line] if client.wait is Wait.CHOICE else []
                await press(pilot, key if client.wait is Wait.CHOICE else "space")
        return typed

    typed = asyncio.run(asyncio.wait_for(full_screen(), 300))
    flags = [f"--seat={seat}" for seat in seats]
    played = bones(
        "play", "farked", *flags, "--set=target=1500", "--seed=5", "--plain", typed="\n".join(typed)
    )
    assert (played.err, len(typed) > 5) == ("", True)
    assert load(library.latest()).session.game.entries == table.game.entries


def test_the_advice_after_a_rescue_leads_to_the_rescued_session(bones, tmp_path, monkeypatch):
    bones("play", "farked", *TWO, "--dice", "manual")
    stale = library.latest()
    fill_the_disk_once(monkeypatch)
    out = bones("resume", "--plain", typed=f"111234\nsave {tmp_path}/other\n555234\n").out
    stale.touch()
    advice = out.rpartition("Go on at any time with: bones ")[2].split()
    assert "Ann throws 5 5 5 2 3 4." in bones(*advice, "--plain").out


@in_app
async def test_the_next_seat_is_not_named_over_somebodys_secrets():
    table = open_table("sabacc", ["Ann", "Bo"], seed=1)
    async with running(enter(play_out(table, steps=2), "check", "check")) as pilot:
        await lift_curtain(pilot)
        await press(pilot, "1", "space")
        await until(lambda: pilot.app.screen.client.wait is Wait.HIDING, "the change")
        await settle(pilot)
        assert "Ann, hide this" in screen_text(pilot)
        assert "Bo to play" not in screen_text(pilot)


def test_stepping_away_alone_tells_nothing_twice():
    table = enter(open_table("sabacc", ["Ann", "Bo,bot=casual"]), "12346", "22345")
    told = at_a_plain_table(table, "away", "here", "quit")
    assert (told.count("Game 1:"), told.count("Ann is away")) == (1, 1)


def test_a_command_for_between_games_says_so_in_play():
    told = at_a_plain_table(open_table("farked", seed=1), "give Ann Bo 5", "again", "quit")
    assert '"give" must wait until this game is over.' in told
    assert '"again" must wait until this game is over.' in told


def test_a_change_of_seats_does_not_tell_the_last_game_again():
    table = enter(open_table("high-rolls", 3), "66", "11", "12")
    told = at_a_plain_table(table, "leave Bo", "join Di", "quit")
    assert (told.count("Game 1:"), told.count("Di joins")) == (1, 1)
