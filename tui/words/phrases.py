"""Small turns of phrase."""

import re
from collections.abc import Iterable, Sequence

from engine.options import CURRENCY, Options
from engine.text import NUMBER_WORDS, counted, whole_number

_PLURAL = r"(?<=[^\Weisu])s$"


def dice(number: int) -> str:
    """A number of dice in words: `one die`, `four dice`, `20 dice`."""
    word = NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)
    return f"{word} {'die' if number == 1 else 'dice'}"


def currency_of(options: Options) -> str:
    return options.text(CURRENCY.key)


def coins(number: int, currency: str) -> str:
    """An amount with its currency: `20 credits`, `1 credit`, `1 gold`.

    Only a plain plural is made singular.
    """
    return counted(number, re.sub(_PLURAL, "", currency), currency)


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def markdown_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def row_as_a_sentence(headings: Sequence[str], row: Sequence[str]) -> str:
    """Write a row as `Ann: Wins 3, Coins +20.` A figure, unlike a name, needs its heading."""
    is_figure = whole_number(row[0]) is not None
    subject = f"{headings[0]} {row[0]}" if is_figure else row[0]
    cells = [(name, cell) for name, cell in zip(headings[1:], row[1:], strict=True) if cell]
    if len(row) == 2 and not is_figure:
        return f"{subject}: {row[1].removesuffix('.')}."
    figures = ", ".join(
        f"{cell} with {name}" if name.isdecimal() else f"{name} {cell}"
        for name, cell in cells
        if not cell.endswith(".")
    )
    sentences = [cell for _, cell in cells if cell.endswith(".")]
    return " ".join(filter(None, (f"{subject}:", *sentences, figures and f"{figures}.")))


def spelled_out(chance: str) -> str:
    """Spell `~35%` as `about 35%`. A bound, such as `~<1%`, is rough enough without it."""
    bare = chance.removeprefix("~")
    return f"about {bare}" if bare != chance and bare[:1].isdigit() else bare
