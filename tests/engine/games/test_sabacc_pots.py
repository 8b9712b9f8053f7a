"""Sabacc's pots, against a model that hands out one coin at a time."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games.sabacc import events as e
from engine.games.sabacc.state import Screen, State
from engine.records import replace
from tests.support import enter, open_table

# Worst first, and few enough that ties are common.
HANDS = [(1, 1, 2, 3, 4), (2, 2, 2, 3, 4), (6, 6, 6, 6, 6)]
TO_SHOWDOWN = (*["stand"] * 3, *["ready"] * 3)


def expected(paid, live, ranks, fines):
    gets, pots = [0] * len(paid), Counter({tuple(live): fines})
    for coin in range(1, max(paid) + 1):
        payers = [seat for seat, stake in enumerate(paid) if stake >= coin]
        if len(payers) == 1:
            gets[payers[0]] += 1
        else:
            pots[tuple(seat for seat in live if seat in payers) or tuple(live)] += len(payers)
    for claimants, coins in pots.items():
        winners = [seat for seat in claimants if ranks[seat] == max(ranks[c] for c in claimants)]
        for coin in range(coins):
            gets[winners[coin % len(winners)]] += 1
    return gets


@settings(max_examples=200)
@given(
    seats=st.lists(
        st.tuples(st.integers(1, 12), st.booleans(), st.integers(0, 2)), min_size=2, max_size=6
    ).filter(lambda seats: any(is_live for _, is_live, _ in seats)),
    fines=st.integers(0, 5),
)
def test_the_pots_are_paid_as_the_model_pays_them(seats, fines):
    paid, flags, ranks = zip(*seats, strict=True)
    live = tuple(seat for seat, is_live in enumerate(flags) if is_live)
    game = open_table("sabacc", len(seats)).game
    felt = replace(
        game.state.felt,
        purses=(0,) * len(seats),
        paid=paid,
        live=live,
        pot=sum(paid) + fines,
        phase="end",
    )
    _, state, _ = game.follow(State(felt, tuple(Screen(HANDS[rank]) for rank in ranks)), ())
    assert list(state.felt.purses) == expected(paid, live, ranks, fines)


def played(seats, *lines, **options):
    table = enter(open_table("sabacc", seats, **{"hands": 1, **options}), *lines)
    return list(table.session.purses().values()), table.game.entries[-1].events


def test_a_short_purse_wins_only_the_main_pot_and_a_tie_splits_the_side_pot():
    hands = ("6 6 6 6 6", "1 1 2 3 4", "1 1 2 3 4")
    purses, _ = played(["Ann,purse=4", "Bo", "Cy"], *hands, "raise 5", "call", *TO_SHOWDOWN)
    assert purses == [12, 496, 496]


def test_a_side_pot_whose_payers_were_all_caught_joins_the_main_pot():
    hands = ("1 1 2 3 4", "6 6 6 6 6", "1 1 2 3 4", "2 2 2 3 4")
    changes = ("stand", "cheat 6", "1 1 1 1", "cheat 1", "1 1 1 1", "stand", "ready", "ready")
    seats = ["Ann,purse=4", "Bo", "Cy", "Di,purse=6"]
    purses, _ = played(seats, *hands, "raise 5", "call", *changes)
    assert purses == [0, 475, 475, 60]


def test_the_odd_coin_goes_by_the_games_seat_order_whoever_started_the_hand():
    first = (*["1 1 2 3 4"] * 3, *["check"] * 3, *TO_SHOWDOWN)
    second = ("1 1 2 3 4", "6 6 6 6 6", "6 6 6 6 6", *["check"] * 3, *TO_SHOWDOWN)
    assert played(3, *first, *second, hands=2, ante=1)[0] == [501, 499, 500]


def test_a_raise_that_nobody_calls_goes_back():
    purses, events = played(2, "1 1 2 3 4", "6 6 6 6 6", "raise 50", "fold")
    assert purses == [510, 490]
    assert events[1:3] == (e.Returned(0, 50), e.Won(0, (0,), (20,), None))
