"""A game master's commands, and a player's whisper to them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from engine.dice import MOST_SKILL_DICE, Code, read_code
from engine.errors import Refused
from engine.hosting.commands.base import Command, Giver, Offer, Typed
from engine.hosting.commands.guests import Say
from engine.hosting.updates import Update
from engine.moves import Amounts, Move
from engine.notation import Verb, Who, read_first_faces, read_move
from engine.records import replace
from engine.rules import ONLOOKER
from engine.session.log import (
    LONGEST_STORY,
    Confided,
    Noted,
    Ruled,
    StoryRolled,
    TookOver,
    Whispered,
)
from engine.session.roster import Roster
from engine.session.table import Table
from engine.text import checked_name, counted, folded, folded_digits, quoted

_CODE_AND_FACES = r"(\d+ ?d(?: ?\+ ?\d+)?)(?:[ :,]+(\d.*))?"
_MOST_FACES = (6,) * 20


class GameMasterCommand(Command):
    needs_text = True

    def check(self, update: Update) -> None:
        if not update.evening.game.has_game_master:
            raise Refused("Only a game master can do that, and this table has none: set gm=on.")
        if not update.role.game_master:
            raise Refused("Only the game master can do that.")


class MakeRuling(GameMasterCommand):
    """One of the game's own rulings. It names its seat, so it does not go stale as bots play."""

    needs_text = False
    has_shortcuts = True

    ruling: Move

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        game = update.evening.game
        return () if game.outcome else [verb.word for verb in game.about.rulings]

    @classmethod
    def read(cls, typed: Typed) -> Command:
        game = typed.update.evening.game
        line = f"{typed.word} {typed.text}"
        return cls(read_move(line, game.about.rulings, game.names, typed.update.rulings))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        game = update.evening.game
        for verb in game.about.rulings:
            for seat in rulings_by_seat(verb, update):
                word, _, example = verb.example_naming(seat or 0, game.names).partition(" ")
                with suppress(Refused):
                    rule = cls.read(Typed(example, update, word))
                    offer = Offer(rule, example, word=word, help=verb.help)
                    for_absent = replace(
                        offer, label=f"{word} for the game master", key=word[0], is_way_on=True
                    )
                    yield offer if update.role.game_master else for_absent

    def check(self, update: Update) -> None:
        """Let the owner or the steward give the one ruling that an absent game master left due."""
        if self.ruling not in update.rulings or update.role.game_master:
            super().check(update)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.interject(Ruled(self.ruling, "" if giver.is_game_master else giver.name))


class Note(GameMasterCommand):
    word, key, help = "note", "n", "Tell everyone a line of story."
    free_text = True

    text: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls("The door opens"), "The door opens"),)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.aside(Noted(checked_name(self.text, "A note", LONGEST_STORY)))


class Whisper(GameMasterCommand):
    word, key, help = "whisper", "w", "Tell one seat alone; or several, with commas between."
    free_text = True

    name: str
    text: str
    others: tuple[str, ...] = ()

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        return (cls.word,) if update.role.game_master else ()

    @classmethod
    def read(cls, typed: Typed) -> Command:
        names: list[str] = []
        while True:
            head, comma, tail = (part.strip() for part in typed.text.partition(","))
            if not comma or typed.roster.place(head) is None:
                break
            names.append(typed.with_text(head).name())
            typed = typed.with_text(tail)
        last, rest = typed.name_and_rest()
        name, *others = dict.fromkeys([*names, last])
        return cls(name, rest.text, tuple(others))

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        text = "You smell smoke"
        return (Offer(cls(p.name, text), f"{p.name} {text}") for p in update.evening.seated)

    def carry_out(self, table: Table, giver: Giver) -> None:
        name, *others = (table.session.roster.named(n).name for n in (self.name, *self.others))
        text = checked_name(self.text, "A whisper", LONGEST_STORY)
        table.aside(Whispered(name, text, tuple(others)))


