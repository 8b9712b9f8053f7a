"""Closing evenings, the tab, names and undo: on the command line, at a table and in the Club."""

import os
import shutil
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from engine.errors import Refused
from engine.evening.ledger import ledger
from engine.hosting.commands import CloseEvening, PlayAgain, read_command
from engine.hosting.roles import SPECTATOR, role_of
from engine.session.log import OWNER, Branched, Entry
from engine.session.session import Session
from engine.session.table import Table
from saves import book, library
from saves.book import read_book
from tests.evenings import evening
from tests.hosting import Recorder, guest, on_a_fake_clock, shared
from tests.support import NAMES, enter, open_table, play_out, saved_bytes
from tests.tui.pilot import in_app, press, running, screen_text, settle, until
from tui.club import words

WINS, LOSES = "6 6", "1 2"
AT_A_CENT = ("--rate", "0.01", "--money", "EUR")


def bo_wins(ante=595, seats=("Ann,purse=1000", "Bo,purse=1000"), **options):
    table = open_table("high-rolls", seats, ante=ante, **options)
    return enter(table, LOSES, WINS, *[LOSES] * len(seats[2:]))


def two_currencies():
    table = bo_wins(100, currency="matchsticks")
    table.start("high-rolls", {"ante": 1, "currency": "dollars"})
    return enter(table, LOSES, WINS)


def keep(table, name):
    library.home().mkdir(exist_ok=True)
    (library.home() / f"{name}.bones").write_bytes(saved_bytes(table.session))
    return name


@pytest.fixture
def club(bones):
    def run(*arguments):
        ran = bones("club", *arguments)
        assert (ran.status, ran.err) == (0, "")
        return ran.out.splitlines()

    return run


@pytest.fixture
def tab(bones):
    return lambda: [tuple(each.values()) for each in bones("club", "--json").json["tab"]]


def test_two_currencies_are_never_added_together(bones, club, tab):
    keep(two_currencies(), "mixed")
    assert bones("settle").out.splitlines()[:5] == [
        "Ann brought 1,000 and leaves with 901: down 100 matchsticks, up 1 dollar.",
        "Bo brought 1,000 and leaves with 1,099: up 100 matchsticks, down 1 dollar.",
        "To settle up:",
        "Ann pays Bo 100 matchsticks.",
        "Bo pays Ann 1 dollar.",
    ]
    settled = bones("settle", "--json").json
    assert (settled["gains"], settled["currency"]) == ({"Ann": 1, "Bo": -1}, "dollars")
    assert [each["currency"] for each in settled["payments"]] == ["matchsticks", "dollars"]
    assert bones("show", "--json").json["gains"] == {"Ann": 1, "Bo": -1}
    assert "down 100 matchsticks, up 1 dollar, 1 win" in bones("show").out
    assert bones("show", "--brief").out.startswith("Bo won 100 matchsticks; Ann won 1 dollar.\n")
    club("close", *AT_A_CENT)
    assert tab() == [("Bo", "Ann", "0.01", "EUR"), ("Ann", "Bo", "100", "matchsticks")]
    club("undo")
    club("close", *AT_A_CENT, "--currency", "Matchsticks")
    assert tab() == [("Bo", "Ann", "1", "dollars"), ("Ann", "Bo", "1.00", "EUR")]


def test_an_evening_is_closed_paid_in_parts_and_undone(bones, club, tab, home):
    keep(bo_wins(), "friday")
    closed = ['"friday" was closed, at 100 coins to the EUR.', "Ann pays Bo 5.95 EUR."]
    assert club("close", *AT_A_CENT) == closed
    written = book.path().read_bytes()
    assert club("close") == ["There is nothing new to put on the tab."]
    assert book.path().read_bytes() == written
    assert bones("club", "--json").json == {
        "home": str(home),
        "people": ["Ann", "Bo"],
        "tab": [{"from": "Ann", "to": "Bo", "amount": "5.95", "money": "EUR"}],
    }
    assert club("paid", "ann", "BO", "2,95") == ["Ann paid Bo 2.95 EUR.", "Ann owes Bo 3.00 EUR."]
    assert club("paid", "Ann", "Bo", "half", "--money", "eur")[1] == "Ann owes Bo 1.50 EUR."
    assert club("paid", "Ann", "Bo") == ["Ann paid Bo 1.50 EUR.", "Nobody owes anything."]
    assert [club("undo") for _ in range(3)][-1] == ["Undone: Ann paid Bo 2.95 EUR."]
    assert tab() == [("Ann", "Bo", "5.95", "EUR")]
    club("undo")
    assert (tab(), bones("club", "undo").status) == ([], 2)


