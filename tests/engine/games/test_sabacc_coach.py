"""Sabacc's coach and bots."""

from collections import Counter
from itertools import chain, product
from math import isfinite, prod
from random import Random

import pytest

from engine.bots import random_bot
from engine.coach import find_coach
from engine.games.sabacc import hands, reading, spreads, strategy
from engine.games.sabacc.betting import Betting, Called
from engine.games.sabacc.bots import casual, expert
from engine.moves import Move
from engine.options import ANTE
from engine.rules import ONLOOKER, REFEREE
from engine.study.review import review
from engine.text import percent, spaced
from tests.bench.sabacc_margins import measure
from tests.bench.sabacc_rivals import always_call, always_raise
from tests.bench.sabacc_strength import match
from tests.support import enter, is_offered, open_table, play_out

JUNK, PAIR, FIVE = "1 2 3 5 6", "2 3 5 5 6", "6 6 6 6 6"
PEEK = Move("peek", 1, ("gambling",))
both_bots = pytest.mark.parametrize("bot", [casual, expert])


def at(*lines, seats=2, **options):
    return enter(open_table("sabacc", seats, **options), *lines)


def chances(table, viewer):
    game = table.game
    return find_coach(game.rules).chances(game.rules.view(game.state, viewer))


def figures(**options):
    return {each.key: each.value for each in find_coach(at(**options).game.rules).figures()}


def choices(bot, table, tries=40):
    return Counter(bot(table.turn(), Random(seed)).verb for seed in range(tries))


@pytest.mark.parametrize(
    ("corellian", "counts"),
    [
        (False, [6, 150, 300, 240, 1200, 1800, 3600, 480]),
        (True, [3366, 26250, 96600, 48720, 16800, 88200, 0, 0]),
    ],
)
def test_the_odds_of_each_hand(corellian, counts):
    odds = figures(corellian=corellian)
    found = [odds[kind.replace(" ", "_")] * sum(counts) for kind in hands.KINDS[::-1]]
    assert found == pytest.approx(counts)


def test_the_odds_of_an_ordinary_players_rolls():
    odds = figures()
    assert (odds["change_1"], odds["change_2"]) == pytest.approx((0.903549, 0.477881), abs=5e-7)
    assert round(odds["peek_caught"], 2) == 0.97


def test_the_chance_of_the_best_hand_is_that_of_a_full_count():
    mine = hands.strength((2, 3, 5, 5, 6))
    others = [hands.strength(tuple(sorted(dice))) for dice in product(range(1, 7), repeat=5)]
    worse, level = sum(each < mine for each in others) / 7776, others.count(mine) / 7776
    turn = at(PAIR, JUNK, JUNK, seats=3).turn()
    found = reading.best_hand_chance(turn.rules, turn.view, 0)
    assert found == pytest.approx(worse**2 + worse * level + level**2 / 3)


def test_a_six_way_tie_is_a_sixth_each():
    assert chances(at(*[PAIR] * 6, seats=6), REFEREE).values == pytest.approx([1 / 6] * 6)


def test_the_chance_allows_for_a_peek_and_for_the_betting():
    def chance(*lines):
        return chances(at(PAIR, JUNK, *lines, seats=["Ann,prepared=on", "Bo"]), 0).values[0]

    assert chance("peek Bo prepared", "4 4 4") > chance() + 0.15
    assert chance("check", "raise 50") < chance() - 0.1


@pytest.mark.parametrize(
    ("seats", "options"), [(2, {}), (["A", "B,purse=35", "C"], {"deal": "senate", "passes": 2})]
)
def test_the_board_and_the_hint_give_one_chance(seats, options):
    compared = []

    def bot(turn, rng):
        coach = find_coach(turn.rules)
        shown = percent(coach.chances(turn.view).values[turn.seat])
        for each in coach.advise(turn).ranked:
            if each.move.verb in ("check", "call", "stand", "ready"):
                assert f" {shown} of showdowns" in each.reason
                compared.append(each.move.verb)
        return casual(turn, rng)

    play_out(open_table("sabacc", seats, seed=2, hands=6, **options), bot=bot)
    assert {"check", "call", "stand"} <= {*compared}


