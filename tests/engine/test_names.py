"""Which names are the same, which may be taken, and how an older save's odd ones are reached."""

from pathlib import Path

import pytest

from engine.errors import Refused
from engine.names import RESERVED, seat_name
from engine.session.log import Joined, Left
from saves.reading import load
from tests.support import open_table, play_out

INVISIBLE = "\u200c\u200d\u034f\u115f\u1160\u17b4\u180b\u3164\ufe00\ufe0f\uffa0\U000e0100"
BLANK = "\u2800\u00a0\u3000\u2003\U0001d159"
ODD_NAMES = Path(__file__).parents[1] / "old_saves" / "format-1" / "odd-names.bones"


@pytest.mark.parametrize(
    "twin",
    [f"A{each}nn" for each in INVISIBLE]
    + [f"Ann{each}" for each in INVISIBLE + BLANK]
    + ["ＡＮＮ"],
    ids=ascii,
)
def test_a_name_that_looks_the_same_is_the_same(twin):
    with pytest.raises(Refused, match="Two seats are called Ann"):
        open_table("fifteen", ["Ann", twin])
    table = play_out(open_table("fifteen", ["Ann", "Bo"], seed=1))
    table.reseat(Left("Ann"))
    table.reseat(Joined(twin, 0, None, {}))
    assert [player.name for player in table.session.roster.seated] == ["Ann", "Bo"]


@pytest.mark.parametrize("name", [*INVISIBLE, *BLANK, "\u2800 \u3164", "\u3164\u0301"], ids=ascii)
def test_a_name_is_not_blank(name):
    with pytest.raises(Refused, match="blank"):
        open_table("fifteen", ["Ann", name])


@pytest.mark.parametrize("name", [*sorted(RESERVED), "Table", "ＡＬＬ", "G\u200dM", "Seat:Ann"])
def test_a_word_for_a_view_or_a_role_is_no_new_name(name):
    with pytest.raises(Refused, match=r"view or a role|cannot start"):
        open_table("fifteen", ["Ann", name])


def test_names_in_any_script_are_kept_as_typed():
    names = [
        "Zoë",
        "Zoe",
        "李雷",
        "한솔",
        "علی\u200cرضا",
        "क्\u200dष",
        "👩\u200d🚀",
        "❤\ufe0f",
        "⠁⠝⠝",
    ]
    names += ["Tabletop", "Jo Anne", "Joanne"]
    assert [seat_name(name, names[:at]) for at, name in enumerate(names)] == names


def test_an_older_save_keeps_its_odd_names_apart():
    roster = load(ODD_NAMES).session.roster
    names = ["Ann", "Ann\u200d", "\u2800", "Table", "GM"]
    assert [roster.named(name).name for name in names] == names
    assert roster.place("") is None


@pytest.mark.parametrize(
    ("view", "powers"),
    [
        ("table", []),
        ("Table", []),
        ("seat:table", ["4D"]),
        ("seat: GM", ["5D"]),
        ("ann", ["1D"]),
        ("Ann\u200d", ["2D"]),
        ("\u2800", ["3D"]),
    ],
    ids=ascii,
)
def test_a_word_wins_over_an_older_seat_which_can_still_be_named(bones, view, powers):
    replay = bones("replay", ODD_NAMES, "--plain", typed=f"view {view}\nstart\n")
    for run in (bones("show", ODD_NAMES, "--view", view), replay):
        assert (run.status, run.err) == (0, "")
        assert [f"{n}D" for n in range(1, 6) if f"Sense {n}D" in run.out] == powers


def test_the_word_for_a_role_is_no_view_and_the_refusal_says_how_to_name_the_seat(bones):
    run = bones("show", ODD_NAMES, "--view", "gm")
    assert run.status == 2
    assert "seat:Table or seat:GM" in run.err


@pytest.mark.parametrize("name", ["Table", "\u3164", "Ann\ufe0f"], ids=ascii)
def test_a_refused_name_on_the_command_line_leaves_no_save(bones, home, name):
    run = bones("play", "fifteen", "--plain", "--seat", "Ann", "--seat", name)
    assert (run.status, [*home.rglob("*.bones")]) == (2, [])
