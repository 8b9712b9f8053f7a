"""Plain mode as it is heard: the clock, no stray prompts, and help that names those present."""

import asyncio

import pytest

from engine import games
from engine.hosting.commands import Say, ThrowDice, Whisper
from engine.hosting.roles import GAME_MASTER, KEYBOARD
from tests.hosting import Recorder, guest, hosting, now, on_a_fake_clock, shared
from tests.support import open_table, play_out
from tests.tui.typist import Typist, at_a_plain_table
from tui.table.plain import PlainTable


class SlowTypist(Typist):
    """Types each line at its time, and leaves after the last."""

    def __init__(self, *timed):
        super().__init__((), is_terminal=True)
        self._timed = list(timed)

    async def raw_line(self):
        await asyncio.sleep(self._timed[0][0] - now())
        return f"{self._timed.pop(0)[1]}\n"


async def heard(host, role, *timed):
    typist = SlowTypist(*timed)
    await PlainTable(host.connect(role), typist).run()
    return typist.screen


@on_a_fake_clock
async def test_a_local_plain_table_runs_the_clock_and_says_so():
    table = open_table("barbudi", ["Ann", "Vex,bot=casual"], seed=1, clock="2m")
    lines = ((20, "table"), (1000, "here"), (1001, "pause"), (5000, "quit"))
    told = await heard(hosting(table), KEYBOARD, *lines)
    rest = told
    for words in (
        "The turn clock allows 2 minutes for a move.",
        "Ann has 1 minute 40 seconds left.",
        "Ann has 30 seconds left. Then a stand-in plays.\n\a",
        "Ann's time is up, so a stand-in makes this turn.",
        "Ann (stand-in)",
        "Ann is away. To come back: here Ann",
        "Everyone is away, so the table waits. To go on, type here Ann",
        "Ann is back.",
        "The turn clock is paused.",
    ):
        _, found, rest = rest.partition(words)
        assert found, (words, told)
    assert (told.count("Then a stand-in"), told.count("time is up")) == (2, 2)


@on_a_fake_clock
async def test_the_clock_overtakes_a_curtain_that_nobody_lifts():
    host = hosting(open_table("sabacc", seed=1, clock=30))
    told = await heard(host, KEYBOARD, (40, "quit"))
    assert told.index("Pass to Ann") < told.index("time is up") < told.index("Pass to Bo")
    assert "you hold" not in told


@on_a_fake_clock
async def test_the_clock_warns_while_somebody_is_still_reading():
    host = hosting(open_table("sabacc", seed=1, clock=60))
    told = await heard(host, KEYBOARD, (1, ""), (2, "raise 5"), (3, ""), (4, "fold"), (55, "quit"))
    assert "has read that" in told
    assert "15 seconds left" in told.rpartition("has read that")[2]


@on_a_fake_clock
async def test_a_waiting_guest_hears_no_prompt_and_each_thing_once():
    host = shared(open_table("triples", seed=1, gm=True), "Ann", "Bo", "gm")
    ann, master = Recorder(host, guest("Ann")), Recorder(host, GAME_MASTER)
    master.send(Whisper("Bo", "Early."))
    listening = asyncio.create_task(heard(host, guest("Bo"), (10, "quit")))
    for client, command in (
        (ann, ThrowDice()),
        (ann, Say("Hello.")),
        (master, Whisper("Bo", "Late.")),
        (ann, ThrowDice()),
    ):
        await asyncio.sleep(1)
        client.send(command)
    told = await listening
    once = ("Early.", "Hello.", "Late.", "Waiting for Ann")
    assert [told.count(each) for each in (*once, "\a", ">")] == [1, 1, 1, 1, 2, 0]


@on_a_fake_clock
async def test_a_guests_own_question_has_a_prompt():
    host = shared(open_table("farked", seed=1), "Ann")
    assert (await heard(host, guest("Ann"), (10, "quit"))).endswith(".\n> ")


@pytest.mark.parametrize(("game", "word"), [("sabacc", "peek"), ("cattle-baron", "switch")])
def test_help_names_somebody_else_who_is_at_the_table(game, word):
    table = play_out(open_table(game, ["Zed", "Yan", "Xi"], seed=1), steps=3)
    told = at_a_plain_table(table, "help", word, is_terminal=False)
    assert f"\n{word} Yan" in told
    assert "Bo" not in told.replace("Bones", "")


@pytest.mark.parametrize(
    ("game", "typed", "question", "explanation"),
    [
        ("sabacc", "12346|22345|check|check|stand", "change works", "is honest"),
        ("sabacc", "12346|22345|check|check", "Ann, you hold", "peek Bo gambling"),
        ("barbudi", "6|2|banco 9|cover 9|6 6|banco 9", "Type cover", "What you cover"),
        ("cattle-baron", "colour red", "pick a colour", "the easiest"),
    ],
)
def test_a_word_is_explained_once(game, typed, question, explanation):
    table = open_table(game, 3 if game == "cattle-baron" else 2)
    told = at_a_plain_table(table, *typed.split("|"), is_terminal=False)
    assert (told.count(question), told.count(explanation)) == (2, 1)


@pytest.mark.parametrize("game", [None, *games.NAMES])
def test_the_rules_are_told_without_marks_or_columns(bones, game):
    told = bones("rules", *filter(None, [game]), "--plain").out
    assert not {*"|#*`"} & {*told}
    assert "Keys." not in told
    assert "\nThe first seat listed starts the first game. With each later game" in told


def test_the_rules_at_a_plain_table_read_a_row_as_a_sentence(bones):
    told = bones("play", "farked", "--plain", typed="rules").out
    assert "\nThree 2s: Such as 2 2 2, Points 200.\n" in told
    assert "\nChance of a fark: 3% with 6, 8% with 5, " in told


@on_a_fake_clock
async def test_coming_back_says_once_that_the_clock_is_paused():
    host = hosting(open_table("barbudi", ["Ann", "Bo"], seed=1, clock="2m"))
    await heard(host, KEYBOARD, (1, "pause"), (2, "quit"))
    assert (await heard(host, KEYBOARD, (3, "quit"))).count("The turn clock is paused.") == 1
