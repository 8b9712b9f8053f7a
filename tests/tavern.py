"""Short ways to play a tavern game with real dice, and to read what comes of it."""

from typing import NamedTuple

from engine.coach import find_coach
from engine.hosting.scenes import scene_at
from engine.hosting.summaries import summary_of
from engine.records import replace
from engine.rules import ONLOOKER
from tests.hosting import told_to
from tests.support import enter, open_table
from tui.client.narration import Narrator
from tui.drawing.layout import Size
from tui.games import board_for


def thrown(name, seats, script, **options):
    """The game after the throws of a script such as "65 / 4 3"."""
    throws = [each for each in script.split("/") if each.strip()]
    return enter(open_table(name, seats, **options), *map(str.strip, throws)).game


def figures(name, seats=None, **options):
    coach = find_coach(open_table(name, seats, **options).game.rules)
    return {figure.key: figure.value for figure in coach.figures()}


def told(game):
    """The lines that the last throw added to the log."""
    return told_to(ONLOOKER, game)[-1]


def shouted(game):
    shout = Narrator(summary_of(game)).shout(game.seen(game.position, ONLOOKER))
    return shout and shout.words


class Panel(NamedTuple):
    lines: list
    room: Size


def panels(game, room, position=None):
    """What the board draws in each panel, with the live odds in."""
    position = game.position if position is None else position
    chances = find_coach(game.rules).chances(game.states[position])
    board = board_for(game.rules)
    board.show(replace(scene_at(game, position, ONLOOKER), chances=chances))
    top, tray, bets, stock = board.shape(room)
    rooms = {
        "table": Size(room.width - bets - 4, top - 2),
        "bets": Size(bets - 4, top - 2),
        "tray": Size(room.width - 4, tray - 3),
        "stock": Size(stock - 4, room.height - top - tray - 2),
    }
    return {name: Panel(getattr(board, name)(size), size) for name, size in rooms.items()}


def shown(game, panel):
    """A panel's text on the smallest screen, with single spaces."""
    lines = panels(game, Size(80, 22))[panel].lines
    return " ".join(word for each in lines for word in each.plain.split())
