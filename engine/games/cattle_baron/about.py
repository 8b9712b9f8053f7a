"""Cattle Baron's options, traits and typed moves."""

from engine.games.cattle_baron.brands import BRANDS
from engine.games.cattle_baron.cows import MOST_COLOURS, read_colour, read_cows
from engine.notation import OneOf, Things, Verb, Who
from engine.options import ANTE, Number, Preset
from engine.rules import About

_COLOUR, _COWS = Things(read_colour), Things(read_cows)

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
