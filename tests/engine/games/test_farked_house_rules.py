"""Farked's house rules, and how the bots and the coach play under them."""

import pickle
from functools import cache, reduce
from itertools import product
from random import Random

import pytest

from engine import games
from engine.bots import TurnOf, find_bot
from engine.coach import find_coach
from engine.errors import IllegalMove, Refused
from engine.games.farked.about import CLASSIC
from engine.games.farked.events import (
    Farked,
    FellShort,
    LastRound,
    MissedSteal,
    Penalised,
    Stole,
)
from engine.games.farked.rules import BANK, FRESH, STEAL, Loot, State
from engine.games.farked.scoring import every_throw
from engine.moves import Move
from engine.records import replace
from engine.rules import Choose, Over, Throw
from tests.support import enter, open_table, play_out, reloaded

FARK = "223346"
THOUSAND = ("111234", "bank")
ALONE = [
    {"multiples": "double"},
    {"three_pairs": 777},
    {"two_triples": 2500},
    {"opening": 1000},
    {"three_farks": 500},
    {"last_round": True},
    {"steals": False},
    {"three_ones": 300},
    {"straight": 0},
    {"four_and_pair": 1500},
    {"min_bank": 350},
]
every_bot = pytest.mark.parametrize("bot", ["casual", "expert"])


def play(*lines, seats=2, **options):
    return enter(open_table("farked", seats, **options), *lines)


def last_events(table):
    return table.game.entries[-1].events[1:]


def coach_for(seats=2, **options):
    return find_coach(play(seats=seats, **options).game.rules)


def picking(scores, faces, points=0, **rest):
    dice = tuple(map(int, faces))
    return State(scores, phase="pick", cup=len(dice), points=points, faces=dice, **rest)


def choice(bot, state, **options):
    rules = play(seats=len(state.scores), **options).game.rules
    return find_bot("farked", bot)(TurnOf.at(rules, state, state.seat), Random(0))


def reasons(state, also=None, **options):
    coach = coach_for(len(state.scores), **options)
    advice = coach.advise(TurnOf.at(coach.rules, state, state.seat), also)
    return {rated.move: rated.reason for rated in advice.ranked}


@pytest.mark.parametrize("name", ["farkle", "Farkle", "Classic Farkle"])
def test_farkle_is_farked_with_the_classic_preset(name):
    game = open_table(name, opening=300).game
    assert game.started.game == "farked"
    assert game.started.options == play(**{**CLASSIC.values, "opening": 300}).game.started.options
    assert games.implied("farked") == {}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"three_pairs": 499}, "three_pairs takes 0, or a whole number from 500"),
        ({"multiples": "on"}, "off, double or flat"),
        ({"opening": 2050}, "without hot dice a turn scores at most 2,000"),
        ({"opening": 3050, "multiples": "flat"}, "at most 3,000"),
        ({"min_bank": 2050}, "Nobody could ever bank 2,050.*Lower the min_bank"),
        ({"three_ones": 299}, "three_ones takes a whole number from 300"),
        ({"straight": 150}, "straight takes 0, or a whole number from 500"),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, reason):
    with pytest.raises(Refused, match=reason):
        play(**options)


def test_an_opening_that_can_just_be_reached_is_allowed():
    assert play("111111", "bank", opening=2000).game.state.scores == (2000, 0)
    assert play(opening=2050, hot_dice=True).game.rules.opening == 2050


def test_only_a_first_bank_must_reach_the_opening():
    table = play("115234", opening=500)
    with pytest.raises(IllegalMove, match="first bank must be 500 or more, and you have 250"):
        table.play(0, BANK)
    enter(table, "roll 1 1", "3332", "bank", "fresh", FARK, "522346", "bank")
    assert table.game.state.scores == (550, 0)


