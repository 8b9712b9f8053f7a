"""Sabacc's rules, a situation at a time."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, product

import pytest

from engine.dice import Code
from engine.errors import IllegalMove, Impossible, Refused
from engine.games.sabacc import events as e
from engine.games.sabacc import hands, skills
from engine.games.sabacc.about import ABOUT
from engine.moves import Move
from engine.rules import REFEREE, Choose
from engine.session.log import Entry
from engine.session.players import read_player
from tests.support import enter, open_table, play_out

ANN, BO, CY = "2 3 5 5 6", "1 4 4 4 6", "1 1 2 2 3"
TO_CHANGES = ("check", "check")


def dealt(*lines, seats=("Ann", "Bo"), **options):
    table = open_table("sabacc", list(seats), **{"hands": 1, **options})
    return enter(table, *(ANN, BO, CY)[: len(seats)], *lines)


def held(table, seat=0):
    return table.game.state.screens[seat].dice


def purses(table):
    return list(table.session.purses().values())


def last_step(table):
    return table.game.seen(table.game.position, REFEREE)


def test_the_counts_of_five_dice_hands():
    counts = Counter(hands.kind(tuple(sorted(dice))) for dice in product(range(1, 7), repeat=5))
    assert [counts[kind] for kind in hands.KINDS[::-1]] == [6, 150, 300, 240, 1200, 1800, 3600, 480]


def test_the_order_of_all_252_hands():
    """Written out kind by kind, from the rules and without the ranking under test."""
    faces = range(6, 0, -1)

    def others(count, *used):
        return combinations([face for face in faces if face not in used], count)

    best_first = [
        *((a,) * 5 for a in faces),
        *((a,) * 4 + rest for a in faces for rest in others(1, a)),
        *((a,) * 3 + rest * 2 for a in faces for rest in others(1, a)),
        (6, 5, 4, 3, 2),
        (5, 4, 3, 2, 1),
        *((a,) * 3 + rest for a in faces for rest in others(2, a)),
        *(pair * 2 + rest for pair in others(2) for rest in others(1, *pair)),
        *((a,) * 2 + rest for a in faces for rest in others(3, a)),
        *(five for five in others(5) if {1, 6} <= set(five)),
    ]
    ordered = [tuple(sorted(hand)) for hand in best_first]
    assert sorted(ordered) == list(combinations_with_replacement(range(1, 7), 5))
    assert all(hands.strength(a) > hands.strength(b) for a, b in pairwise(ordered))


@pytest.mark.parametrize(
    ("seven", "five"),
    [
        ((1, 1, 1, 3, 3, 3, 6), (3, 3, 3, 1, 1)),
        ((1, 2, 3, 4, 5, 6, 6), (6, 5, 4, 3, 2)),
        ((1, 1, 2, 2, 4, 4, 6), (4, 4, 2, 2, 6)),
        ((2, 2, 2, 2, 5, 5, 6), (2, 2, 2, 2, 6)),
    ],
)
def test_the_best_five_of_seven(seven, five):
    assert hands.best_five(seven) == five


@pytest.mark.parametrize(
    ("code", "difficulty", "chance"),
    [
        (Code(4), 10, 0.903549),
        (Code(4), 15, 0.477881),
        (Code(4), 25, 0.027831),
        (Code(4, 2), 15, 0.677855),
    ],
)
def test_the_chance_of_a_skill_roll(code, difficulty, chance):
    assert skills.meets(code, difficulty) == pytest.approx(chance, abs=5e-7)


def test_an_opposed_roll_is_won_on_a_tie():
    # Two wild dice tie with chance t = 5/36 + t/36, which is 1/7.
    assert skills.matches(Code(1), Code(1)) == pytest.approx(1 / 2 + 1 / 14)


def test_the_risks_shown_are_those_of_the_rolls_made():
    """Every roll of 2D+1 against 10 is played, following the wild die for as long as it matters."""
    seats = ("Ann,gambling=2D+1", "Bo")
    for verb in ("change", "cheat"):
        success = caught = 0
        for wild, other in product(range(1, 7), repeat=2):
            tails = [[]] if wild < 6 else [*([str(n)] for n in range(1, 6)), ["6", "1"]]
            for tail in tails:
                table = dealt(*TO_CHANGES, f"{verb} 2", f"{wild} {other}", *tail, seats=seats)
                success += (table.game.state.stage == "throw") / 36 / len(tails)
                caught += (table.game.ended is not None) / 36 / len(tails)
        risk = table.game.rules.risk(0, Move(verb, dice=(2,)))
        assert (risk.success, risk.caught) == pytest.approx((success, caught))


@pytest.mark.parametrize(("typed", "code"), [("4d", "4D"), ("12D + 2", "12D+2"), ("1D+0", "1D")])
def test_a_dice_code_is_read_as_people_type_it(typed, code):
    assert read_player(f"Ann,gambling={typed}").traits == {"gambling": code}


@pytest.mark.parametrize("typed", ["", "4", "D", "0D", "13D", "4D+3", "4D-1", "4D6", "none"])
def test_a_malformed_dice_code_is_refused(typed):
    with pytest.raises(Refused, match=r"gambling takes a dice code from 1D to 12D\+2"):
        read_player(f"Ann,gambling={typed}")


def test_every_character_sets_every_trait_to_a_value_that_it_takes():
    for character in ABOUT.characters:
        assert {t.key: t.read(character.values[t.key]) for t in ABOUT.traits} == character.values


def test_no_ready_made_characters_public_skills_give_a_power_away():
    usual = {trait.key: trait.default for trait in ABOUT.traits if trait.key in ABOUT.secret_traits}
    every = [character.values for character in ABOUT.characters]
    assert all({**values, **usual} in every for values in every)


def test_the_example_on_the_rules_page():
    table = dealt("raise 20", "call", "change 2 3", "6 2 3 1", "4", "1 4", "again", "5 6")
    assert held(table) == (5, 5, 5, 6, 6)
    assert purses(enter(table, "stand", "ready", "ready")) == [530, 470]


def test_a_cheat_picks_among_the_new_throws_even_if_they_are_alike():
    table = dealt(*TO_CHANGES, "cheat 2", "6 2 3 1", "6", "1", "5", "again", "5", "again", "1")
    assert table.turn().moves == tuple(Move("keep", amount=number) for number in (1, 2, 3))
    assert held(enter(table, "keep 2")) == (3, 5, 5, 5, 6)


def test_a_cheat_with_one_throw_need_not_number_it():
    table = dealt(*TO_CHANGES, "cheat 2", "6 2 3 1", "1", "5", "keep")
    assert held(table) == (3, 5, 5, 5, 6)


def test_a_straight_wild_1_is_accused_but_stands():
    table = dealt(*TO_CHANGES, "change 2", "1 3 3 3", "5")
    assert last_step(table)[-2:] == (e.Accused(0), e.Changed(0, 1))
    table = dealt(*TO_CHANGES, "change 2", "1 3 3 2")
    assert last_step(table)[-2:] == (e.Accused(0), e.Stood(0))


def test_a_1_after_a_wild_6_is_no_wild_1():
    assert dealt(*TO_CHANGES, "cheat 2", "6 3 3 3", "1").game.state.stage == "throw"


def test_a_catch_costs_the_hand_an_ante_and_the_skifter():
    table = dealt(*TO_CHANGES, "skifter 2", "1 6 6 6 6", seats=("Ann,skifter=on", "Bo"), hands=2)
    assert purses(table) == [480, 520]
    assert not any(table.game.state.felt.shown)
    with pytest.raises(IllegalMove, match="You lost your skifter"):
        enter(table, BO, ANN, *TO_CHANGES, "stand", "skifter 2")


@pytest.mark.parametrize(("perception", "seen"), [("4 4 2", (1, 4, 4, 4, 6)), ("4 4 3", ())])
def test_the_force_wins_ties_and_is_never_caught(perception, seen):
    table = dealt("peek Bo force", "1 5 4", perception, seats=("Ann,sense=3D", "Bo"))
    assert table.game.state.screens[0].peek_at(1).hand == seen
    assert table.game.pending == Choose(0)


def test_a_peek_goes_stale_when_dice_are_changed_and_not_when_a_seat_stands():
    for change, stale in ((["stand"], False), (["change 1", "3 3 3 3", "1"], True)):
        lines = ("peek Bo prepared", "4 4 4", *TO_CHANGES, "stand", *change)
        state = dealt(*lines, seats=("Ann,prepared=on", "Bo")).game.state
        assert state.screens[0].peek_at(1).is_stale(state.felt) == stale


def test_ready_is_asked_even_with_no_peek_left():
    lines = ("peek Bo prepared", "1 1 1", *TO_CHANGES, "stand", "stand")
    table = dealt(*lines, seats=("Ann,prepared=on", "Bo"))
    assert table.turn().moves == (Move("ready"),)
    assert table.game.forced_move() is None


def test_every_secret_throw_says_what_to_type_and_is_the_peekers():
    table = dealt("peek Bo force", seats=("Ann,sense=2D", "Bo"))
    asked = []
    for faces in ("6 1", "2", "6 1 1", "2"):
        asked.append((table.game.pending.seat, table.game.pending.purpose))
        enter(table, faces)
    assert asked == [
        (0, "Ann's Sense roll, wild die first"),
        (0, "Ann's wild die, again"),
        (0, "Bo's Perception roll, wild die first"),
        (0, "Bo's wild die, again"),
    ]


def test_the_showdown_stays_until_the_next_die_and_then_the_next_seat_starts():
    table = dealt(*TO_CHANGES, "stand", "stand", "ready", "ready", hands=2)
    assert table.game.state.felt.shown == ((2, 3, 5, 5, 6), (1, 4, 4, 4, 6))
    assert (purses(table), table.game.pending.seat) == ([490, 510], 1)
    assert not any(enter(table, ANN).game.state.felt.shown)
    assert purses(table) == [480, 500]


def test_a_broke_seat_is_passed_over_and_a_lone_purse_ends_the_game():
    seats = ("Ann,purse=500", "Cy,purse=500", "Bo,purse=4")
    table = dealt(*TO_CHANGES, *["stand"] * 3, *["ready"] * 3, seats=seats, hands=3)
    assert enter(table, ANN).game.state.felt.order == (1, 0)
    table = dealt("stand", "stand", "ready", "ready", seats=("Ann,purse=4", "Bo"), hands=3)
    assert (purses(table), table.game.ended.winners) == ([0, 504], (1,))


def test_a_bet_can_be_taken_back_but_not_the_move_that_brings_the_showdown():
    table = play_out(open_table("sabacc", ["Bo,bot=casual", "Ann"], seed=1, hands=1), steps=2)
    enter(table, *TO_CHANGES).undo()
    enter(table, "check", "stand", "stand", "ready", "ready")
    with pytest.raises(Refused, match="taken back only"):
        table.undo()


THREE = ("Ann,prepared=on", "Bo", "Cy,purse=25")
CHANGING = ("check",) * 3
REFUSALS = [
    ((), "raise 51", "You can raise 1 to 50, not 51: the limit is 50."),
    ((), "raise 0", "You can raise 1 to 50."),
    ((), "fold", "You owe nothing"),
    ((), "call", "You owe nothing"),
    ((), "stand", "You cannot stand now. You can check, raise or peek."),
    (("check", "check"), "raise 16", "not 16: that is all that your purse allows."),
    (("raise 5",), "check", "You owe 5, so you cannot check"),
    (("raise 20", "call"), "raise 1", "Calling takes all you have"),
    (("check", "raise 5", "call"), "raise 5", "Nobody may raise in the closing lap"),
    ((), "peek Ann gambling", "You can see your own dice."),
    ((), "peek Bo force", "Your character has no Sense"),
    (("check",), "peek Ann prepared", "Your character is not prepared"),
    (("peek Bo prepared", "1 1 1"), "peek Bo gambling", "You have had your one peek at Bo"),
    (("raise 5", "fold"), "peek Bo gambling", "Bo is not in this hand."),
    (CHANGING, "change 2 2", "You do not hold 2 2: your dice are 2 3 5 5 6."),
    (CHANGING, "skifter 2", "Your character has no skifter."),
    (CHANGING, "raise 5", "You cannot raise now."),
    ((*CHANGING, "change 2", "6 3 3 3", "2", "1"), "keep 1", "stuck with the latest throw"),
    ((*CHANGING, "change 2", "6 3 3 3", "2", "1"), "peek Bo prepared", "You cannot peek now."),
    ((*CHANGING, "cheat 2", "6 3 3 3", "2", "1", "again", "2"), "keep", "keep 1 to keep 2."),
    ((*CHANGING, "cheat 2", "6 3 3 3", "2", "1", "again", "2"), "again", "no extra throws left"),
]


@pytest.mark.parametrize(("lines", "typed", "reason"), REFUSALS)
def test_a_refusal_gives_its_reason_and_changes_nothing(lines, typed, reason):
    table = dealt(*lines, seats=THREE)
    stamp = table.stamp
    with pytest.raises(IllegalMove) as refusal:
        enter(table, typed)
    assert reason in str(refusal.value)
    assert table.stamp == stamp


def test_nobody_raises_a_table_that_is_all_in():
    table = dealt("raise 5", seats=("Ann,purse=15", "Bo"))
    with pytest.raises(IllegalMove, match="Nobody else in the hand has anything left"):
        enter(table, "raise 1")


@pytest.mark.parametrize(
    "event",
    [
        e.Dealt(0, (1,)),
        e.Checked(1),
        e.Kept(0, (6, 6, 6, 6, 6)),
        e.TriedChange(0, "change", (2,), 10),
        e.Won(0, (0,), (20,), None),
        e.Caught(0, 0, False),
        e.Screened(0, 5),
    ],
)
def test_a_saved_event_that_is_out_of_place_is_refused(event):
    with pytest.raises(Impossible):
        dealt().session.fold(Entry((event,), 0, Move("check")))


def test_a_saved_hand_must_follow_the_last():
    table = dealt("raise 5", "fold", hands=2)
    events = (e.HandBegan(0, (1, 0), (10, 10)), e.Dealt(1, (1, 1, 1, 1, 1)))
    with pytest.raises(Impossible):
        table.session.fold(Entry(events, 1, None, (1, 1, 1, 1, 1)))


@pytest.mark.parametrize(
    ("passes", "corellian", "deal"),
    list(product((1, 3), (False, True), ("standard", "imperial", "senate"))),
)
def test_every_combination_of_variants(passes, corellian, deal):
    options = {"passes": passes, "corellian": corellian, "deal": deal}
    size = 7 if corellian else 5

    def quiet(turn, rng):
        return turn.moves[0]

    game = play_out(open_table("sabacc", seed=1, hands=1, **options), bot=quiet).game
    moves = Counter(entry.move.verb for entry in game.entries if entry.move and entry.seat == 0)
    early_bets = 0 if deal == "standard" else size - 2
    assert moves == Counter(
        check=early_bets + passes, stand=passes * (deal != "imperial"), ready=passes
    )
    assert [len(hand) for hand in game.state.felt.shown] == [size, size]
    for number in range(2, 7):
        seats = [
            f"P{at},purse={17 * at + 8},sense=4D,skifter=on,gambling=9D" for at in range(number)
        ]
        table = play_out(open_table("sabacc", seats, seed=number, **options))
        assert table.game.ended
        assert sum(purses(table)) == sum(table.game.rules.setup.purses)
