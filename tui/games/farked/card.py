"""The card of what scores, under the house rules in force."""

from functools import lru_cache

from engine.games.farked.scoring import Dice, Scoring
from tui.drawing.layout import Size, beside, columns, width_of
from tui.drawing.lines import Line, line

_CARD_GAP = 3


@lru_cache(maxsize=4)
def draw_card(scoring: Scoring, size: Size) -> list[Line]:
    """Draw what scores, in as many columns as it takes; nothing if it does not fit."""
    rows = [(name, (_worth(scoring, example), "gold")) for name, example in scoring.card()]
    if size.height < 2:
        return []
    blocks = -(-len(rows) // (size.height - 1))
    height = -(-len(rows) // blocks)
    card = beside(
        [columns(rows[top : top + height], "<>", 99, gap=2) for top in range(0, len(rows), height)],
        _CARD_GAP,
    )
    return [line(("What scores", "soft")), *card] if width_of(card) <= size.width else []


def _worth(scoring: Scoring, example: Dice) -> str:
    points = scoring.points(example)
    if scoring.multiples == "double" and len(example) > 3 and len(set(example)) == 1:
        return f"triple x{points // scoring.points(example[:3])}"
    return f"{points:,}"
