"""A client's side of a table: it shows updates at its own pace, to whoever is looking."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from engine.hosting.awaiting import ChoiceDue, NextGame, RulingDue, SeededThrow, TypedThrow
from engine.hosting.commands import Abandon, Command, PlayMove
from engine.hosting.scenes import Scene
from engine.hosting.story import Happening
from engine.hosting.summaries import GameSummary
from engine.hosting.updates import Update
from engine.moves import Move
from engine.records import replace, swapped
from engine.rules import ONLOOKER, REFEREE, AnyRules
from engine.session.log import Speech
from tui.client import pacing
from tui.client.curtain import Curtain
from tui.client.inbox import Heard, Inbox
from tui.client.narration import Narrator, Sentence, recap_length
from tui.client.queue import UpdateQueue
from tui.client.stories import Stories
from tui.host.connection import Connection
from tui.host.saving import SaveAgain, Unsaved
from tui.words.wording import Shout


class Wait(Enum):
    """What this client is waiting for."""

    OTHERS = auto()
    READING = auto()
    """Waiting for everyone at the keyboard to read a moment such as a showdown."""
    HIDING = auto()
    """Waiting for one person to read their secrets before the curtain falls."""
    CURTAIN = auto()
    """The keyboard to be passed, for a secret choice, a secret throw or a whisper."""
    THROW = auto()
    FACES = auto()
    CHOICE = auto()
    RULING = auto()
    NEXT_GAME = auto()
    DISK = auto()


class TableClient:
    """Follows a table for one screen, queueing updates until they are due to be shown."""

    update: Update
    """The update that is being shown."""

    def __init__(
        self, connection: Connection, beat: Callable[[], float], *, holds: bool = True
    ) -> None:
        """Connect. `beat` is the seconds between bots' steps; with `holds`, big moments wait."""
        self.connection, self._beat, self._holds = connection, beat, holds
        self.curtain = Curtain()
        self.holds_back: Callable[[Move], bool] = lambda move: False
        """Asked of every move. The tutor keeps one from being sent until it has been weighed."""
        self.stories = Stories()
        self.parting: list[Sentence] = []
        """What the viewer reads before the curtain falls: their secrets of the next step."""
        self.taken_back = ""
        """If the last change was an undo, a sentence for what it took back."""
        self._fresh: deque[Happening] = deque(maxlen=pacing.FURTHEST_BEHIND)
        self._number = 0
        self._queue = UpdateQueue()
        self.watchers = self._queue.watchers
        self._moved_at = self._now()
        """When the step that is being shown came."""
        self._inbox = Inbox()
        self._reader = ""
        self._answer: Update | None = None
        self._unsent: Command | None = None
        self._held: Wait | None = None
        self._due = 0.0
        self.watchers.append(self._inbox.hear_openly)
        connection.listen(self._queue, beat)
        self.update = self._queue[0]
        self._take_in_next()
        self.recap = recap_length(self.update, self.story)
        """How many of the story's last happenings are news to whoever has just sat down."""
        self.stories.start_near_the_end(self.recap)
        if self.wait is Wait.CURTAIN and self._is_read_together(self._latest_step()):
            self._held = Wait.READING

    @property
    def latest(self) -> Update:
        """How the table stands, which may be ahead of what is shown."""
        return self._queue[-1] if self._queue else self.update

    @property
    def game(self) -> GameSummary:
        return self.update.evening.game

    @property
    def viewer(self) -> int:
        return REFEREE if self.update.role.game_master else self.curtain.viewer

    @property
    def rules(self) -> AnyRules:
        return self.update.sights[self.viewer].rules

    @property
    def story(self) -> list[Happening]:
        return self.stories[self.viewer]

    @property
    def is_under_way(self) -> bool:
        """Whether the game's story has gone past its start, which tells of stakes and seats."""
        return bool(self.story and self.story[-1].step)

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.game, self.rules)

    @property
    def scene(self) -> Scene[Any]:
        scene, asked = self.update.sights[self.viewer].scene, self.update.asked
        if self.wait is Wait.CHOICE and isinstance(asked, ChoiceDue):
            # A game master may be playing a bot's seat.
            bots = swapped(scene.bots, asked.seat, None)
            return replace(scene, viewer=asked.seat, moves=asked.moves, bots=bots)
        if self.wait is Wait.HIDING and self._hides_hands and not self._reader:
            # To name the next seat now would invite it to look.
            return replace(scene, turn=self.curtain.lifted_for)
        # With nothing to hide, the board faces whoever is to play.
        open_to_all = not self.game.about.secrets and scene.turn is not None
        return replace(scene, viewer=scene.turn) if open_to_all else scene

    @property
    def shout(self) -> Shout | None:
        return self.narrator.shout(self.update.sights[self.viewer].scene.events)

    @property
    def wait(self) -> Wait:
        update = self.update
        if self._held:
            return self._held
        if self.whispered_to:
            return Wait.CURTAIN
        if self._queue:
            return Wait.OTHERS
        if update.status.unsaved and update.role.keyboard:
            return Wait.DISK
        match update.asked:
            case ChoiceDue() | TypedThrow() if self._hides_hands and self.curtain.hides(
                self._asked
            ):
                return Wait.CURTAIN
            case ChoiceDue():
                return Wait.CHOICE
            case SeededThrow():
                return Wait.THROW
            case TypedThrow():
                return Wait.FACES
            case RulingDue():
                return Wait.RULING
            case NextGame():
                return Wait.NEXT_GAME
        return Wait.OTHERS

    @property
    def whispered_to(self) -> str:
        """Who is called to read a whisper. With a hidden hand, theirs waits for their turn."""
        if not self._inbox.whispers or self._reader or self.curtain.lifted_for is not None:
            return ""
        return self._inbox.next_reader(self.latest, self.game.names if self._hides_hands else ())

    @property
    def reads_whispers(self) -> bool:
        """Whether somebody has been passed the keyboard only to read what was whispered."""
        return bool(self._reader)

    @property
    def reader(self) -> str:
        """Whose whispers may be on the screen now; empty if nobody's."""
        return self._reader or (self.game.names[self.viewer] if self.viewer >= 0 else "")

    @property
    def calls_referee(self) -> bool:
        return not self.whispered_to and self._asked == REFEREE

    @property
    def pass_to(self) -> str:
        """For whom the curtain waits."""
        return (
            "a referee" if self.calls_referee else self.whispered_to or self.game.names[self._asked]
        )

    def hear(self, event: Speech) -> None:
        """Have something shown as said, though it is in no update."""
        self._inbox.hear(event)

    def take_said(self) -> list[Heard]:
        """What has been said since the last call, as far as whoever is looking may know."""
        return self._inbox.take(self.reader)

    async def change(self) -> None:
        """Return once one more update is being shown. Raises whatever ended the connection."""
        while not self._show_next():
            await self._queue.sleep(self._next_change_at())

    @property
    def has_more(self) -> bool:
        return bool(self._queue)

    async def arrival(self) -> None:
        """Return once an update waits to be shown. Raises whatever ended the connection."""
        while not self._queue:
            await self._queue.sleep()

    def catch_up(self) -> bool:
        """Show all that is due, and say whether there was anything."""
        shown = False
        while self._show_next():
            shown = True
        return shown

    def send(self, command: Command) -> None:
        """Send a command, or raise Refused. Its result is shown once all before it has been."""
        waiting = len(self._queue)
        try:
            self.connection.send(command, self.update.stamp)
        except Unsaved:
            if not self.update.role.keyboard:
                raise
            self._unsent = command
        else:
            self._unsent = None
        self._answer = self._queue[waiting] if len(self._queue) > waiting else None
        if isinstance(command, Abandon) or not waiting:
            self._skip_to(self._answer)
        self._queue.wake()

    def play(self, move: Move) -> None:
        if not self.holds_back(move):
            self.send(PlayMove(self.game.names[self.scene.viewer], move))

    def save_again(self, path: Path | None = None, *, resend: bool) -> None:
        """Try saving again. With `resend`, repeat the command that could not be saved."""
        unsent = self._unsent
        self.send(SaveAgain(path))
        self.catch_up()
        if unsent and resend:
            self.send(unsent)

    def hurry(self) -> None:
        """Skip the pauses before this keyboard's own steps, so that the next key is not lost."""
        self.connection.hurry()
        while self._queue and self.scene.turn in self.update.seats:
            self._due = 0.0
            if not self._show_next():
                return

    def lift_curtain(self) -> None:
        if name := self.whispered_to:
            self._held, self._reader = Wait.HIDING, name
        else:
            self.curtain.lift(self._asked)

    def done_reading(self) -> None:
        if self._held is Wait.HIDING:
            self._lower_curtain()
            self._due = 0.0 if self.parting else self._rest_until()
        else:
            self.stories.everyone_looked()
            self._due = 0.0
        self._stop_holding()
        self._queue.wake()

    def take_fresh(self) -> list[Happening]:
        """The steps that have been played before the viewer's eyes since the last call."""
        steps = list(self._fresh)
        self._fresh.clear()
        return steps

    def take_news(self) -> list[Happening]:
        """What the viewer has not been told yet, which is then marked as read."""
        news = self.stories.take_news(self.viewer)
        if len(self.update.role.seats) == 1 or not self.game.about.secrets:
            # Nobody has had to look away, so no change of view tells it all twice.
            self.stories.everyone_looked()
        return news

    @property
    def _hides_hands(self) -> bool:
        game = self.game
        return game.about.secrets and not (game.outcome or self.update.role.game_master)

    @property
    def _asked(self) -> int:
        """Who answers in private: the acting seat if it is here, and else a referee."""
        asked = self.update.asked
        if isinstance(asked, ChoiceDue | TypedThrow) and asked.seat in self.update.seats:
            return asked.seat
        return REFEREE

    @property
    def _is_held(self) -> bool:
        return bool(self._held or self.whispered_to)

    def _stop_holding(self) -> None:
        self._held, self.parting, self._reader = None, [], ""

    def _catches_up_at(self) -> float | None:
        """When the step that is shown gives way, read or not. None if that is up to the viewer."""
        if not (self._queue or self._held) or (self._is_held and self._held is not Wait.READING):
            return None
        is_worth_reading = self._is_for_everyone(self._latest_step())
        lag = pacing.longest_lag(self.latest, is_worth_reading=is_worth_reading)
        return None if lag is None else self._moved_at + lag

    def _next_change_at(self) -> float | None:
        due = self._due if self._queue and not self._is_held else None
        return min(
            (each for each in (due, self._catches_up_at()) if each is not None), default=None
        )

    def _skip_to(self, answer: Update | None) -> None:
        if answer is None:
            return
        if answer is not self._queue[0] or answer.stamp != self.update.stamp:
            self._stop_holding()
        while self._queue[0] is not answer:
            self._take_in_next()

    def _show_next(self) -> bool:
        if self._is_overtaken():
            self._due = 0.0
            if self._held:
                self.done_reading()
                return True
        if not self._queue:
            return False
        update = self._queue[0]
        own, moved = update is self._answer, update.stamp != self.update.stamp
        far_behind = len(self._queue) > pacing.FURTHEST_BEHIND
        is_due = not self._held if own else not self._is_held and self._now() >= self._due
        if moved and not (far_behind or is_due):
            return False
        self.taken_back = ""
        # What comes of a typed throw is news even to whoever typed it.
        known = own and not isinstance(self.update.asked, TypedThrow)
        if moved and not self._clear_the_way(update, known=known):
            return True
        self._take_in_next()
        if moved:
            self._present(known=known)
        return True

    def _is_overtaken(self) -> bool:
        """Whether the table has gone on too far for this screen to wait any longer."""
        if self._held is Wait.HIDING and not self._reader:
            # Somebody who has let the clock run out is not there to hide their dice.
            return self.curtain.lifted_for in self.latest.status.clock.timed_out
        time = self._catches_up_at()
        return time is not None and self._now() >= time

    def _clear_the_way(self, update: Update, *, known: bool) -> bool:
        """Lower the curtain before a moment that is for the whole table.

        False if that seat must first read its own part in it.
        """
        seat = self.curtain.lifted_for
        if seat is None or not any(map(self._is_for_everyone, update.sights[ONLOOKER].news)):
            return True
        news = update.sights[seat].news if seat in update.sights else ()
        self.parting = [told for each in news for told in self.narrator.tell(each) if told.secret]
        if self.parting and not known:
            self._held = Wait.HIDING
            return False
        self.parting = []
        self._lower_curtain()
        return True

    def _take_in_next(self) -> None:
        update, arrived = self._queue.pop()
        if update.stamp != self.update.stamp:
            self._moved_at = arrived
        self.update = update
        self._inbox.keep_whispers(update)
        if update.evening.game.number != self._number:
            self._number = update.evening.game.number
            self.curtain, self.stories = Curtain(), Stories()
        if (steps := self.stories.take_in(update)) is not None and (steps or not self.taken_back):
            self.taken_back = self.narrator.taking_back(steps)
        is_typed = isinstance(update.asked, TypedThrow)
        # Somebody whose time ran out may well be in the room, so the curtain stays.
        timed_out = update.status.clock.timed_out
        if self.curtain.lifted_for in timed_out:
            self._lower_curtain()
        self.curtain.serve(
            tuple(seat for seat in update.sights if seat in (*update.seats, *timed_out)),
            calls_referee=is_typed and self._hides_hands and self._asked == REFEREE,
        )
        if self.taken_back:
            self.curtain.lifted_for = None

    def _present(self, *, known: bool) -> None:
        """Decide how long the step that has just come in stays up, and in whose view."""
        self._stop_holding()
        seat = self.curtain.lifted_for
        step = self._latest_step()
        turn = self.update.sights[ONLOOKER].scene.turn
        if seat in self.curtain.seats and not (self._hides_hands and turn == seat):
            if step and step.has_secrets and not known:
                self._held = Wait.HIDING
            else:
                self._lower_curtain()
                step = self._latest_step()
        if self._is_read_together(step) and self._waits_for_readers():
            self._held = Wait.READING
        self._fresh.extend([step] if step else ())
        self._due = self._rest_until() if step else 0.0

    def _latest_step(self) -> Happening | None:
        news = () if self.taken_back else self.update.sights[self.viewer].news
        return next((each for each in reversed(news) if not each.is_aside), None)

    def _is_for_everyone(self, step: Happening | None) -> bool:
        return pacing.is_for_everyone(step, self.narrator)

    def _is_read_together(self, step: Happening | None) -> bool:
        return step is not None and self._is_for_everyone(step) and not step.outcome

    def _waits_for_readers(self) -> bool:
        is_passed_round = self.curtain.is_shared and self.game.about.secrets
        return is_passed_round or (self._holds and bool(self.update.seats))

    def _lower_curtain(self) -> None:
        if self.curtain.lifted_for is not None:
            self.curtain.lifted_for = None
            self.stories.turn_to_table(self.curtain.seats)

    def _rest_until(self) -> float:
        beats = pacing.beats_to_show(
            self.update,
            has_shout=bool(self.shout),
            is_worth_reading=self._is_for_everyone(self._latest_step()),
        )
        return self._now() + self._beat() * beats

    def _now(self) -> float:
        return asyncio.get_running_loop().time()