def test_bots_are_the_house(club, tab):
    keep(bo_wins(10, ("Ann", "Vex,bot=casual", "Cy")), "friday")
    club("close")
    club("paid", "Cy", "the house", "4")
    assert tab() == [("Ann", None, "10", "coins"), ("Cy", None, "6", "coins")]


def test_no_copy_rescue_or_branch_puts_a_game_on_the_tab_twice(bones, club, tab):
    table = bo_wins(10)
    keep(table, "stale")
    table.again()
    branch = Table(Session.folded([*table.session.log, Entry((Branched(bytes(32)),))]))
    keep(enter(table, WINS, LOSES), "whole")
    club("close", "whole")
    bones("recover", "whole")
    keep(enter(branch, LOSES, WINS), "branch")
    for each in library.sessions():
        club("close", each)
    assert tab() == [("Ann", "Bo", "20", "coins")]
    branch.again()
    club("close", keep(enter(branch, WINS, LOSES), "branch"))
    assert tab() == [("Ann", "Bo", "10", "coins")]


def test_a_game_that_changes_after_its_closing_is_put_right(club, tab):
    table = bo_wins(10)
    club("close", keep(table, "before"))
    table.undo()
    club("close", keep(enter(table, "1 1"), "after"))
    club("close", "before")
    assert tab() == [("Bo", "Ann", "10", "coins")]


def test_a_game_in_play_is_closed_as_it_stands_and_the_rest_of_it_later(club):
    table = play_out(open_table("barbudi", 3, seed=2, fee=5, rounds=6), steps=25)
    for _ in range(2):
        club("close", keep(table, "friday"))
        gains = ledger(table.session).gains["coins"]
        assert +Counter(read_book().balances["coins"]) == {n: g * 100 for n, g in (+gains).items()}
        play_out(table)
    assert len(read_book().changes) == 2


def test_a_misspelt_name_is_merged_and_parted_again(bones, club, tab):
    club("close", keep(bo_wins(10), "one"))
    club("close", keep(bo_wins(5, ("Anne", "Bo")), "two"))
    assert club("rename", "anne", "ann") == ["Anne was merged into Ann."]
    assert club("rename", "Anne", "Annie") == ["Ann was renamed to Annie."]
    assert tab() == [("Annie", "Bo", "15", "coins")]
    assert {row["name"] for row in bones("stats", "--json").json} == {"Annie", "Bo"}
    assert "earlier name of Annie" in bones("club", "rename", "Bo", "Anne").err
    club("undo")
    club("undo")
    assert bones("club", "--json").json["people"] == ["Ann", "Anne", "Bo"]


def test_a_skipped_session_is_in_no_ranking_whatever_its_file_is_called(bones, club):
    keep(bo_wins(), "test")
    assert club("skip", "test") == ['"test" was left out of the rankings.']
    library.rename(library.find("test"), "other")
    assert bones("stats", "--json").json == []
    assert club("skip", "other") == ["other is left out already."]
    club("count", "other")
    assert len(bones("stats", "--json").json) == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("paid Zed Bo", 'Nobody in the club is called "Zed". It has Ann and Bo.'),
        ("paid Bo Ann", "Bo owes Ann nothing."),
        ("paid Ann Ann", "Ann owes Ann nothing."),
        ("paid Ann Bo 1,500", "can be read two ways"),
        ("paid Ann Bo 595", "at most 5.95 EUR"),
        ("paid Ann Bo --money USD", 'Nothing on the tab is in "USD". It has EUR.'),
        ("rename Ann Bo", "have sat in one game"),
        ("rename Zed Bo", "Nobody in the club"),
        ("rename Ann house", "Choose another name"),
        ("rename Ann A\x1bnn", "control characters"),
        ("close --rate 0.01", "needs both"),
        ("close --rate 1.000 --money EUR", "can be read two ways"),
        ("close --rate 1/0 --money EUR", "above 0"),
        ("close --rate 1 --money 100", "not the name of a kind of money"),
    ],
)
def test_bad_input_is_refused_with_the_reason_and_changes_nothing(bones, club, typed, reason):
    club("close", keep(bo_wins(), "friday"), *AT_A_CENT)
    written = book.path().read_bytes()
    ran = bones("club", *typed.split())
    assert (ran.status, ran.out, book.path().read_bytes()) == (2, "", written)
    assert reason in ran.err


