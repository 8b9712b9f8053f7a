"""Writing amounts in a panel, where a large one may have to be abbreviated."""

from collections.abc import Callable

from tui.drawing.lines import Part

Sum = Callable[[int], str]
"""A way to write an amount."""


def in_full(amount: int) -> str:
    return f"{amount:,}"


def in_brief(amount: int) -> str:
    """Abbreviate an amount, rounding down: `950`, `12k`, `1.5M`."""
    for unit, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if amount >= unit:
            whole, tenths = divmod(amount * 10 // unit, 10)
            return f"{whole}.{tenths}{letter}" if tenths and whole < 10 else f"{whole}{letter}"
    return str(amount)


def gain_in(write: Sum, gain: int) -> Part:
    if not gain:
        return ("0", "soft")
    return (f"+{write(gain)}", "good") if gain > 0 else (f"-{write(-gain)}", "bad")
