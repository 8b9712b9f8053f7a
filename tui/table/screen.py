"""The table at which a session is played: a client of the host, drawn on a board.

This file plays the turns. All else at the table is one of `tui.table.parts`.
"""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import TYPE_CHECKING

from textual.message import Message

from engine.hosting.awaiting import SeededThrow, TypedThrow
from engine.hosting.commands import Redo, ScoreTurn, ThrowDice, TypeFaces, Undo, allows
from engine.records import replace
from tui import settings
from tui.board.actions import Typing
from tui.board.faces import FacesEntry
from tui.board.framing import with_answer
from tui.board.score_pad import PadEntry
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action, Common, Unbound, action_for
from tui.drawing.buttons import Button
from tui.drawing.layout import Size, clipped
from tui.drawing.lines import BLANK, Line, Part, joined, line
from tui.drawing.panel import Inset, Overlay
from tui.host.connection import Connection
from tui.table.parts import Parts
from tui.table.speech import SpeechPart
from tui.widgets.actions import AtTable, Scroll
from tui.widgets.board_screen import SCROLLING, BoardScreen, latest_steps
from tui.widgets.jobs import start_job
from tui.widgets.table_part import TablePart
from tui.words.phrases import dice

if TYPE_CHECKING:
    from tui.widgets.base_app import BaseApp

_ANSWERS = {Wait.READING: AtTable.GO_ON, Wait.HIDING: AtTable.HIDE, Wait.THROW: AtTable.THROW}
_ALWAYS = (AtTable.UNDO, AtTable.REDO, *SCROLLING, Common.LEAVE, Common.LOG, Common.RULES)