def test_a_damaged_book_is_reported_and_left_alone_and_play_goes_on(bones):
    keep(bo_wins(), "friday")
    book.path().write_bytes(b"not a book")
    for command in (("club",), ("club", "close"), ("club", "undo")):
        ran = bones(*command)
        assert (ran.status, "club.book, cannot be read" in ran.err) == (1, True)
    ran = bones("resume", "--plain", typed="close\nnext fifteen\n6 6 2 1\nend\n")
    assert (ran.status, "cannot be read" in ran.err, "Game 2" in ran.out) == (0, True, True)
    assert bones("show", "--brief").status == bones("stats").status == 0
    assert book.path().read_bytes() == b"not a book"


@pytest.mark.parametrize("seed", range(4))
def test_a_random_season_adds_up_whatever_its_files_are_called(seed, bones, home, monkeypatch):
    rng, people, states = Random(seed), [*NAMES[:8], "house"], []
    tables = [
        evening(seed * 9 + n, ["high-rolls", "barbudi"], rng.sample(NAMES[:8], 3)) for n in range(4)
    ]
    names = [keep(table, str(n)) for n, table in enumerate(tables)]

    def state():
        return bones("club", "--json").json | {"home": "", "stats": bones("stats", "--json").json}

    for _ in range(25):
        before, tab = state(), read_book().tab
        debt = rng.choice(tab) if tab else None
        pair = [words.party(n) for n in (debt.payer, debt.payee)] if debt else rng.sample(people, 2)
        rate = rng.choice([(), ("--rate", f"1/{rng.randint(1, 300)}", "--money", "EUR")])
        command = rng.choice(
            [
                ("close", rng.choice(names), *rate),
                ("paid", *pair, *rng.choice([(), ("0.01",), ("half",)])),
                ("rename", *rng.sample(people, 2)),
                (rng.choice(["skip", "count"]), rng.choice(names)),
                ("undo",),
            ]
        )
        bones("club", *command)
        now = read_book()
        if len(now.changes) > len(states):
            states.append(before)
        else:
            assert state() == (states.pop() if len(now.changes) < len(states) else before)
        left = Counter({(m, n): c for m, each in now.balances.items() for n, c in each.items()})
        for each in now.tab:
            cents = Decimal(each.amount) * 100
            left.update({(each.money, each.payer): cents, (each.money, each.payee): -cents})
        assert not any(left.values())
    before, copy = state(), shutil.copytree(home, home.with_name("copy"))
    monkeypatch.setenv("BONES_HOME", str(copy))
    for name in names:
        moved = (copy / f"{name}.bones").rename(copy / f"{rng.random()}.bones")
        os.utime(moved, (0, rng.randrange(10**9)))
    assert state() == before


def test_the_recap_is_short_and_starts_with_who_won(bones, club):
    table = open_table("fifteen", NAMES[:12], seed=1, ante=7)
    play_out(table).knock_out(["high-rolls", "fifteen"], {"ante": 100})
    while play_out(table).session.next_in_knockout():
        table.again()
    club("close", keep(table, "friday"), *AT_A_CENT)
    lines, best = bones("show", "--brief").out.splitlines(), ledger(table.session).accounts[0]
    assert lines[0] == f"{best.name} won the evening, up {best.gain:,} coins."
    assert len(lines) <= 10
    assert all(words.payment(each) in " ".join(lines) for each in read_book().tab)


