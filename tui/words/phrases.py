"""Small turns of phrase."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.options import CURRENCY, Options
from engine.text import counted, listed

_PLURAL = r"(?<=[^\Weisu])s$"
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def dice(number: int) -> str:
    """A number of dice in words: `one die`, `four dice`, `20 dice`."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    return f"{word} {'die' if number == 1 else 'dice'}"


def faces_in_words(faces: Sequence[int]) -> str:
    """Name dice so that no face is taken for a key or a count: `a 1 and two 5s`."""
    counts = Counter(faces).items()
    return listed(f"{_NUMBERS[n]} {face}s" if n > 1 else f"a {face}" for face, n in counts)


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
