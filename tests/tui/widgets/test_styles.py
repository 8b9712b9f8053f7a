"""A screen's style sheets stay loaded once it has been opened, and then apply to every screen."""

import re
from collections import defaultdict
from pathlib import Path

import tui


def test_no_two_folders_style_one_id():
    folders = defaultdict(set)
    for sheet in Path(tui.__file__).parent.rglob("*.tcss"):
        for each in re.findall(r"#[a-z][a-z-]+", sheet.read_text("utf-8")):
            folders[each].add(sheet.parent.name)
    assert folders["#books"] == {"club"}
    assert {each: names for each, names in folders.items() if len(names) > 1} == {}
