"""High Rolls at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.high_rolls.wording:HighRollsWording",
    board="tui.games.high_rolls.board:HighRollsBoard",
)
