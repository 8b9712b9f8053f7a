"""Barbudi's rules, bot and coach."""

from random import Random

import pytest

from engine.bots import TurnOf, find_bot
from engine.coach import find_coach
from engine.errors import IllegalMove, Impossible, Refused
from engine.games.barbudi.bets import Bet, share_of, unmatched
from engine.games.barbudi.bots import expert
from engine.games.barbudi.events import (
    EVERY_THROW,
    Backed,
    Covered,
    Passed,
    RoundBegan,
    SetBanco,
    Threw,
    ThrewForRank,
    Tied,
    WentBroke,
    result_of,
)
from engine.games.barbudi.state import RANK_THROWS_KEPT, THROWS_KEPT
from engine.moves import Move
from engine.records import replace
from engine.rules import Choose, Throw
from engine.session.session import Session
from engine.study.simulation import simulate
from tests.support import enter, is_offered, open_table, play_out


def ranked(seats, **options):
    """A table at its first banco, with the queue in seat order."""
    table = open_table("barbudi", seats, **options)
    return enter(table, *"654321"[: len(table.game.names)])


def purses(table):
    return list(table.session.purses().values())


def asked(table):
    return table.game.names[table.game.pending.seat], table.game.state.phase


def test_the_highest_tie_is_settled_completely_before_the_next():
    table = enter(open_table("barbudi", 5), "2", "5", "2", "5", "5")
    throwers = []
    for face in ("3", "1", "3", "2", "4", "1", "6"):
        throwers.append(asked(table)[0])
        enter(table, face)
    assert throwers == ["Bo", "Di", "Ed", "Bo", "Ed", "Ann", "Cy"]
    assert table.game.state.round.queue == (4, 1, 3, 2, 0)


@pytest.mark.parametrize(
    ("mixed", "wins", "loses"),
    [
        (True, {"66", "55", "33", "65", "56"}, {"44", "22", "11", "21", "12"}),
        (False, {"66", "55", "33"}, {"44", "22", "11"}),
    ],
)
def test_the_deciding_throws(mixed, wins, loses):
    for result, wanted in (("wins", wins), ("loses", loses)):
        assert {f"{a}{b}" for a, b in EVERY_THROW if result_of((a, b), mixed) == result} == wanted


def test_the_example_on_the_rules_page():
    table = enter(ranked(4), "banco 50", "cover 30", "cover 15", "pass")
    assert purses(table) == [470, 455, 485, 500]
    enter(table, "pass", "4 3", "2 1")
    assert purses(table) == [530, 455, 515, 500]
    assert table.game.state.round.queue == (0, 2, 3, 1)


def test_a_winning_fader_shoots_next_and_the_shooter_goes_to_the_back():
    table = enter(ranked(3), "banco 10", "cover 10", "4 4")
    assert table.game.state.round.queue == (1, 2, 0)


def test_nobody_is_asked_to_cover_a_banco_that_is_met():
    assert asked(enter(ranked(5), "banco 50", "cover 30", "cover 20")) == ("Cy", "back")


def test_a_seat_with_every_coin_staked_is_not_asked_for_a_side_bet():
    table = enter(ranked(["Ann", "Bo", "Cy", "Di", "Ed,purse=20"]), "banco 50", "cover 30")
    assert asked(enter(table, "pass", "pass", "cover 20", "pass")) == ("Ann", "throw")


def test_side_bets_are_matched_earliest_first_and_the_rest_goes_back():
    table = enter(ranked(6), "banco 10", "cover 10")
    enter(table, "back fader 30", "back fader 20", "back fader 5", "back shooter 40")
    assert purses(table) == [490, 490, 470, 490, 500, 460]
    assert purses(enter(table, "3 3")) == [510, 490, 470, 490, 500, 540]


def test_bets_on_one_side_alone_all_go_back():
    bets = (Bet(2, "shooter", 5), Bet(3, "shooter", 7))
    assert unmatched(bets) == bets


def test_the_fee_is_on_the_net_win():
    table = enter(ranked(4, fee=10), "banco 200", "cover 100", "cover 100")
    enter(table, "back fader 60", "back shooter 60", "6 6")
    assert purses(table) == [590, 300, 536, 554]
    assert table.session.takings() == 20


def test_small_wins_do_not_escape_the_fee():
    table, takings = ranked(2, fee=5), []
    for _ in range(6):
        takings.append(enter(table, "banco 7", "cover 7", "6 6").session.takings())
    assert takings == [0, 0, 1, 1, 1, 2]


