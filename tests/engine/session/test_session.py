"""An evening: several games, people coming and going, and taking steps back."""

import pytest

from engine.bots import find_bot
from engine.errors import Refused
from engine.evening.standings import standings
from engine.pots import split
from engine.session.log import BoughtIn, Joined, Left, Recast
from saves.codec import encode
from tests.support import enter, open_table, play_out, reloaded

WIN = "6 6 2 1"


def test_purses_carry_over_and_the_first_seat_moves_left():
    table = open_table("fifteen", 3)
    orders = []
    for _ in range(4):
        orders.append(table.game.names)
        enter(table, WIN).again()
    assert orders == [("Ann", "Bo", "Cy"), ("Bo", "Cy", "Ann"), ("Cy", "Ann", "Bo"), orders[0]]
    assert reloaded(table).purses() == {"Ann": 510, "Bo": 480, "Cy": 480}


def test_who_cannot_pay_sits_out_but_keeps_their_place_in_the_rotation():
    table = open_table("fifteen", ["Ann,purse=9", "Bo", "Cy"])
    assert (table.game.names, table.game.sitting_out) == (("Bo", "Cy"), ("Ann",))
    enter(table, WIN).again()
    assert table.game.names == ("Bo", "Cy")
    enter(table, WIN).start("fifteen", {"ante": 0})
    assert table.game.names == ("Cy", "Ann", "Bo")


def test_too_few_who_can_pay_is_refused_with_their_names():
    table = enter(open_table("fifteen", ["Ann", "Bo,purse=10"]), WIN)
    with pytest.raises(Refused, match="2 to 12 seats, not 1: Bo cannot pay 10"):
        table.again()
    assert len(table.session.games) == 1


def test_a_long_evening_is_charted_from_its_first_game_to_its_last():
    table = enter(open_table("fifteen", 3), WIN)
    for _ in range(249):
        table.again()
        enter(table, WIN)
    leader = standings(table.session)[0]
    assert (leader.name, leader.gains[0], leader.gain) == ("Ann", 0, 20)
    assert 50 < len(leader.gains) <= 101


def test_a_chart_leaves_out_the_games_in_other_currencies_that_came_between():
    table = enter(open_table("fifteen", 2), WIN)
    for currency, ante in (("dollars", 3), ("coins", 20), ("dollars", 7), ("coins", 40)):
        table.start("fifteen", {"currency": currency, "ante": ante})
        enter(table, WIN)
    ann = next(row for row in standings(table.session) if row.name == "Ann")
    assert (ann.gains, ann.earlier) == ((0, 10, 30, 70), {"dollars": -10})


def test_joining_leaving_and_buying_in():
    table = enter(open_table("fifteen", 3), WIN)
    for event in (Left("bo"), Joined("Di", 50, "casual", {}), BoughtIn("Cy", 1000)):
        table.reseat(event)
    table.again()
    assert table.game.names == ("Cy", "Di", "Ann")
    enter(table, WIN).reseat(Joined("BO", 5, None, {}))
    rows = {row.name: (row.purse, row.gains) for row in standings(reloaded(table))}
    assert rows == {
        "Ann": (510, (0, 20, 10)),
        "Bo": (495, (0, -10, -10)),
        "Cy": (1510, (0, -10, 10)),
        "Di": (40, (0, 0, -10)),
    }


def test_traits_wait_for_the_game_that_uses_them():
    table = enter(open_table("fifteen", ["Ann,age=9", "Bo", "Cy"]), WIN)
    table.reseat(Recast("Bo", "expert", {"age": 71}))
    table.start("cattle-baron", {})
    assert [each["age"] for each in table.game.rules.setup.traits] == [71, 30, 9]
    assert reloaded(table).game.bots == ("expert", None, None)


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (Left("Zed"), "Nobody at the table"),
        (BoughtIn("Ann", 0), "1 to 999,999,490"),
        (BoughtIn("Ann", 999_999_491), "1 to 999,999,490"),
        (Joined("ANN", 5, None, {}), "Two seats"),
    ],
)
def test_wrong_changes_of_seats(event, reason):
    with pytest.raises(Refused, match=reason):
        enter(open_table("fifteen"), WIN).reseat(event)


def test_seats_do_not_change_in_mid_game():
    with pytest.raises(Refused, match="only between games"):
        open_table("fifteen", 3).reseat(Left("Ann"))


def test_hints_stay_off_for_the_next_game():
    table = enter(open_table("fifteen", hints="off", ante=3), WIN)
    table.start("farked", {})
    assert (table.game.options["hints"], table.game.options["ante"]) == (False, 10)


def test_odd_coins_go_to_the_first_winners():
    assert split(35, 3) == (12, 12, 11)


def test_a_step_that_cannot_be_saved_is_not_made():
    def full(entry):
        raise OSError

    table = open_table("farked", seed=1)
    log, table.sink = list(table.session.log), full
    with pytest.raises(OSError):  # noqa: PT011 - the sink's own error, whatever it is
        table.throw()
    assert (table.session.log, table.session.throws, table.game.position) == (log, 0, 0)


def test_undo_takes_back_a_mistyped_throw_with_what_followed_by_itself():
    table = enter(open_table("farked"), "1 1 1 5 5 3", "roll 1 1 1 5 5")
    before = table.game.state
    assert enter(table, "5").game.state.scores == (1150, 0)
    table.undo()
    assert table.game.state == before
    assert reloaded(table).steps() == 2


def test_undo_takes_back_a_mistyped_win():
    table = enter(open_table("fifteen"), WIN)
    table.undo()
    assert reloaded(table).purses() == {"Ann": 490, "Bo": 490}
    assert enter(table, "1 1 1 1", WIN).session.purses() == {"Ann": 490, "Bo": 510}


def test_undo_stops_at_the_start_of_the_game_and_at_a_change_of_seats():
    table = open_table("fifteen", 3)
    with pytest.raises(Refused, match="nothing to take back"):
        table.undo()
    enter(table, WIN).reseat(Left("Cy"))
    with pytest.raises(Refused, match="Seats or purses have changed"):
        table.undo()


def banked(seats):
    table = open_table("farked", seats, seed=1)
    table.throw()
    return enter(table, "bank")


def test_with_seeded_dice_an_unanswered_move_can_be_taken_back():
    table = banked(["Ann", "Bo"])
    table.undo()
    assert (table.game.position, reloaded(table).throws) == (1, 1)
    with pytest.raises(Refused, match="only until something is thrown"):
        table.undo()


def test_with_seeded_dice_a_move_that_a_bot_answered_stands():
    table = enter(banked(["Ann", "Bo,bot=casual"]), "fresh")
    with pytest.raises(Refused, match="answered"):
        table.undo()


def test_undo_says_nothing_of_another_persons_hidden_move():
    table = enter(play_out(open_table("sabacc", seed=1), steps=2), "check")
    with pytest.raises(Refused, match="hidden hands"):
        table.undo()


def test_steps_alike_to_the_byte_mean_what_their_own_game_says():
    table = play_out(open_table("barbudi", 5, seed=1), bot=find_bot("barbudi", "casual"))
    table.start("cattle-baron", {})
    play_out(table)
    barbudi, cattle = ({encode(e) for e in game.entries} for game in table.session.games)
    assert barbudi & cattle
    assert reloaded(table).log == table.session.log
