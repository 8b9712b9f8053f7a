"""Buying in during a game of Sabacc, and what goes back when one is abandoned."""

from random import Random

import pytest

from engine.bots import TurnOf, find_bot
from engine.coach import find_coach
from engine.games.sabacc import events as e
from engine.records import replace
from engine.rules import ONLOOKER, REFEREE, Choose, Coins, Over
from tests.support import enter, open_table, play_out, step

WEAK, FAIR, STRONG = "1 1 2 3 4", "2 2 2 3 4", "6 6 6 6 6"
TWO_SHOW = ("stand", "stand", "ready", "ready")
THREE_SHOW = (*["stand"] * 3, *["ready"] * 3)
TRICKSTERS = [
    f"{name},purse={purse},gambling=6D,sense=3D,prepared=on,skifter=on"
    for name, purse in (("Ann", 25), ("Bo", 60), ("Cy", 200))
]


def played(seats, *lines, **options):
    return enter(open_table("sabacc", seats, **options), *lines)


def buy(table, seat, coins):
    table.buy_in(table.game.names[seat], coins)
    return table


def with_a_buy_in(game, state, seat):
    return game.follow(state, game.rules.buy_in(state, seat, 200))[1]


def refunded(table):
    return table.game.rules.refunded(table.game.state)


def test_an_all_in_seat_owns_its_new_coins_but_stays_all_in():
    table = buy(played(["Ann,purse=4", "Bo", "Cy"], STRONG, FAIR, WEAK), 0, 200)
    assert table.game.coins() == Coins((200, 490, 490), 24)
    enter(table, "raise 5", "call", *THREE_SHOW)
    felt = table.game.state.felt
    assert (felt.purses, felt.waiting) == ((12, 507, 485), (200, 0, 0))
    felt = enter(table, WEAK).game.state.felt
    assert (felt.purses, felt.waiting) == ((202, 497, 475), (0, 0, 0))


def test_a_fine_is_not_paid_from_waiting_coins():
    table = buy(played(["Ann,purse=13", "Bo"], WEAK, FAIR), 0, 200)
    enter(table, "peek Bo gambling", "2 2 2 2")
    assert e.Caught(0, 3, False) in table.game.entries[-1].events
    assert table.game.coins().purses == (200, 513)


def broke_bo():
    """Between the first hand and the second, which Cy is to start."""
    return played(["Ann", "Bo,purse=4", "Cy"], STRONG, WEAK, FAIR, "check", "check", *THREE_SHOW)


def test_a_broke_seat_that_buys_in_between_hands_can_start_the_next():
    table = broke_bo()
    assert table.game.pending.seat == 2
    assert buy(table, 0, 5).game.pending.seat == 2
    assert buy(table, 1, 7).game.pending.seat == 1
    assert enter(table, WEAK).game.entries[-1].events[0] == e.HandBegan(2, (1, 2, 0), (10, 7, 10))


def test_a_broke_seat_that_buys_in_during_a_deal_waits_for_the_hand_after():
    table = enter(buy(enter(broke_bo(), WEAK), 1, 50), FAIR)
    assert table.game.state.felt.order == (2, 0)
    assert enter(table, "raise 5", "fold", WEAK).game.state.felt.order == (0, 1, 2)


def test_waiting_coins_keep_the_game_going():
    table = enter(buy(played(["Ann,purse=4", "Bo"], WEAK, STRONG), 0, 200), *TWO_SHOW)
    assert enter(table, WEAK).game.state.felt.order == (1, 0)


def test_a_buy_in_during_the_last_hand_stays_in_the_purse_and_wins_nothing():
    table = buy(played(["Ann,purse=4", "Bo"], WEAK, STRONG, hands=1), 0, 200)
    game = enter(table, *TWO_SHOW).game
    assert (game.ended.winners, game.ended.purses) == ((1,), (200, 504))
    assert (game.state.felt.purses, game.state.felt.waiting) == ((200, 504), (0, 0))
    assert find_coach(game.rules).worth(game.state) == [-4, 4]


def test_buy_ins_that_were_played_with_are_no_gain():
    table = buy(buy(played(2, WEAK, STRONG, hands=2), 0, 200), 0, 100)
    game = enter(table, "check", "raise 5", "fold", WEAK, WEAK, "check", "check", *TWO_SHOW).game
    assert (game.ended.winners, game.ended.purses) == ((1,), (790, 510))