class TableScreen(BoardScreen):
    def __init__(self, app: "BaseApp", connection: Connection) -> None:
        client = self.client = TableClient(connection, lambda: settings.beat(app.settings))
        super().__init__(client.rules, client.scene, connection.think)
        self.parts = Parts(self, client)
        self._speech = next(part for part in self.parts if isinstance(part, SpeechPart))
        self._log_room = Size(1, 0)
        """The log's size when no inset has taken its place."""
        self._faces: FacesEntry | PadEntry = FacesEntry(())
        self._moment: object = None
        self._unread = 0
        """How many of the log's last entries the viewer has not had before."""
        self._others_played_at = 0.0
        """When another seat last played, on the clock by which Textual stamps keys."""

    def on_screen_resume(self) -> None:
        self._refresh()
        start_job(self, "updates", self._follow)

    def on_screen_suspend(self) -> None:
        """Stop following updates. The table plays on, and they are shown on the way back."""
        self.workers.cancel_group(self, "updates")

    def on_unmount(self) -> None:
        self.client.connection.leave()

    def headline(self) -> tuple[str, Part]:
        client = self.client
        title = f"{client.narrator.wording.headline()} · game {client.game.number}"
        branch = " · branch" if client.update.evening.is_branch else ""
        return title + branch, joined(filter(None, (part.status() for part in self.parts)), "  ")

    def draw_log(self, size: Size) -> Sequence[Line]:
        """Draw what has just been said, whole; then the notices, and the latest steps."""
        client, said = self.client, self._speech.in_the_log(size.width)
        if not self.board_view.inset:
            was, self._log_room = self._log_room, size
            if len(said) > size.height and size != was:
                self.call_later(self.redraw)
        top = list(said)
        for part in self.parts:
            if notice := part.notices(size.width):
                rows = size.height - len(top) - (0 if part.is_urgent else 1)
                top += clipped(notice, Size(size.width, rows))
        if len(top) >= size.height:
            return top
        story, room = (
            self._speech.without_pinned(client.story),
            Size(size.width, size.height - len(top)),
        )
        return top + latest_steps(client.narrator, story, self._unread, room)

    def prompt(self) -> Line:
        if said := next(filter(None, (part.prompt() for part in self.parts)), None):
            return said
        client, board = self.client, self.board_view.board
        asked, turn = client.update.asked, board.scene.turn
        name = ("" if turn is None else client.game.names[turn], "turn")
        match client.wait:
            case Wait.CHOICE if board.scene.moves:
                return board.prompt() or line(name, " to move.")
            case Wait.THROW if isinstance(asked, SeededThrow):
                return line(name, f" to throw {dice(asked.dice)}.")
            case Wait.FACES if isinstance(asked, TypedThrow) and asked.or_score:
                return self._faces.draw(f"{name[0]}'s score, or first throw:")
            case Wait.FACES if isinstance(asked, TypedThrow):
                return self._faces.draw(f"{client.narrator.asking_faces(asked.throw)}:")
            case Wait.HIDING if client.reads_whispers:
                return line((client.reader, "turn"), ", hide this once you have read it.")
            case Wait.HIDING:
                secrets = joined(told.text for told in client.parting)
                return secrets or line(name, ", hide this before you pass the keyboard on.")
        if turn is None or client.wait is Wait.READING:
            return BLANK
        away = board.scene.is_away(turn)
        return line(name, ("'s stand-in is playing…" if away else " is playing…", "soft"))

    def refusal_prompt(self) -> Line:
        """Keep the typed faces and the digits to tap, which are needed to put it right."""
        refusal = super().refusal_prompt()
        return self._faces.draw(refusal) if self.client.wait is Wait.FACES else refusal

    def buttons(self) -> Sequence[Button]:
        board, wait = self.board_view.board, self.client.wait
        dimmed = super().buttons() if self._own_seats else ()
        if self.board_view.tumbling:
            return dimmed
        if theirs := next(filter(None, (part.buttons() for part in self.parts)), None):
            return theirs
        if wait is Wait.FACES:
            return self._faces.buttons()
        if self._is_choosing:
            offered = board.offered_actions()
            return [replace(each, enabled=each.action in offered) for each in dimmed]
        return with_answer(dimmed, _ANSWERS[wait]) if wait in _ANSWERS else dimmed

    def tray_action(self) -> Action | None:
        return AtTable.THROW if self.client.wait is Wait.THROW else None

    def inset(self) -> Inset | None:
        theirs = next(filter(None, (part.inset() for part in self.parts)), None)
        return self._speech.above(theirs, self._log_room)

    def overlay(self) -> Overlay | None:
        return next(filter(None, (part.overlay() for part in self.parts)), None)

    def actions(self) -> Sequence[Action]:
        theirs = (action for part in self.parts for action in part.actions())
        return (*self._turn_actions(), *theirs, *_ALWAYS)

    def keyed_actions(self) -> Sequence[Action]:
        """Give each key one owner: a field being typed in, else the question, else the table."""
        turn = self._turn_actions()
        theirs = [(each, part.answers_the_table) for part in self.parts for each in part.actions()]
        typed = set(ascii_lowercase if Typing() in turn else ())
        asked = typed.union(*(each.keys for each in (*turn, *(a for a, asks in theirs if asks))))
        others = [*theirs, *((each, False) for each in _ALWAYS)]
        return [*turn, *(a for a, asks in others if (typed if asks else asked).isdisjoint(a.keys))]

    def offered_actions(self) -> tuple[Action, ...]:
        return self._around(action for part in self.parts for action in part.offered_actions())

    def palette_actions(self) -> tuple[Action, ...]:
        return self._around(action for part in self.parts for action in part.palette_actions())

    def is_offered(self, action: Action) -> bool:
        match action:
            case AtTable.UNDO:
                return allows(self.client.update, Undo())
            case AtTable.REDO:
                return allows(self.client.update, Redo())
        return super().is_offered(action)

    def takes_any_key(self) -> bool:
        hurries = self.board_view.tumbling or self.client.wait is Wait.OTHERS
        return hurries or any(part.takes_any_key() for part in self.parts)

    def perform(self, action: Action) -> None:
        if isinstance(action, Scroll):
            self.board_view.scroll_rows(action.rows)
            return
        self.refusal = ""
        for each in self.parts:
            each.before_action(action)
        self.board_view.end_tumble()
        client, part = self.client, self._part_for(action)
        match action:
            case Common.LEAVE:
                self.app.leave_table()
                return
            case Common.RULES:
                self.open_rules(client.game)
            case Common.LOG:
                from tui.widgets.pages import LogScreen

                self.app.push_screen(LogScreen(client.narrator, client.story))
            case AtTable.UNDO | AtTable.REDO:
                self._hurry()
                client.send(Undo() if action == AtTable.UNDO else Redo())
            case _ if part and not part.answers_the_table:
                part.perform(action)
            case _ if self.pressed_at >= self._others_played_at:
                self._hurry()
                if isinstance(action, Unbound):
                    # The key may be meant for the question that hurrying has led to.
                    action = action_for(action.key, self.keyed_actions())
                self._answer(action)
        if self.app.screen is self:
            self._refresh()

    @property
    def _own_seats(self) -> list[int]:
        """The seats that are this client's in this game, even while a stand-in plays them."""
        names, own = self.client.game.names, self.client.update.role.seats
        return [seat for seat, name in enumerate(names) if name in own]

    @property
    def _is_choosing(self) -> bool:
        return self.client.wait is Wait.CHOICE and bool(self.board_view.board.scene.moves)

    def _turn_actions(self) -> Sequence[Action]:
        wait = self.client.wait
        if self._is_choosing:
            return self.board_view.board.actions()
        if wait is Wait.FACES:
            return self._faces.actions()
        return (_ANSWERS[wait],) if wait in _ANSWERS else ()

    def _around(self, of_parts: Iterable[Action]) -> tuple[Action, ...]:
        """Put the parts' offers between those of the turn and those that are always there."""
        board = self.board_view.board
        turn = board.offered_actions() if self._is_choosing else self._turn_actions()
        always = filter(self.is_offered, _ALWAYS)
        return tuple(action for action in (*turn, *of_parts, *always) if action.label)

    def _part_for(self, action: Action) -> TablePart | None:
        for part in self.parts:
            if action in part.actions() or (not action.key and action in part.palette_actions()):
                return part
        return None

    def _answer(self, action: Action) -> None:
        """Give an action to whatever this client is waiting for."""
        client = self.client
        match client.wait, action:
            case _ if part := self._part_for(action):
                part.perform(action)
            case Wait.CHOICE, _:
                if move := self.board_view.board.perform(action):
                    client.play(move)
            case Wait.THROW, AtTable.THROW:
                client.send(ThrowDice())
            case Wait.FACES, _:
                if (typed := self._faces.perform(action)) is not None:
                    client.send(TypeFaces(typed) if isinstance(typed, tuple) else ScoreTurn(typed))
            case (Wait.READING, AtTable.GO_ON) | (Wait.HIDING, AtTable.HIDE):
                client.done_reading()

    def _hurry(self) -> None:
        if self.client.wait is Wait.OTHERS:
            self.client.hurry()
            self._refresh()
            self.board_view.end_tumble()

    async def _follow(self) -> None:
        while True:
            await self.client.change()
            self._refresh()

    def _refresh(self) -> None:
        """Draw every update that is due. An aside leaves any typing or picking as it is."""
        client = self.client
        client.catch_up()
        self._speech.take_news()
        steps = client.take_fresh()
        if any(step.seat is not None and step.seat not in client.update.seats for step in steps):
            self._others_played_at = Message().time
            if client.wait is not Wait.OTHERS:
                self.refusal = ""
        # Another seat's secret throws differ only in what is asked.
        question = client.update.stamp, client.update.asked
        was, self._moment = (
            self._moment,
            (question, client.wait, client.viewer, client.whispered_to),
        )
        if news := client.take_news():
            self._unread = len(news) if client.curtain.lifted_for is not None else 1
        if was == self._moment:
            board = self.board_view.board
            board.show(replace(board.scene, bots=client.scene.bots))
            self.redraw()
        else:
            self._begin_moment(tumble=bool(steps) and steps[-1].dice_fell)

    def _begin_moment(self, *, tumble: bool) -> None:
        client = self.client
        if isinstance(asked := client.update.asked, TypedThrow):
            sides, no_score = asked.throw.sides, client.game.about.no_score
            self._faces = PadEntry(sides, no_score) if asked.or_score else FacesEntry(sides)
        for part in self.parts:
            part.begin_moment()
        # A part may have had something said about this moment.
        self._speech.take_news()
        seats, turn = self._own_seats, client.scene.turn
        if turn in seats or self.board_view.own_seat not in seats:
            self.board_view.own_seat = turn if turn in seats else min(seats, default=None)
        shout = client.shout
        # One that held the table up has been read by now, and is not about the next question.
        is_read = shout and shout.hold and client.wait is Wait.CHOICE
        self.show(client.rules, client.scene, None if is_read else shout, tumble=tumble)
