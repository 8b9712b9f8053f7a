"""Playing a session in plain mode."""

import shutil
import time
from collections.abc import Callable

from engine.errors import Refused
from engine.notation import read_faces, read_move, spell_move
from engine.rules import Choose, Throw
from engine.text import folded
from saves.errors import NotSaved
from saves.library import typed_path
from saves.sitting import Sitting
from tui.client import coaching
from tui.client.curtain import QUIET_SECONDS, Curtain
from tui.client.narration import Narrator
from tui.client.pages import rules_page
from tui.plain import between
from tui.plain.lines import Lines, Quit
from tui.words import evening

_RECAP = 6
_COMMANDS = (
    "At any question: moves lists what you can type, hint asks the coach, table says how things "
    "stand, standings says who is up, rules gives the rules, undo takes back a slip, and quit "
    "leaves. Every step is saved."
)


class PlainTable:
    def __init__(self, sitting: Sitting, lines: Lines) -> None:
        self.sitting, self.table, self.lines = sitting, sitting.table, lines
        self._sit_down()

    def run(self) -> None:
        session = self.table.session
        watching = session.in_play and not session.opened.manual_dice
        if self.sitting.notice:
            self.lines.complain(self.sitting.notice)
        self._recap()
        try:
            while session.in_play or not (watching and self._only_bots()):
                try:
                    self._go_on()
                except NotSaved as error:
                    self._rescue(error)
        except Quit:
            pass
        self.lines.say(f"Saved as {self.sitting.name}. Go on at any time with: bones resume")

    def _only_bots(self) -> bool:
        return all(player.bot for player in self.table.session.roster.seated)

    def _sit_down(self) -> None:
        self.game = self.table.game
        self.narrator, self.curtain = Narrator(self.game), Curtain(self.game)

    def _recap(self) -> None:
        positions = self.game.positions(self.curtain.viewer)
        self._tell(0)
        if positions[1:]:
            self.lines.say("The latest steps were:")
            for position in positions[1:][-_RECAP:]:
                self._tell(position)
        if self.table.session.in_play:
            self.lines.say_all(self._standing() if positions[1:] else ())
            self.lines.say("Type help at any question.")

    def _go_on(self) -> None:
        """Make one step, or answer one line."""
        table, game, pending = self.table, self.game, self.game.pending
        position = game.position
        if self.curtain.should_fall:
            self._lower_curtain()
        if isinstance(pending, Throw) and not table.session.opened.manual_dice:
            table.throw()
        elif isinstance(pending, Throw):
            question = f"{self.narrator.asking_faces(pending)}, and type the faces."
            self._ask(question, lambda line: table.throw(read_faces(line, pending.sides)))
        elif not isinstance(pending, Choose):
            self._ask(between.QUESTION, lambda line: between.obey(line, table, self.lines))
        elif forced := game.forced_move():
            table.play(pending.seat, forced)
        elif game.bots[pending.seat]:
            table.play(pending.seat, table.bot_thought()())
        else:
            self._choose(pending.seat)
        if table.game is not game:
            self._sit_down()
            self._tell(0)
        elif game.position > position:
            self._tell(game.position)

    def _choose(self, seat: int) -> None:
        table, game, turn = self.table, self.game, self.table.turn()
        if self.curtain.hides(seat):
            if table.session.opened.manual_dice:
                self._scroll_away()
            self._wait(f"Pass to {game.names[seat]}, then press Enter.")
            self.curtain.lifted_for = seat
        self._ask(
            self.narrator.wording.ask(turn.view, seat),
            lambda line: table.play(
                seat, read_move(line, game.about.verbs, game.names, turn.moves)
            ),
        )

    def _tell(self, position: int) -> None:
        told = self.narrator.step(position, self.curtain.viewer)
        self.lines.say_all(each.text for each in told)
        if self.game.ended and position == self.game.position:
            session = self.table.session
            self.lines.say(self.narrator.gains(), self.narrator.forfeit(), evening.purses(session))

    def _lower_curtain(self) -> None:
        if self.curtain.has_news:
            self._wait("Press Enter when you have read that.")
        self._scroll_away()
        self.curtain.lifted_for = None

    def _scroll_away(self) -> None:
        if self.lines.is_terminal:
            print("\n" * shutil.get_terminal_size().lines)
            self.lines.say("Scrollback keeps what was shown, so no scrolling up.")

    def _wait(self, request: str) -> None:
        """Wait for an Enter that is not a held or doubled key. Piped input has no curtain."""
        while self.lines.is_terminal:
            self.lines.say(request)
            asked = time.monotonic()
            line = folded(self.lines.read())
            if line == "quit":
                raise Quit
            if not line and time.monotonic() - asked >= QUIET_SECONDS:
                return

    def _ask(self, question: str, answer: Callable[[str], None]) -> None:
        commands: dict[str, Callable[[], None]] = {
            "help": self._help,
            "?": self._help,
            "moves": self._moves,
            "hint": self._hint,
            "table": lambda: self.lines.say_all(self._standing()),
            "standings": lambda: self.lines.say_all(evening.standing_lines(self.table.session)),
            "rules": lambda: self.lines.say(rules_page(self.game.about.name)),
            "undo": self._undo,
        }

        def obey(line: str) -> None:
            if folded(line) in ("quit", "exit"):
                raise Quit
            commands.get(folded(line), lambda: answer(line))()

        self.lines.ask(
            question, obey, [player.name for player in self.table.session.roster.players]
        )

    def _help(self) -> None:
        if self.game.ended:
            self.lines.say_all(between.HELP)
        else:
            self.lines.say_all(f"{verb.example}: {verb.help}" for verb in self.game.about.verbs)
        self.lines.say(_COMMANDS)

    def _moves(self) -> None:
        if self.game.ended:
            self.lines.say_all(between.HELP)
        elif isinstance(self.game.pending, Throw):
            self.lines.say("No move is due. Type the faces of the throw, like 6 2 4.")
        else:
            self.lines.say_all(spell_move(m, self.game.names) for m in self.table.turn().moves)

    def _hint(self) -> None:
        if isinstance(self.game.pending, Choose):
            hint = coaching.hint(self.table.turn())
            self.lines.say(*(" ".join(each).strip() for each in hint.moves), hint.footnote)
        else:
            self.lines.say("There is nothing to choose just now.")

    def _undo(self) -> None:
        self.table.undo()
        self.curtain.lifted_for = None
        self.lines.say("Taken back.", *self._standing())

    def _standing(self) -> list[str]:
        game, viewer = self.game, self.curtain.viewer
        odds = "" if game.ended else coaching.live_odds(game, game.position, viewer)
        table = self.narrator.wording.table(game.rules.view(game.state, viewer))
        return [*table, odds, evening.purses(self.table.session)]

    def _rescue(self, error: NotSaved) -> None:
        """A step could not be saved, and so was not made."""

        def answer(line: str) -> None:
            word, _, path = line.partition(" ")
            if folded(word) == "save" and path:
                try:
                    self.sitting.move_to(typed_path(path))
                except NotSaved as again:
                    raise Refused(str(again)) from again
            elif folded(line) == "quit":
                raise Quit
            elif folded(line) != "retry":
                raise Refused("Nothing can be played until the session can be saved.")

        self.lines.complain(f"That step was not made. {error}")
        try:
            self.lines.ask("Type retry, save and a new file's name, or quit.", answer)
        except Quit:
            raise error from None
