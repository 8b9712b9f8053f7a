"""Sabacc's options, variants, characters and typed moves."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.sabacc import ruling_verbs
from engine.games.sabacc.skills import NO_SKILL, Character, DiceCode
from engine.moves import Legal, Move
from engine.notation import HowMuch, OneOf, SomeDice, Verb, Who
from engine.options import ANTE, MOST_COINS, ChoiceOption, Number, Options, Preset, Switch, Value
from engine.records import replace
from engine.rules import About
from engine.text import quoted, whole_number

TRAITS = (
    DiceCode("gambling", "Gambling", "Rolled to change dice, and to sneak a look.", "4D"),
    DiceCode("perception", "Perception", "Rolled against the Force, and in a rigged room.", "3D"),
    DiceCode("sense", "Sense", "The Force, for peeks that nobody notices.", NO_SKILL),
    Switch("skifter", "Skifter", "A rigged die: one more skill die, but it is cheating.", False),
    Switch("prepared", "Prepared", "Rigged the room, for peeks that nobody notices.", False),
)
ORDINARY = Character.of(Options({trait.key: trait.default for trait in TRAITS}))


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
    rulings=ruling_verbs.VERBS,
    chapter="hand",
    secrets=True,
)
