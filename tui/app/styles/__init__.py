"""Style sheets. Each screen names its own, so that the table's first frame parses none of them."""

from pathlib import Path, PurePath


def sheets(*names: str) -> list[str | PurePath]:
    """The paths of the named style sheets, for a screen's `CSS_PATH`."""
    return [Path(__file__).with_name(f"{name}.tcss") for name in names]
