"""Triples at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.triples.wording:TriplesWording",
    board="tui.games.triples.board:TriplesBoard",
)