def test_closing_and_paying_in_plain_mode(bones, tab):
    keep(bo_wins(), "friday")
    typed = (
        "close 100\nclose 100 to the EUR\nunclose\nclose 0,02 EUR\nclose\npaid Ann Bo 1,90 eur\n"
    )
    ran = bones("resume", "--plain", typed=f"{typed}tab\nend\n")
    for said in (
        "The evening is on the tab, at 100 coins to the EUR.\nAnn pays Bo 5.95 EUR.\n",
        "The evening is off the tab again.\n",
        "Ann paid Bo 1.90 EUR.\n",
        "Ann owes Bo 10.00 EUR.\n",
        "On the tab, at 50 coins to the EUR:\nAnn pays Bo 11.90 EUR.\n",
    ):
        assert said in ran.out
    assert [each[:22] for each in ran.err.splitlines()] == [
        "A rate needs its money",
        "There is nothing new t",
    ]


@on_a_fake_clock
async def test_the_owner_of_a_headless_table_closes_one_evening_after_another():
    table = play_out(open_table("high-rolls", 3, seed=1, ante=50))
    host = shared(table, headless=True)
    owner, watcher = Recorder(host, role_of(OWNER)), Recorder(host, SPECTATOR)
    guests = {name: Recorder(host, guest(name)) for name in NAMES[:3]}
    for _ in range(2):
        owner.send(read_command("close 100 to the EUR", owner.latest))
        recap = guests["Ann"].connection.recap()
        assert recap.closing.rate.worth == Fraction(1, 100)
        assert [each.cents for each in recap.payments] == [50, 50]
        assert len(recap.contests) == 1
        assert guests["Bo"].latest.status.club.payments == recap.payments
        owner.send(PlayAgain())
        host.make(lambda: play_out(table))
    for name, each in guests.items():
        own = [line for line in owner.connection.tab() if name in (line.payer, line.payee)]
        assert each.connection.tab() == own
    assert (watcher.connection.tab(), watcher.latest.status.club) == ([], None)
    debt = owner.connection.tab()[0]
    owner.send(read_command(f"paid {debt.payer} {debt.payee}", owner.latest))
    told = {name for name, each in guests.items() if each.latest.status.club}
    assert told == {debt.payer, debt.payee}
    book.path().write_bytes(b"")
    with pytest.raises(Refused, match=r"^The host cannot use the club's book"):
        owner.send(CloseEvening())


@in_app
async def test_closing_at_the_table_and_copying_the_recap():
    async with running(bo_wins()) as pilot:
        await press(pilot, "e", "enter", *"100", "enter", *"EUR")
        await until(lambda: "Ann pays Bo 5.95 EUR." in screen_text(pilot), "the rate was tried")
        await press(pilot, "enter", "c")
        await settle(pilot)
        assert pilot.app.clipboard.startswith("Bo won the evening, up 595 coins.\n")
        assert "\nAnn pays Bo 5.95 EUR." in pilot.app.clipboard
        await press(pilot, "escape", "u")
        assert read_book().tab == []


@in_app
async def test_a_week_at_the_club():
    keep(bo_wins(), "one")
    keep(bo_wins(5, ("Anne", "Bo")), "two")

    async def do(*keys, until_it_says):
        await press(pilot, *keys)
        await until(lambda: until_it_says in screen_text(pilot), until_it_says)

    async with running() as pilot:
        await do("h", until_it_says="not closed")
        for _ in range(2):
            await do("enter", "enter", "enter", "escape", "down", until_it_says="on the tab")
        await do("x", until_it_says="skipped")
        await do("p", "down", "enter", *"Bo", "enter", until_it_says="have sat in one game")
        await do("ctrl+u", *"Ann", "enter", "t", until_it_says="Ann owes Bo 600 coins")
        await do("enter", *"half", "enter", until_it_says="Ann owes Bo 300 coins")
        await do("u", "y", "u", "y", until_it_says="Anne owes Bo 5 coins")
        await do("escape", until_it_says="2 debts are on the tab.")


def test_the_book_gives_a_long_name_whole(club):
    name = "a-friday-evening-at-the-harbour-with-everyone-2026-12-31"
    keep(bo_wins(), name)
    assert club("skip", name) == [f'"{name}" was left out of the rankings.']
