"""The game master's chair on the full screen, by key, mouse and typed line; and in plain mode."""

import pytest

from engine.games.sabacc import events as e
from engine.rules import REFEREE
from engine.session.log import Noted, TookOver, Whispered
from tests.gallery.scenes.game_master import casino
from tests.support import enter, open_table
from tests.tui.pilot import click_on, in_app, press, running, screen_text, settle

BARON, ANN, BO, VEX = range(4)
WILD_ONE = "155444"


def ruled(table):
    """The first event that the last ruling brought."""
    return table.game.seen(table.game.position, REFEREE)[1]


def keys_of(text):
    return [{" ": "space", "\n": "enter"}.get(each, each) for each in text]


def typed(text):
    return keys_of(f"{text}\n")


@pytest.mark.parametrize(
    ("before", "keys", "clicks", "line", "event"),
    [
        ((), "mm3+5\n", ("modify", "3  Bo", "+5: harder"), "modify Bo +5", e.Modified(BO, 5, 5)),
        ((), "mm3-10\n", ("modify", "3  Bo", "-10:"), "modify Bo -10", e.Modified(BO, -10, -10)),
        ((), "md3", ("distract ", "3  Bo"), "distract Bo", e.Distracted(BO)),
        ((), "ma31", ("accuse", "3  Bo", "For the house"), "accuse Bo", e.Charged(BO, None)),
        ((), "ma33", ("accuse", "3  Bo", "For Ann"), "accuse Bo for Ann", e.Charged(BO, ANN)),
        ((WILD_ONE,), "d", ("dismiss",), "dismiss", e.Dismissed(BARON)),
        ((WILD_ONE,), "f20\n", ("fine", "20 coins"), "fine 20", e.Fined(BARON, 20)),
        ((WILD_ONE,), "cy", ("catch", "Yes"), "catch", e.Caught(BARON, 10, True)),
    ],
)
@pytest.mark.parametrize("by", ["key", "mouse", "line"])
@in_app
async def test_every_ruling(by, before, keys, clicks, line, event):
    table = casino(*before)
    async with running(table) as pilot:
        at_the_table = pilot.app.screen
        if by == "mouse":
            for text in clicks if before else ("GAME MASTER", *clicks):
                await click_on(pilot, text)
        else:
            await press(pilot, *(keys_of(keys) if by == "key" else [":", *typed(line)]))
        assert (ruled(table), pilot.app.screen) == (event, at_the_table)


@in_app
async def test_an_amount_out_of_range_is_refused_and_can_be_typed_again():
    table = casino()
    stamp = table.stamp
    async with running(table) as pilot:
        await press(pilot, *typed("mm3-77"))
        await settle(pilot)
        assert "-30 to +30, not -77" in screen_text(pilot)
        assert table.stamp == stamp
        await press(pilot, "end", "backspace", "enter")
        assert ruled(table) == e.Modified(BO, -7, -7)


@in_app
async def test_notes_whispers_and_taking_over_work_in_a_game_with_no_rulings():
    table = open_table("farked", ["Ann", "[b]Vex,bot=casual"], seed=1, gm=True)
    async with running(table) as pilot:
        await press(pilot, *"mn", *typed("[b]q"))
        await settle(pilot)
        assert "[b]q" in screen_text(pilot)
        await press(pilot, *"mw1", *typed("Run"), *"mt1", *"mt1")
    assert [event for _, event in table.game.asides] == [
        Noted("[b]q"),
        Whispered("Ann", "Run"),
        TookOver("[b]Vex", True),
        TookOver("[b]Vex", False),
    ]


@in_app
async def test_the_board_shows_every_secret_as_one():
    async with running(casino(), (160, 50)) as pilot:
        shown = screen_text(pilot)
    for secret in (
        "hands are secret",
        "distracted",
        "Ann rolls 5 harder",
        "Sense 4D, saw Ann",
        "(secret)",
    ):
        assert secret in shown


@in_app
async def test_secrets_that_do_not_fit_a_small_terminal_are_two_keys_away():
    async with running(casino()) as pilot:
        assert "2 more: press m, then s" in screen_text(pilot)
        await press(pilot, "m", "s")
        await settle(pilot)
        for secret in ("Vex's powers: Sense 4D.", "Vex saw Ann with 3 3 5 5 5", "is distracted"):
            assert secret in screen_text(pilot)


@in_app
async def test_an_open_accusation_shows_in_the_top_line_the_seats_and_the_prompt():
    async with running(casino(WILD_ONE)) as pilot:
        shown = screen_text(pilot)
    for words in ("RULING DUE", "ACCUSED ", "accuses Baron Drax of cheating. Your ruling?"):
        assert words in shown


@in_app
async def test_without_a_game_master_there_is_no_chair():
    async with running(open_table("farked", 2, seed=1)) as pilot:
        await press(pilot, "m")
        assert "GAME MASTER" not in screen_text(pilot)
        assert "does nothing here" in screen_text(pilot)


def test_plain_mode_marks_secrets_and_asks_for_the_ruling(bones):
    lines = "23556\n14446\ncheck\ncheck\nmodify Ann -2\ncheat 2\n1555\ntable\nfine 20\n"
    flags = ("--seat", "Ann", "--seat", "Bo", "--set", "gm=on", "--dice", "manual", "--plain")
    said = " ".join(bones("play", "sabacc", *flags, typed=lines).out.split())
    assert "(secret) Ann tries to change the 2 by cheating, and must roll 8, not the usual" in said
    assert "(secret) Ann checks" not in said
    assert "accuses Ann of cheating. Game master, type dismiss, fine 20 or catch." in said
    assert "The game master fines Ann 20 coins" in said


@in_app
async def test_an_accusation_is_shown_as_the_risk_of_a_cheat_who_cannot_be_caught():
    table = open_table("sabacc", ["Ann,gambling=8D,skifter=on", "Bo"], gm=True)
    async with running(enter(table, "23556", "14446", "check", "check")) as pilot:
        await press(pilot, "1")
        assert screen_text(pilot).count("17% accused") == 3
        await press(pilot, "2", "3", "tab", "tab")
        assert "▸Skifter" in screen_text(pilot)
