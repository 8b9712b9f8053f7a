"""Stepping through a game in plain mode."""

import asyncio
from contextlib import suppress

from engine.errors import Refused
from engine.study.replay import Replay
from engine.study.review import Review
from engine.study.viewpoints import ALL
from engine.text import counted, folded, folded_digits, listed, quoted, whole_number
from tui.client.narration import Narrator
from tui.games import wording_for
from tui.host.thinking import in_a_thread
from tui.learning.plain import learn_from, reviewed
from tui.learning.words import go_to_next_mistake, mistake, review_lines
from tui.plain.lines import QUITTING, LineIO, Quit
from tui.words import evening

_HELP = (
    "next, or just Enter, and back: One step; add a number for more.",
    "next turn and back turn: A whole turn, round or hand.",
    "start, end, or a number: Go to that step.",
    "play: Tell the rest; add a number for the seconds between steps.",
    "table: Say how things stand.",
    "mistake: Go to the next mistake. review: Sum up the luck and the mistakes.",
    "learn: Try again where you made mistakes.",
    "games: List the session's games. game 2: Replay that one.",
    "view and a name, table, revealed or all: Choose whose secrets are shown.",
    "branch: Play on from here in a new session, with fresh dice.",
    "quit: Leave the replay.",
)
_CHAPTERS = ("turn", "round", "hand")
_LONGEST_PAUSE = 60


class PlainReplay:
    def __init__(self, replay: Replay, lines: LineIO, *, can_branch: bool = True) -> None:
        self.replay, self.lines, self._can_branch = replay, lines, can_branch
        self._review: Review | None = None
        self._branching = False

    async def run(self) -> bool:
        """Run the replay, and say whether to play on from where it stops.

        With no input at all, the whole game is told.
        """
        self._introduce()
        commands = 0
        while not self._branching:
            try:
                line = await self.lines.read()
            except Quit:
                if not commands and not self.lines.is_terminal:
                    await self._forward(self.replay.last)
                break
            commands += 1
            if folded(line) in (*QUITTING, "q"):
                break
            try:
                if not line.startswith("#"):
                    word, _, rest = line.partition(" ")
                    await self._obey(folded_digits(word), rest)
            except Refused as reason:
                self.lines.complain(reason)
        return self._branching

    async def _obey(self, word: str, rest: str) -> None:
        replay, number = self.replay, whole_number(rest or "1")
        by_chapter = folded(rest) in (*_CHAPTERS, replay.summary.about.chapter)
        match word:
            case "" | "n" | "next" | "forward" if by_chapter:
                step = replay.step
                replay.next_chapter()
                step, replay.step = replay.step, step
                await self._forward(step)
            case "" | "n" | "next" | "forward" if number is not None:
                await self._forward(replay.step + number)
            case "b" | "back" | "prev" | "previous" if by_chapter:
                replay.previous_chapter()
                self._jump(replay.step)
            case "b" | "back" | "prev" | "previous" if number is not None:
                self._jump(max(0, replay.step - number))
            case "start" | "end":
                self._jump(0 if word == "start" else replay.last)
            case "step" | "go" | "goto" if rest and number is not None:
                self._jump(number)
            case "play" if number is not None:
                if number > _LONGEST_PAUSE:
                    raise Refused(f"play waits at most {_LONGEST_PAUSE} seconds between steps.")
                await self._forward(replay.last, number if rest else 0)
            case _ if (step_number := whole_number(f"{word} {rest}")) is not None:
                self._jump(step_number)
            case _:
                await self._look(word, rest)

    async def _look(self, word: str, rest: str) -> None:
        """Carry out a command that does more than go to another step."""
        replay = self.replay
        match word:
            case "help" | "?" | "moves":
                self.lines.say_all(self._help())
            case "table":
                self._table()
            case "review":
                self.lines.say_all(review_lines(replay, await self._reviewed()))
            case "mistake":
                self._next_mistake(await self._reviewed())
            case "learn":
                with suppress(Quit):
                    await learn_from(replay, self.lines, in_a_thread)
            case "games":
                for each in replay.games():
                    self.lines.say(f"{Narrator(each).title()}, {evening.outcome(each)}.")
            case "game" if (number := whole_number(rest)) is not None:
                self.replay, self._review = replay.of_game(number), None
                self._introduce()
            case "view":
                replay.view_as(*replay.view_named(rest))
                self._review = None
                self.lines.say(f"Now {evening.viewpoint(replay.summary.names, replay.viewpoint)}.")
                self._table()
            case "branch" if self._can_branch:
                replay.log_so_far()
                self._branching = True
            case "branch":
                raise Refused("Leave this table first, then branch from bones replay.")
            case _:
                typed = quoted(f"{word} {rest}".strip())
                raise Refused(f"{typed} is not a replay command. Try help.")

    def _help(self) -> list[str]:
        left_out = ("mistake:", "learn:") if self.replay.summary.about.is_pure_luck else ()
        lines = (each for each in _HELP if not each.startswith(left_out))
        return [each for each in lines if self._can_branch or "branch" not in each]

    async def _reviewed(self) -> Review:
        self._review = self._review or await reviewed(self.replay, self.lines)
        return self._review

    def _introduce(self) -> None:
        replay, game = self.replay, self.replay.summary
        view = f", {evening.viewpoint(game.names, replay.viewpoint)}" if game.about.secrets else ""
        self.lines.say(
            f"Replay of {counted(replay.last, 'step')}{view}. Type next, back, play, help or quit."
        )
        if game.about.secrets and ALL in replay.viewpoints:
            self.lines.say("For every secret, powers too, type view all.")
        self._tell()

    def _tell(self) -> None:
        replay = self.replay
        narrator = Narrator(replay.summary, replay.rules)
        told = (t.text for each in replay.happenings(replay.step) for t in narrator.tell(each))
        self.lines.say(" ".join([f"Step {replay.step}.", *told]))

    async def _forward(self, step: int, pause: float = 0) -> None:
        if self.replay.step == self.replay.last:
            self.lines.say("That is the last step.")
        while self.replay.step < min(step, self.replay.last):
            await asyncio.sleep(pause)
            self.replay.step += 1
            self._tell()

    def _jump(self, step: int) -> None:
        if step > self.replay.last:
            raise Refused(f"The steps run from 0 to {self.replay.last}.")
        self.replay.seek(step)
        self._tell()
        self._table()

    def _table(self) -> None:
        scene, rules = self.replay.scene(), self.replay.rules
        purses = zip(rules.names, scene.coins.purses, strict=True)
        self.lines.say_all(wording_for(rules).table(scene.view))
        self.lines.say(f"Purses: {listed(f'{name} {purse:,}' for name, purse in purses)}.")

    def _next_mistake(self, review: Review) -> None:
        slip = go_to_next_mistake(self.replay, review)
        self._jump(self.replay.step)
        self.lines.say(f"Next, a mistake. {mistake(self.replay, review, slip)}")
