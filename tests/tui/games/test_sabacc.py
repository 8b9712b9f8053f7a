"""Sabacc's words and board."""

from random import Random

import pytest
from rich.cells import cell_len

from engine.errors import IllegalMove
from engine.moves import Move, only_move
from engine.records import replace
from engine.rules import ONLOOKER, REFEREE, Choose, Over
from tests.hosting import told_to
from tests.support import NAMES, enter, open_table, play_out, step
from tests.tui.pilot import (
    LARGE,
    board_at,
    click_on,
    hit,
    in_app,
    lift_curtain,
    picture,
    press,
    running,
    screen_text,
    settle,
)
from tui.board.actions import Pasted
from tui.board.board import button_rows
from tui.client.table import Wait
from tui.drawing.layout import Size
from tui.games import wording_for
from tui.games.sabacc.naming import named

ANN, BO = "2 3 5 5 6", "1 4 4 4 6"
TRICKSTER = ["Ann,skifter=on,sense=4D,prepared=on", "Bo,bot=casual"]


def dealt(*lines, seats=TRICKSTER, **options):
    return enter(open_table("sabacc", seats, **options), ANN, BO, *lines)


def text(lines):
    return "\n".join(" ".join(each.plain.split()) for each in lines)


def told(table, viewer):
    return [text for step in told_to(viewer, table.game) for text in step]


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ((1, 2, 3, 4, 6), "high die, a 6"),
        ((4, 4), "a pair of 4s"),
        ((3, 3, 5, 5, 6), "two pair, 5s and 3s"),
        ((1, 2, 2, 2, 6), "three 2s"),
        ((1, 2, 3, 4, 5, 5, 5), "a straight, 1 to 5"),
        ((2, 2, 2, 6, 6), "a full house, 2s over 6s"),
        ((1, 1, 1, 1, 6), "four 1s"),
        ((3, 6, 6, 6, 6, 6, 6), "five 6s"),
    ],
)
def test_a_hand_is_named(hand, name):
    assert named(hand) == name


def test_the_headline_names_the_variants():
    table = open_table("sabacc", passes=3, corellian=True, deal="senate")
    assert wording_for(table.game.rules).headline() == "Smuggler's Corellian Imperial Senate Sabacc"


def test_a_failed_change_is_told_in_full_to_its_seat_and_as_standing_to_the_rest():
    table = dealt("check", "check", "change 2 3", "6 1 1 1", "2")
    assert told(table, 0)[-5:] == [
        "Ann tries to change the 2 and 3 honestly, and must roll 15.",
        "Ann rolls a wild 6 and 1 1 1: 9 so far.",
        "Ann throws the wild die again: 2, making 11.",
        "It fails.",
        "Ann stands.",
    ]
    assert told(table, 1)[-2:] == ["Bo checks.", "Ann stands."]


def test_only_the_referee_is_told_of_the_roll_against_the_force():
    table = dealt("peek Bo force", "2 2 2 2", "5 5 5")
    assert [
        viewer for viewer in (0, 1, ONLOOKER, REFEREE) if "15" in " ".join(told(table, viewer))
    ] == [REFEREE]


def test_plain_mode_gives_the_chances_before_a_change_or_a_peek():
    table = dealt("check", "check", seats=2)
    wording, view = wording_for(table.game.rules), table.turn().view
    assert "change works 90%, 48%, 12%, 3%, 1%" in wording.ask(view, 0)
    assert "peek Bo gambling (3% to work, 97% to be caught)" in wording.explain(view, 0)[0]


def test_every_way_to_change_shows_its_chances_before_it_is_tried():
    board = board_at(dealt("check", "check"))
    hit(board, "1", "2", "tab")
    tray = text(board.tray(Size(76, 6)))
    for row in (
        "Needs 15 Works Risk",
        "Honest 48% 17% accused",
        "▸Cheat 45% 55% caught",
        "Skifter 69% 31%",
    ):
        assert row in tray
    assert hit(board, "enter") == Move("cheat", dice=(2, 3))


def test_an_honest_change_counts_its_dice_in_words_and_owns_up_to_the_accusation():
    board = board_at(dealt("check", "check"))
    hit(board, "1")
    assert board.prompt().plain == (
        "Change one die honestly: 90% to work, 17% to be accused at no cost."
    )


def test_the_buttons_keep_their_keys_and_places_all_through_a_hand():
    table, rng, rows = open_table("sabacc", 3, seed=4), Random(4), set()
    while not isinstance(table.game.pending, Over):
        buttons = board_at(table).buttons()
        rows.add(tuple((b.action.key, b.width or len(b.action.label)) for b in buttons))
        step(table, rng)
    assert len(rows) == 1