def test_the_call_binds_both_throwers_for_one_round():
    table = enter(ranked(2, shooters_call=True), "banco 10", "cover 10", "ignore", "6 5", "2 1")
    assert asked(table) == ("Ann", "throw")
    enter(table, "5 5", "banco 10", "cover 10", "count", "1 2")
    assert (table.game.state.round.number, purses(table)) == (3, [500, 500])


def test_a_broke_seat_leaves_the_queue_and_the_last_with_coins_ends_the_game():
    table = enter(ranked(["Ann", "Bo,purse=20", "Cy,purse=30"]), "banco 20", "cover 20", "6 6")
    assert WentBroke(1) in table.game.entries[-1].events
    assert table.game.state.round.queue == (0, 2)
    assert enter(table, "banco 30", "cover 30", "5 5").game.ended.winners == (0,)


def test_the_greatest_gain_wins_and_not_the_greatest_purse():
    table = ranked(["Ann,purse=20", "Bo,purse=900", "Cy,purse=30"], rounds=1)
    assert enter(table, "banco 20", "cover 10", "cover 10", "6 5").game.ended.winners == (0, 2)


def test_a_seat_without_coins_sits_out():
    assert open_table("barbudi", ["Ann", "Bo,purse=0", "Cy,purse=1"]).game.sitting_out == ("Bo",)
    with pytest.raises(Refused, match="Bo cannot pay 1"):
        open_table("barbudi", ["Ann", "Bo,purse=0"])


def test_there_is_no_ante():
    with pytest.raises(Refused, match="no option"):
        open_table("barbudi", ante=10)


@pytest.mark.parametrize(
    ("before", "typed", "reason"),
    [
        ([], "banco 501", "1 to 500, not 501"),
        ([], "banco 0", "1 to 500, not 0"),
        ([], "banco -5", "1 to 500"),
        ([], "banco 2.5", "1 to 500"),
        ([], "pass", "You can banco"),
        (["banco 50"], "cover 51", "1 to 50, not 51"),
        (["banco 50"], "pass", "You can cover"),
        (["banco 50", "cover 30"], "cover 21", "1 to 20, not 21"),
        (["banco 50", "cover 30", "cover 20"], "back fader 481", "1 to 480, not 481"),
        (["banco 50", "cover 50"], "back house 5", "shooter or fader"),
    ],
)
def test_a_wrong_bet_is_refused_with_what_is_allowed(before, typed, reason):
    table = enter(ranked(4), *before)
    state = table.game.state
    with pytest.raises(IllegalMove, match=reason):
        enter(table, typed)
    assert table.game.state == state


def test_the_largest_purses_can_be_staked_whole():
    table = ranked(["Ann,purse=1000000000", "Bo,purse=1000000000"], fee=5)
    enter(table, "banco 1,000,000,000", "cover 1000000000", "1 1")
    assert purses(table) == [0, 1_950_000_000]


def test_endless_ties_and_throws_do_not_grow_the_state():
    table = enter(open_table("barbudi"), *"33" * 20, "6", "1", "banco 5", "cover 5", *["43"] * 40)
    state = table.game.state
    assert (len(state.ranking.faces[0]), len(state.round.throws)) == (RANK_THROWS_KEPT, THROWS_KEPT)


@pytest.mark.parametrize(
    ("lines", "events"),
    [
        ([], [ThrewForRank(3, 3)]),
        ([], [ThrewForRank(3, 3), RoundBegan(1, (0, 0))]),
        ([], [ThrewForRank(3, 3), Tied((0, 1))]),
        (["banco 9"], [SetBanco(2, 9)]),
        (["banco 9", "cover 9"], [Covered(0, 10, 0)]),
        (["banco 9", "cover 9", "back fader 5"], [Backed(3, "fader", 5)]),
        (["banco 9", "cover 9", "pass"], [Passed(2), Threw(1, (3, 4), None)]),
    ],
)
def test_a_save_from_which_play_could_not_go_on_is_refused(lines, events):
    *log, last = enter(ranked(4), *lines).session.log
    with pytest.raises(Impossible):
        Session.folded([*log, replace(last, events=tuple(events))])


@pytest.mark.parametrize(("purse", "stake"), [(1, 1), (79, 7), (499, 45), (3900, 350)])
def test_a_tenth_of_a_purse_is_a_round_sum(purse, stake):
    assert share_of(purse, 10) == stake


@pytest.mark.parametrize("purse", [500, 50_000, 1_000_000_000])
def test_the_bot_bets_in_proportion_to_its_purse(purse):
    turn = ranked(["Ann", f"Bo,purse={purse}"]).turn()
    stakes = {find_bot("barbudi", "casual")(turn, Random(seed)).amount for seed in range(50)}
    assert len(stakes) > 3
    assert purse * 0.04 <= min(stakes) < max(stakes) <= purse * 0.2


