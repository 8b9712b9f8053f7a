"""Sabacc dice at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.sabacc.wording:SabaccWording",
    board="tui.games.sabacc.board:SabaccBoard",
    lesson="tui.games.sabacc.lesson:LESSON",
)
