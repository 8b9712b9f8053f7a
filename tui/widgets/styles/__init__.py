"""Style sheets. Each screen names its own, so that the table's first frame parses none of them."""

from pathlib import Path, PurePath


def sheets(*wanted: str | Path) -> list[str | PurePath]:
    """List a screen's `CSS_PATH`: shared sheets by name, and a feature's own by path."""
    here = Path(__file__).parent
    return [here / f"{each}.tcss" if isinstance(each, str) else each for each in wanted]