def test_every_bank_must_reach_the_least():
    table = play(*THOUSAND, "fresh", FARK, "115234", min_bank=300)
    with pytest.raises(IllegalMove, match="A bank must be 300 or more, and you have 250"):
        table.play(0, BANK)
    table = play("522346", "52346", "5234", "523", "52", "5", min_bank=350)
    assert last_events(table) == (FellShort(0, 300), Farked(0, 300))
    reloaded(table)


def test_a_bank_takes_the_dice_worth_most_and_all_six_may_be_kept_for_less():
    options = {"four_and_pair": 500, "hot_dice": True}
    assert play("111122", "bank", **options).game.state.loot == Loot(0, 1100, 2)
    assert play("111122", "roll 1 1 1 1 2 2", **options).game.state.points == 500
    assert play("111122", "bank", four_and_pair=1100).game.state.loot is None


def test_a_seat_stays_open_when_its_first_bank_is_stolen():
    table = play(*THOUSAND, "steal", "122", "bank", "fresh", "522346", "bank", opening=500)
    assert table.game.state.scores == (50, 1100)


def test_with_no_legal_move_the_turn_is_a_fark():
    table = play("222346", "152", "roll 1 5", "5", opening=500, three_farks=100)
    assert last_events(table) == (FellShort(0, 400), Farked(0, 400))
    assert (table.game.state.farks, table.game.pending) == ((1, 0), Throw(1, (6,) * 6))
    hot = play("222346", "152", "roll 1 5", "5", opening=500, hot_dice=True)
    assert (hot.game.state.points, hot.game.pending) == (400, Throw(0, (6,) * 6))


def test_a_steal_that_scores_but_cannot_open_still_costs_its_victim():
    opened = (*THOUSAND, "fresh", FARK)
    table = play(*opened, "222156", "bank", "steal", "5", opening=500)
    assert last_events(table) == (Stole(1, 0, 350), FellShort(1, 400), Farked(1, 400))
    assert table.game.state.scores == (1000, 0)


@pytest.mark.parametrize(("penalty", "lost"), [(300, 300), (5000, 1000)])
def test_the_third_fark_running_costs_no_more_than_the_score(penalty, lost):
    table = play(*THOUSAND, *[FARK] * 6, three_farks=penalty, steals=False)
    assert last_events(table) == (Farked(0, 0), Penalised(0, lost))
    assert (table.game.state.scores, table.game.state.farks) == ((1000 - lost, 0), (0, 0))
    reloaded(table)


def test_a_bank_starts_the_count_of_farks_again_and_a_missed_steal_adds_to_it():
    table = play(*[FARK] * 4, *THOUSAND, "steal", "234", three_farks=500)
    assert last_events(table) == (MissedSteal(1, 0, 1000), Penalised(1, 0))
    assert enter(table, FARK).game.state.scores == (1000, 0)


def test_the_last_round_gives_every_other_seat_one_turn():
    table = play(FARK, *THOUSAND, seats=3, target=1000, last_round=True, steals=False)
    assert last_events(table) == (LastRound(1),)
    assert enter(table, "111523", "bank").game.pending == Throw(0, (6,) * 6)
    assert enter(table, FARK).game.pending == Over((2,))


def test_a_tie_after_the_last_round_shares_the_pot():
    table = play(*THOUSAND, "fresh", *THOUSAND, target=1000, last_round=True)
    assert (table.game.pending, table.game.ended.purses) == (Over((0, 1)), (500, 500))
    assert find_coach(table.game.rules).worth(table.game.state) == (0.5, 0.5)


def test_the_closing_bank_can_be_stolen_and_the_round_still_ends():
    table = play(*THOUSAND, "steal", "122", "roll 1", "23", seats=3, target=1000, last_round=True)
    assert enter(table, "522346", "bank").game.pending == Over((2,))
    assert table.game.state.scores == (0, 0, 50)


def test_a_penalty_on_the_very_last_turn_counts():
    options = {"target": 1500, "last_round": True, "steals": False, "three_farks": 500}
    table = play(FARK, *THOUSAND, *[FARK] * 4, "123456", "bank", FARK, **options)
    assert (table.game.state.scores, table.game.pending) == ((1500, 500), Over((0,)))