@pytest.mark.parametrize("deal", ["standard", "senate"])
def test_the_only_forced_move_is_keeping_a_lone_throw(deal):
    forced = set()
    for seed in range(6):
        seats = ["Ann,purse=30,gambling=8D", "Bo,purse=70", "Cy,skifter=on"]
        game = play_out(open_table("sabacc", seats, seed=seed, deal=deal), seed=seed).game
        for state in game.states:
            pending = game.rules.pending(state)
            if isinstance(pending, Choose) and not pending.always_ask:
                forced.add(only_move(game.rules.moves(state)))
    assert {move.verb for move in forced if move} == {"keep"}


def test_the_results_give_each_last_hand():
    game = corellian_showdown().game
    finals = [
        wording_for(game.rules).final(game.rules.view(game.state, ONLOOKER), at) for at in (0, 2, 4)
    ]
    assert finals == ["a full house, 3s over 5s", "four 2s", "folded"]


def test_an_abandoned_hand_shows_its_stakes_back_in_the_purses():
    table = dealt("raise 20", seats=2)
    table.abandon()
    lines = text(board_at(table).bets(Size(26, 4))).splitlines()
    assert [each.rstrip("● ") for each in lines] == [
        "Abandoned: stakes go back",
        "Ann 500",
        "Bo 500",
    ]


def test_clearing_the_pick_goes_back_to_playing_straight():
    board = board_at(dealt("check", "check"))
    assert hit(board, "1", "tab", "escape", "2", "enter") == Move("change", dice=(3,))


def test_enter_with_no_dice_picked_does_not_stand():
    with pytest.raises(IllegalMove, match="press p to stand"):
        hit(board_at(dealt("check", "check")), "enter")


def test_a_peek_starts_on_the_safest_way_and_can_be_backed_out_of():
    board = board_at(dealt("1 1 1 1 1", seats=[*TRICKSTER, "Cy"]))
    assert hit(board, "e", "right", "enter") == Move("peek", 2, ("force",))
    assert hit(board, "escape", "p") == Move("check")


def test_an_ordinary_peek_says_how_it_will_end():
    board = board_at(dealt(seats=2))
    hit(board, "e")
    assert board.prompt().plain == "Peek at Bo by Gambling: 3% to work, 97% to be caught."


def test_typing_a_number_starts_a_raise():
    assert hit(board_at(dealt()), "2", "5", "enter") == Move("raise", amount=25)


def test_a_raise_is_read_as_it_was_typed_or_refused():
    assert hit(
        board_at(dealt(limit=2000, seats=["Ann,purse=5000", "Bo"])), *"r1.5k", "enter"
    ) == Move("raise", amount=1500)
    with pytest.raises(IllegalMove, match="1e3"):
        hit(board_at(dealt()), *"1e3", "enter")


def test_a_paste_starts_a_raise_and_a_stray_key_is_answered():
    board = board_at(dealt())
    with pytest.raises(IllegalMove, match=r"does nothing here\. Try p, r or e"):
        hit(board, "x")
    board.perform(Pasted("35\n"))
    assert hit(board, "enter") == Move("raise", amount=35)


def test_a_cheat_chooses_a_throw():
    board = board_at(dealt("check", "check", "cheat 2", "6 4 4 4", "1", "5", "again", "1"))
    assert "Throw 1: three of a kind" in text(board.tray(Size(76, 6)))
    assert hit(board, "1", "enter") == Move("keep", amount=1)


def test_a_peek_stays_in_view_and_is_marked_when_stale():
    table = dealt("peek Bo prepared", "4 4 4")
    assert "Seen 1 4 4 4 6 Bo" in text(board_at(table).stock(Size(26, 4)))
    board = board_at(enter(table, "check", "check", "stand", "change 1", "4 4 4 4", "2"))
    assert "Stale 1 4 4 4 6 Bo" in text(board.stock(Size(26, 4)))
    assert "▐1▌▐4▌▐4▌▐4▌▐6▌ (stale)" in text(board.table(Size(46, 5)))


def test_a_waiting_buy_in_is_shown_as_fully_as_the_room_allows():
    board = board_at(dealt(seats=2))
    felt = replace(board.view.felt, waiting=(0, 200), bought=(0, 200))
    board.show(replace(board.scene, view=replace(board.view, felt=felt)))
    assert "Bo 490 bet 10 -10 +200 next hand" in text(board.bets(Size(38, 4)))
    assert text(board.bets(Size(26, 4))).splitlines()[1:] == [
        "Ann 490 bet 10 -10",
        "Bo 490 +200 bet 10 -10",
    ]


def test_the_bets_panel_shows_each_pot_each_bet_the_debt_and_each_gain():
    table = dealt("1 1 1 1 1", "check", "raise 20", "call", seats=["Ann", "Bo", "Cy,purse=15"])
    assert text(board_at(table).bets(Size(26, 4))).splitlines() == [
        "Pots 40+15 You owe 20",
        "Ann 490 bet 10 -10",
        "Bo 470 bet 30 -30",
        "Cy all in bet 15 -15",
    ]


