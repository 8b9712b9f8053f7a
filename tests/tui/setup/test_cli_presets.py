"""Variants, characters and regulars, on the command line and in plain mode."""

import pytest

from saves import library
from saves.reading import load

WON_BY_ANN = "6 6 2 1\n"
FIFTEEN = ("play", "fifteen", "--plain", "--dice", "manual")


def latest():
    return load(library.latest()).session


def test_a_save_does_not_depend_on_the_variant_it_began_with(bones, home):
    bones("variants", "farkle", "--save", "Friday", "--variant", "short", "--set", "ante=5")
    (friday,) = (each for each in bones("variants", "--json").json["variants"] if each["file"])
    assert "| Friday |" in bones("rules", "farked").out
    for variant in ("friday", friday["file"]):
        assert bones("play", "farked", "--plain", "--variant", variant, "--set", "ante=7").err == ""
    (home / "variants" / "farked-friday.toml").unlink()
    options = latest().game.options
    assert [options[key] for key in ("opening", "target", "ante")] == [500, 2500, 7]
    assert bones("verify").status == 0


def test_names_in_plain_mode(bones):
    bones("characters", "--save", "Lando", "--set", "gambling=8D", "--set", "skifter=on")
    lines = (
        "join Di,character=lando\nseat Bo,character=Card sharp\nnext sabacc variant=Smuggler's\n"
    )
    assert bones(*FIFTEEN, "--seat", "Ann", "--seat", "Bo", typed=WON_BY_ANN + lines).err == ""
    session = latest()
    assert [p.traits.get("gambling") for p in session.roster.seated] == [None, "5D+1", "8D"]
    assert session.game.options["passes"] == 3


def test_a_regular_comes_back_with_a_purse_but_never_twice(bones):
    bones(*FIFTEEN, "--seat", "Ann,age=34", "--seat", "Bo,age=9", typed=WON_BY_ANN)
    lines = "join Bo,purse=last\nleave Ann\njoin Ann,purse=last\n"
    seats = ("--seat", "Ann,regular=on,purse=last", "--seat", "Cy")
    ran = bones(*FIFTEEN, *seats, typed=WON_BY_ANN + lines)
    players = [(p.name, p.purse, p.traits) for p in latest().roster.players]
    assert players == [("Ann", 520, {"age": 34}), ("Cy", 490, {}), ("Bo", 490, {})]
    assert "has sat in this session" in ran.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play farked --plain --variant long", "The variants are Standard, Short"),
        ("play farked --plain --variant no.toml", "no.toml: it cannot be read"),
        ("play sabacc --plain --seat A,character=Yoda", "The characters are Ordinary player"),
        ("play farked --plain --seat A,purse=last", 'Nobody called "A" has played here'),
        ("variants --save Friday", "A variant is of one game"),
        ("variants farked --set ante=5", "--save NAME"),
        ("variants farked --save Friday --set goal=5", 'no option "goal"'),
        ("characters --save Lando --set purse=5", 'no option "purse"'),
        ("characters --save Lando", "at least one trait"),
    ],
)
def test_a_wrong_call_changes_nothing(bones, home, arguments, reason):
    ran = bones(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err
    assert not [*home.glob("*.bones"), *home.rglob("*.toml")]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("bones play farked --variant cl", "classic-farkle"),
        ("bones play sabacc --seat Ann,character=fa", "Ann,character=fallen-force-user"),
    ],
)
def test_completion(bones, monkeypatch, capsys, line, offered):
    monkeypatch.setenv("_BONES_COMPLETE", "bash_complete")
    monkeypatch.setenv("_BONES_LINE", line)
    with pytest.raises(SystemExit):
        bones()
    assert capsys.readouterr().out.split() == [f"plain,{offered}"]
