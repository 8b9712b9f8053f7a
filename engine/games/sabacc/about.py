"""Sabacc's options, variants and characters, and its moves and rulings as they are typed."""

import re
from collections.abc import Mapping, Sequence

from engine.errors import IllegalMove
from engine.games.sabacc.skills import NO_SKILL, Character, DiceCode
from engine.moves import Legal, Move
from engine.names import typed_seat
from engine.notation import Argument, HowMuch, OneOf, SomeDice, Verb, Who
from engine.options import ANTE, MOST_COINS, ChoiceOption, Number, Options, Preset, Switch, Value
from engine.records import replace
from engine.rules import About
from engine.text import folded, folded_digits, quoted, whole_number

DISMISS, FINE, CATCH = Move("dismiss"), Move("fine"), Move("catch")
_HARDER, _EASIER, _FOR = ("harder",), ("easier",), ("for",)
_SIGNED = re.compile("[-+\u2212]?[0-9]{1,9}")

TRAITS = (
    DiceCode("gambling", "Gambling", "Rolled to change dice, and to sneak a look.", "4D"),
    DiceCode("perception", "Perception", "Rolled against the Force, and in a rigged room.", "3D"),
    DiceCode("sense", "Sense", "The Force, for peeks that nobody notices.", NO_SKILL),
    Switch("skifter", "Skifter", "A rigged die: one more skill die, but it is cheating.", False),
    Switch("prepared", "Prepared", "Rigged the room, for peeks that nobody notices.", False),
)
ORDINARY = Character.of(Options({trait.key: trait.default for trait in TRAITS}))


def modification(seat: int, by: int) -> Move:
    """The ruling that modifies a seat's next roll. An amount has no sign, so a word carries it."""
    return Move("modify", seat, _EASIER if by < 0 else _HARDER, amount=abs(by))


def modifier_of(ruling: Move) -> int:
    return -(ruling.amount or 0) if ruling.words == _EASIER else ruling.amount or 0


def accusation(seat: int, by: int | None) -> Move:
    """The ruling that accuses a seat: for the house, or for the seat whose number is the amount."""
    return Move("accuse", seat) if by is None else Move("accuse", seat, _FOR, amount=by)


class Signed(Argument):
    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        if not _SIGNED.fullmatch(number := folded_digits(text)):
            raise IllegalMove(f"modify takes a number such as +5 or -5, not {quoted(text)}.")
        return modification(move.seat or 0, int(number.replace("\u2212", "-")))


class WhoForWhom(Who):
    """The accused and the accuser: `Bo`, `Bo for Ann` or `Bo for the house`.

    A name may itself hold a "for".
    """

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        typed = text.split()
        splits = [at for at, word in enumerate(typed) if folded(word) == "for"]
        if typed_seat(text, names) is not None or not splits:
            return super().fill(move, text, names, legal)
        seated = (at for at in splits if typed_seat(" ".join(typed[:at]), names) is not None)
        at = next(seated, splits[0])
        accused = super().fill(move, " ".join(typed[:at]), names, legal)
        accuser = " ".join(typed[at + 1 :])
        if folded(accuser) in ("house", "the house"):
            return accused
        return replace(accused, words=_FOR, amount=super().fill(move, accuser, names, legal).seat)


VERBS = (
    Verb("modify Bo +5", "Make a seat's next skill roll harder, or easier.", (Who(), Signed())),
    Verb("distract Bo", "Have a seat throw a wrong die in its next change.", (Who(),)),
    Verb("accuse Bo for Ann", "Accuse a seat, for a player or for the house.", (WhoForWhom(),)),
    Verb("dismiss", "Let the accusation come to nothing."),
    Verb("fine 20", "Have the accused pay into the main pot, and play on.", (HowMuch(),)),
    Verb("catch", "Put the accused out of the hand, as a cheat."),
)


class WhichThrow(HowMuch):
    """A number that only a cheat with several throws has to give."""

    def fill(self, move: Move, text: str, names: Sequence[str], legal: Legal) -> Move:
        keeps = [offer for offer in legal if isinstance(offer, Move) and offer.verb == move.verb]
        if not text:
            return keeps[0] if len(keeps) == 1 else move
        if (number := whole_number(text)) is None:
            raise IllegalMove(f"{move.verb} takes a whole number, not {quoted(text)}.")
        return replace(move, amount=number)


def _character(name: str, help: str, **traits: Value) -> Preset:
    """A ready-made character. It gives every trait, so that none of the last one's lingers."""
    return Preset(name, help, {trait.key: trait.default for trait in TRAITS} | traits)


