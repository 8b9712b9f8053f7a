"""A run as a person meets it: from the command line, in plain mode and on the full screen."""

import pytest

from engine.errors import Refused
from engine.hosting import commands as c
from engine.hosting.roles import KEYBOARD
from engine.road.houses import HOUSES
from engine.study.review import review
from saves import library
from saves.reading import load
from tests.hosting import Recorder, hosting, on_a_fake_clock, sitting_at
from tests.runs import after_a_game, on_the_road
from tests.tui.pilot import in_app, press, running, screen_text, settle
from tui.learning.screen import LearningScreen
from tui.replay.screen import ReplayScreen

STAKE = HOUSES[0][0].needs


def saved(table):
    with sitting_at(table) as saved_table:
        return saved_table.journal.path


def latest_run():
    return load(library.latest()).session.run


async def after(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await settle(pilot)
    return " ".join(screen_text(pilot).replace("│", " ").split())


def test_each_person_goes_on_with_their_own_run(bones):
    assert "Ann takes the road" in bones("road", "--name", "Ann", "--seed", 1, "--plain").out
    bones("road", "--name", "Bo", "--plain")
    again = bones("road", "--name", " ANN ", "--seed", 2, "--plain")
    assert (again.status, "keeps its own seed" in again.err) == (0, True)
    assert bones("road", "--plain").status == 0
    assert sorted(load(path).session.run.name for path in library.sessions()) == ["Ann", "Bo"]


def test_a_name_that_no_seat_may_have_starts_nothing(bones):
    for name in ("", "house", "x" * 17):
        assert bones("road", "--name", name, "--plain").status == 2
    assert library.is_empty()


def test_the_choices_between_houses_in_plain_mode(bones):
    second = after_a_game(won=True, purse=900).session.run.stage.houses[1]
    saved(after_a_game(won=True, purse=900))
    lines = f"road\nbuy a skifter\nstake 25\nenter {second.name[4:].upper()}\n"
    ran = bones("resume", "--plain", typed=lines)
    run = latest_run()
    assert (ran.status, ran.err) == (0, "")
    assert ([ware.key for ware in run.bought], run.current.house) == (["skifter"], second)
    assert run.tries[-1].house.stack == 25
    assert bones("verify").status == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy Ann 100", "nobody buys in"),
        ("join Bo", "seats do not change"),
        ("buy hat", "Nobody sells"),
        ("stake 9999", "You can stake 1 to"),
        ("enter 3", "Type enter 1 for"),
        ("undo", "every move stands"),
        ("away Ann expert", "yourself"),
        ("dice manual", "table's own dice"),
        ("next fifteen", "only its houses"),
        ("close", "tab"),
        ("end", "tab"),
    ],
)
def test_what_a_run_refuses_is_told_why(bones, line, reason):
    path = saved(after_a_game(won=True, purse=STAKE))
    log = load(path).session.log
    assert reason in bones("road", "--plain", typed=line).err
    assert load(path).session.log == log


def test_a_purchase_that_the_purse_cannot_bear_is_refused(bones):
    saved(after_a_game(won=False, purse=2 * STAKE))
    assert "A rigged room costs" in bones("road", "--plain", typed="buy room").err
    assert latest_run().purse == STAKE


@on_a_fake_clock
async def test_only_the_roads_own_commands_are_offered_and_it_is_not_shared():
    for table, words in (
        (on_the_road(), set()),
        (after_a_game(won=True), {"enter", "stake", "buy", "retire"}),
    ):
        host = hosting(table)
        update = Recorder(host, KEYBOARD).latest
        assert {line.split()[0].rstrip(":") for line in c.command_help(update)} == words
        with pytest.raises(Refused, match="alone"):
            host.share(None)
        host.close()


def test_a_finished_run_is_among_the_best_and_never_on_the_tab(bones):
    saved(after_a_game(won=True, length=1))
    assert "Bones road 1/1: +," in bones("resume", "--plain").out
    for command in (("settle",), ("club", "close")):
        ran = bones(*command)
        assert (ran.status, "nobody's money" in ran.err) == (2, True)
    assert f"Ann's best on the road: cleared, {300 + STAKE} coins." in bones("club").out
    for form in ((), ("--brief",), ("--markdown",)):
        shown = bones("show", *form).out
        assert ("Ann clears the road" in shown, "pay" in shown) == (True, False)
    assert "Ann" not in bones("stats").out
    assert "Ann takes the road" in bones("road", "--plain").out


def test_simulating_the_road(bones):
    call = ("simulate", "road", "--seat", "A,bot=random", "--games", 4, "--seed", 1, "--cores", 1)
    seat = bones(*call, "--json").json["seats"]["A"]
    assert (seat["win_share"], seat["coins"] < 0) == (0, True)
    for wrong in (("--seat", "B,bot=casual"), ("--set", "ante=5")):
        assert bones(*call, *wrong).status == 2


@in_app
async def test_a_newcomer_is_offered_the_road_and_the_lobby_then_shows_the_run(monkeypatch):
    # A first throw that farked would scroll out of the log.
    monkeypatch.setattr("saves.saved_table._new_seed", lambda: bytes(32))
    async with running(size=(45, 30)) as pilot:
        assert "Back Room" in await after(pilot, "enter", *"Ann", "enter")
        assert "Ann throws" in await after(pilot, "enter", "space")
        lobby = await after(pilot, "q")
        assert "Ann is at house 1 of 7." in lobby
        assert ("Today's five are waiting." in lobby, "Everything is saved." in lobby) == (1, 1)
        assert "…" not in lobby
        assert "Ann throws" in await after(pilot, "r", "enter")


@in_app
async def test_buying_staking_and_entering_on_the_screen():
    async with running(after_a_game(won=True, purse=900)) as pilot:
        assert "You have a skifter." in await after(pilot, "b", "y")
        assert "High Rolls" in await after(pilot, "t", *"25", "enter")
        while not pilot.app.screen.client.game.outcome:
            await after(pilot, "space")
        assert "double or nothing" not in await after(pilot, "y")
        assert "house 2 of 7" in await after(pilot, "2")
        assert pilot.app.screen.client.game.about.name == "barbudi"


@in_app
async def test_the_costliest_decision_is_a_key_away_from_the_summary():
    table = after_a_game(won=False, purse=STAKE)
    (worst,) = review(table.game).worst(1, [0])
    async with running(table) as pilot:
        summary = await after(pilot)
        assert ("Ann is broke" in summary, "Bones road 0/7: -, 0 coins" in summary) == (1, 1)
        await after(pilot, "v")
        assert isinstance(pilot.app.screen, ReplayScreen)
        assert pilot.app.screen.replay.step == worst.position - 1


@in_app
async def test_learn_starts_a_newcomer_on_a_lesson_and_ticks_it_only_when_it_is_done():
    async with running(LearningScreen) as pilot:
        assert "Farked: a lesson" in await after(pilot, "enter")
        assert "✓" not in await after(pilot, "q")
        await after(pilot, "enter")
        drill = pilot.app.screen.drill
        while drill.stage.name != "DONE":
            drill.go_on()
        assert "Lesson: Farked ✓ Done." in await after(pilot, "q")
