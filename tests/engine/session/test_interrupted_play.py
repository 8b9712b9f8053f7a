"""Random play in every game, with stand-ins, buy-ins, abandons, undo and redo thrown in."""

from collections import Counter
from random import Random

import pytest

from engine import games
from engine.errors import Refused
from engine.rules import Choose
from engine.session.log import BoughtIn, Rebought
from tests.saves import outside_reader
from tests.support import can_redo, can_undo, open_table, reloaded, saved_bytes, step

every_game = pytest.mark.parametrize("name", games.NAMES)
SEATS = ["Ann,purse=40", "Bo,bot=random", "Cy,bot=random,purse=25", "Di,purse=0"]
WEIGHTS = {"step": 60, "away": 3, "here": 4, "buy_in": 5, "abandon": 1, "undo": 12, "redo": 12}


def snapshot(session):
    """All that a session knows, as values."""
    played = [
        (g.entries, g.states, g.pending, g.asides, g.stand_ins, g.bought, g.gains, g.moves_made)
        for g in session.games
    ]
    copied = [[list(part) if isinstance(part, list) else part for part in each] for each in played]
    stood_in = list(map(session.game.stood_in, range(session.game.position + 1)))
    totals = (session.roster, session.house, session.throws, len(session.log))
    return copied, stood_in, totals, list(session.undone.taken)


def act(table, action, rng):
    name = rng.choice(table.session.roster.players).name
    if action == "step" and table.game.over:
        table.again()
    elif action == "step":
        step(table, rng)
    elif action == "buy_in":
        table.buy_in(name, rng.choice([0, 30, 200]))
    elif action in ("away", "here"):
        getattr(table, action)(name)
    else:
        getattr(table, action)()


def check_coins(session):
    standing = [entry.events[0] for game in session.games for entry in game.entries]
    bought = [event.coins for event in standing if isinstance(event, Rebought)]
    bought += [e.events[0].coins for e in session.log if isinstance(e.events[0], BoughtIn)]
    purses, staked = session.purses().values(), session.game.coins().staked
    assert min(*purses, staked) >= 0
    assert sum(purses) + staked + session.takings() == 565 + sum(bought)
    assert sum(player.gain for player in session.roster.players) + session.house == 0
    assert sum(p.wins for p in session.roster.players) == sum(len(g.winners) for g in session.games)


@every_game
@pytest.mark.parametrize("seed", [None, 7], ids=["real dice", "seeded"])
def test_whatever_is_thrown_in(name, seed):
    rng, done = Random(name), Counter()
    options = {"barbudi": {"fee": 5, "rounds": 4}, "sabacc": {"hands": 2}}.get(name, {})
    table = open_table(name, SEATS, seed=seed, **options)
    session = table.session
    for action in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=900):
        before = snapshot(session)
        offered = {"undo": can_undo(session), "redo": can_redo(session)}.get(action)
        try:
            act(table, action, rng)
        except Refused:
            assert not offered
            assert snapshot(session) == before
        else:
            assert offered is not False
            done[action] += 1
        check_coins(session)
    assert set(done) >= set(WEIGHTS) - (set() if seed is None else {"undo", "redo"})
    assert snapshot(reloaded(table)) == snapshot(session)
    if session.in_play:
        table.abandon()
    assert outside_reader.standings(saved_bytes(session)) == (session.purses(), session.house)


def let_the_table_play(table):
    game = table.game
    while isinstance(game.pending, Choose) and (game.forced_move() or game.played_by(game.to_play)):
        table.play(game.to_play, game.forced_move() or table.bot_thought()())


@every_game
@pytest.mark.parametrize("seed", range(5))
def test_redo_retraces_whatever_undo_took_back(name, seed):
    rng, table = Random(seed), open_table(name, SEATS)
    game, typed = table.game, 0
    while typed < 60 and not game.over:
        if name in ("barbudi", "sabacc") and rng.random() < 0.1:
            table.buy_in(rng.choice(game.names), 20)
        else:
            step(table, rng)
        let_the_table_play(table)
        typed += 1
    entries, times = list(game.entries), rng.randint(1, typed)
    for _ in range(times):
        table.undo()
    for _ in range(times):
        table.redo()
        let_the_table_play(table)
    assert (game.entries, can_redo(table.session)) == (entries, False)
