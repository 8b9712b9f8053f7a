"""The code that a guest gives as their user name, and what a wrong one costs."""

import hmac
import secrets
import time
from collections.abc import Iterable

_GROUPS, _DIGITS = 5, 4
"""Twenty digits are 66 bits, and can be read aloud in any language with nothing to spell."""

FIRST_DELAY, LONGEST_DELAY = 0.5, 16.0
_FORGIVEN_AFTER = 600.0
_MOST_ADDRESSES = 4096


def new_code() -> str:
    return "-".join(f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}" for _ in range(_GROUPS))


def matching(typed: str, codes: Iterable[str]) -> str | None:
    """The code that was typed, with or without its hyphens. Each is compared, and in full."""
    found = [code for code in codes if hmac.compare_digest(_digits(typed), _digits(code))]
    return found[0] if found else None


def _digits(code: str) -> bytes:
    return code.replace("-", "").encode()


class WrongGuesses:
    """Only the answer to a wrong code waits, so a guest who shares a guesser's address gets in."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[float, float]] = {}
        """By address, oldest first: when it last guessed, and how long it waited."""

    def delay_for(self, address: str) -> float:
        """Count one more, and give the seconds for which to hold back the answer."""
        now = time.monotonic()
        when, waited = self._latest.pop(address, (now, 0.0))
        if now - when > _FORGIVEN_AFTER:
            waited = 0.0
        delay = min(LONGEST_DELAY, max(FIRST_DELAY, 2 * waited))
        self._latest[address] = now, delay
        if len(self._latest) > _MOST_ADDRESSES:
            del self._latest[next(iter(self._latest))]
        return delay