def test_without_steals_every_turn_starts_fresh():
    assert play(*THOUSAND).game.pending == Choose(1)
    assert play(*THOUSAND, steals=False).game.pending == Throw(1, (6,) * 6)


@every_bot
@pytest.mark.parametrize("options", [*ALONE, CLASSIC.values], ids=str)
def test_bots_finish_a_game_that_verifies(bot, options):
    table = open_table("farked", 3, seed=3, target=2000, **options)
    assert reloaded(play_out(table, steps=2000, bot=find_bot("farked", bot))).game.ended


@every_bot
def test_in_the_last_round_a_bot_throws_on_until_it_leads(bot):
    state = picking((8000, 10_000), "123", points=1500, closer=1)
    assert choice(bot, state, **CLASSIC.values) == Move("roll", dice=(1,))
    assert choice(bot, replace(state, points=1950), **CLASSIC.values) == BANK


@every_bot
def test_a_bot_banks_sooner_when_a_fark_would_be_its_third(bot):
    state, options = picking((3000, 3000), "12234", points=100), {"three_farks": 2000}
    assert choice(bot, replace(state, farks=(0, 0)), steals=False, **options) != BANK
    assert choice(bot, replace(state, farks=(2, 0)), steals=False, **options) == BANK


@every_bot
def test_a_bot_steals_the_bank_that_would_beat_it(bot):
    state = State((8500, 10_000), phase="offer", loot=Loot(1, 1000, 3), closer=1)
    assert choice(bot, state, last_round=True) == STEAL
    assert (
        choice(bot, replace(state, scores=(9950, 10_000), loot=Loot(1, 50, 1)), last_round=True)
        == FRESH
    )


def test_the_expert_goes_well_past_the_target_when_a_rival_is_close():
    state = picking((9900, 9900), "123346")
    assert choice("expert", state) == BANK
    assert choice("expert", state, **CLASSIC.values) != BANK


@pytest.mark.parametrize("rival", range(0, 10_000, 1500))
def test_the_expert_never_throws_a_good_turn_away_to_put_off_the_last_round(rival):
    assert choice("expert", picking((9950, rival), "12", points=900), **CLASSIC.values) == BANK


def test_the_expert_chases_any_lead():
    state = picking((0, 30_000), "123346", closer=1)
    assert choice("expert", state, target=30_000, **CLASSIC.values) != BANK


@pytest.mark.parametrize("behind", [300, 800])
def test_the_expert_plays_the_very_last_turn_perfectly_and_the_casual_bot_nearly(behind):
    rules = play(**CLASSIC.values).game.rules

    def share_of_the_win(moves_tried):
        @cache
        def share(state):
            pending = rules.pending(state)
            if isinstance(pending, Over):
                return (0 in pending.winners) / len(pending.winners)
            if isinstance(pending, Choose):
                return max(after(state, rules.decide(state, m)) for m in moves_tried(state))
            throws = every_throw(state.cup).items()
            total = sum(ways * after(state, rules.thrown(state, faces)) for faces, ways in throws)
            return total / 6**state.cup

        def after(state, events):
            state = reduce(rules.apply, events, state)
            if state.phase == "pick" and rules.bankable(state) > behind:
                return 1.0
            return share(
                replace(state, aside=(), faces=state.faces if state.phase == "pick" else ())
            )

        return share(State((10_000 - behind, 10_000), closer=1))

    def played_by(bot):
        return lambda state: [find_bot("farked", bot)(TurnOf.at(rules, state, 0), Random(0))]

    best = share_of_the_win(rules.moves)
    assert share_of_the_win(played_by("expert")) == pytest.approx(best, abs=1e-12)
    assert 0.98 * best < share_of_the_win(played_by("casual")) <= best + 1e-12


