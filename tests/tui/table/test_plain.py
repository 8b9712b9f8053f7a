"""Plain mode, through the command line."""

import asyncio
import codecs
import signal
from types import SimpleNamespace

import pytest

from engine import games
from engine.errors import Refused
from engine.study.replay import Replay
from saves import library
from tests.support import enter, fill_the_disk_once, open_table, worked_cases
from tui.learning import plain
from tui.plain.standard import StandardLines

CASES = {f"{g}-{n}": case for g in games.NAMES for n, case in enumerate(worked_cases(g), 1)}
TWO = ("--seat", "Ann", "--seat", "Bo", "--plain", "--dice", "manual")
SHORT_GAME = "1 5 3 3 6 2\nroll 1 5\n1 1 1 2\nbank\n"


@pytest.mark.parametrize("name", CASES)
def test_worked_case(bones, tmp_path, monkeypatch, name):
    if not name.endswith("-1"):
        # A verdict's review takes up to twenty times as long as the game, so one game has it.
        monkeypatch.setattr("tui.learning.plain.verdict_subject", lambda client: None)
    case, save = CASES[name], tmp_path / "case"
    flags = ("--plain", "--dice", "manual", "--save", save)
    played = bones("play", *case["args"], *flags, typed="\n".join(case["lines"]))
    assert (played.status, played.err) == (0, "")
    assert played.out.isascii()
    shown = bones("show", save, "--json").json
    assert {key: (shown | shown["games"][0])[key] for key in case["expect"]} == case["expect"]
    assert bones("verify", save).status == 0


@pytest.mark.parametrize(
    "typed",
    [
        SHORT_GAME.replace("\n", "\r\n"),
        SHORT_GAME.replace("\n", "\r"),
        SHORT_GAME.upper().replace(" ", "  ").replace("\n", " \n\n\t"),
        SHORT_GAME.replace("\n", " # why not\n# quit\n"),
        SHORT_GAME.replace(" ", "\xa0").rstrip(),
        "\ufeff" + SHORT_GAME,
        SHORT_GAME.encode("utf-16"),
        codecs.BOM_UTF16_BE + SHORT_GAME.encode("utf-16-be"),
        "१ ५ ३ ३ ६ २\nkeep 1 5\n١١١٢\nb\nq\n",
        "153362\nroll 5,1\n1-1-1-2\nbank\n",
    ],
)
def test_ways_of_typing(bones, typed):
    played = bones("play", "farked", "--set", "target=1000", *TWO, typed=typed)
    assert played.err == ""
    assert "Ann wins with 1,150" in played.out


def test_a_wrong_line_gets_a_reason_and_the_question_again(bones):
    played = bones(
        "play", "farked", *TWO, typed=b"1 5 3 3 6 2\nroll 3\n\xff\n" + b"9" * 10**6 + b"\nbank"
    )
    assert played.err.splitlines() == [
        "Keep only dice that score: a 3 must come in threes.",
        '"\ufffd" is not a move. Type bank or roll.',
        "A line has at most 500 characters; that one is skipped.",
    ]
    assert played.out.count("Ann, type bank for 150") == 3
    assert bones("show", "--json").json["steps"] == 2


def test_a_name_may_hold_a_hash(bones):
    seats = ("--seat", "Bo #2", *TWO)
    bones("play", "fifteen", *seats, typed="6 6 2 1\nleave Bo #2 # early night\n")
    assert "Bo #2 has 520 coins, up 20, 1 win, and has left." in bones("show").out


def test_the_commands_at_a_question(bones):
    played = bones(
        "play", "farked", *TWO, typed="1 5 3 3 6 2\nhelp\nmoves\nhint\ntable\nundo\nquit\nbank"
    )
    for expected in (
        "steal: Throw the dice",
        "\nroll 1 5\n",
        "% to win.",
        "These figures are exact.",
        "Purses: Ann 490 and Bo 490. At stake: 20.",
        "Taken back: Ann throws 1 5 3 3 6 2.",
    ):
        assert expected in played.out
    assert (played.err, bones("show", "--json").json["steps"]) == ("", 0)


def test_a_table_can_turn_hints_and_odds_off(bones):
    off = ("--set", "hints=off", "--set", "odds=off")
    played = bones("play", "farked", *off, *TWO, typed="1 5 3 3 6 2\nhint\ntable")
    assert played.err == "Hints are off at this table.\n"
    assert "to win" not in played.out


def test_an_evening_of_several_games(bones):
    typed = (
        "6 6 2 1\nagain\n6 6 2 1\njoin Cy,purse=5\nbuy Bo 1,000\nnext nothing\n"
        "next high-rolls dice=1d4 ante=7 forfeit=the washing-up\n4\n1\nstandings\n"
    )
    played = bones("play", "fifteen", *TWO, typed=typed)
    assert played.err.startswith('There is no game "nothing"')
    assert "Cy sits out, unable to pay 7 coins." in played.out
    assert "Bo owes the forfeit: the washing-up" in played.out
    assert "Bo has 1,493 coins, down 7, 1 win." in played.out
    assert bones("show", "--json").json["purses"] == {"Ann": 507, "Bo": 1493, "Cy": 5}


