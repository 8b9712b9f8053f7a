"""Stepping through a game in plain mode."""

import time
from functools import cached_property

from engine.errors import Refused
from engine.replay import Replay
from engine.review import Review
from engine.rules import ONLOOKER, REFEREE
from engine.text import counted, folded, listed, quoted, whole_number
from saves.sitting import Sitting
from tui.client import coaching
from tui.client.narration import Narrator
from tui.plain.lines import Lines, Quit
from tui.plain.reviewing import reviewed
from tui.words import evening

_HELP = (
    "next, or just Enter, and back: One step; add a number for more.",
    "next turn and back turn: A whole turn, round or hand.",
    "start, end, or a number: Go to that step.",
    "play: Tell the rest; add a number for the seconds between steps.",
    "table: Say how things stand.",
    "mistake: Go to the next mistake. review: Sum up the luck and the mistakes.",
    "games: List the session's games. game 2: Replay that one.",
    "view and a name, table or all: Choose whose secrets are shown.",
    "branch: Play on from here in a new session, with fresh dice.",
    "quit: Leave the replay.",
)
_CHAPTERS = ("turn", "round", "hand")
_LONGEST_PAUSE = 60


class PlainReplay:
    def __init__(self, replay: Replay, lines: Lines, *, can_branch: bool = True) -> None:
        self.replay, self.lines, self._can_branch = replay, lines, can_branch
        self.branch: Sitting | None = None
        """The session to play on with, once the replay is over."""

    @cached_property
    def review(self) -> Review:
        return reviewed(self.replay.game, self.lines)

    def run(self) -> None:
        """With no input at all, the whole game is told."""
        self._introduce()
        commands = 0
        while self.branch is None:
            try:
                line = folded(self.lines.read())
            except Quit:
                if not commands and not self.lines.is_terminal:
                    self._forward(self.replay.last)
                return
            commands += 1
            if line in ("quit", "q", "exit"):
                return
            try:
                if not line.startswith("#"):
                    self._obey(*line.partition(" ")[::2])
            except Refused as reason:
                self.lines.complain(reason)

    def _obey(self, word: str, rest: str) -> None:
        replay, number = self.replay, whole_number(rest or "1")
        by_chapter = rest in (*_CHAPTERS, replay.game.about.chapter)
        match word:
            case "" | "n" | "next" | "forward" if by_chapter:
                step = replay.step
                replay.next_chapter()
                step, replay.step = replay.step, step
                self._forward(step)
            case "" | "n" | "next" | "forward" if number is not None:
                self._forward(replay.step + number)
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
                self._forward(replay.last, min(number, _LONGEST_PAUSE) if rest else 0)
            case _ if (step_number := whole_number(word)) is not None:
                self._jump(step_number)
            case _:
                self._look(word, rest)

    def _look(self, word: str, rest: str) -> None:
        """The commands that do more than move about."""
        replay, game = self.replay, self.replay.game
        match word:
            case "help" | "?" | "moves":
                self.lines.say_all(h for h in _HELP if self._can_branch or "branch" not in h)
            case "table":
                self._table()
            case "review":
                self.lines.say_all(coaching.review_lines(game, self.review))
            case "mistake":
                self._next_mistake()
            case "games":
                for each in replay.session.games:
                    self.lines.say(f"{Narrator(each).title()}, {evening.outcome(each)}.")
            case "game" if (number := whole_number(rest)) is not None:
                self.replay = Replay(replay.session, number)
                vars(self).pop("review", None)
                self._introduce()
            case "view":
                replay.view_as(self._viewer(rest))
                self.lines.say(f"Now {evening.viewpoint(game, replay.viewer)}.")
                self._table()
            case "branch" if self._can_branch:
                self.branch = Sitting.branched(replay.log_so_far())
            case "branch":
                raise Refused("Leave this table first, then branch from bones replay.")
            case _:
                raise Refused(
                    f"{quoted(f'{word} {rest}'.strip())} is not a replay command. Try help."
                )

    def _introduce(self) -> None:
        replay = self.replay
        view = f", {evening.viewpoint(replay.game, replay.viewer)}" * replay.game.about.secrets
        self.lines.say(
            f"Replay of {counted(replay.last, 'step')}{view}. Type next, back, play, help or quit."
        )
        self._tell()

    def _tell(self) -> None:
        replay = self.replay
        told = Narrator(replay.game).step(replay.position, replay.viewer)
        self.lines.say(" ".join([f"Step {replay.step}.", *(each.text for each in told)]))

    def _forward(self, step: int, pause: float = 0) -> None:
        if self.replay.step == self.replay.last:
            self.lines.say("That is the last step.")
        while self.replay.step < min(step, self.replay.last):
            time.sleep(pause)
            self.replay.step += 1
            self._tell()

    def _jump(self, step: int) -> None:
        if step > self.replay.last:
            raise Refused(f"The steps run from 0 to {self.replay.last}.")
        self.replay.seek(step)
        self._tell()
        self._table()

    def _table(self) -> None:
        replay, game = self.replay, self.replay.game
        view = game.rules.view(game.states[replay.position], replay.viewer)
        purses = zip(game.names, game.coins(replay.position).purses, strict=True)
        self.lines.say_all(Narrator(game).wording.table(view))
        self.lines.say(f"Purses: {listed(f'{name} {purse:,}' for name, purse in purses)}.")

    def _next_mistake(self) -> None:
        """Stop just before it, so that `branch` tries it again."""
        replay = self.replay
        later = (m for m in self.review.mistakes if replay.step_of(m.position - 1) > replay.step)
        if (slip := next(later, None)) is None:
            raise Refused("There is no mistake after this step.")
        self._jump(replay.step_of(slip.position - 1))
        self.lines.say(f"Next, a mistake. {coaching.mistake(replay.game, self.review, slip)}")

    def _viewer(self, word: str) -> int:
        names = self.replay.game.names
        viewers = {"all": REFEREE, "table": ONLOOKER} | {folded(n): s for s, n in enumerate(names)}
        if word not in viewers:
            raise Refused(f"view takes {listed(('all', 'table', *names), 'or')}.")
        return viewers[word]
