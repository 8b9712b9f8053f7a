"""Cattle Baron at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.cattle_baron.wording:CattleBaronWording",
    board="tui.games.cattle_baron.board:CattleBaronBoard",
    lesson="tui.games.cattle_baron.lesson:LESSON",
)
