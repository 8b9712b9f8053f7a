"""Cattle Baron's bots and coach."""

from itertools import product
from random import Random

import pytest

from engine.bots import find_bot
from engine.coach import find_coach
from engine.games.cattle_baron.cows import INITIALS
from engine.games.cattle_baron.playouts import HORIZON, Ranch, futures, last_throws
from engine.games.cattle_baron.playouts import play_out as play_fast
from engine.games.cattle_baron.search import greedy_move, is_settled
from engine.moves import Move
from engine.notation import spell_move
from engine.pots import leaders
from engine.rules import Choose, Throw
from engine.study.simulation import simulate
from tests.engine.games.test_cattle_baron import GAME, ranch, small_ranch
from tests.support import enter, open_table, play_out


def choice(bot, table):
    return spell_move(find_bot(GAME, bot)(table.turn(), Random(0)), table.game.names)


def advice(table, also=None):
    return find_coach(table.game.rules).advise(table.turn(), also)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["1", "6", "6"], "take r6"),
        (["2", "6", "6"], "take r6 r5"),
        (["6", "6", "5"], "take r6"),
        (["2", "3", "6", "take r6 r5"], "switch Ann"),
        (["2", "6", "6", "take r6 r5", "pass", "pass", "3", "6", "6"], "swiss red"),
        (["3", "6", "6"], "pass"),
        (["4", "6", "6"], "pass"),
        (["2", "5", "6", "take r6 r5", "take r2", "pass", "4", "6", "6"], "swap herd b3"),
        (["1", "6", "6", "take r2", "pass", "pass", "4", "6", "6"], "swap stock r2"),
    ],
)
def test_casual_is_greedy(lines, move):
    assert choice("casual", ranch(*lines)) == move


def test_casual_always_moves_the_game_on():
    for seed in range(30):
        table = play_out(open_table(GAME, 3 + seed % 4, seed=seed), bot=find_bot(GAME, "casual"))
        assert table.game.state.herd == ()


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_a_playout_is_the_real_game_between_greedy_seats(seats):
    compared = 0
    for seed in range(60):
        names = [f"P{seat},age={(seat + 1) % 3}" for seat in range(seats)]
        brands = ",".join(Random(seed).sample(list(INITIALS), 8)) if seed % 2 else ""
        table = open_table(GAME, names, seed=seed, colours=seats + seed % 3, brands=brands)
        game = play_out(table, steps=20 + seed).game
        rules = game.rules
        starts = [s for s in game.states if s.phase == "throw" and not s.faces]
        state, future = starts[-1] if starts else None, futures(rules.youngest_first)[seed]
        if state is None:
            continue
        played, first = play_fast(Ranch.of(state), state.turns_left, future), state.turn
        while not is_settled(state) and state.turn - first < HORIZON:
            if isinstance(rules.pending(state), Throw):
                events = rules.thrown(state, (dict(future[state.turn - first])[state.seat],))
            else:
                events = rules.decide(state, greedy_move(state))
            _, state, _ = game.follow(state, events)
        if is_settled(state):
            assert played == last_throws(state.scores, [bool(stud) for stud in state.studs])
            compared += 1
    assert compared >= 40


@pytest.mark.parametrize(
    ("scores", "to_throw"),
    [
        ((10, 10, 10), (True, True, True)),
        ((12, 9, 3, 11), (False, True, True, True)),
        ((30, 24, 23), (False, True, True)),
        ((7, 7, 2), (False, False, False)),
    ],
)
def test_last_throws_agree_with_counting_every_case(scores, to_throw):
    cases = list(product(*(range(1, 7) if throws else [0] for throws in to_throw)))
    shares = [0.0] * len(scores)
    for faces in cases:
        winners = leaders([score + face for score, face in zip(scores, faces, strict=True)])
        for seat in winners:
            shares[seat] += 1 / len(winners) / len(cases)
    assert last_throws(scores, to_throw) == pytest.approx(shares)


