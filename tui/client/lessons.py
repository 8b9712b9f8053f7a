"""A game's lesson as a drill. The game declares the lesson in its `PARTS`."""

from pkgutil import resolve_name

from engine import games
from engine.errors import Refused
from engine.lessons import staged
from engine.moves import Move
from engine.notation import spell_move
from engine.puzzles import Position
from tui.client.drill import Drill, Stage
from tui.client.narration import Narrator, Sentence
from tui.games import parts_of, wording_for
from tui.host.thinking import Think


class GuidedTurn(Drill):
    is_guided = True

    def __init__(self, game: str) -> None:
        about = games.find(game).about
        lesson = parts_of(about.name).lesson
        if lesson is None:
            raise Refused(f"{about.title} has no lesson. Its rules say all that there is to know.")
        self.title = f"{about.title}: a lesson"
        self._pages = staged(about.name, resolve_name(lesson))
        self._turn_to(0)

    @property
    def progress(self) -> str:
        return f"{self._at + 1} of {len(self._pages)}"

    async def attempt(self, move: Move, think: Think) -> None:
        now = self._pages[self._at]
        now.decide(move)
        if now.move and move != now.move:
            wanted = wording_for(now.position.rules).describe(now.move, now.position.scene.view)
            raise Refused(f"A game would allow that. For the lesson: {wanted}.")
        self.go_on()

    async def give_up(self, think: Think) -> None:
        self.go_on()

    def go_on(self) -> None:
        self._turn_to(self._at + 1)

    def _position(self) -> Position:
        return self._pages[self._at].position

    def _turn_to(self, at: int) -> None:
        self._at, now = at, self._pages[at]
        self.notes, self.keys = [Sentence(now.page.text)], now.page.keys
        self.shout = Narrator(now.position.game).shout(now.position.scene.events)
        if now.move:
            self.stage = Stage.ASKING
            self.task = f"For this lesson, type {spell_move(now.move, now.position.game.names)}."
        else:
            self.stage = Stage.DONE if now is self._pages[-1] else Stage.TOLD
