"""The questions that lead a game master to a ruling: which, about whom, and how much or what."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from engine.errors import Refused
from engine.hosting.commands import (
    Command,
    HandBack,
    MakeRuling,
    Note,
    RollForStory,
    TakeOver,
    Typed,
    Whisper,
    offers_of,
)
from engine.hosting.commands.rulings import names_a_seat, rulings_by_seat
from engine.moves import Amounts, Move
from engine.notation import Verb
from engine.session.log import LONGEST_STORY
from tui.client.table import TableClient
from tui.drawing.lines import Line, wrapped
from tui.widgets.base_screen import BaseScreen
from tui.widgets.choosing import ChoiceScreen, MenuItem, Step, numbered
from tui.widgets.pages import PageScreen
from tui.widgets.question import QuestionScreen

_ROUND_AMOUNTS = (5, 10, 20, 30, 50, 100, 500)
_TITLE = "Game master"


class SecretsScreen(PageScreen):
    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__("Secrets")
        self._sentences = sentences

    def draw(self, width: int) -> Sequence[Line]:
        return [each for sentence in self._sentences for each in wrapped(sentence, width)]


class RulingQuestions:
    def __init__(self, client: TableClient) -> None:
        self.client = client

    def anything(self) -> BaseScreen:
        """The menu of every ruling. One that cannot be made now says why if it is chosen."""
        game = self.client.game
        choices = [
            MenuItem(verb.word[0], verb.word, partial(self.ruling, verb), verb.help)
            for verb in game.about.rulings
            if names_a_seat(verb) and not game.outcome
        ]
        choices += [
            MenuItem(Note.key, Note.word, self.note, Note.help),
            MenuItem(Whisper.key, Whisper.word, self.whisper, "Tell one seat alone, or several."),
            MenuItem(RollForStory.key, RollForStory.word, self.roll, RollForStory.help),
            MenuItem(
                TakeOver.key, "take over", self.take_over, "Play a bot's seat, or hand it back."
            ),
        ]
        if game.about.secrets:
            choices.append(MenuItem("s", "secrets", self.secrets, "Every hand, power and peek."))
        return ChoiceScreen(_TITLE, "What do you do?", choices)

    def secrets(self) -> BaseScreen:
        """The page of every seat's secrets, for a terminal too small to show them on the board."""
        return SecretsScreen(self.client.narrator.wording.table(self.client.scene.view))

    def note(self) -> BaseScreen:
        return self._story("Note", "What is everyone told?", Note)

    def whisper(self) -> BaseScreen:
        def to(name: str) -> BaseScreen:
            return self._story("Whisper", f"What is {name} alone told?", partial(Whisper, name))

        def to_several() -> BaseScreen:
            question = f"To whom, and what? As in: {', '.join(names[:2])} You smell smoke"
            return self._story("Whisper", f"{question}.", partial(self._typed, Whisper))

        names = [player.name for player in self.client.update.evening.seated]
        choices: list[tuple[str, Step]] = [(name, partial(to, name)) for name in names]
        return numbered("Whisper", "To whom?", [*choices, ("Several seats", to_several)])

    def roll(self) -> BaseScreen:
        question = "Which dice code, such as 4D+2?"
        if self.client.update.evening.manual_dice:
            question += " To use your own dice, add their faces, the wild die's first."

        def answer(text: str) -> None:
            self._give(self._typed(RollForStory, text))

        return QuestionScreen("Roll", question, answer, "", see_through=True)

    def _typed(self, kind: type[Command], text: str) -> Command:
        return kind.read(Typed(" ".join(text.split()), self.client.update, kind.word))

    def take_over(self) -> BaseScreen:
        choices = [
            (f"{deed} {offer.example}", partial(self._give, offer.command))
            for deed, kind in (("Hand back", HandBack), ("Play", TakeOver))
            for offer in offers_of(kind, self.client.update)
        ]
        if not choices:
            raise Refused("No seat is a bot's, so there is none to take over.")
        return numbered("Take over", "Which seat?", choices)

    def ruling(self, verb: Verb) -> BaseScreen | None:
        self.client.catch_up()
        by_seat = rulings_by_seat(verb, self.client.update)
        if None in by_seat:
            return self._how(verb, "", by_seat[None])
        if not by_seat:
            raise Refused(f"There is nobody to {verb.word} just now.")
        names = self.client.game.names
        choices = [
            MenuItem(str(seat + 1), name, partial(self._how, verb, name, by_seat[seat]))
            for seat, name in enumerate(names)
            if seat in by_seat
        ]
        return ChoiceScreen(verb.word.capitalize(), f"{verb.help} Which seat?", choices)

    def _how(self, verb: Verb, name: str, offers: Sequence[Move | Amounts]) -> BaseScreen | None:
        if len(offers) == 1 and isinstance(offers[0], Move):
            command, issue = MakeRuling(offers[0]), self.client.narrator.wording.at_issue
            if name or offers[0] == self.client.update.rulings[0]:
                self._give(command)
                return None
            # A harsh answer's key may be a move's too, and was perhaps pressed as one.
            question = f"{issue(self.client.scene.view)} {verb.help} Is that your ruling?"
            title = verb.word.capitalize()
            return QuestionScreen(title, question, lambda _: self._give(command), see_through=True)
        describe, view = self.client.narrator.wording.describe, self.client.scene.view
        moves = chain.from_iterable(map(_round_ones, offers))
        choices: list[tuple[str, Step]] = [
            (describe(move, view), partial(self._give, MakeRuling(move))) for move in moves
        ]
        title = f"{verb.word.capitalize()} {name}".strip()
        if not any(isinstance(offer, Amounts) for offer in offers):
            return numbered(title, verb.help, choices)
        # A digit that chose a row would be taken for the start of an amount.
        ask = partial(self._typed_amount, verb, name, title)
        rows = [*(MenuItem("", *choice) for choice in choices), MenuItem("", "Another amount", ask)]
        return ChoiceScreen(title, f"{verb.help} Choose, or type how much.", rows, ask)

    def _typed_amount(self, verb: Verb, name: str, title: str, begun: str = "") -> BaseScreen:
        def answer(typed: str) -> None:
            if not typed.strip():
                raise Refused("Type an amount.")
            self._give(MakeRuling.read(Typed(f"{name} {typed}", self.client.update, verb.word)))

        question = f"{verb.help} How much, such as {verb.example.split()[-1]}?"
        return QuestionScreen(title, question, answer, begun, see_through=True, is_begun=True)

    def _story(self, title: str, question: str, command: Callable[[str], Command]) -> BaseScreen:
        question = f"{question} Up to {LONGEST_STORY} characters."
        return QuestionScreen(
            title, question, lambda typed: self._give(command(typed)), "", see_through=True
        )

    def _give(self, command: Command) -> None:
        self.client.catch_up()
        self.client.send(command)


def _round_ones(offer: Move | Amounts) -> list[Move]:
    if isinstance(offer, Move):
        return [offer]
    return [offer.of(amount) for amount in _ROUND_AMOUNTS if offer.low <= amount <= offer.high]
