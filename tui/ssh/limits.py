"""How much of the host's machine a stranger may take. docs/sharing.md gives the same figures."""

import time
from typing import NamedTuple

KIB = 1024

MOST_ARRIVING = 32
"""Connections that have no place at the table: not yet, or no longer."""
MOST_SPECTATORS = 32
LOGIN_SECONDS = 60.0
"""Long enough for a person to compare a fingerprint."""
SESSION_SECONDS = 10.0
"""From a right code to asking for a screen."""
PARTING_SECONDS = 2.0
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 10.0, 3
WIDEST, TALLEST = 500, 200
MOST_UNSENT = 2048 * KIB
MOST_UNREAD = 32 * KIB
"""Of lines that were typed or piped ahead. A pipe is held back past this."""


class Rate(NamedTuple):
    at_once: int
    a_second: int


TRAFFIC = Rate(256 * KIB, 64 * KIB)
"""Bytes on the wire, whatever they are for."""
TYPING = Rate(16 * KIB, 8 * KIB)
"""Bytes from a terminal, of which a moving mouse sends most."""
KEYS = Rate(500, 100)
"""Keys and clicks on the full screen."""
LINES = Rate(1000, 200)
"""Lines in plain mode, which are slowed and never refused."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._counted = float(rate.at_once), time.monotonic()

    def spend(self, amount: float) -> float:
        """The seconds by which this overdraws it: 0 while it is within the rate."""
        now, rate = time.monotonic(), self._rate
        earned = (now - self._counted) * rate.a_second
        self._left, self._counted = min(rate.at_once, self._left + earned) - amount, now
        return max(0.0, -self._left / rate.a_second)


class PastALimit(Exception):
    """Its message is for the guest, who is dropped."""


class TooFast(PastALimit):
    def __init__(self) -> None:
        super().__init__("That was more input than the table takes at once.")


def checked_size(width: int, height: int) -> tuple[int, int]:
    """A client with no window of its own sends zeros."""
    if width > WIDEST or height > TALLEST:
        raise PastALimit(f"A window may be at most {WIDEST} columns by {TALLEST} rows.")
    return width or 80, height or 24
