"""A table calls its money by its `currency`, wherever it speaks."""

from random import Random

import pytest

from engine import games
from engine.hosting.awaiting import ChoiceDue, awaited
from engine.hosting.story import story_of
from engine.hosting.summaries import summary_of
from engine.rules import REFEREE
from tests.support import open_table, play_out, saved_bytes, step
from tests.tui.pilot import LARGE, in_app, press, running, screen_text, settle
from tui.client.narration import Narrator
from tui.words.phrases import coins

SEATS = ["Ann,purse=40,wager=a hat", "Bo,purse=25", "Cy,purse=11", "Di,purse=0"]
SHORT = {"farked": {"target": 500}, "cattle-baron": {"per_colour": 2}, "barbudi": {"fee": 5}}
LOOKS = "help\nmoves\nhint\ntable\nstandings\nsettle\nraise 9999\nbanco 9999\nbuy Ann 0\n"
BETWEEN = "review\ncash Ann 9999\ngive Ann Bo 9999\nbuy Di 5\ngive Di Bo 1\ncash Di 1\njoin Ed\n"


def table_of(game, seed=1):
    return open_table(game, SEATS, seed=seed, currency="credits", **SHORT.get(game, {}))


def test_one_of_a_currency():
    named = ("coins", "credits", "gold", "pieces", "brass", "pieces of eight")
    assert [coins(1, each)[2:] for each in named] == ["coin", "credit", *named[2:]]
    assert coins(1200, "gold") == "1,200 gold"


@pytest.mark.parametrize("game", games.NAMES)
def test_the_story_and_the_questions(game):
    said = []
    for seed in range(5):
        table, rng = table_of(game, seed), Random(seed)
        played = table.game
        wording = Narrator(summary_of(played)).wording
        while not played.over:
            if isinstance(due := awaited(played), ChoiceDue):
                view = played.rules.view(played.state, due.seat)
                said += [wording.ask(view, due.seat), *wording.table(view)]
            step(table, rng)
        said += Narrator(summary_of(played)).transcript(story_of(played, REFEREE))
    assert "Ann wagers: a hat" in said
    assert any("credit" in text for text in said)
    assert [text for text in said if "coin" in text.lower()] == []


@pytest.mark.parametrize("game", games.NAMES)
def test_plain_mode_and_the_commands(bones, tmp_path, game):
    def on(table, *arguments, typed=""):
        save.write_bytes(saved_bytes(table.session))
        ran = bones(arguments[0], save, *arguments[1:], typed=typed)
        assert ran.status == 0
        return (ran.out + ran.err).replace(str(save), "").splitlines()

    save, table = tmp_path / "night.bones", table_of(game)
    said = on(play_out(table, steps=4), "resume", "--plain", typed=LOOKS)
    said += on(play_out(table), "resume", "--plain", typed=LOOKS + BETWEEN + "end")
    for arguments in (["show"], ["show", "--markdown"], ["settle"], ["review"]):
        said += on(table, *arguments)
    assert [text for text in said if "coin" in text.lower()] == []


@pytest.mark.parametrize("game", games.NAMES)
@in_app
async def test_the_full_screen(game):
    said = []
    for steps, keys in ((4, "h"), (100_000, ("space", "e", "escape", ":", "escape", "v"))):
        async with running(play_out(table_of(game), steps=steps), LARGE) as pilot:
            for key in keys:
                said += screen_text(pilot).splitlines()
                await press(pilot, key)
                await settle(pilot)
            said += screen_text(pilot).splitlines()
    assert [text for text in said if "coin" in text.lower()] == []
