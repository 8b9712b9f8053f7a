"""A spread of tables for every registered game, made from what the game declares."""

from itertools import cycle
from random import Random

from engine import games
from engine.errors import Refused
from engine.options import ChoiceOption, Number, Switch, spell
from tests.support import NAMES, open_table

LONGEST_OPTION = 20
# For options whose declaration suggests no value that bites. The points are no multiples of 50.
TELLING = {
    "two_triples": 2525,
    "three_pairs": 777,
    "opening": 525,
    "three_farks": 333,
    "brands": "black,green,blue,cyan,red,orange,white,purple",
}


def values_of(option):
    if option.key in TELLING:
        return [TELLING[option.key]]
    if isinstance(option, Switch):
        return [not option.default]
    if isinstance(option, ChoiceOption):
        return [choice for choice in option.choices if choice != option.default]
    if isinstance(option, Number):
        return [option.low, min(option.high, option.low + LONGEST_OPTION)]
    return []


def variants(about):
    """The defaults, each preset, each option moved alone, and all of them moved together.

    A game that has rulings is also given a game master, under the defaults and each preset.
    """
    moved = [{option.key: value} for option in about.options for value in values_of(option)]
    together = {key: value for each in moved for key, value in each.items()}
    named = [{}, *(dict(preset.values) for preset in about.presets)]
    ruled = [each | {"gm": True} for each in (*named, together)] if about.rulings else []
    return [*named, *moved, *ruled, together]


def seats_for(about, number, rng):
    """Uneven purses, so that seats run short, and every ready-made character."""
    characters = [character.values for character in about.characters] or [{}]
    rng.shuffle(characters)
    return [
        ",".join(
            [name, f"purse={rng.choice([25, 40, 101, 500])}"]
            + [f"{key}={spell(value)}" for key, value in traits.items()]
        )
        for name, traits in zip(NAMES[:number], cycle(characters))
    ]


def tables(game):
    """A seeded table for each seat count with each variant, where the two go together."""
    about = games.find(game).about
    rng = Random(game)
    for number in range(about.fewest, about.most + 1):
        for options in variants(about):
            try:
                seats = seats_for(about, number, rng)
                yield open_table(game, seats, seed=rng.randrange(10**6), **options)
            except Refused:
                assert options, "the defaults must suit every seat count"