def test_a_bot_stays_a_bot_until_it_is_said_otherwise(bones):
    typed = "6 6 2 1\nleave vex\njoin VEX\nseat vex,age=9\nseat Vex,bot=person\n"
    out = bones("play", "fifteen", "--seat", "Vex,bot=expert", *TWO, typed=typed).out
    assert "Vex joins the table, bringing 0 coins." in out
    assert "Vex is now a bot, expert, age 9." in out
    assert "Vex is now a person, age 9." in out


def test_resuming_goes_on_with_the_same_dice(bones, tmp_path):
    lines = ["bank\n", "fresh\n"] * 6
    start = ("play", "farked", "--plain", "--seed", 7, "--save")
    bones(*start, tmp_path / "straight", typed="".join(lines))
    bones(*start, tmp_path / "halted")
    for line in lines:
        assert bones("resume", "--plain", typed=line).status == 0
    assert bones("show", tmp_path / "halted").out == bones("show", tmp_path / "straight").out
    assert bones("show", "--json").json["steps"] > 20


def test_bots_alone_play_one_game_without_input(bones):
    bots = ("--seat", "A,bot=casual", "--seat", "B,bot=random")
    assert bones("play", "farked", *bots, "--plain", typed="again\n").status == 0
    assert [game["finished"] for game in bones("show", "--json").json["games"]] == [True]


def test_a_full_disk_stops_the_step_and_offers_another_file(bones, tmp_path, monkeypatch):
    bones("play", "farked", *TWO)
    fill_the_disk_once(monkeypatch)
    played = bones("resume", "--plain", typed=f"111234\nbank\nsave {tmp_path}/other\n555234\n")
    assert "no space left on device" in played.err
    assert "1 1 1 2 3 4" not in played.out
    assert "Ann throws 5 5 5 2 3 4." in bones("show", tmp_path / "other").out


def test_replay_goes_forward_and_back_and_leaves_the_file_alone(bones):
    bones("play", "farked", "--set", "target=1000", *TWO, typed=SHORT_GAME)
    before = library.latest().read_bytes()
    replayed = bones(
        "replay", "--plain", typed="next\n\nback\nend\n2\n99\nstart\nnext turn\nwhat\n"
    )
    steps = [each.split(".")[0] for each in replayed.out.splitlines() if each.startswith("Step")]
    assert steps == [f"Step {number}" for number in (0, 1, 2, 1, 4, 2, 0, 1, 2, 3, 4)]
    assert replayed.err.splitlines()[0] == "The steps run from 0 to 4."
    assert "Ann wins" in bones("replay", "--plain").out
    assert library.latest().read_bytes() == before


def test_a_mistake_can_be_tried_again_in_a_branch(bones):
    slip = "1 1 1 2 3 4\nroll 1\n1 1 1 2 3\nbank\n"
    bones("play", "farked", "--set", "target=1000", *TWO, typed=slip)
    replayed = bones("replay", "--plain", typed="mistake\nbranch\nbank\n")
    assert "Better: Bank 1,000." in replayed.out
    branch, original = bones("saves", "--json").json
    assert (branch["branch"], branch["games"][0]["scores"]["Ann"]) == (True, 1000)
    assert (original["branch"], original["games"][0]["scores"]["Ann"]) == (False, 1100)
    assert [row["played"] for row in bones("stats", "--json").json] == [1, 1]


def test_after_the_last_mistake_comes_the_first(bones):
    slips = "1 1 1 2 3 4\nroll 1\n1 1 1 2 3\nroll 1\n1 1 1 2\nbank\n"
    bones("play", "farked", "--set", "target=1000", *TWO, typed=slips)
    replayed = bones("replay", "--plain", typed="mistake\n" * 3)
    first, second, third = (line for line in replayed.out.splitlines() if "a mistake" in line)
    assert (third, replayed.err) == (first, "")
    assert second != first


def test_a_long_review_says_how_far_it_has_got_and_can_be_cancelled(monkeypatch, capsys):
    async def interrupted(work, show, think):
        for done in (0.25, 0.5):
            show(SimpleNamespace(done=done))
        signal.raise_signal(signal.SIGINT)
        await asyncio.sleep(60)

    monkeypatch.setattr(plain, "compute_review", interrupted)
    monkeypatch.setattr(plain, "_FIRST_WORD", 0)
    lines = StandardLines()
    lines.is_terminal = True
    table = enter(open_table("farked", target=1000), *SHORT_GAME.splitlines())
    with pytest.raises(Refused, match="cancelled"):
        asyncio.run(plain.reviewed(Replay(table.session), lines))
    assert capsys.readouterr().out == "Reviewing: 25%. Press ctrl+c to cancel.\n"
