"""Sabacc with a game master, and with a table's own ladder, fine and first bet."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from engine.bots import find_bot
from engine.coach import find_coach
from engine.errors import IllegalMove, Impossible, Refused
from engine.games.sabacc import events as e
from engine.games.sabacc.about import accusation
from engine.games.sabacc.state import Accusation
from engine.moves import Move
from engine.notation import read_move
from engine.rules import ONLOOKER, REFEREE, AwaitRuling, Choose, Throw
from engine.session.log import Entry, Ruled
from engine.study.review import review
from tests.engine.games.test_sabacc import dealt, held, last_step, purses
from tests.support import enter, open_table, play_out, reloaded, rule_at_random, step

ANN, BO, CY = range(3)
THREE = ("Ann", "Bo", "Cy")
TO_CHANGES = ("check", "check")


def ruled(*lines, **options):
    """Ann holds 2 3 5 5 6, Bo 1 4 4 4 6, and any Cy 1 1 2 2 3."""
    return dealt(*lines, gm=True, **options)


def seen(table, viewer):
    return table.game.seen(table.game.position, viewer)


@pytest.mark.parametrize(
    ("modifier", "roll", "works"),
    [
        ("+5", "5 5 5 4", False),
        ("+5", "5 5 5 5", True),
        ("-5", "3 3 2 1", False),
        ("-5", "3 3 2 2", True),
        ("-30", "2 1 1 1", True),
    ],
)
def test_a_modifier_moves_the_difficulty_of_a_change(modifier, roll, works):
    table = ruled(*TO_CHANGES, f"modify Ann {modifier}", "change 2 3", roll)
    assert table.game.state.screens[ANN].attempt.succeeded == works


def test_a_modifier_lasts_through_a_wild_six_and_then_is_spent():
    table = ruled(*TO_CHANGES, "modify Ann +10", "change 2", "6 4 4 4", "1", passes=2)
    assert last_step(table)[-1] == e.Stood(ANN)
    enter(table, "stand", "ready", "ready", *TO_CHANGES, "change 2", "3 3 2 2")
    assert last_step(table)[-1] == e.Succeeded(ANN, 0)


def test_a_modifier_reaches_a_roll_that_is_about_to_be_made_but_not_one_under_way():
    assert last_step(ruled(*TO_CHANGES, "change 2", "modify Ann +1", "3 3 2 2"))[-1] == e.Stood(0)
    table = ruled(*TO_CHANGES, "change 2", "6 1 1 1", "modify Ann +30", "1")
    assert last_step(table)[-1] == e.Succeeded(ANN, 1)
    assert table.game.state.screens[ANN].modifier == 30


def test_modifiers_add_up_and_end_with_the_hand():
    table = ruled("modify Bo +20", "modify Bo -5", "distract Bo", hands=2)
    assert table.game.state.screens[BO].modifier == 15
    enter(table, "raise 5", "fold", "1 1 1 1 1")
    assert [(s.modifier, s.distracted) for s in table.game.state.screens] == [(0, False)] * 2


@pytest.mark.parametrize(
    ("way", "throws"),
    [("gambling", ["5 5 5 5 5"]), ("prepared", ["4 3 3"]), ("force", ["5 5", "4 3 3"])],
)
@pytest.mark.parametrize("modifier", [0, 1])
def test_a_modifier_counts_against_every_kind_of_peek(way, throws, modifier):
    seats = ("Ann,gambling=5D,sense=2D,prepared=on", "Bo")
    table = ruled(f"modify Ann +{modifier}", f"peek Bo {way}", *throws, seats=seats)
    assert bool(table.game.state.screens[ANN].peeks[0].hand) == (not modifier)


def test_resisting_the_force_spends_no_modifier_since_that_would_tell_of_the_peek():
    table = ruled("modify Bo -9", "peek Bo force", "5 5", "4 3 3", seats=("Ann,sense=2D", "Bo"))
    assert last_step(table)[-1] == e.Peeked(ANN, BO, held(table, BO))
    assert table.game.state.screens[BO].modifier == -9


def test_who_learns_of_a_modifier_and_of_a_distraction():
    table = ruled("modify Bo +5")
    assert [seen(table, at) for at in (ANN, BO, ONLOOKER)] == [(), (e.Modified(BO, 5, 5),), ()]
    game = enter(table, "distract Bo").game
    assert last_step(table) == (Ruled(Move("distract", BO)), e.Distracted(BO))
    for viewer in (ANN, BO, ONLOOKER):
        assert not seen(table, viewer)
        assert game.rules.view(game.state, viewer) == game.rules.view(game.states[-2], viewer)


@pytest.mark.parametrize("lots", list(product((1, 2), (1, 2, 3))))
def test_a_distracted_seat_mixes_up_two_dice_by_lot(lots):
    table = ruled(*TO_CHANGES, "distract Ann", "change 2 3", "5 5 5 5")
    assert table.game.pending.sides == (2, 3)
    table.throw(lots)
    stays, thrown = (2, 3)[lots[0] - 1], (5, 5, 6)[lots[1] - 1]
    assert (seen(table, ANN), seen(table, BO)) == ((e.Fumbled(ANN, stays, thrown),), ())
    enter(table, "1 1")
    assert held(table) == (1, 1, stays, *((5, 6) if thrown == 5 else (5, 5)))
    assert seen(table, BO) == (e.Changed(ANN, 2),)
    reloaded(table)


@pytest.mark.parametrize(
    ("named", "fumble"), [("2", e.Fumbled(ANN, 2, 6)), ("2 3 5 6", e.Fumbled(ANN, 6, 5))]
)
def test_no_die_is_thrown_for_a_lot_of_one(named, fumble):
    seats = ("Ann,gambling=5D", "Bo")
    table = ruled(*TO_CHANGES, "distract Ann", f"change {named}", "5 5 5 5 5", "4", seats=seats)
    assert last_step(table) == (fumble,)


def test_extra_throws_are_of_the_dice_that_were_mixed_up():
    table = ruled(*TO_CHANGES, "distract Ann", "cheat 2", "6 4 4 4", "2", "4", "1", "again", "4")
    assert held(enter(table, "keep 2")) == (2, 3, 4, 5, 5)


def test_a_distraction_outlasts_a_failure_but_not_a_change_of_every_die():
    seats = ("Ann,gambling=6D", "Bo")
    table = ruled(*TO_CHANGES, "distract Ann", "change 2", "2 1 1 1 1 1", seats=seats, passes=3)
    assert table.game.state.screens[ANN].distracted
    enter(table, "stand", "ready", "ready", *TO_CHANGES, "change 2 3 5 5 6", "5 5 5 5 5 5")
    assert held(enter(table, "1 1 1 1 1")) == (1, 1, 1, 1, 1)
    assert not table.game.state.screens[ANN].distracted


@pytest.mark.parametrize("way", ["change", "cheat"])
@pytest.mark.parametrize(("answer", "cost"), [("dismiss", 0), ("fine 20", 20), ("fine 900", 490)])
def test_a_wild_one_stops_play_and_then_the_roll_stands(way, answer, cost):
    table = ruled(*TO_CHANGES, f"{way} 2", "1 5 5 5")
    assert (seen(table, BO), table.game.pending) == ((e.Charged(ANN, None),), AwaitRuling(ANN))
    with pytest.raises(IllegalMove, match="waiting for the game master"):
        table.throw((5,))
    enter(table, answer, "5")
    assert (held(table), seen(table, BO)) == ((3, 5, 5, 5, 6), (e.Changed(ANN, 1),))
    assert (purses(table), table.game.state.felt.pot) == ([490 - cost, 490], 20 + cost)


def test_a_failed_change_that_is_let_off_is_a_stand():
    table = ruled(*TO_CHANGES, "change 2", "1 1 1 1", "dismiss")
    assert (seen(table, BO), table.game.pending) == ((e.Dismissed(ANN), e.Stood(ANN)), Choose(BO))


@pytest.mark.parametrize("tried", [("cheat 2", "1 1 1 1"), ("peek Bo gambling", "1 6 6 6")])
def test_a_cheat_whose_roll_fails_and_a_spoiled_peek_are_caught_as_ever(tried):
    assert e.Caught(ANN, 10, False) in last_step(ruled(*TO_CHANGES, *tried, peek_difficulty=5))


def test_a_catch_in_mid_change_leaves_the_dice_and_passes_the_turn():
    seats = ("Ann,skifter=on", "Bo", "Cy")
    table = ruled(*TO_CHANGES, "check", "cheat 2", "6 5 5 5", "2", "5", seats=seats)
    enter(table, "accuse Ann for Cy")
    assert table.game.state.felt.accusation == Accusation(ANN, CY)
    enter(table, "catch")
    assert seen(table, BO) == (e.Caught(ANN, 10, True),)
    assert (held(table), table.game.pending) == ((2, 3, 5, 5, 6), Choose(BO))


def test_a_catch_of_another_seat_leaves_a_secret_roll_where_it_was():
    table = ruled("peek Bo gambling", "6 6 6 6", "accuse Cy", "catch", seats=THREE)
    assert isinstance(table.game.pending, Throw)
    assert last_step(enter(table, "2"))[-1] == e.Peeked(ANN, BO, held(table, BO))
    assert table.game.state.felt.live == (ANN, BO)


def test_a_catch_that_leaves_one_seat_ends_the_hand_even_in_mid_roll():
    table = ruled("peek Bo gambling", "accuse Bo", "catch")
    assert (purses(table), table.game.winners) == ([520, 480], (ANN,))


def test_a_seat_that_is_caught_during_the_deal_gets_no_dice():
    table = enter(open_table("sabacc", 3, gm=True), "1 1 1 1 1", "accuse Bo", "catch", "2 2 2 2 2")
    assert (held(table, BO), held(table, CY), table.game.pending) == ((), (2,) * 5, Choose(ANN))


def test_the_raise_of_a_seat_that_is_caught_stands_and_goes_back_unless_matched():
    table = ruled("raise 50", "accuse Ann", "catch", seats=THREE)
    assert table.game.state.felt.owed(BO) == 50
    assert purses(enter(table, "fold")) == [480, 490, 530]


def test_a_fine_that_empties_a_purse_puts_the_seat_all_in_and_joins_the_main_pot():
    seats = ("Ann", "Bo,purse=30", "Cy")
    table = ruled("raise 50", "peek Cy gambling", "accuse Bo", "fine 99", seats=seats)
    assert (table.game.pending, table.game.state.screens[BO].peeks) == (Choose(CY), ())
    enter(table, "call", *["stand"] * 3, *["ready"] * 3)
    assert [(won.winners, won.shares) for won in table.game.state.felt.won] == [
        ((BO,), (50,)),
        ((CY,), (100,)),
    ]


def test_a_seat_with_nobody_left_to_raise_is_no_longer_asked():
    table = ruled("accuse Bo", "fine all")
    assert (table.game.state.felt.phase, purses(table)) == ("change", [490, 0])


def test_abandoning_gives_back_every_fine_and_keeps_a_buy_in():
    table = ruled("raise 5", "accuse Ann", "fine 7", "accuse Ann", "catch", seats=THREE)
    enter(table, "accuse Bo", "fine 3", "accuse Cy").buy_in("Cy", 100)
    enter(table, "fine 1000", "accuse Bo").abandon()
    assert purses(table) == [500, 500, 600]
    reloaded(table)


def test_with_real_dice_a_ruling_can_be_taken_back_and_made_again():
    table = ruled("accuse Bo", "catch")
    table.undo()
    assert table.game.pending == AwaitRuling(ANN)
    table.redo()
    assert reloaded(table).game.winners == (ANN,)


@pytest.mark.parametrize(
    ("before", "ruling", "reason"),
    [
        ((), "modify Bo +31", r"-30 to \+30, not \+31"),
        ((), "modify Bo -31", "not -31"),
        ((), "modify Bo lots", r"such as \+5 or -5"),
        ((), "modify Zed +1", "Nobody in this game is called"),
        (("modify Bo +30",), "modify Bo +1", r"Bo has \+30 already"),
        (("raise 5", "fold"), "modify Bo +1", "Bo is not in this hand"),
        (("raise 5", "fold"), "distract Bo", "Bo is not in this hand"),
        (("raise 5", "fold"), "accuse Bo", "Bo is not in this hand"),
        (("raise 5", "fold", "fold"), "accuse Ann", "This hand is over"),
        (("distract Bo",), "distract Bo", "distracted already"),
        ((*TO_CHANGES, "check", "stand"), "distract Ann", "no change left"),
        ((*TO_CHANGES, "check", "change 2", "6 5 5 5", "2", "4"), "distract Ann", "no change"),
        ((), "accuse Bo for Bo", "Only the house or another seat"),
        ((), "accuse Bo for Zed", "called .Zed"),
        (("accuse Bo",), "accuse Cy", "Bo stands accused already"),
        ((), "dismiss", "Nobody stands accused"),
        ((), "fine 5", "Nobody stands accused"),
        ((), "catch", "Nobody stands accused"),
        (("accuse Bo",), "fine 0", "You can fine 1 to"),
        (("accuse Bo",), "fine -5", "fine"),
        (("accuse Bo",), "fine", "fine takes a whole number"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(before, ruling, reason):
    table = ruled(*before, seats=THREE, hands=2)
    stamp, state = table.stamp, table.game.state
    with pytest.raises(Refused, match=reason):
        enter(table, ruling)
    assert (table.stamp, table.game.state) == (stamp, state)


def test_there_is_nothing_to_distract_in_imperial_and_no_ruling_without_a_game_master():
    with pytest.raises(Refused, match="no changes in Imperial"):
        enter(open_table("sabacc", deal="imperial", gm=True), "distract Bo")
    with pytest.raises(Refused):
        dealt("accuse Bo")


@pytest.mark.parametrize(
    ("typed", "seat", "by"),
    [
        ("Bo", 0, None),
        ("bo FOR the house", 0, None),
        ("Fit for War", 1, None),
        ("Fit for War for Bo", 1, 0),
        ("Bo for fit for war", 0, 1),
        ("Bo for House", 0, None),
        ("Bo for seat:House", 0, 2),
    ],
)
def test_an_accusation_is_read_whatever_the_names(typed, seat, by):
    verbs, names = ruled().game.about.rulings, ("Bo", "Fit for War", "House")
    assert read_move(f"accuse {typed}", verbs, names, ()) == accusation(seat, by)


@pytest.mark.parametrize(
    ("before", "event"),
    [
        ((), e.Dismissed(BO)),
        ((), e.Caught(BO, 10, False)),
        (("accuse Bo",), e.Fined(CY, 5)),
        (("accuse Bo",), e.Checked(ANN)),
        (("accuse Bo",), e.Fined(BO, 491)),
        (("raise 5", "fold"), e.Charged(BO, None)),
        (("raise 5", "fold"), e.Distracted(BO)),
        ((*TO_CHANGES, "check", "change 2", "5 5 5 5"), e.Fumbled(ANN, 2, 3)),
    ],
)
def test_a_saved_ruling_out_of_place_is_refused(before, event):
    session = ruled(*before, seats=THREE).session
    with pytest.raises(Impossible):
        session.fold(Entry((Ruled(Move("dismiss")), event)))


@pytest.mark.parametrize("modifier", [-4, 0, 3])
def test_the_odds_of_a_cheat_allow_for_a_modifier_and_for_the_game_master(modifier):
    """Counted over every first throw of 2D, in which a wild 6 is always enough here."""
    seats, outcomes = ("Ann,gambling=2D", "Bo"), Counter()
    for wild, other in product(range(1, 7), repeat=2):
        table = ruled(*TO_CHANGES, f"modify Ann {modifier}", seats=seats, change_difficulty=4)
        enter(table, "cheat 2", f"{wild} {other}", *(["1"] if wild == 6 else []))
        outcomes.update(type(event) for event in last_step(table))
    risk = table.game.rules.risk(ANN, Move("cheat", dice=(2,)), modifier)
    counted = (outcomes[e.Succeeded] - outcomes[e.Charged], outcomes[e.Caught], outcomes[e.Charged])
    assert (risk.success, risk.caught, risk.accused) == pytest.approx([n / 36 for n in counted])


def test_the_odds_of_the_force_allow_for_a_modifier():
    """Between equal codes, winning ties and losing them are the two halves of one chance."""
    rules = ruled(seats=("Ann,sense=3D", "Bo")).game.rules
    level, harder = (rules.risk(ANN, Move("peek", BO, ("force",)), by).success for by in (0, 1))
    assert level > harder == pytest.approx(1 - level)


@pytest.mark.parametrize("bot", ["casual", "expert"])
def test_a_bot_changes_more_dice_when_a_modifier_makes_it_easy(bot):
    def changed(modifier):
        table = enter(open_table("sabacc", ["Ann,gambling=2D", "Bo"], gm=True), "1 2 4 6 6")
        enter(table, "1 4 4 4 6", *TO_CHANGES, f"modify Ann {modifier}")
        return len(find_bot("sabacc", bot)(table.turn(), Random(1)).dice)

    assert changed(0) < changed(-30) == 3


def test_a_hint_gives_the_modified_odds():
    turn = ruled(*TO_CHANGES, "modify Ann -30").turn()
    best = find_coach(turn.rules).advise(turn).ranked[0]
    assert best.reason.startswith("It works 100% of the time")


@pytest.mark.parametrize("viewer", [REFEREE, ANN])
def test_a_game_full_of_rulings_can_be_reviewed(viewer):
    table, rng = open_table("sabacc", 3, seed=2, gm=True, hands=3), Random(2)
    while not table.game.over:
        (rule_at_random if rng.random() < 0.3 else step)(table, rng)
    assert len(review(table.game, viewer=viewer).worth) == len(table.game.positions(viewer))


def test_a_tables_own_ladder():
    table = dealt(*TO_CHANGES, "change 2 3 6", change_difficulty=7, change_step=2)
    assert last_step(table) == (e.TriedChange(ANN, "change", (2, 3, 6), 11),)
    assert open_table("sabacc", corellian=True).game.rules.ladder == (10, 15, 20, 25, 30, 35, 40)


def test_the_steepest_ladder_can_be_saved():
    table = open_table("sabacc", corellian=True, change_difficulty=100, change_step=50)
    reloaded(enter(table, "1111111", "2222222", *TO_CHANGES, "change 1111111"))


@pytest.mark.parametrize(("fine", "paid"), [(0, 0), (3, 30), (100, 490)])
def test_a_catch_costs_so_many_antes(fine, paid):
    assert e.Caught(ANN, paid, False) in last_step(dealt("peek Bo gambling", "2222", fine=fine))


@pytest.mark.parametrize("deal", ["imperial", "senate"])
def test_first_bet_adds_a_round_on_the_first_die(deal):
    usual = open_table("sabacc", deal=deal).game.rules.laps
    table = enter(open_table("sabacc", deal=deal, first_bet=True), "3", "4")
    assert table.game.pending == Choose(ANN)
    assert table.game.rules.laps == ("deal", "bet", "close", *usual[1:])


def test_first_bet_contradicts_a_standard_deal():
    with pytest.raises(Refused, match="set deal to imperial or senate"):
        open_table("sabacc", first_bet=True)


@pytest.mark.parametrize("bot", ["casual", "expert"])
@pytest.mark.parametrize(
    "options",
    [
        {"change_difficulty": 1, "change_step": 0, "fine": 0},
        {"change_difficulty": 100, "change_step": 50, "fine": 100},
        {"deal": "senate", "first_bet": True, "gm": True},
    ],
)
def test_bots_play_at_the_ends_of_every_range(bot, options):
    table = open_table("sabacc", 3, seed=1, hands=2, **options)
    assert play_out(table, bot=find_bot("sabacc", bot)).game.ended
