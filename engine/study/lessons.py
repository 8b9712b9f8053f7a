"""Lessons: scraps of a real game, with the dice and the moves written down beforehand."""

from collections.abc import Callable, Mapping
from functools import partial

from engine import dice
from engine.moves import Move
from engine.notation import read_faces, read_move
from engine.options import ODDS, Value
from engine.records import Record
from engine.rules import Throw
from engine.session.log import Opened
from engine.session.players import read_player
from engine.session.table import Table
from engine.study.puzzles import Position, position_at

_LEARNER = 0


class LessonPage(Record, kw_only=True):
    after: tuple[str, ...] = ()
    """The throws and moves that lead here from the page before, as typed with real dice."""
    text: str
    move: str = ""
    """What the learner is to do, as it is typed. Without one, the page is only read."""
    keys: str = ""
    """How to do that on the board."""


class Lesson(Record, kw_only=True):
    seats: tuple[str, ...]
    """The seats, written as for `--seat`. The learner's is the first."""
    options: Mapping[str, Value] = {}
    pages: tuple[LessonPage, ...]


class StagedPage(Record):
    page: LessonPage
    position: Position
    move: Move | None
    decide: Callable[[Move], object]
    """Checks a move, and raises IllegalMove to say what is wrong with it."""


def staged(game: str, lesson: Lesson) -> list[StagedPage]:
    """Play a lesson out by the game's rules, at an unsaved table, to get each page's position."""
    opened = Opened(dice.seed_from(0), manual_dice=True, date=0)
    table = Table.opened(opened, map(read_player, lesson.seats))
    table.start(game, {**lesson.options, ODDS.key: False})
    played, pages = table.game, []
    for page in lesson.pages:
        for typed in page.after:
            _enter(table, typed)
        position = position_at(played, played.position, _LEARNER)
        decide = partial(played.rules.decide, played.state)
        pages.append(
            StagedPage(page, position, _enter(table, page.move) if page.move else None, decide)
        )
    return pages


def _enter(table: Table, typed: str) -> Move | None:
    game = table.game
    if isinstance(game.pending, Throw):
        table.throw(read_faces(typed, game.pending.sides))
        return None
    turn = table.turn()
    move = read_move(typed, game.about.verbs, game.names, turn.moves)
    table.play(turn.seat, move)
    return move