def test_an_onlooker_has_no_chances():
    assert chances(at(PAIR, JUNK), ONLOOKER) is None


def test_seven_dice_hands_are_judged_by_seven_dice_standards():
    tables = at("1 2 4 4 4", JUNK), at("1 2 4 4 4 5 6", "1 1 1 1 1 1 1", corellian=True)
    five, seven = (reading.best_hand_chance(t.game.rules, t.turn().view, 0) for t in tables)
    assert chances(tables[1], 0).values[0] < chances(tables[0], 0).values[0] - 0.2
    assert seven < 0.4 < 0.8 < five


def test_a_forecast_and_its_mirror_agree():
    knack = reading.knack(at().game.rules, 0)
    values = {hand: spreads.place(hand) for hand in spreads.dealt(5)}
    forwards = spreads.mean(spreads.prospects((1, 2), knack, 0), range(252))
    assert spreads.before_changes(values, knack, 0)[1, 2] == pytest.approx(forwards)


def test_advice_warns_off_an_ordinary_peek_and_rates_the_move_that_was_made():
    table = at(PAIR, JUNK)
    assert "caught 97%" in advice(table, PEEK)[-1].reason
    assert Move("raise", amount=7) in [each.move for each in advice(table, Move("raise", amount=7))]


def test_a_hint_leaves_out_hopeless_attempts():
    facing_a_raise = at(FIVE, "1 1 2 3 6", "raise 50", passes=2)
    assert {each.move.verb for each in advice(facing_a_raise)} == {"fold", "call", "raise"}
    changing = at(JUNK, PAIR, "check", "check", passes=2)
    assert max(len(each.move.dice) for each in advice(changing)) <= 3


def advice(table, also=None):
    turn = table.turn()
    return find_coach(turn.rules).advise(turn, also).ranked


def is_mistake(table, move):
    ranked = advice(table, move)
    played = next(each for each in ranked if each.move == move)
    return ranked[0].value - played.value > played.margin


@pytest.mark.parametrize("name", [strategy.EQUILIBRIUM, strategy.EXPERT])
@pytest.mark.parametrize(
    "bets", [(), ("check",), ("raise 9",), ("raise 3", "raise 33"), ("check", "check")]
)
def test_no_move_of_a_solved_strategy_is_a_mistake(name, bets):
    for hand in map(spaced, spreads.ORDER[::25]):
        table = at(hand, hand, *bets)
        mix = strategy.load(name).mix(table.turn(), strategy.spot_of(table.turn()))
        assert not any(is_mistake(table, move) for move in mix)


@pytest.mark.parametrize("options", [{}, {"passes": 2}, {"limit": 40}])
def test_a_sound_bluff_is_no_mistake_but_a_hopeless_call_and_a_timid_fold_are(options):
    bluff = Move("raise", amount=15)
    table = at(PAIR, JUNK, "check", **options)
    assert not is_mistake(table, bluff)
    assert next(each for each in advice(table, bluff) if each.move == bluff).reason.startswith(
        "A bluff. Ann folds"
    )
    assert is_mistake(at(FIVE, "1 1 2 3 6", "raise 40", **options), Move("call"))
    assert is_mistake(at(JUNK, FIVE, "raise 40", **options), Move("fold"))


def test_the_margins_of_estimates_cover_the_truth_and_still_show_blunders():
    within, faulted, found = measure(60)
    assert within > 0.8
    assert faulted < 0.06
    assert found > 0.8


def test_a_hint_shows_like_moves_once():
    ranked = advice(at(FIVE, JUNK, JUNK, JUNK, seats=["Ann,prepared=on", "Bo", "Cy", "Di"]))
    (peek,) = [each for each in ranked if each.move.verb == "peek"]
    assert peek.reason.endswith("Likewise at Cy or Di.")
    raises = [each for each in ranked if each.move.verb == "raise"]
    assert len(raises) <= 2
    assert any("Raising" in each.reason for each in raises)


def test_a_hint_gives_the_price_of_a_call():
    call = next(each for each in advice(at(JUNK, PAIR, "raise 20")) if each.move.verb == "call")
    assert call.reason.startswith("20 to win 40 needs 33%, and you win about")


