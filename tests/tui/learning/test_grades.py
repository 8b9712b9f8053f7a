"""Grades: what counts, for whom, and how they are kept."""

import asyncio

import pytest

from engine import games
from engine.bots import find_bot
from engine.session.log import Advised
from engine.study.grades import Grade, cost_per_decision, grade_of, report_cards, yardstick_of
from engine.study.review import review
from tests.hosting import sitting_at
from tests.support import enter, open_table, play_out
from tui.club import fame
from tui.learning.saved import Gradebook

GRADED = [name for name in games.NAMES if yardstick_of(name)]


def cards_of(table):
    return {card.name: card for card in report_cards(table.game, review(table.game))}


def saved(table):
    with sitting_at(table) as saved_table:
        return saved_table.journal.path


def a_blunder_and_then(*lines):
    return enter(open_table("farked", target=1000), "1 1 1 5 3 4", "roll 5", *lines)


@pytest.mark.parametrize("game", GRADED)
def test_the_scale_runs_from_the_random_bot_through_the_casual_to_no_mistakes(game):
    yardstick = yardstick_of(game)
    costs = (0, yardstick.casual, yardstick.random, 10 * yardstick.random)
    scores = [yardstick.score(cost) for cost in costs]
    assert scores == pytest.approx([100, 50, 0, 0])
    assert [Grade(score, 1).word for score in scores] == ["expert", "casual", "wild", "wild"]


def test_farkeds_bots_come_out_in_order():
    def score(bot):
        tables = (open_table("farked", seed=seed, target=2500) for seed in range(4))
        played = (play_out(table, bot=find_bot("farked", bot)) for table in tables)
        return grade_of([card for table in played for card in cards_of(table).values()]).score

    assert score("expert") == 100 > score("casual") > 30 > score("random")


def test_what_the_dice_do_after_a_mistake_changes_nothing_of_its_cost():
    lost = cards_of(a_blunder_and_then("2 3 4 6 6", "1 1 1 2 3 4", "bank"))["Ann"]
    won = cards_of(a_blunder_and_then("1 1 1 2 3", "bank"))["Ann"]
    assert lost.cost == won.cost > 0


def test_a_decision_in_a_game_that_is_all_but_over_counts_for_little():
    even = enter(open_table("farked", target=1000), "5 2 3 3 4 6", "roll 5", "2 3 4 6 6")
    cards = cards_of(enter(even, "1 1 1 2 3 4", "bank"))
    assert cards["Ann"].decisions == cards["Bo"].decisions == 1
    assert cards["Bo"].weight < cards["Ann"].weight / 10
    assert cost_per_decision([cards["Bo"]]) == 0


def test_a_stand_ins_moves_count_for_nobody():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4")
    table.away("Ann")
    assert list(cards_of(enter(table, "roll 5", "2 3 4 6 6", "1 1 1 2 3 4", "bank"))) == ["Bo"]


def test_a_move_after_a_hint_counts_in_no_grade_but_can_still_be_practised():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4")
    table.aside(Advised("Ann"))
    enter(table, "bank").undo()
    card = cards_of(enter(table, "roll 5", "2 3 4 6 6", "1 1 1 2 3 4", "bank"))["Ann"]
    assert (card.decisions, card.cost, card.weight, card.mistakes) == (0, 0, 0, (2,))
    assert not grade_of([card]).is_given


def test_a_hint_for_a_throw_that_is_taken_back_helps_with_no_other():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4")
    table.aside(Advised("Ann"))
    table.undo()
    assert cards_of(enter(table, "1 1 1 5 5 4", "bank"))["Ann"].decisions == 1


def test_no_grade_is_given_on_a_handful_of_decisions():
    card = cards_of(a_blunder_and_then("1 1 1 2 3", "bank"))["Ann"]
    assert (card.decisions, fame.grades([card] * 9)) == (2, {})
    assert fame.grade([card] * 9).startswith("none yet, on 18 recent decisions")
    assert list(fame.grades([card] * 10)) == [10]


def test_games_are_graded_once_on_request_and_a_damaged_cache_is_rebuilt(home):
    path = saved(a_blunder_and_then("1 1 1 2 3", "bank"))
    path.with_stem("copy").write_bytes(path.read_bytes())
    saved(a_blunder_and_then())
    saved(play_out(open_table("fifteen", seed=1)))
    book = Gradebook()
    assert (book.cards, len(book.ungraded)) == ({}, 1)
    asyncio.run(book.grade())
    graded = book.cards
    assert [card.mistakes for cards in graded.values() for card in cards] == [(2,)]
    assert (Gradebook().cards, Gradebook().ungraded) == (graded, [])
    cache = home / "cache" / "report-cards"
    cache.write_bytes(cache.read_bytes()[:-1] + b"\x03")
    book = Gradebook()
    assert book.cards == {}
    asyncio.run(book.grade())
    assert book.cards == graded


def test_a_save_that_goes_while_it_waits_to_be_graded_is_passed_over():
    path = saved(a_blunder_and_then("1 1 1 2 3", "bank"))
    book = Gradebook()
    path.unlink()
    asyncio.run(book.grade())
    assert book.cards == {}


@pytest.mark.slow
def test_the_casual_bot_is_no_expert_at_the_solved_sabacc_table():
    tables = (open_table("sabacc", seed=seed) for seed in range(30))
    played = (play_out(table, bot=find_bot("sabacc", "casual")) for table in tables)
    cards = [card for table in played for card in cards_of(table).values()]
    assert grade_of(cards).word in ("casual", "strong")