@pytest.mark.parametrize("options", ALONE, ids=str)
def test_under_any_house_rule_the_chances_are_estimates_that_add_up(options):
    game = play_out(open_table("farked", seed=1, target=1000, **options)).game
    coach = find_coach(game.rules)
    assert not coach.figures_at([0, 500])[0].exact
    estimates = {figure.key for figure in coach.figures() if not figure.exact}
    assert estimates == {
        "first_seat",
        *(["mean_turn"] if options.get("three_pairs") == 777 else []),
    }
    for state in game.states[-40:]:
        chances = coach.chances(state)
        assert chances.exact == (state.phase == "over")
        assert min(chances.values) >= 0
        assert sum(chances.values) == pytest.approx(1)
        if state.phase == "throw":
            assert sum(coach.mean_worth(state)) == pytest.approx(1)


@pytest.mark.parametrize("hot_dice", [False, True])
def test_the_chance_to_open_is_what_the_rules_alone_give(hot_dice):
    rules = play(**{**CLASSIC.values, "hot_dice": hot_dice}).game.rules

    @cache
    def opens(points, cup):
        total = 0
        for faces, ways in every_throw(cup).items():
            state = State((0, 0), phase="pick", cup=cup, points=points, faces=faces, unopened=(0,))
            then = (
                1
                if move == BANK
                else opens(points + rules.scoring.points(move.dice), cup - len(move.dice) or 6)
                for move in rules.moves(state)
            )
            if rules.scoring.points(faces):
                total += ways * (1 if rules.may_bank(state) else max(then, default=0))
        return total / 6**cup

    found = {figure.key: figure.value for figure in find_coach(rules).figures()}
    assert found["opens"] == pytest.approx(opens(0, 6), abs=1e-12)


def test_a_hint_speaks_of_the_house_rules():
    one = Move("roll", dice=(1,))
    third = reasons(picking((4000, 0), "1233", 300, farks=(2, 0)), three_farks=500, steals=False)
    assert third[one] == (
        "Keeping a 1 risks 400 on three dice, with 28% to fark. A third fark costs 500."
    )
    for score, closer, reason in [
        (9950, None, "Banking begins the last round only 550 ahead, which one turn makes up 51%"),
        (9000, 1, "Banking ends your last turn 400 behind."),
        (9400, 1, "Banking shares the win with Bo."),
        (9450, 1, "It wins the game."),
    ]:
        state = picking((score, 9500), "12334", closer=closer)
        assert reasons(state, **CLASSIC.values)[BANK].startswith(reason)


def test_a_hint_shows_like_moves_once_and_always_the_one_asked_about():
    state = picking((0, 0), "122255")
    alike = {Move("roll", dice=(2, 2, 2)), Move("roll", dice=(1, 5, 5))}
    assert len(alike & reasons(state).keys()) == 1
    for asked, other in product(alike, repeat=2):
        assert (other in reasons(state, asked)) == (other == asked)


def test_a_bot_can_think_in_another_process():
    table = enter(open_table("farkle", ["Ann,bot=expert", "Bo"]), "152334")
    thought = table.bot_thought()
    assert pickle.loads(pickle.dumps(thought))() == thought() == Move("roll", dice=(1,))


@pytest.mark.parametrize("points", [0, 450, 3000])
@pytest.mark.parametrize("standing", [{}, {"unopened": (0, 1)}, {"closer": 2}], ids=str)
def test_an_estimates_luck_averages_nothing(points, standing):
    coach = coach_for(3, **CLASSIC.values)
    rules, scores = coach.rules, (0, 0, 10_000 if "closer" in standing else 9000)
    for cup in (1, 4):
        state, mean = State(scores, cup=cup, points=points, **standing), [0, 0, 0]
        for faces, ways in every_throw(cup).items():
            worth = coach.worth(reduce(rules.apply, rules.thrown(state, faces), state))
            mean = [sum_ + ways * each / 6**cup for sum_, each in zip(mean, worth, strict=True)]
        assert coach.mean_worth(state) == pytest.approx(mean, abs=1e-3)
