"""Playing a session in plain mode."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from engine.errors import Refused
from engine.hosting.awaiting import ChoiceDue, TypedThrow
from engine.hosting.commands import (
    PlayAgain,
    ScoreTurn,
    ThrowDice,
    TypeFaces,
    allows,
    command_help,
    is_command,
)
from engine.hosting.commands.rulings import answers
from engine.hosting.scenes import live_chances
from engine.hosting.story import Happening
from engine.hosting.updates import Update
from engine.notation import read_faces, read_move, spell_move
from engine.session.knockout import needs_nobody
from engine.session.log import RosterEvent, Speech
from engine.text import folded, listed, quoted
from saves.errors import SaveError
from saves.library import typed_path
from tui.board.score_pad import read_faces_or_score
from tui.client.inbox import is_whispered_to
from tui.client.table import TableClient, Wait
from tui.club.plain import PlainClub
from tui.games.pages import rules_page
from tui.guests.plain import QuestionExpired, SharedTable
from tui.host.connection import Connection
from tui.learning.plain import PlainLearning, reviewed
from tui.learning.words import live_odds, review_lines
from tui.plain.lines import LineIO, Quit
from tui.replay.plain import PlainReplay
from tui.rivals.plain import PlainRivals
from tui.road.plain import PlainRoad
from tui.setup.shorthand import read_at_table
from tui.words import clock, evening, knockout

_AFTER_A_GAME = "Type again, next and a game's name, help, or quit."
_IN_A_KNOCKOUT = "Press Enter for the next game, or type help or quit."
_AFTER_A_KNOCKOUT = "Type end to settle up and leave, or help."
_LOOKING_BACK = ("replay: Step through the game just played.",)
_AT_ANY_QUESTION = (
    "At any question: moves lists what you can type, hint asks the coach, table says how things "
    "stand, standings says who is up, rules gives the rules, and quit leaves. Every step is saved."
)


def _moves_coins_for_good(happening: Happening) -> bool:
    return bool(happening.outcome) or any(isinstance(e, RosterEvent) for e in happening.events)


async def _not_yet() -> None:
    raise Refused("That must wait until this game is over.")


class PlainTable:
    def __init__(self, connection: Connection, lines: LineIO) -> None:
        self.lines = lines
        self.client = TableClient(connection, lambda: 0.0, holds=False)
        self._guests = SharedTable(self.client, lines, self._tell)
        self._club = PlainClub(self.client, lines)
        self._rivals = PlainRivals(self.client, lines)
        self._learning = PlainLearning(self.client, lines)
        self._road = PlainRoad(self.client, lines)
        self._last_in_public: Happening | None = None
        self._spoken: defaultdict[int, set[int]] = defaultdict(set)
        """By the identity of something said, the viewers who were told it in their story."""
        self._explained: set[tuple[str, str]] = set()
        self._awaited = ""
        self._warned_of: float | None = None
        self.client.watchers.append(self._warn_a_reader)

    async def run(self) -> None:
        """Play until the player quits; or, with bots alone, for one game or one knockout."""
        client = self.client
        update = client.update
        under_way = not client.game.outcome or self._in_a_knockout()
        watching = under_way and not (update.evening.manual_dice or update.status.company)
        try:
            await self._recap()
            while not (watching and self._bots_are_done()):
                with suppress(QuestionExpired):
                    await self._go_on()
                self._tell()
        except Quit:
            self.lines.close_private_screen()
        finally:
            client.connection.leave()

    def _bots_are_done(self) -> bool:
        now = self.client.update.evening
        is_over = self.client.wait is Wait.NEXT_GAME and not self._in_a_knockout()
        return is_over and all(player.bot for player in now.seated)

    def _may_start(self) -> bool:
        return allows(self.client.update, PlayAgain())

    def _in_a_knockout(self) -> bool:
        return knockout.coming(self.client.update.evening) is not None

    def _purses(self) -> list[str]:
        now = self.client.update.evening
        return [evening.purses(now), knockout.standing(now)]

    async def _recap(self) -> None:
        client = self.client
        start, *later = client.story
        self._untold(client.take_news())
        self._road.greet()
        self.lines.say_all(client.narrator.transcript([start]))
        if latest := client.narrator.transcript(later[-client.recap :]):
            self.lines.say("The latest steps were:", *latest)
        if client.game.outcome:
            self.lines.say_all(self._purses())
        else:
            now = await self._standing() if latest else [knockout.standing(client.update.evening)]
            self.lines.say(
                *(each for each in now if each not in latest), "Type help at any question."
            )
        self._note_spoken(later[-client.recap :])
        self._tell_said()
        self._guests.greet()

    async def _go_on(self) -> None:
        """Show one more step, or answer one line."""
        await self._learning.sum_up()
        client, asked = self.client, self.client.update.asked
        if client.wait not in (Wait.OTHERS, Wait.NEXT_GAME):
            self._awaited = ""
        match client.wait:
            case Wait.OTHERS if client.has_more:
                await client.change()
            case Wait.OTHERS if deserted := clock.deserted(client.update):
                await self._ask(
                    f"{deserted} {clock.way_back(client.update)}".strip(), self._not_asked
                )
            case Wait.OTHERS | Wait.NEXT_GAME if self._guests.may_type_meanwhile():
                was, self._awaited = self._awaited, self._guests.waiting_for()
                await self._ask("" if was == self._awaited else self._awaited, self._not_asked)
            case Wait.NEXT_GAME if run := client.update.evening.run:
                await self._ask(self._road.question(run), self._not_asked)
            case Wait.NEXT_GAME if not (self._may_start() or self._in_a_knockout()):
                await self._guests.await_the_next_game(self._is_command, self._obey_command)
            case Wait.OTHERS if self._guests.may_knock_meanwhile():
                await self._guests.await_a_knock()
            case Wait.OTHERS:
                await client.change()
            case Wait.HIDING:
                self.lines.say_all(told.text for told in client.parting)
                await self.lines.pause("Press Enter when you have read that.")
                client.done_reading()
            case Wait.READING:
                await self.lines.pause("Press Enter when everyone has read that.")
                client.done_reading()
            case Wait.CURTAIN:
                await self._pass_the_keyboard()
            case Wait.THROW:
                client.send(ThrowDice())
            case Wait.FACES if isinstance(asked, TypedThrow) and asked.or_score:
                name, no_score = client.game.names[asked.seat], client.game.about.no_score
                question = f"Type {name}'s score for the turn, or {no_score}, or the first faces."
                await self._ask(question, partial(self._faces_or_score, asked.throw.sides))
            case Wait.FACES if isinstance(asked, TypedThrow):
                question = f"{client.narrator.asking_faces(asked.throw)}, and type the faces."
                sides = asked.throw.sides
                await self._ask(
                    question, lambda text: client.send(TypeFaces(read_faces(text, sides)))
                )
            case Wait.CHOICE if isinstance(asked, ChoiceDue):
                self._learning.offer()
                self._explain(asked.seat)
                await self._ask(
                    client.narrator.wording.ask(client.scene.view, asked.seat), self._move
                )
            case Wait.RULING:
                issue = client.narrator.wording.at_issue(client.scene.view)
                choices = listed((verb.example for verb in answers(client.update)), "or")
                await self._ask(f"{issue} Game master, type {choices}.".strip(), self._not_asked)
            case Wait.NEXT_GAME:
                await self._after_a_game()
            case Wait.DISK:
                await rescue(client, self.lines)

    async def _after_a_game(self) -> None:
        client, now = self.client, self.client.update.evening
        if not self._in_a_knockout():
            await self._ask(_AFTER_A_KNOCKOUT if now.knockout else _AFTER_A_GAME, self._not_asked)
        elif needs_nobody(now.seated, manual_dice=now.manual_dice_next) or not self._may_start():
            await client.change()
        elif self.lines.is_terminal:
            await self._ask(_IN_A_KNOCKOUT, self._not_asked, if_blank="again")
        else:
            client.send(PlayAgain())

    def _tell(self) -> None:
        """Write whatever the person who is looking has not been told."""
        client, lines = self.client, self.lines
        if client.curtain.lifted_for is None and not client.reads_whispers:
            lines.close_private_screen()
        else:
            lines.open_private_screen()
        news = self._untold(client.take_news())
        if not lines.is_terminal:
            # Piped output has no curtain, so what has been told once is told to all.
            client.stories.everyone_looked()
        if client.taken_back:
            said, client.taken_back = client.taken_back, ""
            lines.say(said, *self._as_it_lies())
        elif news:
            self._note_spoken(news)
            lines.say_all(client.narrator.transcript(news))
            if any(map(_moves_coins_for_good, news)) and client.game.outcome:
                lines.say_all(self._purses())
        if client.reads_whispers or not client.has_more:
            self._tell_said()
            self._warn(client.update)
        self._rivals.tell()
        self._guests.tell_changes()
        self._club.tell_news()

    def _note_spoken(self, news: list[Happening]) -> None:
        said = (event for each in news for event in each.events if isinstance(event, Speech))
        for event in said:
            self._spoken[id(event)].add(self.client.viewer)

    def _tell_said(self) -> None:
        """Tell what was said outside this viewer's story, such as a whisper of an earlier game."""
        client = self.client
        for event, reader in client.take_said():
            told_to = self._spoken.get(id(event), set())
            if client.reads_whispers or not (client.viewer in told_to if reader else told_to):
                self.lines.say(client.narrator.tell_speech(event))
            if is_whispered_to(client.update.role, event) and not client.reads_whispers:
                self.lines.ring()

    def _warn_a_reader(self, update: Update) -> None:
        """Warn of the clock even while updates are held back for somebody who is reading."""
        if self.client.wait in (Wait.HIDING, Wait.READING) and clock.is_warned(update):
            self.lines.make_way()
            self._warn(update)

    def _warn(self, update: Update) -> None:
        if clock.is_warned(update) and update.status.clock.deadline != self._warned_of:
            self._warned_of = update.status.clock.deadline
            self.lines.say(clock.warning(update))
            self.lines.ring()

    def _explain(self, seat: int) -> None:
        """Explain the words of a question once; behind the curtain, once to each person."""
        client = self.client
        reader = client.reader if self.lines.is_private else ""
        for sentence in client.narrator.wording.explain(client.scene.view, seat):
            if (reader, sentence) not in self._explained:
                self._explained.add((reader, sentence))
                self.lines.say(sentence)

    def _untold(self, news: list[Happening]) -> list[Happening]:
        """Leave out what is still on the main screen, and is news again when the curtain falls."""
        if self.client.curtain.lifted_for is not None or not news:
            return news
        last, self._last_in_public = self._last_in_public, news[-1]
        return news[next((n for n, each in enumerate(news, 1) if each is last), 0) :]

    async def _pass_the_keyboard(self) -> None:
        client = self.client
        called = client.pass_to
        if client.whispered_to:
            self.lines.ring()
        # A whisper holds back the news, so only a turn's curtain can be overtaken.
        read = None if client.whispered_to else self._guests.read
        await self.lines.pause(
            f"Pass to {called}, then press Enter.", self._command_at_curtain, read
        )
        if client.wait is Wait.CURTAIN and client.pass_to == called:
            client.lift_curtain()

    def _command_at_curtain(self, line: str) -> bool:
        """Give any command, and leave the curtain down: the one called may have gone home."""
        if self._command_given(line):
            raise QuestionExpired
        return False

    def _command_given(self, line: str) -> bool:
        """Send a line if it is a command, and say whether it was."""
        if command := read_at_table(line, self.client.update):
            self.client.send(command)
        return command is not None

    def _faces_or_score(self, sides: tuple[int, ...], line: str) -> None:
        typed = read_faces_or_score(line, sides)
        self.client.send(TypeFaces(typed) if isinstance(typed, tuple) else ScoreTurn(typed))

    def _move(self, line: str) -> None:
        client = self.client
        client.play(read_move(line, client.game.about.verbs, client.game.names, client.scene.moves))

    def _not_asked(self, line: str) -> None:
        if not self.client.game.outcome:
            raise Refused(f"It is not your turn, so {quoted(line)} cannot be played. Try help.")
        raise Refused(f"The game is over, so {quoted(line)} cannot be played. Try help.")

    async def _ask(self, question: str, answer: Callable[[str], None], if_blank: str = "") -> None:
        async def read() -> str:
            return await self._guests.read() or if_blank

        async def obey(line: str) -> None:
            if self._is_command(line):
                await self._obey_command(line)
            else:
                answer(line)
                await self._learning.weigh()

        names = [player.name for player in self.client.update.evening.players]
        await self.lines.ask(question, obey, names, read)

    def _is_command(self, line: str) -> bool:
        return folded(line) in self._looks() or is_command(line, self.client.update)

    async def _obey_command(self, line: str) -> None:
        if look := self._looks().get(folded(line)):
            await look()
        else:
            self._command_given(line)

    def _looks(self) -> dict[str, Callable[[], Awaitable[None]]]:
        """The typed commands that change nothing, by word."""
        client = self.client

        def saying(lines: Callable[[], list[str]]) -> Callable[[], Awaitable[None]]:
            async def say() -> None:
                await self.lines.say_in_pages(lines())

            return say

        looks = {
            "help": saying(self._help),
            "?": saying(self._help),
            "moves": saying(self._moves),
            "table": self._table,
            "standings": saying(lambda: evening.standing_lines(client.update.evening)),
            **{word: saying(lines) for word, lines in self._guests.looks().items()},
            "rules": saying(self._rules),
            **self._learning.looks(),
            **self._rivals.looks(),
            **self._club.looks(),
            **self._road.looks(),
        }
        after = {"replay": self._replay, "review": self._review}
        return looks | (after if client.game.outcome else dict.fromkeys(after, _not_yet))

    def _rules(self) -> list[str]:
        # Its parser is slow to import.
        from tui.plain.markdown import spoken_lines

        game, role = self.client.game, self.client.update.role
        return spoken_lines(rules_page(game.about.name, game.options, files=role.keyboard))

    def _help(self) -> list[str]:
        game = self.client.game
        moves = [*(_LOOKING_BACK if game.outcome else self._verbs()), *self._learning.help()]
        others = command_help(self.client.update)
        return [
            *(moves if game.outcome or self.client.update.seats else ()),
            *self._rivals.help(),
            *others,
            *(PlainRoad.HELP if self.client.update.evening.run else PlainClub.HELP),
            _AT_ANY_QUESTION,
            self._guests.help(),
        ]

    def _verbs(self) -> list[str]:
        game, scene, seats = self.client.game, self.client.scene, self.client.update.seats
        own = scene.turn if scene.turn in seats else next(iter(seats), None)
        return [
            f"{v.example_among(game.names, scene.moves, own)}: {v.help}" for v in game.about.verbs
        ]

    def _moves(self) -> list[str]:
        client = self.client
        if client.wait is Wait.FACES:
            return ["No move is due. Type the faces of the throw, like 6 2 4."]
        return [spell_move(move, client.game.names) for move in client.scene.moves] or self._help()

    def _as_it_lies(self, odds: str = "") -> list[str]:
        client = self.client
        outcome, table = client.game.outcome, client.narrator.wording.table(client.scene.view)
        if outcome and outcome.abandoned:
            table = [client.narrator.verdict(outcome)]
        return [*table, odds, *self._purses(), clock.time_left(client.update)]

    async def _standing(self) -> list[str]:
        client = self.client
        if client.game.outcome:
            return self._as_it_lies()
        work = partial(live_chances, client.rules, client.scene.view)
        chances = await client.connection.think(work)
        return self._as_it_lies(live_odds(chances, client.game.names))

    async def _table(self) -> None:
        self.lines.say_all(await self._standing())

    async def _replay(self) -> None:
        await PlainReplay(self.client.connection.replay(), self.lines, can_branch=False).run()

    async def _review(self) -> None:
        replay = self.client.connection.replay()
        self.lines.say_all(review_lines(replay, await reviewed(replay, self.lines)))
        role = self.client.update.role
        if replay.summary.about.secrets and (role.keyboard or role.game_master):
            self.lines.say(
                "For another view, type replay, then view and a name or all, then review."
            )


async def rescue(client: TableClient, lines: LineIO) -> None:
    problem = client.update.status.unsaved

    async def answer(line: str) -> None:
        word, _, path = line.partition(" ")
        if folded(word) == "save" and path:
            client.save_again(typed_path(path), resend=False)
        elif folded(line) == "retry":
            client.save_again(resend=False)
        else:
            raise Refused("Nothing can be played until the session can be saved.")

    lines.complain(f"That step was not made. {problem}")
    try:
        await lines.ask("Type retry, save and a new file's name, or quit.", answer)
    except Quit:
        raise SaveError(problem) from None