def test_a_short_purse_is_priced_on_what_it_can_win():
    table = at(JUNK, "1 1 2 3 6", "raise 50", seats=["Ann", "Bo,purse=15"])
    fold, call = advice(table)
    assert call.reason.startswith("5 to win 25 needs 17%, and you win about 5%")
    assert fold.reason.endswith("Your 5% is short of the 17% that a call needs.")
    assert is_mistake(table, call.move)


def strength(table):
    """How often Bo expects to lose a showdown."""
    return 1 - Betting(table.turn()).forecast(0).wins


def test_a_larger_bet_is_read_as_a_better_hand():
    bets = ["check", "raise 1", "raise 10", "raise 20", "raise 50"]
    read = [strength(at(JUNK, "2 2 5 5 6", bet, passes=2)) for bet in bets]
    assert read == sorted(read)
    assert read[1] + 0.1 < read[-1]


def test_a_bet_that_a_seat_always_makes_is_read_as_less():
    hand = [JUNK, "2 2 5 5 6", "raise 50"]
    earlier = [*hand, "fold", JUNK, JUNK, "check", "raise 50", "fold"] * 4
    assert strength(at(*earlier, *hand, hands=9)) < strength(at(*hand)) - 0.15


def test_later_laps_add_to_a_strong_hand_and_take_from_a_middling_one():
    def calling(hand, passes):
        table = at(
            "1",
            hand[0],
            *chain(*[("1", die, "check", "check") for die in hand[1:4]]),
            "1",
            hand[4],
            "raise 20",
            deal="imperial",
            passes=passes,
        )
        return Betting(table.turn()).forecast(0).value

    assert calling("66666", 3) > calling("66666", 1) + 10
    assert calling("22556", 3) < calling("22556", 1)


@both_bots
def test_a_bot_raises_the_best_hand_and_folds_the_worst(bot):
    assert choices(bot, at(JUNK, FIVE, "check"), 5) == {"raise": 5}
    assert choices(bot, at(FIVE, "1 1 2 3 6", "raise 50"), 5) == {"fold": 5}


@both_bots
def test_a_bot_sometimes_bluffs_with_the_worst_hand(bot):
    made = choices(bot, at("1 1 2 3 6", JUNK))
    assert made.keys() == {"raise", "check"}


@both_bots
def test_a_bot_peeks_when_it_is_safe_and_acts_on_what_it_saw(bot):
    table = at("4 4 4 5 6", FIVE, seats=["Ann,prepared=on", "Bo"])
    assert bot(table.turn(), Random(0)) == Move("peek", 1, ("prepared",))
    enter(table, "peek Bo prepared", "4 4 4", "check", "raise 50")
    assert choices(bot, table, 3) == {"fold": 3}


@both_bots
def test_a_bot_uses_its_skifter_only_when_it_has_little_to_lose(bot):
    seats = ["Ann,skifter=on,gambling=3D", "Bo"]
    bets = ("raise 50", "raise 50", "call")
    assert choices(bot, at("1 1 2 3 6", JUNK, *bets, seats=seats), 1) == {"skifter": 1}
    assert choices(bot, at("1 2 6 6 6", JUNK, *bets, seats=seats), 1) == {"change": 1}


@both_bots
def test_a_bot_keeps_a_good_throw_and_gives_up_a_bad_one(bot):
    start = ("1 6 6 6 6", JUNK, "check", "check", "change 1", "6 4 4 4", "2")
    assert choices(bot, at(*start, "6"), 1) == {"keep": 1}
    assert choices(bot, at(*start, "1"), 1) == {"again": 1}


@pytest.mark.slow
@pytest.mark.parametrize("rival", [always_call, always_raise])
def test_the_expert_gains_from_a_player_with_one_idea(rival):
    coins, reach = match(rival, 60, passes=2)
    assert coins > reach


