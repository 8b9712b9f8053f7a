import pytest

from engine.errors import IllegalMove
from engine.moves import Move, only_move
from engine.records import replace
from engine.rules import ONLOOKER
from saves import library
from saves.reading import load
from tests.support import enter, open_table
from tests.tui.pilot import (
    LARGE,
    board_at,
    click_on,
    hit,
    in_app,
    picture,
    press,
    running,
    screen_text,
)
from tui.board.sums import in_brief
from tui.client.table import Wait
from tui.drawing.layout import Size
from tui.games import wording_for

BETS_OF_EIGHT = Size(34, 8)
CROWDED = ("banco 200", *["cover 20"] * 7, *["back fader 15"] * 4)


def ranked(seats, *lines, **options):
    """A table whose queue is in seat order, after these lines."""
    table = open_table("barbudi", seats, **options)
    ranks = "65432111321" if len(table.game.names) == 8 else "654321"[: len(table.game.names)]
    return enter(table, *ranks, *lines)


def words(lines):
    return [" ".join(each.plain.split()) for each in lines if each.plain.strip()]


@pytest.mark.parametrize(
    ("lines", "suggested"),
    [
        ([], Move("banco", amount=50)),
        (["banco 80"], Move("cover", amount=80)),
        (["banco 400"], Move("cover", amount=50)),
        (["banco 9", "cover 9"], Move("back", words=("shooter",), amount=50)),
        (["banco 9", "cover 9", "back shooter 7"], Move("back", words=("fader",), amount=7)),
    ],
)
def test_enter_alone_makes_a_sensible_bet(lines, suggested):
    assert hit(board_at(ranked(4, *lines)), "enter") == suggested


def test_a_hint_fills_in_the_slip():
    board = board_at(ranked(4, "banco 9", "cover 9"))
    bet = Move("back", words=("fader",), amount=83)
    assert board.perform(board.suggest(bet)) == bet


@pytest.mark.parametrize(
    ("keys", "amount"), [("123", 123), ("[", 1), ("]", 500), ("a", 500), (["7", "escape"], 50)]
)
def test_other_amounts(keys, amount):
    assert hit(board_at(ranked(2)), *keys, "enter") == Move("banco", amount=amount)


def test_an_amount_out_of_range_is_explained_as_it_is_typed():
    board = board_at(ranked(2))
    hit(board, *"501")
    assert board.prompt().plain == "You can banco 1 to 500, not 501."


@pytest.mark.parametrize(
    ("keys", "side"), [(["tab"], "fader"), (["right"], "fader"), (["right", "left"], "shooter")]
)
def test_choosing_a_side_keeps_the_amount(keys, side):
    board = board_at(ranked(4, "banco 9", "cover 9"))
    assert hit(board, "8", *keys, "enter") == Move("back", words=(side,), amount=8)


@pytest.mark.parametrize("lines", [[], ["banco 9"], ["banco 9", "cover 9"]])
def test_the_key_that_throws_never_bets_or_calls(lines):
    with pytest.raises(IllegalMove):
        hit(board_at(ranked(2, *lines, shooters_call=True)), "space")


def test_only_the_others_may_pass():
    with pytest.raises(IllegalMove, match="cannot pass"):
        hit(board_at(ranked(3, "banco 9")), "p")
    assert hit(board_at(ranked(3, "banco 9", "cover 1")), "p") == Move("pass")


def test_the_call_changes_the_numbers_on_show():
    table = ranked(2, "banco 9", "cover 9", shooters_call=True)
    assert [hit(board_at(table), key) for key in "yn"] == [Move("count"), Move("ignore")]
    stock = board_at(enter(table, "ignore")).stock(Size(24, 3))
    assert words(stock) == ["✓ Wins 6-6 5-5 3-3", "✗ Loses 4-4 2-2 1-1"]


def test_the_fullest_book_fits_with_what_is_still_open():
    assert words(board_at(ranked(8, *CROWDED)).bets(BETS_OF_EIGHT)) == [
        "Shooter 140 │ Fader 200",
        "Ann 20 │ Bo 140",
        "Cy 20 │ Cy (15)",
        "Di 20 │ Di (15)",
        "Ed 20 │ Ed (15)",
        "Flo 20 │ Flo (15)",
        "Gus 20 │",
        "Hal 20 │ ↑ 60 open",
    ]


@pytest.mark.parametrize("side", ["shooter", "fader"])
def test_no_run_of_bets_overflows_the_panel_or_hides_what_is_open(side):
    table = ranked(8)
    for move in ("banco 200", *["cover 20"] * 7, *[f"back {side} 15"] * 5):
        lines = words(board_at(enter(table, move)).bets(BETS_OF_EIGHT))
        book = table.game.state.round.book
        assert len(lines) <= BETS_OF_EIGHT.height
        assert any("open" in each for each in lines) == (book.matched() != book)


def test_a_paid_round_stays_on_show_until_the_next_banco():
    table = ranked(3, "banco 50", "cover 30", "cover 20", "3 4", "2 1", fee=10)
    lines = words(board_at(table).bets(Size(34, 6)))
    assert lines[:1] + lines[2:4] == ["Shooter won │ Fader lost", "Ann +27 │ Bo -50", "Cy +18 │"]
    assert "won" not in words(board_at(enter(table, "banco 5")).bets(Size(34, 6)))[0]


def test_the_tray_tells_nothing_of_a_throw_in_the_air():
    def tray(faces):
        board = board_at(ranked(3, "banco 5", "cover 5", "3 4", faces), ONLOOKER)
        board.show(replace(board.scene, tumble=2))
        return board.tray(Size(76, 6))

    assert tray("6 6") == tray("1 1") == tray("5 2")


