"""An organiser's evening, in both modes: a knockout, wagers, and settling up."""

import asyncio

import pytest

from engine import dice
from engine.session.knockout import READY_MADE, tavern_ante
from engine.session.log import Opened
from engine.session.players import read_player
from engine.session.table import Table
from saves import library
from tests.bench.tavern_night import minutes, night
from tests.support import enter, open_table, play_out
from tests.tui.pilot import click_on, in_app, press, running, screen_text, settle, until
from tests.tui.ssh.harness import in_a_loop, needs_openssh, openssh, shared
from tests.tui.ssh.test_plain_guests import run_openssh
from tui.plain.standard import StandardLines

THREE = ("--seat", "Ann", "--seat", "Bo,purse=25", "--seat", "Cy,purse=15")
BY_HAND = ("high-rolls", *THREE, "--dice", "manual", "--plain")
BOTS = ("--seat", "Vex,bot=casual", "--seat", "Mott,bot=random")


def knockout(*seats, seed=None, games=("high-rolls",), **options):
    opened = Opened(dice.seed_from(seed or 0), manual_dice=seed is None, date=0)
    table = Table.opened(opened, map(read_player, seats))
    table.knock_out(games, options)
    return table


def one_out():
    return enter(knockout("Ann", "Bo,purse=35", "Cy,purse=15"), "66", "11", "12")


def test_a_piped_knockout_goes_on_by_itself_and_resumes(bones):
    first = bones("knockout", *BY_HAND, "--set", "ante=5", typed="66\n11\n12\n")
    assert "Next in the knockout: High Rolls, ante 10.\nGame 2" in first.out
    rest = bones("resume", "--plain", typed="66\n11\n12\n" + "66\n11\nend\n")
    assert (first.err, rest.err) == ("", "")
    assert "Next in the knockout: High Rolls, ante 20. Out: Cy." in rest.out
    assert "Cy is out, unable to pay 20 coins." in rest.out
    assert "wins the knockout" in rest.out
    bones("resume", "--plain", typed="next fifteen ante=0")
    for form in ((), ("--markdown",)):
        assert "With game 3, Ann wins the knockout." in bones("show", *form).out
    assert bones("verify").status == 0


def test_on_a_terminal_enter_goes_on(bones, monkeypatch):
    monkeypatch.setattr(
        StandardLines, "is_terminal", property(lambda _: True, lambda *_: None), raising=False
    )
    stopped = bones("knockout", *BY_HAND, "--set", "ante=5", typed="66\n11\n12\n")
    assert "Press Enter for the next game" in stopped.out
    assert "Game 2" not in stopped.out
    assert "Game 2" in bones("resume", "--plain", typed="\n").out


@pytest.mark.parametrize("games", [[READY_MADE], ["farkle", "barbudi", "--set", "target=500"]])
def test_bots_alone_play_to_the_end_and_read_nothing(bones, games):
    ran = bones("knockout", *games, *BOTS, "--seed", 1, "--plain", typed="nonsense")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.count("wins the knockout") == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("fifteen", "--set", "ante=600"), "needs 2 seats that can pay 600"),
        (("fifteen", "--set", "ante=0"), "ante of at least 1"),
        (("fifteen", "--set", "target=5"), "None of these games has"),
        (("fifteen", "chess"), "chess"),
        (("cattle-baron", *BOTS), "needs 3 seats"),
    ],
)
def test_a_knockout_that_cannot_start_leaves_no_save(bones, arguments, reason):
    ran = bones("knockout", *arguments, "--plain")
    assert (ran.status, library.sessions()) == (2, [])
    assert reason in ran.err


def test_a_tavern_night_lasts_five_people_about_ten_minutes():
    throws = [night(5, seed)[1] for seed in range(30)]
    assert 9 < minutes(sum(throws) / len(throws)) < 11
    purses = ([500, 500, 90_000], [10, 10], [0, 0, 0, 1000, 1000], [])
    assert [*map(tavern_ante, purses)] == [15, 1, 30, 1]