def test_the_luck_of_a_throw_averages_nothing():
    table = at(PAIR, "1 4 4 4 6", "check", "check", "cheat 2", "2 4 4 4")
    game, coach = table.game, find_coach(table.game.rules)
    ends = [game.follow(game.state, game.rules.thrown(game.state, (n,)))[1] for n in range(1, 7)]
    mean = sum(coach.worth(end)[0] for end in ends) / 6
    assert mean == pytest.approx(coach.mean_worth(game.state)[0])


@pytest.mark.parametrize("options", [{}, {"deal": "senate", "passes": 2}, {"corellian": True}])
def test_a_review_conserves_coins_and_ends_on_the_result(options):
    seats = ["Ann,sense=4D,gambling=8D", "Bo,skifter=on,gambling=7D,purse=40", "Cy,gambling=6D"]
    game = play_out(open_table("sabacc", seats, seed=2, hands=2, **options)).game
    found = review(game)
    assert found.worth[-1] == game.gains
    assert [sum(each) for each in found.worth] == pytest.approx([0] * len(found.worth), abs=1e-6)


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {}),
        (["Ann,purse=130", "Bo,purse=1", "Cy,purse=200"], {}),
        (["Ann,prepared=on,perception=9D", "Bo,sense=9D", "Cy,skifter=on"], {"passes": 4}),
        (["Ann,sense=9D", "Bo,gambling=12D"], {"deal": "senate", "first_bet": True, "limit": 1}),
        (["Ann,gambling=1D", "Bo"], {"ante": ANTE.low, "limit": 10**6, "change_difficulty": 100}),
    ],
)
def test_any_move_in_any_play_is_rated_and_the_experts_is_legal(seats, options):
    def bot(turn, rng):
        move = random_bot(turn, rng)
        if move.words == ("gambling",):  # It would end most hands at once.
            move = turn.moves[0]
        ranked = find_coach(turn.rules).advise(turn, move).ranked
        values = [round(each.value, 6) for each in ranked]
        assert values == sorted(values, reverse=True)
        assert all(isfinite(each.value) and each.margin >= 0 and each.reason for each in ranked)
        assert move in [each.move for each in ranked]
        assert is_offered(expert(turn, rng), turn.moves)
        return move

    for seed in range(3):
        play_out(open_table("sabacc", seats, seed=seed, **options), seed=seed, bot=bot)


@pytest.mark.parametrize("short", [10, 25])
def test_beating_a_seat_that_is_all_in_is_no_way_to_win_a_side_pot(short):
    table = at("1 2 4 5 5", "1 1 4 5 6", "2 2 3 3 5", "check", seats=["A", "B", f"C,purse={short}"])
    betting = Betting(table.turn())
    assert betting.forecast(50).value < betting.forecast(0).value


@pytest.mark.parametrize("short", [10, 25, 45, 500])
def test_takings_are_the_mean_over_who_folds_and_who_is_beaten(short):
    seats = ["A", "B,purse=40", f"C,purse={short}", "D"]
    table = at(PAIR, JUNK, JUNK, JUNK, seats=seats)
    called, felt = Called(Betting(table.turn()), 50, [120]), table.turn().view.felt
    ways = [
        {"folds": rival.folds, "loses": beaten - rival.folds, "wins": 1 - beaten}
        for rival, [beaten] in zip(called.rivals.values(), called.beaten.values(), strict=True)
    ]
    mean = 0.0
    for ends in product(*ways):
        ends = dict(enumerate(ends, 1))
        paid = [(felt if ends.get(seat) == "folds" else called).paid[seat] for seat in range(4)]
        lost_up_to = max((paid[seat] for seat in ends if ends[seat] == "wins"), default=0)
        taken = sum(max(0, each - lost_up_to) for each in paid)
        mean += taken * prod(way[end] for way, end in zip(ways, ends.values(), strict=True))
    assert called.takings() == pytest.approx([mean])


def test_a_review_shows_the_real_gain_of_a_seat_with_a_head_start():
    game = play_out(open_table("sabacc", ["A,gambling=8D", "B"], seed=1, hands=1)).game
    found = review(game)
    rest, result = found.as_shown(0)
    assert found.worth[0][0] > 0.1
    assert (result, found.luck[0] - found.cost[0] + rest) == pytest.approx([game.gains[0]] * 2)
