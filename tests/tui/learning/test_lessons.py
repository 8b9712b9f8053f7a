"""Each game's lesson, and the offer of it."""

import re

import pytest

from engine import games
from saves import library
from tests.support import enter, open_table
from tests.tui.pilot import in_app, press, running, screen_text, settle
from tests.tui.typist import at_a_plain_table
from tui.games import has_lesson
from tui.learning.drill import GuidedTurn, Stage
from tui.learning.drill_screen import DrillScreen
from tui.table.screen import TableScreen

TAUGHT = [name for name in games.NAMES if has_lesson(name)]
OFFER = "for a short lesson"


def a_choice():
    return enter(open_table("farked"), "1 5 3 3 6 2")


def keys_in(instruction):
    named = re.findall(r"\b(?:\d+|space|enter|[b-z])\b", instruction)
    return [key for word in named for key in (word if word.isdigit() else [word])]


def test_every_game_with_choices_has_a_lesson():
    assert [each.about.name for each in games.every() if not each.about.is_pure_luck] == TAUGHT


@pytest.mark.parametrize("game", TAUGHT)
@in_app
async def test_the_keys_that_a_lesson_names_lead_through_it_and_every_page_fits(game):
    async with running() as pilot:
        lesson = GuidedTurn(game)
        await pilot.app.push_screen(DrillScreen(lesson))
        while True:
            await settle(pilot)
            page, text = lesson.progress, screen_text(pilot)
            assert lesson.notes[0].text.split()[-1] in text
            assert "PgDn" not in text
            assert lesson.keys in text
            if lesson.stage is Stage.DONE:
                break
            await press(pilot, *(keys_in(lesson.keys) or ["space"]))
            await settle(pilot)
            assert lesson.progress != page


@in_app
async def test_the_offer_takes_no_key_and_is_made_once():
    async with running(a_choice(), lessons=True) as pilot:
        assert OFFER in screen_text(pilot)
        await press(pilot, "b")
        assert "banks 150" in screen_text(pilot)
        assert OFFER not in screen_text(pilot)
    async with running(a_choice(), lessons=True) as pilot:
        assert OFFER not in screen_text(pilot)
    async with running(open_table("sabacc", ["Ann", "Vex,bot=casual"], seed=1), lessons=True) as p:
        assert OFFER in screen_text(p)


@in_app
async def test_a_lesson_keeps_to_its_script_and_leaves_the_game_as_it_was():
    async with running(a_choice(), lessons=True) as pilot:
        before = library.latest().read_bytes()
        await press(pilot, "k", "b")
        await settle(pilot)
        assert "For the lesson: Keep a 1 and a 5" in screen_text(pilot)
        await press(pilot, "q")
        await settle(pilot)
        assert isinstance(pilot.app.screen, TableScreen)
        assert OFFER not in screen_text(pilot)
        assert [path.read_bytes() for path in library.sessions()] == [before]


def test_plain_mode_offers_a_lesson_once_on_a_terminal_and_never_to_a_pipe():
    assert "lesson" not in at_a_plain_table(a_choice(), "bank", is_terminal=False)
    offered = at_a_plain_table(a_choice(), "bank")
    assert "Type lesson" in offered
    assert "Ann banks 150" in offered
    assert "Type lesson" not in at_a_plain_table(a_choice(), "bank")


def test_a_lesson_in_plain_mode():
    moves = ("roll 3", "roll 1 5", "bank", "steal", "roll 1")
    said = at_a_plain_table(a_choice(), "lesson", *moves, "bank")
    marks = (
        "A 1 scores",
        "Keep only dice that score",
        "STOLEN",
        "400 at risk are lost",
        "Ann banks 150",
    )
    places = [said.index(mark) for mark in marks]
    assert places == sorted(places)
