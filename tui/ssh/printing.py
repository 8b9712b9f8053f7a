"""Each Textual app takes over the process's printing, and at its end puts back what it found.

Guests leave in any order, so theirs would put back another app's.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from functools import partial
from typing import Any

import textual.app

_Redirect = Callable[[Any], AbstractContextManager[object]]
_left_alone = ContextVar("left_alone", default=False)


def leave_printing_alone() -> None:
    """For the apps that this task goes on to run."""
    _left_alone.set(True)
    for redirect in (redirect_stdout, redirect_stderr):
        setattr(textual.app, redirect.__name__, partial(_unless_left_alone, redirect))


def _unless_left_alone(redirect: _Redirect, target: object) -> AbstractContextManager[object]:
    return nullcontext() if _left_alone.get() else redirect(target)
