"""Small turns of phrase."""

import re
from collections.abc import Iterable, Sequence

from engine.options import CURRENCY, Options
from engine.text import NUMBER_WORDS, counted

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


def spelled_out(chance: str) -> str:
    """Spell `~35%` as `about 35%`. A bound, such as `~<1%`, is rough enough without it."""
    bare = chance.removeprefix("~")
    return f"about {bare}" if bare != chance and bare[:1].isdigit() else bare
