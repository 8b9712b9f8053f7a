"""A drill, and `bones train`, in plain mode."""

from contextlib import suppress
from datetime import date

from engine.errors import Refused
from engine.notation import read_move, spell_move
from engine.text import folded, quoted
from saves.training import TrainingFile
from tui.client.narration import Narrator
from tui.host.thinking import Think, in_this_thread
from tui.learning.daily import Daily, Streaks
from tui.learning.drill import Drill, GuidedTurn, Stage
from tui.learning.training import TrainingRound
from tui.plain.lines import LineIO, Quit
from tui.plain.standard import run_plainly

_STEPS_TOLD = 4
_HELP = (
    "Type a move as you would in the game. moves lists them, table says how things stand, "
    "log tells the game so far, answer gives up this one, and stop ends here."
)


class PlainDrill:
    def __init__(self, drill: Drill, lines: LineIO, think: Think) -> None:
        self._drill, self._lines, self._think = drill, lines, think
        self._is_stopped = self._is_private = False
        self._steps_told = 0

    async def run(self) -> None:
        """Run the drill to its end, or until `stop`. Raises Quit."""
        drill, lines = self._drill, self._lines
        how = "" if drill.stage is Stage.DONE else " Type help at any question, or stop."
        lines.say(f"{drill.title}.{how}")
        try:
            while drill.stage is not Stage.DONE and not self._is_stopped:
                await self._go_on()
        finally:
            self._hide()
        if not self._is_stopped:
            self._say_the_page()

    async def _go_on(self) -> None:
        drill, lines = self._drill, self._lines
        if drill.stage is Stage.COVERED:
            self._hide()
            await lines.ask(f"{drill.notes[0].text} Type show or skip.", self._uncover)
            return
        if drill.is_guided:
            self._say_the_page()
        else:
            title = self._narrator.wording.headline()
            lines.say(f"Position {drill.progress}: {title}.", *self._latest_steps(), *self._table())
        page = drill.progress
        while drill.stage is Stage.ASKING and drill.progress == page and not self._is_stopped:
            await lines.ask(self._question(), self._answer, drill.position.game.names)
        if drill.stage is Stage.TOLD and drill.progress == page:
            if self._is_private:
                await lines.pause("Press Enter when you have read that.")
            drill.go_on()

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self._drill.position.game, self._drill.position.rules)

    def _say_the_page(self) -> None:
        drill = self._drill
        if drill.is_guided:
            story = drill.position.story
            self._lines.say_all(self._narrator.transcript(story[self._steps_told :]))
            self._steps_told = len(story)
        self._lines.say_all(note.text for note in drill.notes)

    def _latest_steps(self) -> list[str]:
        return self._narrator.transcript(self._drill.position.story[-_STEPS_TOLD:])

    def _table(self) -> list[str]:
        return list(self._narrator.wording.table(self._drill.position.scene.view))

    def _question(self) -> str:
        drill, scene = self._drill, self._drill.position.scene
        if drill.is_guided:
            return drill.task
        if drill.notes:
            return "Try again, or type answer."
        return f"{drill.task} {self._narrator.wording.ask(scene.view, scene.viewer)}"

    async def _answer(self, line: str) -> None:
        drill, lines, position = self._drill, self._lines, self._drill.position
        game, moves = position.game, position.scene.moves
        match folded(line):
            case "stop":
                self._is_stopped = True
            case "help" | "?":
                own = position.scene.viewer
                lines.say_all(self._narrator.wording.explain(position.scene.view, own))
                for verb in game.about.verbs:
                    lines.say(f"{verb.example_among(game.names, moves, own)}: {verb.help}")
                lines.say(_HELP)
            case "moves":
                lines.say_all(spell_move(move, game.names) for move in moves)
            case "table":
                lines.say_all(self._table())
            case "log":
                lines.say_all(self._narrator.transcript(position.story))
            case "hint":
                raise Refused("There are no hints here. Type a move, or answer to be shown one.")
            case "answer" | "skip":
                await drill.give_up(self._think)
                self._say_the_verdict()
            case _:
                move = read_move(line, game.about.verbs, game.names, moves)
                await drill.attempt(move, self._think)
                self._say_the_verdict()

    def _say_the_verdict(self) -> None:
        if not self._drill.is_guided:
            self._say_the_page()

    async def _uncover(self, line: str) -> None:
        match folded(line):
            case "show":
                self._is_private = True
                self._lines.open_private_screen()
                self._drill.uncover()
            case "skip":
                self._drill.go_on()
            case "stop":
                self._is_stopped = True
            case _:
                raise Refused(f"{quoted(line)} is not show, skip or stop.")

    def _hide(self) -> None:
        if self._is_private:
            self._is_private = False
            self._lines.close_private_screen()


async def take_lesson(game: str, lines: LineIO, think: Think, *, is_ticked: bool = False) -> None:
    await PlainDrill(GuidedTurn(game, is_ticked=is_ticked), lines, think).run()


def train_plainly(file: TrainingFile, streaks: Streaks, day: date | None, name: str) -> None:
    """Run a person's five of that day, or else a round with their mistakes."""

    async def train(lines: LineIO) -> None:
        def progress(done: int, total: int) -> None:
            if lines.is_terminal:
                lines.say(f"Looking for mistakes: game {done + 1} of {total}.")

        drill: Drill = (
            Daily(streaks, name, day, date.today())
            if day
            else await TrainingRound.gathered(file, name, progress)
        )
        await PlainDrill(drill, lines, in_this_thread).run()

    with suppress(Quit):
        run_plainly(train)
