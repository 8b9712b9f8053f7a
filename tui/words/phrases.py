"""Small turns of phrase."""

from collections.abc import Iterable, Sequence

from engine.text import counted

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def dice(number: int) -> str:
    """`one die`, `four dice`, `20 dice`."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    return f"{word} {'die' if number == 1 else 'dice'}"


def coins(number: int) -> str:
    return counted(number, "coin")


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def markdown_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
