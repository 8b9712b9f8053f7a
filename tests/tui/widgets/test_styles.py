"""A screen's style sheets stay loaded once it has been opened, and then apply to every screen."""

import re
from collections import Counter
from pathlib import Path

import tui

ON_EVERY_SCREEN = {"#top", "#keys"}


def test_no_two_sheets_style_one_id():
    sheets = (path.read_text("utf-8") for path in Path(tui.__file__).parent.rglob("*.tcss"))
    ids = Counter(each for sheet in sheets for each in set(re.findall(r"#[a-z][a-z-]+", sheet)))
    assert {each for each, count in ids.items() if count > 1} == ON_EVERY_SCREEN
