"""Farked's options, presets and typed moves."""

from collections.abc import Mapping

from engine.notation import SomeDice, Verb
from engine.options import ANTE, ChoiceOption, Number, Preset, Switch, Value
from engine.rules import About
from engine.text import whole_number

MOST_POINTS = 100_000


class Bonus(Number):
    """Points in a range, or 0 for none."""

    def allowed(self) -> str:
        return f"0, or {super().allowed()}"

    def parse(self, text: str) -> Value | None:
        return 0 if whole_number(text) == 0 else super().parse(text)


HOUSE_RULES = (
    ChoiceOption(
        "multiples",
        "Four or more",
        "Four, five and six of a kind: double is 2, 4 and 8 times the triple, "
        "and flat is 1,000, 2,000 and 3,000.",
        "off",
        ("off", "double", "flat"),
        rare=True,
    ),
    Bonus("three_pairs", "Three pairs", "What three pairs score.", 0, 500, MOST_POINTS, rare=True),
    Number(
        "two_triples",
        "Two triples",
        "What two triples score, where that is more than they do apart.",
        0,
        0,
        MOST_POINTS,
        rare=True,
    ),
    Number("opening", "Opening", "The least that a first bank may be.", 0, 0, 10_000, rare=True),
    Number(
        "three_farks",
        "Three farks",
        "The points lost for a third fark running.",
        0,
        0,
        MOST_POINTS,
        rare=True,
    ),
    Switch(
        "last_round",
        "Last round",
        "Once the target is reached, every other seat has one more turn.",
        False,
        rare=True,
    ),
    Switch("steals", "Steals", "Whether the last seat's bank can be stolen.", True, rare=True),
    Number("three_ones", "Three 1s", "What three 1s score.", 1000, 300, MOST_POINTS, rare=True),
    Bonus("straight", "Straight", "What 1 2 3 4 5 6 scores.", 1500, 500, MOST_POINTS, rare=True),
    Bonus(
        "four_and_pair",
        "Four and a pair",
        "What four of one face and two of another score.",
        0,
        500,
        MOST_POINTS,
        rare=True,
    ),
    Number("min_bank", "Least bank", "The least that any bank may be.", 0, 0, 10_000, rare=True),
)

CLASSIC = Preset(
    "Classic Farkle",
    "Hot dice, bonuses, 500 to open, a last round and no steals.",
    {
        "hot_dice": True,
        "multiples": "flat",
        "three_pairs": 1500,
        "two_triples": 2500,
        "opening": 500,
        "last_round": True,
        "steals": False,
    },
)

BOXED = Preset(
    "Boxed Farkle",
    "Classic Farkle with three 1s at 300, and 1,500 for four and a pair.",
    {**CLASSIC.values, "three_ones": 300, "four_and_pair": 1500},
)

ABOUT = About(
    name="farked",
    title="Farked",
    summary="Press your luck with six dice, and steal what the last seat banked.",
    length="20 min",
    options=(
        Number("target", "Target", "The score that wins.", 10_000, 50, MOST_POINTS),
        Switch("hot_dice", "Hot dice", "When every die has scored, go on with six.", False),
        ANTE,
        *HOUSE_RULES,
    ),
    presets=(
        Preset("Short", "A race to 2,500.", {"target": 2500}),
        Preset("Hot dice", "Six fresh dice when all have scored.", {"hot_dice": True}),
        CLASSIC,
        BOXED,
    ),
    no_score="fark",
    verbs=(
        Verb(
            "roll 1 5",
            "Set these dice aside and throw the rest. Also keep, hold or r.",
            (SomeDice(),),
            also=("keep", "hold", "r"),
        ),
        Verb(
            "bank",
            "Take every scoring die, add the turn to your score and stop. Also b.",
            also=("b",),
        ),
        Verb("steal", "Throw the dice that the last seat left, to take its points."),
        Verb("fresh", "Let the steal go, and start with six dice."),
    ),
)


def preset_in(options: Mapping[str, Value]) -> Preset | None:
    """The kind of Farkle that these options play, whatever else they add."""
    return next((each for each in (BOXED, CLASSIC) if each.values.items() <= options.items()), None)


def title(options: Mapping[str, Value]) -> str:
    preset = preset_in(options)
    return preset.name if preset else ABOUT.title