def test_large_sums_are_never_rounded_up():
    sums = (999, 1000, 1999, 99_999, 1_250_000, 7_999_999_999)
    assert list(map(in_brief, sums)) == ["999", "1k", "1.9k", "99k", "1.2M", "7.9B"]


def test_a_round_in_words():
    moves = ("banco 50", "cover 30", "cover 15", "pass", "back fader 20", "back shooter 10")
    game = ranked(4, *moves, "3 4", "1 2", fee=10, rounds=1).game
    wording = wording_for(game.rules)
    told = [wording.tell(event) for at in range(5, 13) for event in game.seen(at, ONLOOKER)]
    assert told == [
        "Bo sets a banco of 50.",
        "Ann covers 30: 20 still open.",
        "Cy covers 15: 5 still open.",
        "Di passes.",
        "Bo takes back 5, uncovered.",
        "Cy offers 20 on the fader.",
        "Di offers 10 on the shooter.",
        "Cy takes back 10, unmatched.",
        "Ann throws 4-3.",
        "Bo throws 2-1 and loses!",
        "Ann wins 27, Cy 5 and Di 9; Bo loses 45. The house takes 4.",
    ]
    assert wording.table(game.states[9])[1:4] == [
        "On the shooter: Ann 30 in cover and Cy 15 in cover.",
        "On the fader: Bo 45 as banco and Cy 20 as a side bet.",
        "Still open: 20 on the fader.",
    ]


@pytest.mark.parametrize(
    ("rounds", "lines", "verdict"),
    [
        (1, ["banco 9", "cover 9", "6 6"], "Ann wins, 9 coins up after 1 round."),
        (2, ["banco 9", "cover 9", "6 6", "banco 9", "cover 9", "1 1"], "share the win, level"),
        (5, ["banco 500", "cover 500", "6 6"], "after 1 round, with nobody left to play against."),
    ],
)
def test_the_verdict(rounds, lines, verdict):
    game = ranked(2, *lines, rounds=rounds).game
    assert verdict in wording_for(game.rules).verdict(game.state, game.ended.winners)


def test_a_buy_in_waits_beside_the_purse_and_is_no_gain():
    table = ranked(3, "banco 50", "cover 50", rounds=2)
    table.buy_in("Ann", 200)
    game, wording = table.game, wording_for(table.game.rules)
    assert "▶ Ann shooter 450+200 0" in words(board_at(table).table(Size(38, 6)))
    assert wording.tell(game.entries[-1].events[-1]) == (
        "Ann cannot bet the new 200 until another round starts."
    )
    assert "Ann has 200 coins set aside until another round starts." in wording.table(game.state)
    enter(table, "6 6")
    assert "Ann shooter 750 +50" in words(board_at(table).table(Size(38, 6)))
    enter(table, "banco 5", "cover 5", "6 6")
    assert wording.verdict(game.state, game.winners) == "Ann wins, 55 coins up after 2 rounds."


def test_an_abandoned_round_shows_its_stakes_back_in_the_purses():
    table = ranked(3, "banco 50", "cover 30")
    table.abandon()
    board = board_at(table)
    assert words(board.table(Size(28, 6)))[1:] == ["Ann 500 0", "Bo 500 0", "Cy 500 0"]
    assert words(board.bets(Size(34, 6))) == ["Abandoned: every stake goes back."]


@pytest.mark.parametrize(
    ("seats", "lines", "why"),
    [
        (["Ann", "Bo,purse=1"], [], "Bo has only 1 coin"),
        (["Ann,purse=1", "Bo"], ["banco 9"], "Ann has only 1 coin"),
        (["Ann", "Bo"], ["banco 1"], "The banco is only 1"),
    ],
)
def test_a_forced_bet_says_why(seats, lines, why):
    game = ranked(seats, *lines).game
    forced = next(
        s for s in game.states if s.phase in ("banco", "cover") and only_move(game.rules.moves(s))
    )
    assert wording_for(game.rules).why_forced(forced, forced.waiting[0]).startswith(why)


@in_app
async def test_a_whole_game_by_keyboard():
    seats = ["Ann", "Vex,bot=casual", "Bo,bot=casual", "Cy,bot=casual"]
    table = open_table("barbudi", seats, seed=3, rounds=3, shooters_call=True)
    async with running(table) as pilot:
        client = pilot.app.screen.client
        while client.wait is not Wait.NEXT_GAME:
            answer = "y" if table.game.state.phase == "call" else "enter"
            await press(pilot, answer if client.wait is Wait.CHOICE else "space")
        await pilot.pause()
        assert "after 3 rounds" in screen_text(pilot)
    assert load(library.latest()).session.game.ended == table.game.ended


@in_app
async def test_a_round_of_bets_by_mouse():
    table = ranked(4)
    async with running(table) as pilot:
        for button in (" + ", "banco 55", "min 1", "cover 1", "pass  ", "pass  "):
            await click_on(pilot, button)
        for button in ("Bo, fader", "max 500", "bet 500"):
            await click_on(pilot, button)
    assert table.game.coins().purses == (499, 499, 0, 500)


def test_picture_of_a_side_bet_with_eight_seats(snap_compare):
    assert picture(snap_compare, ranked(8, *CROWDED, fee=5))


def test_picture_of_a_round_won(snap_compare):
    table = ranked(3, "banco 50", "cover 30", "cover 15", "3 4")
    assert picture(snap_compare, table, "2", "1", "enter")


def test_picture_of_the_throws_on_a_large_terminal(snap_compare):
    bets = ("banco 50", "cover 30", "cover 15", "pass", "back fader 20", "back shooter 10")
    table = ranked(4, *bets, "3 4", "5 2", "6 1", fee=5)
    assert picture(snap_compare, table, size=LARGE)
