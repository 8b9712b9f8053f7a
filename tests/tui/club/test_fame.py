"""The hall of fame, the regulars and the list of saves, in both modes."""

import threading
from types import SimpleNamespace

import pytest

from engine import dice
from engine.bots import find_bot
from engine.evening.season import Season
from engine.rules import ONLOOKER
from engine.session.log import Branched, Entry, Left
from engine.session.session import Session
from saves import library
from saves.reading import load, read
from tests.evenings import MISS, WIN, evening, keep
from tests.support import NAMES, enter, open_table, play_out
from tests.tui.app.test_lobby import go
from tests.tui.pilot import WAIT_SECONDS, in_app, running, screen_text, until
from tui.club.saved import Fame, read_club


def branch_of(session):
    return Session.folded([*session.log[:-1], Entry((Branched(dice.seed_from(1)),))])


@pytest.fixture
def season():
    """Ann wins twice. The latest save is a branch of the first."""
    first = enter(open_table("fifteen", ["Ann", "[/b]"]), WIN)
    first.again()
    path = keep(enter(first, MISS, WIN).session, "first")
    second = evening(3, ["triples"], ["Cy", "Di", "Ed"]).session
    keep(second, "second")
    keep(branch_of(load(path).session), "what-if")


def words(pilot):
    return " ".join(screen_text(pilot).replace("│", " ").split())


async def open_season(pilot):
    await go(pilot, "h", "s")


def order(pilot, *names):
    return sorted(names, key=words(pilot).index)


@in_app
async def test_the_ranking_sorts_by_key_and_by_mouse():
    keep(enter(open_table("fifteen", ["Zed", "[/b]", "Ann"]), WIN).session, "night")
    async with running() as pilot:
        await open_season(pilot)
        assert "1 Zed +20" in words(pilot)
        await go(pilot, "left")
        assert order(pilot, "Zed", "Ann", "[/b]") == ["[/b]", "Ann", "Zed"]
        await go(pilot, "v")
        assert order(pilot, "Zed", "Ann", "[/b]") == ["Zed", "Ann", "[/b]"]
        heading = screen_text(pilot).splitlines()[3]
        for expected in ("▼Won", "▲Won"):
            await pilot.click(offset=(heading.index("Won") + 1, 3))
            await pilot.pause()
            assert expected in words(pilot)
        await go(pilot, "end", "enter")
        assert "Zed has won 1 of 1 game in 1 evening, and is up 20 coins." in words(pilot)


@pytest.mark.parametrize(("players", "rows"), [(3, 3), (12, 9)])
@in_app
async def test_the_ranking_has_room_for_its_rows_and_leaves_some_for_the_chart(players, rows):
    for night in range(0, players, 3):
        keep(enter(open_table("fifteen", NAMES[night : night + 3]), WIN).session, str(night))
    async with running(size=(80, 24)) as pilot:
        await open_season(pilot)
        assert (screen_text(pilot).count("%"), "Coins over" in words(pilot)) == (rows, True)


@in_app
async def test_a_record_opens_its_replay_and_a_lost_save_says_so():
    path = keep(enter(open_table("fifteen"), MISS, MISS, WIN).session, "night")
    async with running() as pilot:
        await open_season(pilot)
        await go(pilot, "r", "down")
        assert "Ann threw fifteen after the table's 2 misses." in words(pilot)
        await go(pilot, "enter")
        assert pilot.app.screen.replay.step == 2
        path.unlink()
        await go(pilot, "escape", "enter")
        assert "Cannot read" in words(pilot)


def test_a_record_of_a_game_with_secrets_opens_in_the_tables_view():
    table = open_table("sabacc", ["Ann", "Vex,bot=casual"], seed=4, hands=3)
    keep(play_out(table).session, "night")
    fame = Fame(read_club())
    records = fame.hall(Season()).records
    assert records
    for best in records:
        replay = fame.replay_of(best)
        assert (replay.viewer, replay.step) == (ONLOOKER, best.feat.step - 1)


@in_app
async def test_the_first_reading_shows_progress_and_can_be_left(season, monkeypatch):
    may_load, loaded = threading.Event(), []

    def slowly(file, path):
        assert may_load.wait(WAIT_SECONDS)
        loaded.append(path)
        return read(file, path)

    monkeypatch.setattr("saves.cache.read", slowly)
    # The lobby reads the saves too, for a run that waits, and would go on where the club left off.
    monkeypatch.setattr("tui.app.lobby.Travellers", lambda progress: SimpleNamespace(waiting=[]))
    async with running() as pilot:
        await pilot.press("h")
        await until(lambda: "Reading the saves: 0 of 3" in words(pilot), "progress was shown")
        await go(pilot, "escape")
        assert "Lobby" in words(pilot)
        may_load.set()
        await until((library.home() / "cache" / "digests").exists, "what was read was kept")
        assert len(loaded) == 1


