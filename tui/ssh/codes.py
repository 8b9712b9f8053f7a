"""Making a guest's code, recognising one as it was typed, and slowing down wrong guesses."""

import hmac
import secrets
import time
from collections.abc import Iterable

from engine.text import folded_digits

_GROUPS, _DIGITS = 5, 4
"""Twenty digits are 66 bits, and can be read aloud in any language with nothing to spell."""

FIRST_DELAY, LONGEST_DELAY = 0.5, 16.0
_FORGIVEN_AFTER = 600.0
_MOST_ADDRESSES = 4096


def new_code() -> str:
    return "-".join(f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}" for _ in range(_GROUPS))


def matching(typed: str, codes: Iterable[str]) -> str | None:
    """Find the code that was typed, whatever is between its digits. All are compared in full."""
    digits = _digits(typed)
    found = [code for code in codes if hmac.compare_digest(digits, _digits(code))]
    return found[0] if found else None


def _digits(code: str) -> bytes:
    return "".join(filter(str.isalnum, folded_digits(code))).encode()


class WrongGuesses:
    """Counts wrong guesses by address. A right code never waits, even from a guesser's address."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[float, float]] = {}
        """By address, oldest first: when it last guessed, and how long it waited."""

    def delay_for(self, address: str) -> float:
        """Count a wrong guess, and give the seconds for which to hold back the answer."""
        now = time.monotonic()
        when, waited = self._latest.pop(address, (now, 0.0))
        if now - when > _FORGIVEN_AFTER:
            waited = 0.0
        delay = min(LONGEST_DELAY, max(FIRST_DELAY, 2 * waited))
        self._latest[address] = now, delay
        if len(self._latest) > _MOST_ADDRESSES:
            del self._latest[next(iter(self._latest))]
        return delay
