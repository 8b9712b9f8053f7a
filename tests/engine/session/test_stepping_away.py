"""Stand-ins, buying in during a game, and abandoning one."""

import pickle

import pytest

from engine.bots import find_bot
from engine.coach import find_coach
from engine.errors import Impossible, Refused
from engine.evening.digest import digest_of
from engine.evening.standings import standings
from engine.games.barbudi.events import ToppedUp, WentBroke
from engine.rules import ONLOOKER, Over
from engine.session.log import (
    Abandoned,
    BoughtIn,
    CameBack,
    Entry,
    Left,
    Rebought,
    Recast,
    WentAway,
)
from engine.session.verify import face_counts, verify
from tests.support import can_undo, enter, open_table, play_out, reloaded

WIN = "6 6 2 1"
SHOOTER_WINS, SHOOTER_LOSES = "6 6", "1 1"


def barbudi(seats=2, **options):
    """At the first banco, with the queue in seat order."""
    table = open_table("barbudi", seats, **options)
    return enter(table, *"654321"[: len(table.game.names)])


def purses(table):
    return list(reloaded(table).purses().values())


def test_a_stand_in_plays_from_the_next_step_until_the_person_is_back():
    table = enter(open_table("farked"), "1 1 1 5 2 3")
    game = table.game
    table.away("ann", "Expert")
    assert (game.stand_ins, game.bots, game.people) == (("expert", None), (None, None), (0, 1))
    thought = pickle.loads(pickle.dumps(table.bot_thought()))
    assert thought.func is find_bot("farked", "expert")
    table.play(0, thought())
    table.here("Ann")
    play_out(table, steps=2)
    assert game.played_by(0) is None
    assert [at for at in range(5) if reloaded(table).game.stood_in(at)] == [2]
    assert game.asides == [(1, WentAway("Ann", "expert")), (2, CameBack("Ann"))]


@pytest.mark.parametrize(
    ("change", "stand_in"),
    [
        (BoughtIn("Bo", 1), "casual"),
        (Recast("Bo", None, {"age": 9}), "casual"),
        (Recast("Bo", "expert", {}), None),
        (Left("Bo"), None),
    ],
)
def test_a_stand_in_lasts_over_later_games_while_the_seat_is_a_persons(change, stand_in):
    table = enter(open_table("fifteen", 3), WIN)
    table.away("Bo")
    table.reseat(change)
    assert table.game.asides == [(1, WentAway("Bo", "casual")), (1, change)]
    assert table.session.roster.players[1].stand_in == stand_in
    table.again()
    assert reloaded(table).game.stand_ins[0] == stand_in


@pytest.mark.parametrize(
    ("command", "arguments", "reason"),
    [
        ("away", ["Vex"], "Vex is a bot"),
        ("away", ["bo"], "Bo is already away"),
        ("away", ["Zed"], "Nobody at the table"),
        ("away", ["Ann", "person"], "random, casual or expert"),
        ("here", ["Ann"], "Ann is not away"),
        ("here", ["Vex"], "Vex is a bot"),
        ("buy_in", ["Zed", 5], "Nobody at the table"),
        ("buy_in", ["Ann", 0], "1 to 999,999,500"),
        ("buy_in", ["Ann", -5], "1 to 999,999,500"),
        ("buy_in", ["Ann", 999_999_501], "1 to 999,999,500"),
    ],
)
def test_refusals(command, arguments, reason):
    table = barbudi(["Ann", "Bo", "Vex,bot=casual"])
    table.away("Bo")
    log = list(table.session.log)
    with pytest.raises(Refused, match=reason):
        getattr(table, command)(*arguments)
    assert table.session.log == log


def test_undo_reopens_a_game_past_an_aside_and_leaves_the_aside_standing():
    table = enter(open_table("fifteen", ["Ann", "Bo", "Cy,purse=0"]), "1 1 1 1")
    table.buy_in("Cy", 70)
    enter(table, WIN).away("Bo")
    table.undo()
    table.undo()
    assert table.game.asides == [(0, BoughtIn("Cy", 70)), (0, WentAway("Bo", "casual"))]
    assert purses(table) == [490, 490, 70]
    bo = table.session.roster.named("Bo")
    assert (bo.stand_in, bo.purse, bo.wins, bo.gain) == ("casual", 500, 0, 0)


def test_undo_treats_a_stand_ins_move_like_a_bots():
    real = enter(open_table("farked"), "1 1 1 5 2 3")
    seeded = play_out(open_table("farked", seed=1), steps=1)
    for table in (real, seeded):
        table.away("Ann")
        table.play(0, table.bot_thought()())
        table.here("Ann")
    real.undo()
    assert (real.game.position, can_undo(seeded.session)) == (0, False)


def test_a_bots_secret_steps_do_not_stop_undo():
    table = open_table("sabacc", ["Ann", "Du,bot=casual,sense=6D"], seed=3)
    before = play_out(table, steps=2).game.state
    enter(table, "check")
    enter(table, "peek Ann force")
    while table.game.state.stage:
        assert can_undo(table.session)
        table.throw()
    assert table.game.last_seen(table.game.position, 0) == 3 < table.game.position - 1
    table.undo()
    assert (reloaded(table).game.state, table.session.throws) == (before, 2)


