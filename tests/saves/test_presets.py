"""Named variants and characters, and their files."""

import re

import pytest

from engine.errors import Refused
from saves import library, presets
from saves.presets import Characters, NameTaken, Variants
from tui.games import pages
from tui.setup.shorthand import expand_seat, with_variant

FRIDAY = 'name = "Friday"\ngame = "farked"\n\n[options]\ntarget = 5000\nhot_dice = true\n'


def put(text, name="friday.toml", folder="variants"):
    path = library.home() / folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def farked():
    return Variants("farked", files=True)


def test_a_saved_variant_is_a_plain_file_and_is_found_as_people_type():
    path = farked().save("Friday", {"target": "5,000", "hot_dice": "on"})
    assert path.read_text() == FRIDAY
    for typed in (" FRIDAY", str(path)):
        assert farked().find(typed).values == {"target": 5000, "hot_dice": True}
    assert Variants("sabacc", files=True).find("smugglers").values == {"passes": 3}


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "con", "a\\b", ".x", "李雷", "[b]|x"])
def test_a_name_is_never_a_path(name):
    path = farked().save(name, {"target": 500})
    assert path.parent == library.home() / "variants"
    assert re.fullmatch(r"farked-[\w-]+\.toml", path.name)
    assert farked().find(name).name == name


def test_a_name_is_replaced_only_when_asked_and_never_a_built_in_one():
    path = put(FRIDAY)
    with pytest.raises(NameTaken):
        farked().save("friday", {"target": 500})
    assert path.read_text() == FRIDAY
    assert farked().save("friday", {"target": 500}, replace=True) == path
    assert farked().find("Friday").values == {"target": 500}
    with pytest.raises(Refused, match="Short is built in"):
        farked().save("short", {}, replace=True)


def test_a_new_name_must_look_new_but_stored_ones_all_open():
    names = ["Friday", "Friday\u3164", "\u3164"]
    put(FRIDAY)
    with pytest.raises(NameTaken):
        farked().save(names[1], {})
    with pytest.raises(Refused, match="blank"):
        farked().save(names[2], {})
    for number, name in enumerate(names[1:]):
        put(FRIDAY.replace("Friday", name), f"farked-{number}.toml")
    assert [farked().find(name).name for name in names] == names


def test_saving_leaves_a_broken_file_of_that_name_alone():
    broken = put("half an edit", "farked-friday.toml")
    assert farked().save("Friday", {}) != broken
    assert broken.read_text() == "half an edit"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FRIDAY.replace("\n", "\r\n"),
        FRIDAY.replace("hot_dice = true", 'Hot-Dice = "ON"').replace("5000", '"5k"'),
        FRIDAY.replace('name = "Friday"', "").replace("farked", "Farked"),
    ],
)
def test_a_file_is_read_as_people_write_it(text):
    put(text)
    assert farked().find("friday").values == {"target": 5000, "hot_dice": True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FRIDAY.replace("target", "targit"), 'no option "targit"'),
        (FRIDAY.replace("5000", "7"), "target takes a whole number from 50"),
        (FRIDAY.replace("5000", "5.000"), '"target" takes a whole number'),
        (FRIDAY.replace("5000", "0x" + "f" * 5000), '"target" takes a whole number'),
        (FRIDAY + "TARGET = 100", '"TARGET" is given twice'),
        (FRIDAY.replace("[options]", ""), '"target" does not belong at the top'),
        (FRIDAY.replace('game = "farked"', ""), "game is missing"),
        (FRIDAY.replace("farked", "chess"), 'no game "chess"'),
        (FRIDAY.replace("Friday", "Short"), "Short is taken by a built-in"),
        (FRIDAY.replace("Friday", r"\u001b[2J"), "control characters"),
        (FRIDAY.replace("true", "on"), "line 6"),
        (FRIDAY.encode("utf-16"), "not UTF-8"),
        ("a = " + "[" * 5000, "not TOML"),
        (FRIDAY + "#" * presets.LARGEST_FILE, "limit of 16 KB"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_file_is_named_with_its_fault_and_breaks_nothing_else(text, cause):
    path = put(text, "bad.toml")
    put(FRIDAY)
    (fault,) = farked().faults
    assert fault.startswith(f"{path}: ")
    assert cause in fault
    assert farked().find("Friday").values["target"] == 5000


def test_a_file_for_another_game_is_refused():
    with pytest.raises(Refused, match="a variant of farked, not of sabacc"):
        Variants("sabacc", files=True).find(str(put(FRIDAY)))


def test_there_is_a_limit_to_the_files(monkeypatch):
    monkeypatch.setattr(presets, "MOST_FILES", 1)
    put(FRIDAY)
    with pytest.raises(Refused, match="room for 1 variants"):
        farked().save("Monday", {})
    put(FRIDAY.replace("Friday", "Sunday"), "sunday.toml")
    assert "Sunday" not in [each.name for each in farked().presets]
    assert "Only the first 1 files" in farked().faults[0]


def test_a_character_replaces_the_last_one_whole_and_typed_pairs_win():
    put('[traits]\ngambling = "8d"\n', "Lando.toml", "characters")
    seat = expand_seat("Ann,sense=2D,character=lando,purse=1,000", files=True)
    assert seat == "Ann,gambling=8D,perception=3D,sense=2D,skifter=off,prepared=off,purse=1,000"
    options = with_variant("farked", {"target": "900", "variant": "short"}, files=True)
    assert options == {"target": "900"}


def test_a_guest_has_the_built_in_ones_and_learns_nothing_of_the_files():
    path = put(FRIDAY)
    put("broken", "broken.toml")
    assert with_variant("farked", {"variant": "short"}, files=False) == {"target": 2500}
    built_in = "Standard, Short, Hot dice, Classic Farkle and Boxed Farkle"
    for typed in ("Friday", str(path)):
        with pytest.raises(Refused, match=rf"are {built_in}\.$"):
            with_variant("farked", {"variant": typed}, files=False)
    with pytest.raises(Refused, match="Only the host"):
        Characters(files=False).save("Lando", {"age": 9})
    assert "Friday" not in pages.rules_page("farked")


def test_the_rules_page_lists_them_as_text():
    farked().save("*Fri|day*", {"target": 500})
    assert r"| \*Fri\|day\* |" in pages.rules_page("farked", files=True)
