"""A run: its route, its purse, what it refuses, and its save."""

from itertools import product

import pytest

from engine import dice, games
from engine.errors import Impossible, Refused
from engine.evening.digest import digest_of
from engine.evening.runs import best_runs, run_result
from engine.records import replace
from engine.road import houses
from engine.road.runs import RoadSimulation
from engine.session.log import (
    Advised,
    BoughtIn,
    Branched,
    CashedOut,
    DiceChosen,
    Entry,
    Gave,
    Invited,
    Joined,
    Leaving,
    Left,
    Recast,
)
from engine.session.route import HouseChosen, Retired, ThrowStaked, WareBought
from engine.session.session import Session
from engine.session.table import Table
from engine.session.verify import verify
from tests.runs import after_a_game, finish, on_the_road
from tests.support import read_bytes, saved_bytes

ROUTES = [houses.route_for(dice.seed_from(seed), "Ann") for seed in range(20)]


def test_routes_differ_and_every_way_along_one_plays_every_game_with_choices():
    with_choices = {each.about.name for each in games.every() if not each.about.is_pure_luck}
    for route in ROUTES:
        assert [len(stage.houses) for stage in route.stages] == [1, 2, 2, 2, 2, 2, 2]
        for way in product(*(stage.houses for stage in route.stages)):
            assert {house.game for house in way} == with_choices
    assert len({repr([stage.houses for stage in route.stages]) for route in ROUTES}) > 15


@pytest.mark.parametrize("house", [h for pool in houses.HOUSES for h in pool], ids=lambda h: h.name)
def test_every_house_deals_in_the_least_purse_that_it_lets_in(house):
    route = ROUTES[0]
    table = Table(Session.folded(on_the_road(house.needs + 50).session.log[:2]))
    table.reseat(CashedOut("Ann", 50))
    table.travel(replace(route, stages=(replace(route.stages[0], houses=(house,)),)))
    table.travel(HouseChosen(0))
    assert table.game.names == ("Ann", *(each.name for each in house.regulars))
    assert table.game.rules.setup.purses[0] == house.needs - house.door


def test_a_person_may_have_a_rivals_name():
    for name in ("mott", "Vex"):
        names = on_the_road(name=name).game.names
        assert (names[0], len(names)) == (name, 2)


def test_a_win_moves_on_and_a_loss_is_tried_again():
    won, lost = after_a_game(won=True).session.run, after_a_game(won=False).session.run
    stake = won.tries[0].house.needs
    assert (won.won, won.purse, won.is_over) == (1, 300 + stake, False)
    assert (lost.won, lost.purse, lost.is_over) == (0, 300 - stake, False)


def test_a_stake_at_the_door_is_doubled_by_a_win_and_lost_otherwise():
    table, results = after_a_game(won=True, purse=5000), set()
    for seed in range(8):
        tried = Table(
            Session.folded([*table.session.log, Entry((Branched(dice.seed_from(seed)),))])
        )
        tried.travel(HouseChosen(0))
        run = finish(tried).session.run
        last = run.tries[-1]
        change = tried.game.gains[0] + (last.house.door if last.is_won else -last.house.door)
        assert run.purse == tried.session.purses()["Ann"] == table.session.run.purse + change
        results.add(last.is_won)
    assert results == {True, False}


def test_a_run_ends_when_it_is_broke_or_cleared_or_given_up():
    stake = ROUTES[0].stages[0].houses[0].needs
    retired = after_a_game(won=False)
    retired.travel(Retired())
    broke, cleared = after_a_game(won=False, purse=stake), after_a_game(won=True, length=1)
    ends = [table.session.run for table in (broke, cleared, retired)]
    assert [(run.is_broke, run.is_cleared) for run in ends] == [(1, 0), (0, 1), (0, 0)]
    for table in (broke, cleared, retired):
        with pytest.raises(Refused, match="run is over"):
            table.travel(HouseChosen(0))


