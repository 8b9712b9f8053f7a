"""Farked at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.farked.wording:FarkedWording",
    board="tui.games.farked.board:FarkedBoard",
    lesson="tui.games.farked.lesson:LESSON",
)