def test_expert_does_not_fatten_a_stock_for_a_coming_three():
    table = ranch("2", "3", "3")
    assert choice("casual", table) == "take r6 r5"
    ranked = {spell_move(each.move, table.game.names): each for each in advice(table).ranked}
    assert ranked["take r6 r5"].reason == (
        "It gains 11 pips. Cy acts after you with a 3, and can switch stocks: 11 pips at risk."
    )
    assert choice("expert", table) != "take r6 r5"
    assert "The obvious move holds" in advice(table).ranked[0].reason
    assert advice(table).ranked[0].reason.endswith("tempts a switch less.")


def test_expert_ends_the_game_when_ahead_and_not_when_behind():
    def last_cow(*faces):
        table = open_table(GAME, per_colour=3)
        enter(table, "colour red", "colour blue", "111", "666", "222", "1", "2", "2", "take r1")
        return enter(table, "take b6 b6", "take w2 w2", *faces)

    behind, ahead = last_cow("5", "1", "1"), last_cow("6", "5", "6")
    assert (choice("casual", behind), choice("expert", behind)) == ("take r1", "pass")
    assert choice("expert", ahead) == "take r1"


@pytest.mark.slow
def test_expert_beats_its_share():
    seats = {"Ann": "expert", "Bo": "random", "Cy": "random"}
    assert simulate(GAME, seats, games=12, options={"per_colour": 3})["Ann"].win_ci95[0] > 1 / 3


def test_the_hint_is_the_experts_move_and_rates_any_other():
    table = play_out(open_table(GAME, 6, seed=1, colours=8, per_colour=12), steps=26)
    while not isinstance(table.game.pending, Choose) or len(table.turn().moves) < 30:
        play_out(table, steps=1)
    ranked = advice(table).ranked
    assert choice("expert", table) == spell_move(ranked[0].move, table.game.names)
    unnamed = next(m for m in table.turn().moves if m not in [each.move for each in ranked])
    assert unnamed in [each.move for each in advice(table, unnamed).ranked]


def test_the_last_choice_is_rated_exactly():
    table = small_ranch("1", "2", "6", "take r6")
    rated = advice(table)
    assert (rated.exact, rated.ranked[0].move) == (True, Move("keep"))
    assert rated.ranked[0].value == pytest.approx(last_throws((6, 5, 8), (True, True, False))[2])
    assert not advice(ranch("1", "2", "6")).exact


def test_worth_is_a_share_of_one_win_and_ends_as_the_result():
    game = play_out(open_table(GAME, seed=8, per_colour=2), bot=find_bot(GAME, "casual")).game
    coach = find_coach(game.rules)
    for state in game.states:
        assert sum(coach.worth(state)) == pytest.approx(1)
        assert coach.chances(state).exact == (state.phase in ("last", "over"))
    winners = game.ended.winners
    assert coach.worth(game.state) == tuple((s in winners) / len(winners) for s in range(3))


@pytest.mark.parametrize("lines", [(), ("5", "3"), ("1", "2", "2", "take r6", "4")])
def test_luck_is_nothing_on_average(lines):
    table = small_ranch(*lines)
    coach = find_coach(table.game.rules)
    outcomes = [coach.worth(small_ranch(*lines, face).game.state) for face in "123456"]
    mean = [sum(each) / 6 for each in zip(*outcomes, strict=True)]
    assert coach.mean_worth(table.game.state) == pytest.approx(mean)


def test_figures():
    figures = {each.key: each.value for each in find_coach(open_table(GAME).game.rules).figures()}
    throws = list(product(range(1, 7), repeat=4))
    assert figures["three"] == pytest.approx(91 / 216)
    assert figures["rival_three"] == pytest.approx(11 / 36)
    assert figures["fattest"] == pytest.approx(sum(map(max, throws)) / len(throws))
    assert figures["herd_pips"] == 42
