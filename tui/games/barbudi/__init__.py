"""Barbudi at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.barbudi.wording:BarbudiWording",
    board="tui.games.barbudi.board:BarbudiBoard",
    lesson="tui.games.barbudi.lesson:LESSON",
)
