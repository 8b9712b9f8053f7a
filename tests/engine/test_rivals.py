"""The rivals: their habits, their characters, and saves that outlast them."""

import pickle
from functools import cache
from unittest.mock import patch

import pytest

from engine import games, simulate
from engine.bots import find_bot, habit_of
from engine.errors import Refused
from engine.evening.feats import PublicGame
from engine.evening.meetings import cards, meetings_in
from engine.records import Event, replace
from engine.rivals import RIVALS
from engine.session.log import Joined, Recast
from engine.session.players import Player
from engine.session.verify import verify
from engine.study.simulation import Simulation
from tests.bench.rivals import ANSWERS, gain_from_knowing, interval
from tests.support import open_table, play_out, read_bytes, saved_bytes

SHORT = {"farked": {"target": 1000}, "cattle-baron": {"per_colour": 3}}


@pytest.fixture
def careless(monkeypatch):
    """Spare the experts' time, where only the habits matter."""
    for key, rival in RIVALS.items():
        monkeypatch.setitem(RIVALS, key, replace(rival, care=0))


def share_of_sightings(rival, bot):
    others = [Player(name, bot="casual") for name in ("Bo", "Cy")]
    players = (Player("It", bot=bot), *others[: games.find(rival.game).about.fewest - 1])
    simulation, seen = Simulation(rival.game, players, SHORT.get(rival.game, {}), 1), []
    for game in map(simulation.play, range(40)):
        events = [event for _, event in PublicGame(game).saw(Event)]
        seen += habit_of(rival).sightings(events, game.names.index("It"))
    return sum(seen) / max(1, len(seen))


@pytest.mark.parametrize("key", RIVALS)
def test_a_habit_can_be_seen_from_across_the_table(careless, key):
    rival = RIVALS[key]
    assert share_of_sightings(rival, key) > share_of_sightings(rival, "casual") + 0.05


@pytest.mark.parametrize(("key", "number"), [("pike", 20), ("juno", 100)])
def test_knowing_a_habit_pays(careless, key, number):
    gain, reach = interval(gain_from_knowing(RIVALS[key], number))
    assert gain > reach


def test_every_habit_has_an_answer_to_be_measured():
    assert set(ANSWERS) == {rival.habit for rival in RIVALS.values()}


@pytest.mark.parametrize("game", games.NAMES)
def test_a_rival_sits_at_any_game_and_a_seed_repeats_it(game):
    seats = {"Wren": "wren", "Sable": "sable", "Mott": "mott"}
    first, second = (simulate(game, seats, games=1, seed=3, options=SHORT.get(game)) for _ in "12")
    assert first == second


@pytest.mark.parametrize(
    "options", [{"corellian": True}, {"deal": "imperial"}, {"passes": 2, "ante": 0}, {"limit": 1}]
)
def test_sabaccs_habits_are_legal_under_any_options(careless, options):
    seats = {f"{key},purse=60": key for key, rival in RIVALS.items() if rival.game == "sabacc"}
    results = simulate("sabacc", seats, games=3, options=options)
    assert sum(each.win_share for each in results.values()) == pytest.approx(1)


@pytest.mark.parametrize("preset", games.find("farked").about.presets, ids=lambda each: each.name)
def test_farkeds_habits_are_legal_under_any_house_rules(careless, preset):
    seats = {key: key for key, rival in RIVALS.items() if rival.game == "farked"}
    results = simulate("farked", seats, games=3, options={**preset.values, "target": 2000})
    assert sum(each.win_share for each in results.values()) == pytest.approx(1)


@pytest.mark.parametrize("key", RIVALS)
def test_a_rival_can_think_in_another_process(key):
    bot = find_bot(RIVALS[key].game, key)
    assert pickle.loads(pickle.dumps(bot)) == bot


def test_a_rival_brings_its_character_and_takes_it_away():
    table = play_out(open_table("sabacc", ["Ann", "Bo,bot=sable,gambling=3D"], seed=1, hands=1))
    assert table.session.roster.named("Bo").traits == {"gambling": "3D", "skifter": True}
    table.reseat(Recast("Bo", "isa", dict(table.session.roster.named("Bo").traits)))
    assert table.session.roster.named("Bo").traits == {"gambling": "3D", "sense": "5D"}
    with pytest.raises(Refused, match="bot takes person, random, casual, expert, mott"):
        table.reseat(Joined("Cy", 100, "nobody", {}))


@pytest.mark.parametrize("is_removed", [True, False])
@patch.dict(RIVALS)  # Unlike monkeypatch, it puts their order back too.
def test_a_save_outlasts_its_rival(is_removed):
    table = play_out(open_table("sabacc", ["Ann", "Sable,bot=sable"], seed=1, hands=2))
    RIVALS["sable"] = replace(RIVALS["sable"], traits={"sense": "2D"})
    if is_removed:
        del RIVALS["sable"]
    session = read_bytes(saved_bytes(table.session)).session
    verify(session)
    assert (session.log, session.game.states) == (table.session.log, table.game.states)
    assert session.game.bots == (None, "casual" if is_removed else "sable")


@cache
def against_vex(seed):
    table = open_table("farked", ["Ann", "Vex,bot=vex"], seed=seed, target=1500)
    return play_out(table, bot=find_bot("farked", "vex"))


def test_a_card_counts_each_finished_game_once():
    tables = [against_vex(seed) for seed in range(1, 5)]
    unfinished = open_table("farked", ["Ann", "Vex,bot=vex"], seed=9)
    met = [
        each for table in (*tables, tables[0], unfinished) for each in meetings_in(table.session)
    ]
    (card,) = (each for each in cards(met) if each.games)
    tries = [
        entry.move.verb
        for table in tables
        for entry in table.game.entries
        if entry.seat == 1 and entry.move and entry.move.verb in ("steal", "fresh")
    ]
    assert (card.rival.name, card.games) == ("Vex", 4)
    assert 0 < card.wins == sum(table.game.winners == (0,) for table in tables) < 4
    assert card.shown == card.chances == len(tries) > 0