class WhisperToGameMaster(Say):
    """A player's whisper, which counts towards the limit on talk."""

    word, key, label, help = "whisper", "", "whisper", "Tell the game master alone."

    name: str = ""

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        return () if update.role.game_master else (cls.word,)

    @classmethod
    def read(cls, typed: Typed) -> Command:
        """Read `gm TEXT`. At a shared keyboard it is from whoever is to play, or `from NAME`."""
        to, _, text = typed.text.partition(" ")
        if folded(to).rstrip(",:") != "gm":
            raise Refused("Only the game master whispers to a seat. A player can: whisper gm TEXT")
        update, (word, _, signed) = typed.update, text.partition(" ")
        own, turn = sorted(update.role.seats), update.sights[ONLOOKER].scene.turn
        if not own[1:]:
            return cls(text, "".join(own))
        if folded(word) == "from":
            name, rest = typed.with_text(signed).name_and_rest()
            return cls(rest.text, name)
        if turn is None or turn not in update.seats:
            raise Refused(f"Say who whispers, as in: whisper gm from {own[0]} I hide a die")
        return cls(text, update.evening.game.names[turn])

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        own, text = sorted(update.role.seats), "I hide a die"
        for name in own:
            signed = f" from {name}" if own[1:] else ""
            question = f"What is the game master alone told? Up to {LONGEST_STORY} characters."
            label = f"to the game master{signed}"
            yield Offer(cls(text, name), f"gm{signed} {text}", label, question, asks_text=True)

    def check(self, update: Update) -> None:
        if not update.evening.game.has_game_master:
            raise Refused("This table has no game master to whisper to: set gm=on.")
        if update.role.game_master or self.name not in update.role.seats:
            raise Refused("Only a player whispers to the game master, from their own seat.")

    def answered(self, typed: Typed) -> Command:
        return replace(self, text=typed.text)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.aside(Confided(self.name, checked_name(self.text, "A whisper", LONGEST_STORY)))


class RollForStory(GameMasterCommand):
    """A skill roll outside any game. At a table of real dice, its faces may be typed."""

    word, key, help = "roll", "r", "Make a skill roll for the story, which nobody else sees."

    code: Code
    faces: tuple[int, ...] = ()

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        return (cls.word,) if update.evening.game.has_game_master else ()

    @classmethod
    def outranks_a_move(cls, text: str) -> bool:
        return "d" in folded(text)

    @classmethod
    def read(cls, typed: Typed) -> Command:
        found = re.fullmatch(_CODE_AND_FACES, folded_digits(typed.text))
        if not (found and (code := read_code(found[1]))):
            allowed = f"a dice code from 1D to {MOST_SKILL_DICE}D+2, such as 4D+2"
            raise Refused(f"roll takes {allowed}, not {quoted(typed.text)}.")
        return cls(code, read_first_faces(found[2], _MOST_FACES) if found[2] else ())

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(Code(4, 2)), "4D+2"),)

    def check(self, update: Update) -> None:
        super().check(update)
        if self.faces and not update.evening.manual_dice:
            raise Refused(f"This table throws its own dice, so type only: roll {self.code}")

    def carry_out(self, table: Table, giver: Giver) -> None:
        code = self.code
        if not self.faces:
            table.roll_for_story(code)
            return
        faces, again = self.faces[: code.dice], self.faces[code.dice :]
        *sixes, last = (faces[0], *again)
        if len(faces) < code.dice or last == 6 or set(sixes) - {6}:
            raise Refused(
                f"{code} is {counted(code.dice, 'face')}, the wild die's first, "
                "and then one more for each 6 that the wild die shows."
            )
        table.aside(StoryRolled(faces, again, code.pips))


class TakeOver(GameMasterCommand):
    word, key, help = "takeover", "t", "Play a bot's seat."

    name: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(typed.name())

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return (Offer(cls(p.name), p.name) for p in update.evening.seated)

    @property
    def playing(self) -> bool:
        return True

    def check(self, update: Update) -> None:
        super().check(update)
        player = Roster(update.evening.players).named(self.name)
        if not player.bot:
            raise Refused(f"{player.name} is not a bot. Only a bot's seat is taken over.")
        if self.playing == (player.name in update.role.seats):
            how = "already" if self.playing else "not"
            raise Refused(f"The game master is {how} playing {player.name}.")

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.aside(TookOver(table.session.roster.named(self.name).name, self.playing))


class HandBack(TakeOver):
    word, help = "handback", "Let the bot play its seat again."

    @property
    def playing(self) -> bool:
        return False


def names_a_seat(verb: Verb) -> bool:
    return any(isinstance(slot, Who) for slot in verb.slots)


def rulings_by_seat(verb: Verb, update: Update) -> dict[int | None, list[Move | Amounts]]:
    """Group the rulings of one kind that can be made now by the seat that they name."""
    by_seat: dict[int | None, list[Move | Amounts]] = {}
    for offer in update.rulings:
        if offer.verb == verb.word:
            seat = offer.move.seat if isinstance(offer, Amounts) else offer.seat
            by_seat.setdefault(seat, []).append(offer)
    return by_seat


def answers(update: Update) -> list[Verb]:
    """List the rulings that settle what play has stopped for. They need name no seat."""
    verbs = update.evening.game.about.rulings
    return [verb for verb in verbs if None in rulings_by_seat(verb, update)]