def test_a_bot_is_not_handed_other_seats_secret_traits():
    table = play_out(open_table("sabacc", ["Ann", "Du,sense=6D"], seed=3), steps=2)
    assert table.game.rules.characters[1].sense
    assert not table.turn().rules.characters[1].sense


def test_a_buy_in_waits_for_the_next_round_and_is_no_step():
    table = barbudi(["Ann", "Bo,purse=30"])
    table.buy_in("bo", 200)
    game = table.game
    assert game.seen(game.position, ONLOOKER) == (Rebought(1, 200), ToppedUp(1, 200))
    assert (purses(table), table.turn().moves[0].high) == ([500, 230], 30)
    assert (game.position, table.session.steps()) == (3, 2)
    assert table.session.log[table.session.places()[0][3]] is game.entries[3]
    assert find_coach(game.rules).worth(game.state) == [0, 0]
    enter(table, "banco 10", "cover 10", SHOOTER_WINS)
    assert table.turn().moves[0].high == 220


def test_a_broke_seat_returns_at_the_back_of_the_queue():
    table = barbudi(["Ann", "Bo,purse=10", "Cy", "Di"])
    enter(table, "banco 10", "cover 10", "pass", SHOOTER_WINS, "banco 5")
    table.buy_in("Bo", 50)
    assert table.game.state.round.queue == (0, 2, 3)
    enter(table, "cover 5", SHOOTER_LOSES)
    assert table.game.state.round.queue == (2, 3, 0, 1)


def test_a_buy_in_that_waits_keeps_a_seat_and_the_game_going():
    table = enter(barbudi(["Ann", "Bo,purse=10"]), "banco 10", "cover 10")
    table.buy_in("Bo", 50)
    game = enter(table, SHOOTER_WINS).game
    assert WentBroke(1) not in game.entries[-1].events
    assert (game.state.round.number, game.state.purses) == (2, (510, 50))


def test_a_buy_in_is_no_gain_and_wins_nothing():
    table = enter(barbudi(rounds=1), "banco 10", "cover 10")
    table.buy_in("Bo", 900)
    game = enter(table, SHOOTER_WINS).game
    assert (purses(table), game.gains, game.winners) == ([510, 1390], (10, -10), (0,))
    assert [row.gain for row in standings(table.session)] == [10, -10]
    assert digest_of(table.session).results[0].gains == (10, -10)


def test_the_purse_limit_counts_buy_ins_that_wait():
    table = barbudi()
    table.buy_in("Ann", 999_999_500)
    with pytest.raises(Refused, match="filled to 1,000,000,000"):
        table.buy_in("Ann", 1)


def test_other_games_take_a_buy_in_only_when_they_are_over():
    table = open_table("fifteen")
    with pytest.raises(Refused, match="waits until the game is over"):
        table.buy_in("Bo", 5)
    enter(table, WIN).buy_in("Bo", 5)
    assert purses(table) == [510, 495]


def test_abandoning_keeps_finished_rounds_and_returns_every_stake():
    table = enter(barbudi(3, fee=10), "banco 100", "cover 100", SHOOTER_WINS)
    enter(table, "banco 40", "cover 25").buy_in("Bo", 7)
    table.abandon()
    game, session = table.game, table.session
    assert (game.over, game.abandoned, game.ended, game.pending) == (True, True, None, Over(()))
    assert (purses(table), session.takings(), game.gains) == ([590, 407, 500], 10, (90, -100, 0))
    (result,) = digest_of(session).results
    assert (result.winners, result.gains) == ((), (90, -100, 0))
    assert [(row.gains, row.wins) for row in standings(session)] == [
        ((0, 90), 0),
        ((0, 0), 0),
        ((0, -100), 0),
    ]
    with pytest.raises(Refused, match="No game is being played"):
        table.abandon()
    table.again()
    assert table.game.rules.setup.purses == (407, 500, 590)


def test_an_abandoned_game_has_no_forced_move_left():
    table = enter(open_table("farked"), "1 1 1 5 5 3", "roll 1 1 1 5 5")
    table.throw((5,))
    assert table.game.forced_move()
    table.abandon()
    assert (table.game.forced_move(), purses(table)) == (None, [500, 500])


def test_the_dice_of_an_abandoned_game_are_secret_no_longer():
    table = play_out(open_table("sabacc", seed=1), steps=2)
    assert not face_counts(table.session)
    table.abandon()
    assert sum(face_counts(table.session)[6].counts) == 10


@pytest.mark.parametrize("interject", [lambda t: t.abandon(), lambda t: t.buy_in("Bo", 5)])
def test_only_real_dice_let_an_interjection_be_taken_back(interject):
    real = enter(barbudi(), "banco 10")
    seeded = enter(play_out(open_table("barbudi", seed=1), steps=2), "banco 10")
    assert can_undo(seeded.session)
    interject(real)
    interject(seeded)
    real.undo()
    assert (purses(real), real.game.bought, real.session.in_play) == ([500, 490], (0, 0), True)
    with pytest.raises(Refused, match="final"):
        seeded.undo()


@pytest.mark.parametrize(
    "events", [(Abandoned((1000, 0), 0),), (Rebought(0, 5), ToppedUp(1, 5))], ids=str
)
def test_verify_judges_an_interjection_whose_coins_add_up(events):
    session = barbudi().session
    session.fold(Entry(events))
    with pytest.raises(Impossible, match="another result"):
        verify(session)
