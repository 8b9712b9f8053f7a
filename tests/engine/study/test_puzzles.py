"""Positions from past games: each can be solved, and tells nothing of what came after."""

import pytest

from engine.study.puzzles import OwnMistakes, judge
from engine.study.review import review
from tests.support import enter, open_table, play_out

TABLES = [
    ("farked", {"target": 1000}),
    ("barbudi", {"rounds": 2, "fee": 10}),
    ("cattle-baron", {"per_colour": 2}),
    ("sabacc", {"hands": 2}),
    ("sabacc", {"hands": 2, "deal": "senate"}),
]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_the_move_made_is_wrong_and_the_answer_is_right(game, options):
    played = play_out(open_table(game, 3, seed=2, **options)).game
    own = OwnMistakes(played, played.people)
    puzzles = [each for seat in own.seats for each in own.puzzles(seat, review(played, seat))]
    assert puzzles
    for puzzle in puzzles:
        verdict, position = puzzle.judging(puzzle.mistake)(), puzzle.position
        assert not verdict.is_right
        assert puzzle.judging(verdict.best.move)().is_right
        assert position.game.outcome is None
        assert position.story[-1].events == position.scene.events


def test_a_move_that_is_about_as_good_is_right():
    turn = enter(open_table("barbudi", fee=10), "6", "1").turn()
    verdict = judge(turn, turn.moves[0].of(400))
    assert verdict.cost > 10
    assert verdict.is_right
