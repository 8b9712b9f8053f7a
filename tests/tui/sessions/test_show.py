"""`bones show` by view and in Markdown, and `bones settle`."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.evening.feats import moments
from engine.evening.ledger import ledger
from engine.hosting.commands import BuyIn, Giver, Wager
from engine.session.log import CashedOut, Gave, Left, Noted, Talked, Whispered
from engine.study.replay import Replay
from tests.support import enter, open_table, play_out, saved_bytes
from tui.sessions.recap import escaped

FORMS = {"text": (), "json": ("--json",), "markdown": ("--markdown",)}
FORMS["one game"] = ("--markdown", "--game", 1)
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture
def run(bones, tmp_path):
    def on(table, command, *flags):
        save = tmp_path / "evening.bones"
        save.write_bytes(saved_bytes(table.session))
        return bones(command, save, *flags)

    return on


def hand(bos_dice="22345", whisper="Run.", *, finished=True, peeks=False):
    """Bo folds, so that his dice stay his secret. Cy sits it out."""
    seats = ["Ann", "Bo,sense=4D", "Cy,purse=0"]
    table = enter(open_table("sabacc", seats, hands=1, gm="on"), "66612", bos_dice)
    table.aside(Whispered("Bo", whisper))
    table.aside(Whispered("Cy", f"{whisper} Now."))
    enter(table, "raise 5", *(["peek Ann force", "2222", "222"] if peeks else []))
    return enter(table, "fold") if finished else table


TWINS = {"dice": {"bos_dice": "11346"}, "whisper": {"whisper": "Hide."}, "peek": {"peeks": True}}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("twin", TWINS)
def test_a_view_shows_its_own_secrets_and_no_others(run, form, twin):
    def differs(view, **how):
        one, other = (hand(**how), hand(**how, **TWINS[twin]))
        shown = [run(each, "show", *FORMS[form], "--view", view) for each in (one, other)]
        assert [each.status for each in shown] == [0, 0]
        return shown[0] != shown[1]

    views = ("table", "ann", "Bo", "Cy", "all")
    knowing = ["Bo", "Cy", "all"] if twin == "whisper" else ["Bo", "all"]
    assert [*filter(differs, views)] == knowing
    assert not any(differs(view, finished=False) for view in views)


@pytest.mark.parametrize("twin", TWINS)
def test_with_no_view_nothing_is_spoiled(run, twin):
    one, other = hand(), hand(**TWINS[twin])
    for flags in (*FORMS.values(), ("--json", "--game", 1)):
        assert run(one, "show", *flags) == run(other, "show", *flags)
    assert run(one, "show") == run(one, "show", "--view", "table")
    for flags in ((), ("--json",)):
        assert run(one, "review", *flags) == run(other, "review", *flags)
        assert run(one, "review", *flags).status == 0


def test_a_moment_cites_the_step_of_its_view():
    session = hand(peeks=True).session
    steps = set()
    for viewer, revealed in Replay(session).viewpoints:
        replay = Replay(session)
        replay.view_as(viewer, revealed)
        pot = next(
            m for m in moments(session.games, lambda _, v=viewer: v) if "pot" in m.feat.title
        )
        assert pot.feat.step == replay.last
        steps.add(pot.feat.step)
    assert len(steps) > 1


def test_one_game_of_several(run):
    table = play_out(open_table("fifteen", seed=1))
    table.start("triples", {})
    text = run(play_out(table), "show", "--game", 2).out
    assert "Game 2: Triples" in text
    assert "Fifteen" not in text
    shown = run(table, "show", "--game", 1, "--json").json
    assert [(game["number"], game["game"]) for game in shown["games"]] == [(1, "fifteen")]
    assert shown["steps"] == table.session.games[0].position


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--view", "Zed"), "A view is table, revealed, all, Ann, Bo or Cy."),
        (("--view", ""), "A view is"),
        (("--game", 2), "There is no game 2"),
        (("--json", "--markdown"), "Choose one"),
    ],
)
def test_a_wrong_call(run, flags, reason):
    ran = run(hand(), "show", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err


def parsed(markdown):
    """The kinds of token, and the text."""
    tokens = [each for block in PARSER.parse(markdown) for each in block.children or [block]]
    return {each.type for each in tokens}, [each.content for each in tokens if each.type == "text"]


@given(st.text(string.punctuation + " a1w", min_size=1, max_size=12).filter(str.strip))
def test_any_line_stays_text(text):
    kinds, texts = parsed(f"- {escaped(text)}")
    assert kinds == parsed("- plain")[0]
    assert texts == [text.strip()]


@pytest.mark.parametrize("flags", [(), ("--game", 1)])
def test_names_talk_and_notes_stay_text(run, flags):
    def evening(names, words):
        table = open_table("high-rolls", names, gm="on", forfeit=words, currency=names[0])
        table.aside(Talked(names[1], words))
        table.aside(Noted(words))
        Wager(names[0], words).carry_out(enter(table, "66", "11", "12"), Giver())
        return parsed(run(table, "show", "--markdown", *flags).out)

    names, words = ["1. *Ann*", "# <b>Bo</b>", "- [Cy](x)"], "![a](b) `c` &amp; ~~d~~ | __e__ \\"
    kinds, texts = evening(names, words)
    plain_kinds, plain_texts = evening(["Ann", "Bo", "Cy"], "hello")
    assert (kinds, len(texts)) == (plain_kinds, len(plain_texts))
    assert f'{names[1]} says, "{words}"' in texts
    assert f"Game master: {words}" in texts
    assert any(text.startswith(f"{names[0]} throws" if flags else names[0]) for text in texts)


def test_an_address_or_a_mention_is_broken_up():
    assert escaped("@all: see https://a.example.") == r"\@all: see https\://a\.example."


def test_settling_up(run):
    seats = ["Ann", "Bo,purse=200,wager=a hat", "Cy"]
    table = enter(open_table("high-rolls", seats, ante=30, forfeit="a song"), "66", "11", "12")
    for change in (Gave("Ann", "Bo", 50), CashedOut("Ann", 100), Left("Cy")):
        table.reseat(change)
    assert run(table, "settle").out.splitlines() == [
        "Ann brought 500 coins, gave away 50, and leaves with 510 (100 of it cashed): up 60.",
        "Bo brought 200 coins, was given 50, and leaves with 220: down 30.",
        "Cy brought 500 coins and left with 470: down 30.",
        "To settle up:",
        "Bo pays Ann 30 coins.",
        "Cy pays Ann 30 coins.",
        "From game 1, Bo and Cy owe the forfeit: a song",
        "From game 1, Bo owes Ann the wager: a hat",
        "The best moments:",
        "1. Highest throw: Ann threw 12 with 2 dice. (High Rolls, game 1, step 1)",
        "2. Biggest pot: Ann took a pot of 90. (High Rolls, game 1, step 3)",
    ]
    settled = run(table, "settle", "--json").json
    assert (settled["gains"], settled["house"]) == ({"Ann": 60, "Bo": -30, "Cy": -30}, 0)
    assert settled["payments"][0] == {"from": "Bo", "to": "Ann", "coins": 30, "currency": "coins"}
    assert settled["owed"][1]["what"] == "a hat"


def test_the_house_is_paid_as_null(run):
    table = play_out(open_table("barbudi", 3, seed=1, fee=5))
    payments = run(table, "settle", "--json").json["payments"]
    assert sum(p["coins"] for p in payments if p["to"] is None) == ledger(table.session).house > 0


def test_a_recap_tells_of_a_buy_in_during_a_game(run):
    table = open_table("barbudi", seed=1)
    BuyIn("Bo", 1000).carry_out(table, Giver())
    assert "Bo buys in for 1,000 coins" in run(table, "show", "--markdown").out