def test_wagers_and_settling_up_in_plain_mode(bones):
    typed = "66\n11\n12\nwager Bo his #1 hat\nagain\n11\n12\n66\n"
    typed += "settle\nmoment 1\nq\nmoment 6\nend\nagain"
    ran = bones("play", *BY_HAND, "--set", "ante=5", typed=typed)
    for said in (
        "Bo wagers on the next game: his #1 hat\n",
        "Bo wagers: his #1 hat\n",
        "Bo owes Ann the wager: his #1 hat\n",
        "Cy pays Ann 10 coins.",
        "Step 0",
    ):
        assert said in ran.out
    assert ran.err == "There is no moment 6. Type settle for the list.\n"
    assert "Game 3" not in ran.out


@in_app
async def test_a_knockout_on_the_full_screen():
    async with running(one_out()) as pilot:
        assert "Next in the knockout: High Rolls, ante 20. Out: Cy." in screen_text(pilot)
        await press(pilot, "y")
        assert "next ante 40" in screen_text(pilot)
        assert "Cy is out" in screen_text(pilot)
        assert "Out: Cy." not in screen_text(pilot)
        await press(pilot, *"11", "enter")
        assert "Out: Cy." in screen_text(pilot)
        await press(pilot, *"66", "enter")
        await settle(pilot)
        assert "★ Ann wins the knockout ★" in screen_text(pilot)
        assert "Ann wins the knockout, with 540 coins!" in screen_text(pilot)


@in_app
async def test_bots_alone_need_no_key():
    table = knockout("Vex,bot=casual", "Mott,bot=casual", seed=1, ante=100)
    async with running(table) as pilot:
        await until(lambda: "wins the knockout" in screen_text(pilot), "the knockout was won")


@in_app
async def test_a_moment_is_a_key_or_a_click_from_its_replay():
    table = play_out(open_table("sabacc", ["Ann", "Vex,bot=casual"], seed=3, hands=2))
    table.start("fifteen", {})
    async with running(play_out(table)) as pilot:
        await press(pilot, "e")
        moments = pilot.app.screen._ledger.moments
        assert len(moments) > 1
        for number, moment in enumerate(moments, 1):
            await (press(pilot, str(number)) if number > 1 else click_on(pilot, moment.feat.title))
            replay = pilot.app.screen.replay
            assert (replay.summary.number, replay.step) == (moment.game, moment.feat.step - 1)
            assert not replay.has_secrets or replay.viewer < 0
            await press(pilot, "escape")
            await settle(pilot)


@in_app
async def test_cash_give_and_wager_from_the_palette():
    async def choose(label, typed):
        await press(pilot, "ctrl+p", *label)
        await settle(pilot)
        await press(pilot, "enter")
        await settle(pilot)
        await press(pilot, *typed, "enter")
        await settle(pilot)

    async with running(enter(open_table("high-rolls"), "66", "11")) as pilot:
        client = pilot.app.screen.client
        await choose("cash out", "1600")
        assert "1 to 510" in screen_text(pilot)
        await press(pilot, "backspace", "enter")
        await choose("give", "2ann 90")
        await choose("wager", "2a hat")
        assert [player.purse for player in client.update.evening.seated] == [540, 400]
        await press(pilot, "y")
        assert screen_text(pilot).count("a hat") == 1
        await press(pilot, *"11", "enter")
        assert "Wagered: Bo, a hat" in screen_text(pilot)


@needs_openssh
@in_a_loop
async def test_piped_guests_stay_to_the_end_of_a_knockout_and_settle_up():
    table = knockout("Ann", "Bo", "Vex,bot=casual", seed=1, games=[READY_MADE], ante=100)
    async with shared(table) as room:
        codes = (room.code("Ann"), room.code("Bo"))
        ran = await asyncio.gather(
            *(run_openssh(openssh(room.port, c, "-T"), "end") for c in codes)
        )
    assert table.game.number > 2
    for status, out, err in ran:
        assert (status, err) == (0, "")
        assert "wins the knockout" in out.partition("To settle up:")[0] != out
