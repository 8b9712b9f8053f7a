"""Waiting for a review in plain mode."""

import time

from engine.errors import Refused
from engine.game import Game
from engine.review import Review, review
from tui.plain.lines import Lines

_FIRST_WORD, _BETWEEN_WORDS = 1.0, 5.0
"""In seconds. A screen reader must have time to speak each line."""


def reviewed(game: Game, lines: Lines) -> Review:
    """A long review says how far it has got. ctrl+c gives it up, and leaves Bones running."""
    due = time.monotonic() + _FIRST_WORD

    def progress(position: int) -> None:
        nonlocal due
        if lines.is_terminal and time.monotonic() >= due:
            lines.say(f"Reviewing: {position / game.position:.0%}. Press ctrl+c to cancel.")
            due = time.monotonic() + _BETWEEN_WORDS

    try:
        return review(game, progress)
    except KeyboardInterrupt:
        raise Refused("The review is cancelled.") from None
