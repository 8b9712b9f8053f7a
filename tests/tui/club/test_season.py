"""Seasons: their dates, games and currencies, on the command line and on the screen."""

import csv
from datetime import date, datetime, timedelta
from io import StringIO

import pytest

from engine.errors import Refused
from engine.evening.book import Renamed
from saves import book
from tests.evenings import keep, won_by
from tests.support import open_table, play_out
from tests.tui.app.test_lobby import go
from tests.tui.club.test_fame import open_season, words
from tests.tui.pilot import in_app, running
from tui.club.seasons import read_days, usual_periods


@pytest.fixture
def spring():
    keep(won_by("Ann").session, "a", datetime(2025, 2, 28, 23, 59))
    keep(won_by("Bo", ante=100, currency="matchsticks").session, "b", datetime(2025, 3, 1))
    farkle = play_out(open_table("farkle", ["Ann", "Bo"], seed=1, target=1000))
    keep(farkle.session, "c", datetime(2025, 3, 31, 23, 59))
    keep(won_by("Cy").session, "d", datetime(2025, 4, 1))


def played(ran):
    return {
        (row["game"], row["currency"]): row["played"] for row in ran.json if row["name"] == "Bo"
    }


FIFTEEN, MATCHES, FARKED = ("fifteen", "coins"), ("fifteen", "matchsticks"), ("farked", "coins")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ((), {FIFTEEN: 2, MATCHES: 1, FARKED: 1}),
        (("--since", "2025-03-01", "--until", "2025-03-31"), {MATCHES: 1, FARKED: 1}),
        (("--since", "March 2025", "--until", "2025-03"), {MATCHES: 1, FARKED: 1}),
        (("--until", "28/2/2025"), {FIFTEEN: 1}),
        (("--since", "2026"), {}),
        (("--game", "Classic Farkle"), {FARKED: 1}),
        (("--game", "farkle"), {FARKED: 1}),
        (("--game", "fifteen"), {FIFTEEN: 2, MATCHES: 1}),
        (("--game", "farked"), {FARKED: 1}),
        (("--game", "knockout"), {}),
        (("--currency", " MATCHSTICKS"), {MATCHES: 1}),
        (("bo", "--since", "2026"), {}),
    ],
)
def test_a_season_has_only_its_own_games(spring, bones, flags, expected):
    assert played(bones("stats", "--json", *flags)) == expected
    assert bones("stats", *flags).status == 0


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--since", "03/04/2025"), "could be 4 Mar 2025 or 3 Apr 2025. Type 2025-03-04 or"),
        (("--since", "2025-04", "--until", "2025-03"), "before it starts"),
        (("--game", "chess"), 'no game "chess"'),
        (("--currency", "yen"), 'only for "coins" and "matchsticks"'),
        (("--csv", "--json"), "Choose one"),
    ],
)
def test_a_season_that_is_not_clear_is_refused(spring, bones, flags, reason):
    ran = bones("stats", *flags)
    assert (ran.status, ran.out, reason in ran.err) == (2, "", True)


@pytest.mark.parametrize(
    "typed",
    [
        "2025-03-14",
        " 2025/3/14 ",
        "14.03.2025",
        "3/14/2025",
        "14 MARCH 2025",
        "Mar 14, 2025",
        "٢٠٢٥-٠٣-١٤",
    ],
)
def test_a_day_that_has_one_reading_is_taken_in_any_form(typed):
    assert read_days(typed) == (date(2025, 3, 14),) * 2


@pytest.mark.parametrize("typed", ["", "3/4", "14/3/25", "25-03-14", "2025-02-30", "9999", "\0"])
def test_anything_else_is_no_date(typed):
    with pytest.raises(Refused, match="not a date"):
        read_days(typed)


def test_months_end_on_their_last_days():
    assert [read_days(each)[1].day for each in ("2024-02", "2025-01", "2025-12")] == [29, 31, 31]
    assert usual_periods(date(2026, 1, 9))["Last month"] == (date(2025, 12, 1), date(2025, 12, 31))


def test_a_game_goes_by_its_variants_name(spring, bones):
    for command in (("stats",), ("stats", "Bo"), ("saves",), ("settle", "c")):
        out = bones(*command).out
        assert ("Classic Farkle" in out, "Farked" in out) == (True, False), command


def test_any_variant_that_was_played_can_be_asked_for(spring, bones):
    sabacc = open_table("sabacc", ["Ann", "Bo"], seed=1, hands=1, corellian=True)
    keep(play_out(sabacc).session, "e")
    assert played(bones("stats", "--game", "corellian-sabacc", "--json")) == {
        ("sabacc", "coins"): 1
    }


def test_names_stay_text_in_a_spreadsheet(bones):
    risky = ["=1+1", "+A1", "-2", "@SUM(1)", "＝A2", "\u200d=A1", "007", "TRUE", "May 5"]
    harmless = ['a";=1', "李雷", "Mary"]
    keep(won_by("007", seats=[*risky, *harmless], currency="=B2").session, "night")
    out = bones("stats", "--csv").out
    rows = {row["name"]: row for row in csv.DictReader(StringIO(out))}
    assert set(rows) == {*(f"'{name}" for name in risky), *harmless}
    assert list(rows["Mary"].values()) == ["Mary", "fifteen", "Fifteen", "'=B2", "1", "0", "-10"]


def test_stats_follow_the_book_and_go_on_without_a_damaged_one(spring, bones):
    book.write_in_book(lambda _: Renamed("Cy", "Cyril", False))
    assert {row["name"] for row in bones("stats", "cy", "--json").json} == {"Cyril"}
    book.path().write_text("?" * 50)
    ran = bones("stats", "--json")
    assert (ran.status, book.path().name in ran.err, played(ran)[FARKED]) == (0, True, 1)


@in_app
async def test_the_last_month_by_game_goes_to_a_spreadsheet(spring, tmp_path):
    keep(won_by("李雷", seats=("李雷", "Bo")).session, "new", datetime.now() - timedelta(days=29))
    path = tmp_path / "season.csv"
    async with running() as pilot:
        await open_season(pilot)
        await go(pilot, "c", "2")
        assert "1 Bo +200" in words(pilot)
        await go(pilot, "c", "1", "p", "2", "g", "2")
        assert "g Classic Farkle" in words(pilot)
        assert "No game has been finished in this season." in words(pilot)
        await go(pilot, "g", "3", "x")
        pilot.app.screen.query_one("Input").value = str(path)
        await go(pilot, "enter", "x")
        pilot.app.screen.query_one("Input").value = str(path)
        await go(pilot, "enter")
        assert "overwritten" in words(pilot)
    assert path.read_text("utf-8-sig").splitlines()[1:] == [
        '"Bo","fifteen","Fifteen","coins",1,0,-10',
        '"李雷","fifteen","Fifteen","coins",1,1,10',
    ]