@in_app
async def test_a_damaged_save_is_left_out_with_a_notice(season):
    (library.home() / "[b]ad.bones").write_text("?")
    async with running() as pilot:
        await open_season(pilot)
        assert '1 save cannot be opened, and is left out: "[b]ad".' in words(pilot)
        assert "5 players, 3 games" in words(pilot)


def test_stats_on_the_command_line(season, bones):
    (library.home() / "bad.bones").write_text("?")
    ran = bones("stats", "--json")
    assert ran.json[1] == {
        "name": "Ann",
        "game": "fifteen",
        "played": 2,
        "wins": 2,
        "coins": 20,
        "currency": "coins",
    }
    assert (ran.status, 'left out: "bad"' in ran.err) == (0, True)
    by_name = bones("stats", "--sort", "player").out
    assert by_name.index("[/b]") < by_name.index("Ann") < by_name.index("Cy")
    assert "first.bones --game 2, then step 2" in by_name
    assert "Against Met Won Lost" in " ".join(bones("stats", "ANN").out.split())
    refused = bones("stats", "Nobody")
    assert (refused.status, 'Nobody called "Nobody"' in refused.err) == (2, True)


@in_app
async def test_a_branch_stands_under_its_session_and_never_takes_over_continue(season):
    async with running() as pilot:
        assert "Continue Triples" in words(pilot)
        await go(pilot, "s")
        assert order(pilot, "second", "└ what-if", "first") == ["first", "└ what-if", "second"]
        assert "Fifteen (2) Ann +20, [/b]" in words(pilot)
        await go(pilot, "escape", "c")
        assert "Triples" in screen_text(pilot).splitlines()[0]


@in_app
async def test_searching_the_saves(season):
    async with running() as pilot:
        await go(pilot, "s", "/", *"ED", "space", *"trip", "enter")
        assert "1 of 3 sessions" in words(pilot)
        await go(pilot, "d", "y")
        assert [save.name for save in library.found()] == ["what-if", "first"]
        await go(pilot, "enter", "d", "w")
        assert "No session has all of those words." in words(pilot)
        await go(pilot, "escape")
        assert "what-if" in words(pilot)
        await go(pilot, "u", "enter")
        assert "3 sessions" in words(pilot)
        await go(pilot, "d", "y", "u", "d", "y")
        assert (len(library.found()), library.deleted()) == (2, [])


@in_app
async def test_a_long_dated_name_keeps_the_end_that_tells_it_apart(season, home):
    library.found()[0].path.rename(home / "2026-03-14-high-rolls-2.bones")
    async with running() as pilot:
        await go(pilot, "s")
        assert "…14-high-rolls-2" in words(pilot)


def test_saves_on_the_command_line(season, bones):
    names = [text.split("  (")[0] for text in bones("saves").out.splitlines()[::3]]
    assert names == ["first", "    what-if", "second"]
    assert [each["name"] for each in bones("saves", "--json").json] == [
        "what-if",
        "second",
        "first",
    ]
    assert [each["name"] for each in bones("saves", "ann", "branch", "--json").json] == ["what-if"]
    assert [each["name"] for each in bones("saves", "ed", "--json").json] == ["second"]
    assert "No session matches" in bones("saves", "teen").out
    assert not bones("show", "--json").json["branch"]


def test_the_regulars_are_as_they_last_left_a_real_table():
    table = enter(open_table("fifteen", ["Ann,age=34", "Bo,wager=hat", "Vex,bot=casual"]), WIN)
    what_if = branch_of(table.session)
    table.reseat(Left("Ann"))
    table.again()
    keep(table.session, "night")
    keep(what_if, "what-if")
    keep(open_table("fifteen", ["vex,bot=expert", "Mott,bot=random"]).session, "bots")
    known = {each.player.name: each.player for each in read_club().members}
    assert {name: (p.purse, p.bot, p.traits, p.seated) for name, p in known.items()} == {
        "Ann": (520, None, {"age": 34}, True),
        "Bo": (490, None, {}, True),
        "Vex": (490, "casual", {}, True),
        "Mott": (500, "random", {}, True),
    }


@in_app
async def test_a_players_page_grades_their_games():
    casual = find_bot("farked", "casual")
    table = play_out(open_table("farked", seed=1), bot=casual)
    table.again()
    keep(play_out(table, bot=casual).session, "night")
    async with running() as pilot:
        await open_season(pilot)
        await go(pilot, "enter")
        await until(lambda: "Grade over 2 games" in words(pilot), "both games were graded")
        assert "recent decisions" in words(pilot)


def test_grades_are_worked_out_on_request_and_then_kept(bones):
    keep(evening(1, ["farked", "triples"], ["Ann", "Bo", "Cy"]).session, "night")
    assert "1 game has no grade yet" in bones("stats", "Ann").out
    graded = bones("stats", "Ann", "--grade").out
    assert ("Grade: none yet" in graded, "no grade" in graded) == (True, False)
    assert bones("stats", "Ann").out == graded
    assert bones("stats", "--grade").status == 2
