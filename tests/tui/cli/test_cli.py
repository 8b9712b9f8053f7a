"""The commands, their JSON and their exit statuses."""

import os
import re

import pytest

from engine import games
from engine.records import replace
from saves import library
from saves.codec import encode
from tests.support import enter, framed, open_table
from tui.games import pages

BOTS = ("--seat", "[/b],bot=casual", "--seat", "a[b=,bot=random", "--seat", "李雷,bot=casual")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play yahtzee --plain", "The games are farked, high-rolls"),
        ("play farked --plain --set goal=1", "It has target"),
        ("play farked --plain --seat Ann", "takes 2 to 8 seats, not 1"),
        ("play farked --plain --seed x", "--seed"),
        ("play high-rolls --plain --set dice=999d6", "1 to 20"),
        ("play farked", "--plain"),
        ("", "--plain"),
        ("dance", "No such command"),
        ("rules chess", "There is no game"),
        ("odds farked --scores 5000", "one score for each seat"),
        ("odds farked --scores 10000,0", "10,000"),
        ("odds fifteen --scores 1,2", "no odds by score"),
        ("simulate farked --seat A --seat B,bot=casual --games 5", "bots only"),
        ("simulate farked --games 0", "--games"),
        ("simulate farked --games 5", "not 0"),
    ],
)
def test_a_wrong_call(bones, arguments, reason):
    ran = bones(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert library.sessions() == []


@pytest.mark.parametrize(
    "command", ["resume --plain", "replay --plain", "show", "verify", "review"]
)
def test_an_unusable_save(bones, tmp_path, command):
    (tmp_path / "notes").write_text("not a save at all")
    for save, reason in ((tmp_path / "notes", "not a Bones save"), ("x" * 999, "There is no save")):
        ran = bones(*command.split(), save)
        assert (ran.status, reason in ran.err) == (1, True)
    assert "no saved sessions" in bones(*command.split()).err


def test_save_never_overwrites(bones, tmp_path):
    (tmp_path / "dear").write_text("diary")
    assert bones("play", "farked", "--plain", "--save", tmp_path / "dear").status == 2
    assert (tmp_path / "dear").read_text() == "diary"


def test_show_of_an_unfinished_game(bones):
    bones("play", "farked", "--plain", "--seed", 1)
    shown = bones("show", "--json").json
    assert shown["purses"] == {"Player": 490, "Vex": 490, "Mott": 490}
    assert (shown["house"], shown["steps"], shown["games"][0]["finished"]) == (0, 1, False)
    assert "winners" not in shown["games"][0]
    assert "not finished" in bones("review").err
    assert "only game 1" in bones("replay", "--plain", "--game", 2).err


@pytest.mark.parametrize("game", games.NAMES)
def test_every_command_with_every_game(bones, game):
    short = {"farked": ["--set", "target=1000"], "sabacc": ["--set", "hands=2"]}.get(game, [])
    assert bones("play", game, *BOTS, *short, "--plain", "--seed", 3).status == 0
    for command in (["show"], ["saves"], ["replay", "--plain"], ["review"], ["stats"]):
        ran = bones(*command)
        assert (ran.status, ran.err) == (0, "")
        assert all(name in ran.out for name in ("[/b]", "a[b=", "李雷"))
    assert "Sound" in bones("verify").out
    assert len(bones("odds", game, "--json").json) > 3
    assert "Figure" in bones("odds", game).out
    reviewed = bones("review", "--json").json
    assert len(reviewed["seats"]["李雷"]["chart"]) == bones("show", "--json").json["steps"] + 1


@pytest.mark.parametrize("game", games.NAMES)
def test_a_rules_page_is_complete(bones, game):
    about, page = games.find(game).about, bones("rules", game).out
    assert page == pages.rules_page(game)
    for wanted in ("## Example", "## Keys", "## Credits", "(house)"):
        assert wanted in page
    assert all(f"`{each.key}`" in page for each in (*about.all_options, *about.traits))
    assert all(verb.example_naming(0, ["NAME"]) in page for verb in about.verbs)
    assert not re.search(r"\b(Ann|Bo|Cy|Di)\b", page), "They may not be at the table."


def test_damage_is_reported_and_the_good_part_recovered(bones):
    bones("play", "farked", *BOTS, "--plain", "--seed", 3)
    save = library.latest()
    damaged = bytearray(save.read_bytes())
    damaged[2000] ^= 1
    save.write_bytes(damaged)
    refused = bones("resume", "--plain")
    assert (refused.status, "bones recover" in refused.err) == (1, True)
    assert "damaged at step" in bones("saves").out
    assert bones("recover").status == 0
    assert f"damaged at step {bones('show', '--json').json['steps'] + 1}:" in refused.err
    assert save.read_bytes() == damaged


def test_a_simulation_is_the_same_on_any_number_of_cores(bones):
    call = (
        "simulate",
        "farked",
        *BOTS,
        "--set",
        "target=1000",
        "--games",
        30,
        "--seed",
        5,
        "--json",
    )
    one, two = (bones(*call, "--cores", cores).json for cores in (1, 2))
    assert (one["seats"], one["steps"]) == (two["seats"], two["steps"])
    assert set(one["seats"]["李雷"]) == {"win_share", "win_ci95", "coins", "coins_ci95"}


def test_a_simulation_shares_a_game_of_pure_luck_evenly(bones):
    call = ("simulate", "fifteen", *BOTS, "--games", 1500, "--seed", 1, "--cores", 1)
    for seat in bones(*call, "--json").json["seats"].values():
        assert seat["win_ci95"][0] < 1 / 3 < seat["win_ci95"][1]
    assert "has no choices" in bones(*call).out


def test_odds_by_score(bones):
    assert bones("odds", "farked", "--scores", "0,0", "--json").json["win"] == pytest.approx(
        0.518117, abs=1e-5
    )


def test_version_and_help(bones):
    assert bones("--version").out.startswith("bones 2.")
    assert "Examples:" in bones("play", "--help").out


def test_completion(bones, monkeypatch):
    monkeypatch.setenv("_BONES_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "bones play fa")
    monkeypatch.setenv("COMP_CWORD", "2")
    printed = []
    monkeypatch.setattr("click.shell_completion.echo", lambda text, **_: printed.append(text))
    with pytest.raises(SystemExit):
        bones()
    assert list(map(os.fsdecode, printed)) == ["plain,farked\nplain,farkle"]


def test_a_fault_is_reported_without_its_details(bones, monkeypatch):
    def broken(self):
        raise KeyError((6, 6, 6, 2, 2))

    monkeypatch.setattr("engine.session.table.Table.throw", broken)
    ran = bones("play", "sabacc", "--plain")
    assert (ran.status, "KeyError" in ran.err, "6, 6" in ran.err) == (70, True, False)


def test_a_fault_that_a_forged_save_causes_is_blamed_on_the_save(bones, tmp_path, monkeypatch):
    *log, bank = enter(open_table("farked"), "1 5 3 3 6 2", "bank").session.log
    padded = replace(bank, events=(replace(bank.events[0], score=900),))
    (tmp_path / "forged").write_bytes(framed(map(encode, [*log, padded])))
    monkeypatch.setattr("tui.games.farked.wording.FarkedWording.tell", None)
    for command in (["show"], ["resume", "--plain"], ["replay", "--plain"], ["verify"]):
        ran = bones(*command, tmp_path / "forged")
        assert (ran.status, "step 2 of game 1 is not as it should be" in ran.err) == (1, True)


def test_the_help_cuts_no_command_short_in_80_columns(bones, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    commands = bones("--help").out.split("Commands:")[1]
    assert "verify" in commands
    assert "...\n" not in commands
