"""What is said when Bones itself is at fault."""

from pathlib import Path
from traceback import extract_tb

_PLACES = 3


def crash_report(error: BaseException) -> str:
    """The kind of error and where it arose. Its message and its locals could hold hidden dice."""
    frames = extract_tb(error.__traceback__)[-_PLACES:]
    places = " < ".join(
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(frames)
    )
    return (
        f"Bones stopped on a fault ({type(error).__name__} at {places}).\n"
        "Every step shown is saved: `bones saves` lists the sessions, to verify or resume."
    )
