"""A club's folder from every release opens to the tab and the season recorded beside it.

Each folder in `clubs/` has a `home` whose book has every kind of entry. None is written again.
"""

import shutil
from pathlib import Path

import pytest

from saves import book, library
from tests.old_saves.test_old_homes import holds, recorded


@pytest.mark.parametrize(
    "club", sorted(Path(__file__).with_name("clubs").iterdir()), ids=lambda at: at.name
)
def test_the_book_still_knows_its_sessions(club, home, bones):
    shutil.copytree(club / "home", home)
    written = book.path().read_bytes()
    assert holds(bones("club", "--json").json, recorded(club / "club.json"))
    assert holds(bones("stats", "--json").json, recorded(club / "stats.json"))
    for save in library.sessions():
        command, said = ("skip", "already") if save.stem == "trial" else ("close", "nothing new")
        assert said in bones("club", command, save).out
    assert book.path().read_bytes() == written
