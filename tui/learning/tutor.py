"""Help at the table: when a lesson and a verdict are due, and the tutor, who weighs each move."""

from functools import partial

from engine import games
from engine.bots import TurnOf
from engine.coach import Unit
from engine.errors import Refused
from engine.hosting.commands import PlayMove, TakeAdvice
from engine.moves import Amounts, Legal, Move
from engine.options import ANTE, HINTS, Options
from tui import settings
from tui.client.table import TableClient, Wait
from tui.games import has_lesson
from tui.words.phrases import currency_of

_OFFERED, _DONE = "lessons", "lessons-done"

_LARGE_CHANCE = 0.02
_LARGE_SHARE_OF_AN_ANTE = 0.5


class LessonOffer:
    """Tracks whether to offer a lesson. A guest has no files, so for them it is once a visit."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._offered = _recall(_OFFERED) if client.update.role.keyboard else set()

    @property
    def is_due(self) -> bool:
        game = self._client.game
        is_playing = bool(self._client.update.seats) and not game.outcome
        return is_playing and game.about.name not in self._offered and has_lesson(game.about.name)

    def withdraw(self) -> None:
        game = self._client.game.about.name
        self._offered.add(game)
        if self._client.update.role.keyboard:
            never_offer(game)


def never_offer(game: str) -> None:
    settings.remember(_OFFERED, sorted(_recall(_OFFERED) | {game}))


def lessons_done() -> set[str]:
    return _recall(_DONE)


def tick_lesson(game: str) -> None:
    settings.remember(_DONE, sorted(lessons_done() | {game}))


def _recall(name: str) -> set[str]:
    try:
        return settings.recall(name, _games_in) or set()
    except Refused:
        return set()


def _games_in(saved: object) -> set[str]:
    return {name for name in games.NAMES if isinstance(saved, list) and name in saved}


def verdict_subject(client: TableClient) -> object:
    """What the verdict that is due rests on; None unless a game with choices has just been won."""
    game = client.game
    is_won = client.wait is Wait.NEXT_GAME and game.outcome and not game.outcome.abandoned
    if not is_won or game.about.is_pure_luck:
        return None
    return game.number, client.update.stamp, game.number in client.update.evening.revealed


class Tutor:
    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._stopped: tuple[int, Move] | None = None
        """The stamp at which the tutor last warned, and the move that it warned of."""

    @property
    def stopped(self) -> Move | None:
        """The move that was warned of, while it can still be played."""
        client, stopped = self._client, self._stopped
        is_current = stopped and stopped[0] == client.update.stamp and client.wait is Wait.CHOICE
        return stopped[1] if stopped and is_current else None

    def must_weigh(self, move: Move) -> bool:
        """Whether the tutor should weigh a move: it is legal, and not one being insisted on."""
        client = self._client
        allowed = client.game.options.on(HINTS.key)
        return allowed and move != self.stopped and _is_among(move, client.scene.moves)

    async def weigh(self, move: Move) -> str:
        """Play the move, or else give a warning. If the table has moved on meanwhile, neither."""
        # The coach is not needed for a table's first frame.
        from engine.study.puzzles import judge
        from tui.learning.words import shortfall

        client = self._client
        stamp, scene, options = client.update.stamp, client.scene, client.game.options
        turn = TurnOf(client.rules, scene.viewer, scene.view, scene.moves)
        # Even its silence is help: to count only the moves that it passes would flatter a grade.
        client.send(TakeAdvice())
        verdict = await client.connection.think(partial(judge, turn, move))
        if client.update.stamp != stamp or client.wait is not Wait.CHOICE:
            return ""
        if not verdict or verdict.is_right or verdict.cost < _large(verdict.unit, options):
            client.send(PlayMove(client.game.names[scene.viewer], move))
            return ""
        self._stopped = stamp, move
        described = client.narrator.wording.describe(move, scene.view)
        cost = shortfall(verdict, currency_of(options))
        return f"{described}: {cost}. {verdict.tried.reason}".strip()


def _large(unit: Unit, options: Options) -> float:
    if unit == "chance":
        return _LARGE_CHANCE
    return _LARGE_SHARE_OF_AN_ANTE * max(1, int(options.get(ANTE.key, ANTE.default)))


def _is_among(move: Move, legal: Legal) -> bool:
    amount = move.amount or 0
    return move in (each.of(amount) if isinstance(each, Amounts) else each for each in legal)
