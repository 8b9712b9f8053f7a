"""Measuring a guest's line, so that their screen is never sent more than the line can carry."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from statistics import median_high

from tui.ssh.limits import KIB

SLOW_RATE = 250_000
"""In bytes a second. Below it, a tumble in a large window takes longer to send than to show."""
_MOST_IN_FLIGHT_SLOW, _MOST_IN_FLIGHT_FAST = 12 * KIB, 256 * KIB
_RECEIPT_EVERY = 4 * KIB
_RATES_KEPT = 3


class Pacer:
    """Sends frames, and asks the guest's ssh for receipts.

    A receipt confirms all that was sent before it. The time between the two on either side of a
    large frame is the time that the line took to carry it, however far away the guest is.
    """

    def __init__(
        self,
        write: Callable[[str], None],
        ask_for_receipt: Callable[[], asyncio.Future[object]],
        on_room: Callable[[], object],
    ) -> None:
        """`on_room` is called whenever a receipt leaves room for another frame."""
        self._write, self._ask_for_receipt, self._on_room = write, ask_for_receipt, on_room
        self._in_flight = self._since_receipt = 0
        self._frame_began = 0.0
        self._rates: deque[float] = deque(maxlen=_RATES_KEPT)

    @property
    def is_slow(self) -> bool:
        """Whether the line is slow, or has yet to be measured."""
        return median_high(self._rates or [0]) < SLOW_RATE

    @property
    def is_full(self) -> bool:
        return self._in_flight > (_MOST_IN_FLIGHT_SLOW if self.is_slow else _MOST_IN_FLIGHT_FAST)

    def send(self, frame: str) -> None:
        size = len(frame.encode(errors="replace"))
        is_timed = size >= _RECEIPT_EVERY
        if is_timed:
            self._ask_for_receipt().add_done_callback(self._begin_timing)
        self._write(frame)
        self._in_flight += size
        self._since_receipt += size
        if self._since_receipt >= _RECEIPT_EVERY:
            confirm = partial(self._confirm, self._since_receipt, size if is_timed else 0)
            self._ask_for_receipt().add_done_callback(confirm)
            self._since_receipt = 0

    def _begin_timing(self, receipt: object) -> None:
        self._frame_began = time.perf_counter()

    def _confirm(self, confirmed: int, timed: int, receipt: object) -> None:
        self._in_flight -= confirmed
        if timed:
            self._rates.append(timed / max(time.perf_counter() - self._frame_began, 1e-6))
        if not self.is_full:
            self._on_room()
