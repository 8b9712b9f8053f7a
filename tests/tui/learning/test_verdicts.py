"""The verdict at the end of a game, and what its review opens on."""

import pytest

from engine.bots import find_bot
from engine.hosting.roles import SPECTATOR
from engine.session.log import Advised, Revealed
from engine.study.replay import Replay
from engine.study.review import review
from tests.hosting import guest
from tests.support import enter, open_table, play_out
from tests.tui.pilot import in_app, press, running, screen_text, settle
from tests.tui.typist import at_a_plain_table
from tui.learning.verdicts import verdicts
from tui.learning.words import review_lines


def reviewed(table, **role):
    replay = Replay(table.session, **role)
    game = table.game.revealed() if replay.viewpoint.revealed else table.game
    return replay, review(game, replay.viewer)


def told(table, **role):
    return [each.text for each in verdicts(*reviewed(table, **role))]


def a_flawless_loss():
    """Ann throws well and banks, and Bo then throws the game in one go."""
    table = open_table("farked", target=1000)
    return enter(table, "6 6 6 1 1 5", "bank", "1 1 1 2 3 4", "bank")


def two_blunders():
    table = open_table("farked", target=1000)
    return enter(
        table, "1 1 1 5 3 4", "roll 5", "2 3 4 6 6", "1 1 1 5 3 4", "roll 5", "11123", "bank"
    )


def a_fold(bos="1 2 3 4 6"):
    return enter(open_table("sabacc", hands=1), "6 6 6 6 6", bos, "check", "raise 10", "fold")


def test_a_flawless_loss_is_put_down_to_the_rivals_dice():
    replay, found = reviewed(a_flawless_loss())
    play, luck, *bos = told(a_flawless_loss())
    assert play == "Ann made no mistake in 1 choice: too few choices to grade."
    assert luck.startswith("The dice were against Ann: own throws +")
    assert bos[1].startswith("The dice were with Bo")
    assert found.all_luck(0) == pytest.approx(-found.worth[0][0], abs=1e-4)
    assert any(
        line.startswith("Ann: luck -") and "the rest +0.0%" in line
        for line in review_lines(replay, found)
    )


def test_a_long_game_is_graded_for_people_and_not_for_bots():
    table = open_table("farked", ["Ann", "Vex,bot=expert"], seed=1)
    play, _ = told(play_out(table, bot=find_bot("farked", "expert")))
    assert play.endswith(" choices: expert, 100 of 100.")


def test_a_choice_with_help_is_left_out():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4")
    table.aside(Advised("Ann"))
    play, _, bos, _ = told(enter(table, "roll 5", "1 1 1 2 3", "bank"))
    assert play == "Ann made no mistake in 1 unaided choice: too few choices to grade."
    assert bos == "Bo had no choice to make, so there is no grade."


@pytest.mark.parametrize("game", ["barbudi", "cattle-baron", "sabacc"])
def test_every_game_with_choices_has_two_lines_for_a_person(game):
    options = {"per_colour": 3} if game == "cattle-baron" else {}
    table = open_table(game, ["Ann", "Vex,bot=casual", "Zed,bot=casual"], seed=1, **options)
    play, luck = told(play_out(table, bot=find_bot(game, "casual")))
    assert (play.startswith("Ann made "), luck.startswith("The dice ")) == (True, True)


def test_a_verdict_tells_nobody_of_another_hand():
    anns = told(a_fold(), role=guest("Ann"))
    assert anns[0].startswith("Ann made 2 mistakes")
    assert anns[1:] == ["Ann's luck rests on dice that stay hidden until a reveal."]
    assert anns == told(a_fold(bos="5 5 5 5 5"), role=guest("Ann"))
    for viewer in ({"role": SPECTATOR}, {}):
        (line,) = told(a_fold(), **viewer)
        assert "hidden dice" in line


def test_a_reveal_adds_the_luck_and_no_other_seats_play():
    table = a_fold()
    table.aside(Revealed(1))
    play, luck, anns, _ = told(table, role=guest("Bo"))
    assert (play.startswith("Bo made"), luck.startswith("The dice were against Bo")) == (True, True)
    assert anns == "How Ann played is told in that seat's own view."


def test_a_review_has_the_viewers_own_mistakes_first():
    lines = review_lines(*reviewed(two_blunders(), role=guest("Ann")))
    own, others = lines.index("Ann's worst mistakes:"), lines.index("The others' worst mistakes:")
    assert own < lines.index("Turning points:") < others
    assert (". Ann: " in lines[own + 1], ". Bo: " in lines[others + 1]) == (True, True)


def test_plain_mode_gives_the_verdict_once():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4")
    said = at_a_plain_table(table, "bank", "standings")
    assert said.count("Ann made no mistake") == said.count("The dice were with Ann") == 1


@in_app
async def test_the_results_have_the_verdict_and_down_scrolls_the_review():
    async with running(two_blunders()) as pilot:
        await settle(pilot)
        assert "Ann made 1 mistake in 1 choice" in screen_text(pilot)
        await press(pilot, "v")
        await settle(pilot)
        assert "Your worst mistakes" in screen_text(pilot)
        await press(pilot, "down")
        assert "Your worst mistakes" not in screen_text(pilot)
        assert ("Review" in screen_text(pilot), pilot.app.screen.replay.step) == (True, 0)


@in_app
async def test_a_game_of_pure_luck_offers_no_review_and_has_no_verdict():
    async with running(play_out(open_table("fifteen", seed=1))) as pilot:
        await settle(pilot)
        assert "review" not in screen_text(pilot)
        assert "The dice" not in screen_text(pilot)
        await press(pilot, "w")
        assert "review" not in screen_text(pilot)


def test_nor_does_it_in_plain_mode():
    said = at_a_plain_table(play_out(open_table("fifteen", seed=1)), "help", "replay", "help")
    assert ("replay:" in said, "review" in said) == (True, False)


def test_a_game_kept_on_a_score_pad_has_no_verdict_on_its_dice():
    table = open_table("farked", target=1000, steals=False)
    enter(table, "1 1 5 2 3 4", "bank")
    table.score_turn(1000)
    (verdict,) = told(table)
    assert verdict.startswith("Ann made")
