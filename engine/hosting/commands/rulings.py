"""A game master's commands."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from engine.errors import Refused
from engine.hosting.commands.base import Command, Giver, Offer, Typed
from engine.hosting.updates import Update
from engine.moves import Amounts, Move
from engine.notation import Verb, Who, read_move
from engine.records import replace
from engine.session.log import LONGEST_STORY, Noted, Ruled, TookOver, Whispered
from engine.session.roster import Roster
from engine.session.table import Table
from engine.text import checked_name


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
                word, _, example = _example_for(verb, game.names, seat or 0).partition(" ")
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
    word, key, help = "whisper", "w", "Tell one seat alone."
    free_text = True

    name: str
    text: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        name, rest = typed.name_and_rest()
        return cls(name, rest.text)

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        text = "You smell smoke"
        return (Offer(cls(p.name, text), f"{p.name} {text}") for p in update.evening.seated)

    def carry_out(self, table: Table, giver: Giver) -> None:
        name = table.session.roster.named(self.name).name
        table.aside(Whispered(name, checked_name(self.text, "A whisper", LONGEST_STORY)))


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


def _example_for(verb: Verb, names: Sequence[str], seat: int) -> str:
    """Put a seat and its neighbour in the places of the Bo and Ann of a verb's example."""
    cast = {"Bo": names[seat], "Ann": names[seat - 1]}
    return re.sub(r"\b(Bo|Ann)\b", lambda found: cast[found[0]], verb.example)