def test_a_short_purse_lives_as_long_as_one_throw_could_save_it():
    run = after_a_game(won=True).session.run
    needs = run.stage.houses[0].needs
    half = -(-needs // 2)
    assert [replace(run, purse=purse).is_broke for purse in (half, half - 1)] == [False, True]


def test_there_is_one_throw_between_two_houses_at_double_or_nothing():
    table = after_a_game(won=True)
    purse = table.session.run.purse
    with pytest.raises(Refused, match=f"stake 1 to {purse}, not {purse + 1}"):
        table.travel(ThrowStaked(purse + 1))
    table.travel(ThrowStaked(70))
    run = finish(table).session.run
    assert table.game.about.is_pure_luck
    assert (run.won, run.purse) == (1, purse + (70 if run.tries[-1].is_won else -70))
    with pytest.raises(Refused, match="one throw"):
        table.travel(ThrowStaked(1))


def test_what_is_bought_is_paid_for_once_and_a_rigged_room_waits_for_the_last_table():
    table = after_a_game(won=True, purse=5000)
    before = table.session.run
    for ware in houses.WARES:
        table.travel(WareBought(ware.key))
    with pytest.raises(Refused, match="already"):
        table.travel(WareBought("skifter"))
    run, roster = table.session.run, table.session.roster
    spent = sum(ware.price + ware.rise for ware in houses.WARES)
    assert run.purse == table.session.purses()["Ann"] == before.purse - spent
    traits = [
        replace(run, tries=run.tries * won).after(HouseChosen(0)).roster_for_the_game(roster)
        for won in (5, 6)
    ]
    sooner, last = (each.players[0].traits for each in traits)
    assert (set(sooner), set(last)) == (
        {"gambling", "skifter"},
        {*sooner, "prepared", "perception"},
    )


def test_a_purchase_beyond_the_purse_or_that_would_end_the_run_is_refused():
    run = after_a_game(won=True).session.run
    price = run.price(run.route.wares[-1])
    for purse, reason in ((price - 1, f"and you have {price - 1}"), (price, "short at the door")):
        with pytest.raises(Refused, match=f"costs {price}.*{reason}"):
            replace(run, purse=purse).after(WareBought("room"))


WAYS_ROUND = [
    lambda table: table.buy_in("Ann", 5),
    lambda table: table.reseat(Joined("Bo", 500, None, {})),
    lambda table: table.reseat(Left(table.game.names[1])),
    lambda table: table.reseat(Gave(table.game.names[1], "Ann", 1)),
    lambda table: table.reseat(Recast("Ann", "expert", {})),
    lambda table: table.reseat(DiceChosen(True)),
    lambda table: table.aside(Leaving(table.game.names[1], "")),
    lambda table: table.aside(Invited("seat", "Ann", "")),
    lambda table: table.away("Ann", "expert"),
    lambda table: table.start("fifteen", {}),
    lambda table: table.knock_out(["fifteen"], {}),
    Table.again,
    Table.abandon,
    Table.undo,
]


@pytest.mark.parametrize("way", WAYS_ROUND)
def test_nothing_gets_round_the_purse_or_a_loss(way):
    for table in (on_the_road(), after_a_game(won=False)):
        log = list(table.session.log)
        with pytest.raises(Refused):
            way(table)
        assert table.session.log == log


def test_a_save_that_buys_in_during_a_run_does_not_open():
    with pytest.raises(Impossible, match="one purse"):
        Session.folded([*after_a_game(won=False).session.log, Entry((BoughtIn("Ann", 5),))])


def test_a_run_opens_at_every_entry_and_verifies_whatever_has_become_of_the_houses(monkeypatch):
    session = RoadSimulation("random", 1).play(3)
    data = saved_bytes(session)
    monkeypatch.setattr(houses, "HOUSES", ())
    monkeypatch.setattr("engine.session.players.RIVALS", {})
    loaded = read_bytes(data).session
    verify(loaded)
    assert loaded.run == session.run
    assert {bot for game in loaded.games for bot in game.bots} == {None, "casual"}


def test_a_house_that_was_chosen_but_never_dealt_costs_nothing_and_can_be_chosen_again():
    table = after_a_game(won=True)
    purse = table.session.run.purse
    table.travel(HouseChosen(0))
    torn = Table(Session.folded(table.session.log[:-1]))
    assert torn.session.purses()["Ann"] == purse
    torn.travel(HouseChosen(1))
    assert torn.game.rules.setup.purses[0] == purse - torn.session.run.current.house.door


def test_a_run_is_unranked_and_owes_nobody_anything():
    digest = digest_of(after_a_game(won=True).session)
    assert (digest.is_ranked, [game.people for game in digest.money]) == (False, [{}])


def test_best_runs_are_finished_first_tries_and_say_which_had_hints():
    hinted = on_the_road(length=1)
    hinted.throw()
    hinted.aside(Advised("Ann"))
    while not finish(hinted).session.run.is_over:
        hinted.travel(HouseChosen(0))
    broke = after_a_game(won=False, purse=ROUTES[0].stages[0].houses[0].needs)
    branch = Session.folded([*hinted.session.log, Entry((Branched(bytes(32)),))])
    sessions = (broke.session, hinted.session, branch, after_a_game(won=True).session)
    best = best_runs(map(run_result, sessions), lambda name: "Annie")
    assert [(run.won, run.had_advice) for run in best["Annie"]] == [(1, True), (0, False)]
