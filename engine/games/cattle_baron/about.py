"""Cattle Baron's options, traits and typed moves, and the colours that they put in play."""

import re

from engine.errors import Refused
from engine.games.cattle_baron.cows import (
    COLOURS,
    INITIALS,
    MOST_COLOURS,
    colour_named,
    read_colour,
    read_cows,
)
from engine.notation import OneOf, Things, Verb, Who
from engine.options import ANTE, Number, Option, Options, Preset, Value
from engine.rules import About
from engine.text import folded, listed, quoted

_COLOUR, _COWS = Things(read_colour), Things(read_cows)


class Brands(Option):
    """Colours in order, kept as `green,black,red`. Empty for the usual ones."""

    def allowed(self) -> str:
        return f"colours in order, such as green,black,red, out of {listed(INITIALS)}"

    def parse(self, text: str) -> Value | None:
        colours: list[str] = []
        for word in re.findall(r"[^\s,;]+", "" if folded(text) == "none" else folded(text)):
            colour = colour_named(word)
            if colour is None:
                raise Refused(f"{self.key} knows {listed(INITIALS)}, but not {quoted(word)}.")
            if colour in colours:
                raise Refused(f"{self.key} names {colour} twice, and no two herds can share it.")
            colours.append(colour)
        return ",".join(colours)


BRANDS = Brands(
    "brands",
    "Brands",
    "The colours to use, to match the dice that you own. The first so many are played.",
    "",
    rare=True,
)


def colours_in_play(options: Options, seats: int) -> tuple[str, ...]:
    """The colours that a game uses.

    Raises Refused if the options contradict each other, or leave a seat without a colour.
    """
    wanted = seats if options.text("colours") == "auto" else options.number("colours")
    if wanted < seats:
        raise Refused(
            f"{seats} seats need a colour each, so colours takes {seats} to {MOST_COLOURS} "
            f"or auto, not {wanted}."
        )
    brands = tuple(options.text("brands").split(",")) if options.text("brands") else COLOURS
    if len(brands) < wanted:
        need = f"colours is {wanted}" if wanted > seats else f"{seats} seats need a colour each"
        raise Refused(f"{need}, but brands names only {listed(brands)}.")
    return brands[:wanted]


ABOUT = About(
    name="cattle-baron",
    title="Cattle Baron",
    summary="Round up the fattest dice, and hide them before a neighbour throws a 3.",
    length="10 min",
    fewest=3,
    most=6,
    options=(
        Number(
            "colours",
            "Colours",
            "How many colours make up the herd; auto is one for each seat.",
            "auto",
            3,
            MOST_COLOURS,
            ("auto",),
        ),
        Number("per_colour", "Dice per colour", "How many dice each colour has.", 4, 2, 12),
        ANTE,
        BRANDS,
    ),
    presets=(
        Preset("Big ranch", "Eight dice of each colour, for a longer game.", {"per_colour": 8}),
        Preset("Open range", "All eight colours, so some belong to nobody.", {"colours": 8}),
        Preset("Stampede", "The largest herd: 96 dice.", {"colours": 8, "per_colour": 12}),
    ),
    traits=(
        Number(
            "age",
            "Age",
            "On equal faces the younger acts first: first pick of the herd, but not the last "
            "word on a 3. Only who is younger matters, so 1, 2, 3 will do.",
            30,
            0,
            999,
        ),
    ),
    verbs=(
        Verb("colour red", "Pick your colour, at the start.", (_COLOUR,), ("color",)),
        Verb("stud r1", "Take a die of your colour as your stud, at the start.", (_COWS,)),
        Verb("take r6", "Take from the herd, on a 1, 2 or 5. On a 2: take r6 r5.", (_COWS,)),
        Verb("switch Bo", "On a 3, trade whole stocks.", (Who(),)),
        Verb("swiss red", "On a 3, make your stock dice of one colour safe.", (_COLOUR,)),
        Verb(
            "swap herd b6",
            "On a 4, swap your stud with a herd die. Or with one of yours: swap stock r1.",
            (OneOf(("herd", "stock")), _COWS),
        ),
        Verb(
            "keep b2",
            "On a 6, keep it and take a new stud from the herd. If the herd is empty: keep.",
            (Things(read_cows, optional=True),),
        ),
        Verb("pass", "Do nothing this turn."),
    ),
)
