"""How much of the host's machine a stranger may take. docs/sharing.md gives the same figures."""

import asyncio
import time
from typing import NamedTuple

KIB = 1024

MOST_ARRIVING = 32
"""Connections that have no place at the table: not yet, or no longer."""
MOST_SPECTATORS = 32
LOGIN_SECONDS = 600.0
"""Long enough to ring the host and compare the fingerprint."""
SESSION_SECONDS = 600.0
"""From a right code to asking for a screen. plink waits for Return in between."""
PARTING_SECONDS = 2.0
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 10.0, 3
WIDEST, TALLEST = 500, 200
MOST_UNSENT = 2048 * KIB
MOST_UNREAD = 32 * KIB
"""Of lines that were typed or piped ahead. A pipe is held back past this."""
MOST_WAITING = 1000
"""Keys and the mouse's doings that a full screen has yet to take."""


class Rate(NamedTuple):
    at_once: float
    a_second: float


TRAFFIC = Rate(256 * KIB, 64 * KIB)
"""Bytes on the wire, whatever they are for."""
TYPING = Rate(16 * KIB, 8 * KIB)
"""Bytes from a terminal, of which a moving mouse sends most."""
KEYS = Rate(500, 100)
"""Keys and clicks on the full screen."""
LINES = Rate(1000, 200)
"""Lines in plain mode, which are slowed and never refused."""
JOINS = Rate(40, 0.5)
"""Logins with one right code. The spectators can all come at once."""
PROCESSOR = Rate(2.0, 0.1)
"""Seconds of the host's work on the input of all who hold one code. Past it, their input waits."""
SPECTATOR_PROCESSOR = Rate(1.0, 0.05)
"""The most of that for one spectator, so that some is always left for the others."""
WORK_SECONDS = 0.03
"""For how long after some input the host's work is put down to it."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._counted = float(rate.at_once), time.monotonic()

    def spend(self, amount: float) -> float:
        """Spend an amount, and give the seconds until it is paid off: 0 within the rate."""
        now, rate = time.monotonic(), self._rate
        earned = (now - self._counted) * rate.a_second
        self._left, self._counted = min(rate.at_once, self._left + earned) - amount, now
        return max(0.0, -self._left / rate.a_second)

    def take(self) -> bool:
        """Spend 1 if there is that much, so that a refusal costs nothing."""
        self.spend(0)
        return self._left >= 1 and not self.spend(1)


class CodeAllowances:
    """What one code may cost the host. Neither joining again nor a second window renews it."""

    def __init__(self) -> None:
        self.joins, self.processor = Allowance(JOINS), Allowance(PROCESSOR)


class ProcessorMeter:
    """Charges a guest for all that the event loop's thread does between `start` and `stop`."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowances = [allowance]
        self._started: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def charge_only(self, allowance: Allowance) -> None:
        self._allowances = [allowance]

    def limit_also(self, rate: Rate) -> None:
        """Hold this guest to a rate of their own, as well as to their code's."""
        self._allowances.append(Allowance(rate))

    async def start(self, longest: float) -> None:
        """Wait out any overdraft, and then count for at most so many seconds."""
        self.stop()
        await asyncio.sleep(max(each.spend(0) for each in self._allowances))
        self._started = time.thread_time()
        self._timer = asyncio.get_running_loop().call_later(longest, self.stop)

    def stop(self) -> None:
        if self._timer and self._started is not None:
            self._timer.cancel()
            spent = time.thread_time() - self._started
            for each in self._allowances:
                each.spend(spent)
        self._timer = self._started = None


class PastALimit(Exception):
    """A guest has passed a limit, and is dropped with this message."""


class TooFast(PastALimit):
    def __init__(self) -> None:
        super().__init__("That was more input than the table takes at once.")


def checked_size(width: int, height: int) -> tuple[int, int]:
    """Refuse a window that is too large. Zeros, from a client with no window, mean 80x24."""
    if width > WIDEST or height > TALLEST:
        raise PastALimit(f"A window may be at most {WIDEST} columns by {TALLEST} rows.")
    return width or 80, height or 24