ABOUT = About(
    name="sabacc",
    title="Sabacc dice",
    summary="Poker with hidden dice, skill rolls, peeking and cheating.",
    length="15 min",
    most=6,
    options=(
        Number("hands", "Hands", "How many hands make a game.", 5, 1, 10_000),
        replace(ANTE, help="What each seat pays into every hand."),
        Number("limit", "Limit", "The largest raise.", 50, 1, MOST_COINS),
        Number("passes", "Passes", "Rounds of betting and changing in a hand.", 1, 1, 10),
        Switch("corellian", "Corellian", "Seven dice, of which the best five count.", False),
        ChoiceOption(
            "deal",
            "Deal",
            "Imperial deals a die at a time, with bets between; senate adds the changes.",
            "standard",
            ("standard", "imperial", "senate"),
        ),
        Number("peek_difficulty", "Peek difficulty", "What a Gambling peek must roll.", 25, 1, 100),
        Number(
            "change_difficulty",
            "Change difficulty",
            "What changing one die must roll.",
            10,
            1,
            100,
            rare=True,
        ),
        Number("change_step", "Change step", "What each further die adds.", 5, 0, 50, rare=True),
        Number("fine", "Fine", "How many antes being caught costs.", 1, 0, 100, rare=True),
        Switch(
            "first_bet",
            "First bet",
            "A round of betting on the first die of an Imperial deal.",
            False,
            rare=True,
        ),
    ),
    presets=(
        Preset("Smuggler's", "Three rounds of betting and changing.", {"passes": 3}),
        Preset("Corellian", "Seven dice, of which the best five count.", {"corellian": True}),
        Preset("Imperial", "A die at a time, bets between, no changes.", {"deal": "imperial"}),
        Preset("Imperial Senate", "Imperial, with changes at the end.", {"deal": "senate"}),
    ),
    traits=TRAITS,
    secret_traits=("sense", "skifter", "prepared"),
    characters=(
        _character("Ordinary player", "Honest, for want of the skill to be anything else."),
        _character(
            "Professional gambler", "Changes dice almost at will.", gambling="7D", perception="4D"
        ),
        _character("Cheat", "Has a skifter, until caught.", gambling="5D+1", skifter=True),
        _character(
            "Fallen Force-user", "Senses your dice, unnoticed.", gambling="3D+1", sense="4D"
        ),
        _character(
            "Host", "Rigged the room with mirrors.", gambling="3D+2", perception="4D", prepared=True
        ),
        # Each has the public skills of one above, so that those do not give a power away.
        _character("Card sharp", "Passes for a Cheat, but has no skifter.", gambling="5D+1"),
        _character("Drifter", "Passes for a Force-user, but senses nothing.", gambling="3D+1"),
        _character(
            "Barkeeper", "Passes for a Host, but rigged nothing.", gambling="3D+2", perception="4D"
        ),
    ),
    verbs=(
        Verb("check", "Bet nothing, when you owe nothing."),
        Verb("call", "Pay what you owe, or all that you have.", matches_a_bet=True),
        Verb(
            "raise 20",
            "Pay what you owe, and this much more. Also: raise to 60, or all in.",
            (HowMuch(),),
            also=("bet",),
        ),
        Verb("fold", "Give up the hand."),
        Verb("stand", "Change no dice."),
        Verb("change 2 3", "Try to throw these dice again, honestly.", (SomeDice(),)),
        Verb("cheat 2 3", "The same, but pick among your throws or be caught.", (SomeDice(),)),
        Verb("skifter 2 3", "Cheat with your skifter, and one more skill die.", (SomeDice(),)),
        Verb("again", "Use an extra throw, earned by a wild 6."),
        Verb(
            "keep 2",
            "Keep the latest throw; a cheat says which.",
            (WhichThrow(),),
        ),
        Verb(
            "peek Bo force",
            "Try to see a seat's dice, by gambling, force or prepared.",
            (Who(), OneOf(("gambling", "force", "prepared"))),
        ),
        Verb("ready", "Peek no more, and go on."),
    ),
    rulings=VERBS,
    chapter="hand",
    secrets=True,
)


def title(options: Mapping[str, Value]) -> str:
    """The game's name with the variants in force before it: `Smuggler's Corellian Sabacc`."""
    variants = [each.name for each in ABOUT.presets if each.values.items() <= options.items()]
    return " ".join((*variants, "Sabacc")) if variants else ABOUT.title