@pytest.mark.parametrize(
    ("seats", "room"), [(2, Size(80, 22)), (6, Size(80, 22)), (6, Size(140, 43))]
)
def test_every_view_of_the_fullest_variant_fits(seats, room):
    traits = "gambling=12D+2,sense=9D,prepared=on,skifter=on"
    names = [f"{name},{traits},purse={30 + 45 * at}" for at, name in enumerate(NAMES[:seats])]
    table = open_table("sabacc", names, seed=2, hands=2, passes=2, corellian=True, deal="senate")
    rng = Random(2)
    while not isinstance(table.game.pending, Over):
        step(table, rng)
        board = board_at(table, rng.choice([None, None, 0, ONLOOKER, REFEREE]))
        top, tray, bets, stock = board.shape(room)
        for draw, size in (
            (board.table, Size(room.width - bets - 4, top - 2)),
            (board.bets, Size(bets - 4, top - 2)),
            (board.tray, Size(room.width - 4, tray - 3 - button_rows(room))),
            (board.stock, Size(stock - 4, room.height - top - tray - 2)),
        ):
            lines = [each.plain.rstrip() for each in draw(size)]
            assert len(lines) <= size.height
            assert all(cell_len(each) <= size.width for each in lines)
            assert not any(each.endswith("…") and not each.endswith(" …") for each in lines), lines


@in_app
async def test_two_people_play_a_hand_behind_the_curtain():
    table = open_table("sabacc", ["Ann", "Bo"], seed=1, hands=1, deal="standard")
    async with running(table) as pilot:
        for seat, keys in enumerate(
            (("r", "2", "0", "enter"), ("c",), ("p",), ("p",), ("p",), ("p",))
        ):
            hands = [named(screen.dice).capitalize() for screen in table.game.state.screens]
            assert pilot.app.screen.client.wait is Wait.CURTAIN
            assert not any(hand in screen_text(pilot) for hand in hands)
            await lift_curtain(pilot)
            await settle(pilot)
            assert hands[seat % 2] in screen_text(pilot)
            assert hands[1 - seat % 2] not in screen_text(pilot)
            await press(pilot, *keys)
            await settle(pilot)
    assert sorted(table.game.gains) == [-30, 30]


@in_app
async def test_a_peek_and_a_cheat_by_mouse():
    table = dealt(seats=["Ann,sense=4D,prepared=on", "Bo,bot=casual"])
    async with running(table) as pilot:
        for target in ("e  peek", "Prepared", "enter  peek"):
            await click_on(pilot, target)
        await press(pilot, "4", "4", "4", "enter")
        assert table.game.state.screens[0].peek_at(1).hand == (1, 4, 4, 4, 6)
    table = dealt("check", "check")
    async with running(table) as pilot:
        for target in ("key 1", "Cheat", "space  change"):
            await click_on(pilot, target)
    assert table.game.entries[-1].move == Move("cheat", dice=(2,))


def test_picture_of_a_change_after_a_peek(snap_compare):
    table = dealt("peek Bo prepared", "4 4 4", "raise 20", "call")
    assert picture(snap_compare, table, "1", "2")


def test_picture_of_a_skill_roll(snap_compare):
    assert picture(snap_compare, dealt("check", "check", "change 2 3", "6 2 3 1", "4"))


def test_picture_of_a_bet_with_seven_dice(snap_compare):
    table = open_table("sabacc", ["Ann", "Bo,bot=casual"], corellian=True)
    assert picture(snap_compare, enter(table, "1 2 3 3 3 5 5", "1 2 3 4 5 6 6"))


def corellian_showdown():
    seats = [
        "Ann",
        *(
            f"{n},bot=casual,purse={p}"
            for n, p in zip(NAMES[1:6], (500, 14, 22, 500, 500), strict=True)
        ),
    ]
    hands = (
        "1 2 3 3 3 5 5",
        "1 2 3 4 5 6 6",
        "2 2 2 2 4 5 6",
        "1 1 4 4 4 6 6",
        *["1 1 2 2 3 3 5"] * 2,
    )
    bets = ("raise 20", "call", "call", "call", "fold", "call")
    return enter(
        open_table("sabacc", seats, corellian=True), *hands, *bets, *["stand"] * 5, *["ready"] * 5
    )


def test_picture_of_a_showdown_with_side_pots(snap_compare):
    assert picture(snap_compare, corellian_showdown())


def test_picture_of_a_showdown_on_a_large_terminal(snap_compare):
    assert picture(snap_compare, corellian_showdown(), size=LARGE)
