"""Fifteen at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.fifteen.wording:FifteenWording",
    board="tui.games.fifteen.board:FifteenBoard",
)
