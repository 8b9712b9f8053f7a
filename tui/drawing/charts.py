"""Small charts made of block characters."""

from collections.abc import Sequence

_BLOCKS = " ▁▂▃▄▅▆▇█"


def resampled(values: Sequence[float], width: int) -> list[float]:
    """One value for each column, the first and last among them."""
    return [values[round(at * (len(values) - 1) / max(1, width - 1))] for at in range(width)]


def chart(
    values: Sequence[float], low: float, high: float, width: int, height: int = 1
) -> list[str]:
    """A filled chart, top row first. Even the lowest value shows, as a sliver."""
    span, eighths = high - low, 8 * height
    shares = [(value - low) / span if span else 0.5 for value in resampled(values, width)]
    levels = [1 + round(max(0.0, min(1.0, share)) * (eighths - 1)) for share in shares]
    return [
        "".join(_BLOCKS[max(0, min(8, level - floor))] for level in levels)
        for floor in range(eighths - 8, -1, -8)
    ]
