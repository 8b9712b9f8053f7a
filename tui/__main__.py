"""The entry point, for `bones` and `python -m tui` alike."""

import gc
import signal
import sys

# The collector is tuned here alone. At Python's usual 700 it would run all through the imports,
# and several times in every repaint. Opening a table makes some 90,000 objects.
_OBJECTS_BETWEEN_COLLECTIONS = 150_000
# At Python's usual 5 ms, a finished frame would wait that long for the thread that writes it.
_SECONDS_BETWEEN_THREADS = 0.0005


def main() -> int:
    # There is nothing to tidy yet, and an import that is interrupted can fail in any way.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from tui import cli  # Only now, so that both of those hold for every import.

    signal.signal(signal.SIGINT, interrupt)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _unwind)
    return cli.main()


def _unwind(number: int, frame: object) -> None:
    """Exit on a signal through every `finally`, so workers stop and the cursor comes back."""
    raise SystemExit(128 + number)


if __name__ == "__main__":
    raise SystemExit(main())