def test_the_bot_plays_legally_from_the_smallest_purses():
    seats = [
        f"{name},purse={purse}" for name, purse in zip("ABCDE", (1, 2, 3, 9, 500), strict=True)
    ]
    for seed in range(20):
        table = open_table("barbudi", seats, seed=seed, shooters_call=True)
        assert play_out(table, seed=seed, bot=find_bot("barbudi", "casual")).game.ended


def test_the_fee_costs_half_its_rate_in_simulated_play():
    def always_ten(turn, rng):
        return turn.moves[0].of(10)

    seats, options = {"Ann": always_ten, "Bo": always_ten}, {"fee": 20}
    results = simulate("barbudi", seats, games=200, seed=1, options=options)
    for result in results.values():
        assert result.coins_ci95[0] < -0.1 * 100 < result.coins_ci95[1] < 0


def test_the_figures():
    rules = open_table("barbudi", fee=5, shooters_call=True).game.rules
    assert {figure.key: figure.value for figure in find_coach(rules).figures()} == pytest.approx(
        {
            "throw_wins": 5 / 36,
            "throw_loses": 5 / 36,
            "shooter_wins": 0.5,
            "throws": 3.6,
            "fee_cost": 0.025,
            "throw_wins_ignoring": 3 / 36,
            "throws_ignoring": 6,
        }
    )


def test_only_seats_with_something_to_win_have_a_chance_of_the_round():
    table = enter(ranked(5), "banco 50", "cover 30", "cover 20", "back fader 20")
    game = enter(table, "back shooter 20", "pass").game
    chances = find_coach(game.rules).chances(game.state)
    assert chances.values == pytest.approx((0.5, 0.5, None, 0.5, None))


def test_without_a_fee_no_bet_is_better_than_another():
    table = ranked(2)
    advice = find_coach(table.game.rules).advise(table.turn(), also=Move("banco", amount=500))
    assert [(each.move.amount, each.value) for each in advice.ranked] == [(1, 0), (50, 0), (500, 0)]
    assert advice.exact
    assert "Every bet is even" in advice.remark


@pytest.mark.parametrize(("rounds", "lost", "stake"), [(3, 40, 41), (3, 200, 60), (2, 200, 201)])
def test_a_seat_that_trails_is_advised_to_stake_enough_to_lead(rounds, lost, stake):
    table = enter(ranked(2, rounds=rounds), f"banco {lost}", f"cover {lost}", "6 6")
    best, least, *_ = find_coach(table.game.rules).advise(table.turn()).ranked
    assert best.move == Move("banco", amount=stake) == expert(table.turn(), Random(0))
    assert ("is enough" in best.reason) == (stake > lost)
    assert "not enough to take the lead" in least.reason


def test_a_fee_does_not_turn_the_advice_into_giving_up_the_game():
    table = enter(ranked(2, rounds=2, fee=10), "banco 100", "cover 100", "6 6")
    best = find_coach(table.game.rules).advise(table.turn()).ranked[0]
    assert best.move == Move("banco", amount=101)


def test_the_expert_guards_a_lead_so_that_doubling_up_cannot_catch_it():
    table = enter(ranked(2), "banco 40", "cover 40", "6 6", "banco 41")
    assert expert(table.turn(), Random(0)) == Move("cover", amount=1)


def test_with_a_fee_the_best_side_bet_cancels_a_cover():
    table = enter(ranked(4, fee=5), "banco 100", "cover 20", "cover 80")
    best, *rest = find_coach(table.game.rules).advise(table.turn()).ranked
    assert (best.move, best.value) == (Move("back", words=("fader",), amount=80), 0)
    assert {each.move: each.value for each in rest}[Move("pass")] == pytest.approx(-2)


@pytest.mark.parametrize("seed", range(3))
def test_worth_is_the_mean_over_every_throw_and_ends_as_the_result(seed):
    table = open_table("barbudi", 4, seed=seed, fee=7, rounds=4, shooters_call=True)
    game = play_out(table, seed=seed).game
    rules, coach = game.rules, find_coach(game.rules)
    assert tuple(coach.worth(game.state)) == game.gains
    for state in game.states[:-1]:
        pending = rules.pending(state)
        if isinstance(pending, Throw) and state.phase == "throw":
            after = [game.follow(state, rules.thrown(state, faces))[1] for faces in EVERY_THROW]
            mean = [sum(seat) / 36 for seat in zip(*map(coach.worth, after), strict=True)]
            assert coach.mean_worth(state) == pytest.approx(mean)
        elif isinstance(pending, Choose):
            turn = TurnOf.at(rules, state, pending.seat)
            assert all(is_offered(each.move, turn.moves) for each in coach.advise(turn).ranked)