def test_at_any_moment_a_buy_in_changes_nothing_but_the_coins_that_wait():
    game = play_out(open_table("sabacc", TRICKSTERS, seed=2, hands=12)).game
    rules, stages = game.rules, set()
    for state in game.states[:-1]:
        stages.add(state.stage)
        after = with_a_buy_in(game, state, 1)
        assert after.felt.waiting == after.felt.bought == (0, 200, 0)
        felt = replace(after.felt, waiting=(0, 0, 0), bought=(0, 0, 0))
        if felt.phase != "between":
            assert replace(after, felt=felt) == state
            assert rules.pending(after) == rules.pending(state)
            assert rules.buy_in(state, 1, 200) == (e.SetAside(1, 200, None),)
    assert stages == {"", "roll", "wild", "resist", "throw", "choose"}


def test_everyone_sees_a_buy_in():
    game = buy(played(2, WEAK, STRONG), 1, 200).game
    for viewer in (0, 1, ONLOOKER, REFEREE):
        assert game.seen(game.position, viewer)[-1] == e.SetAside(1, 200, None)
        assert game.rules.view(game.state, viewer).felt.waiting == (0, 200)


def test_the_coach_and_the_bots_take_no_buy_in_for_a_gain():
    game = play_out(open_table("sabacc", TRICKSTERS, seed=2), steps=30).game
    rules, coach = game.rules, find_coach(game.rules)
    for state in game.states:
        pending = rules.pending(state)
        after = with_a_buy_in(game, state, pending.seat)
        assert coach.worth(after) == coach.worth(state)
        if isinstance(pending, Choose):
            turns = [TurnOf.at(rules, each, pending.seat) for each in (state, after)]
            assert len({coach.advise(turn) for turn in turns}) == 1
            for name in ("casual", "expert"):
                assert len({find_bot("sabacc", name)(turn, Random(1)) for turn in turns}) == 1


@pytest.mark.parametrize(
    ("lines", "event"),
    [
        ((), e.SetAside(0, 5, 1)),
        (("raise 5", "fold"), e.SetAside(0, 5, None)),
        (("raise 5", "fold", WEAK, WEAK, "raise 5", "fold"), e.SetAside(0, 5, None)),
    ],
    ids=["a starter during a hand", "none between hands", "after the end"],
)
def test_a_saved_buy_in_that_is_out_of_place_is_refused(lines, event):
    game = played(2, WEAK, STRONG, *lines, hands=2).game
    with pytest.raises(ValueError, match=r"starter|out of place"):
        game.rules.apply(game.state, event)


def test_antes_bets_and_fines_go_back_but_a_finished_hand_stands():
    table = played(3, WEAK, FAIR, STRONG, "raise 5", "fold", "fold")
    assert refunded(table) == Coins((520, 490, 490))
    enter(table, WEAK, FAIR, STRONG, "raise 20", "raise 7", "peek Bo gambling", "2 2 2 2")
    assert table.game.coins() == Coins((500, 460, 453), 87)
    buy(table, 2, 200).abandon()
    assert list(table.session.purses().values()) == [520, 490, 690]


@pytest.mark.parametrize("options", [{}, {"passes": 3}, {"deal": "senate"}])
@pytest.mark.parametrize("seed", range(4))
def test_a_refund_is_always_the_purses_after_the_last_hand_with_what_was_bought(options, seed):
    table, rng = open_table("sabacc", TRICKSTERS, seed=seed, hands=12, **options), Random(seed)
    game = table.game
    due, total = list(game.rules.setup.purses), sum(game.rules.setup.purses)
    while not isinstance(game.pending, Over):
        if rng.random() < 0.05:
            seat, coins = rng.randrange(3), rng.randint(1, 30)
            buy(table, seat, coins)
            due[seat] += coins
            total += coins
        else:
            step(table, rng)
        if any(isinstance(event, e.HandEnded) for event in game.entries[-1].events):
            due = list(game.coins().purses)
        assert refunded(table) == Coins(tuple(due))
        assert sum(due) == sum(game.coins().purses) + game.coins().staked == total
    assert sum(game.rules.gains(game.state.felt)) == 0
