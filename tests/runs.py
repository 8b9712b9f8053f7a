"""Runs for tests, whose games are won or lost to order."""

from functools import cache

from engine import dice
from engine.records import replace
from engine.road.houses import route_for
from engine.session.log import Opened
from engine.session.players import Player
from engine.session.route import HouseChosen
from engine.session.session import Session
from engine.session.table import Table
from engine.study.simulation import play_out


def on_the_road(purse=300, seed=1, name="Ann", length=None):
    """A run at the start of its first game."""
    opened = Opened(dice.seed_from(seed), False, 1_741_984_200)
    table = Table.opened(opened, [Player(name, purse)])
    route = route_for(opened.seed, name)
    table.travel(replace(route, stages=route.stages[:length]))
    table.travel(HouseChosen(0))
    return table


def finish(table, bot="casual"):
    """Have a bot finish the game in play for the person."""
    game = table.game
    play_out(table, dice.bot_random(table.session.seed, game.number), {game.names[0]: bot})
    return table


def after_a_game(*, won, purse=300, length=None):
    """The first run, by seed, whose first game comes out so."""
    return Table(Session.folded(_log_of_a_game(won, purse, length)))


@cache
def _log_of_a_game(won, purse, length):
    bot = "casual" if won else "random"
    tables = (finish(on_the_road(purse, seed, length=length), bot) for seed in range(1, 99))
    return next(table.session.log for table in tables if table.session.run.won == won)
