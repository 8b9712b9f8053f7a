"""A review is the same however it is worked out, is kept, and is honest about its margins."""

import asyncio

import pytest

from engine import games
from engine.bots import find_bot
from engine.coach import Advice, Rated
from engine.moves import Move
from engine.study.review import ReviewJob, review
from tests.support import open_table, play_out
from tui.learning import reviews


def played(name="farked", seed=1, seats=None, bot="casual", **options):
    options = options or {"farked": {"target": 2000}, "sabacc": {"hands": 2}}.get(name, {})
    return play_out(open_table(name, seats, seed=seed, **options), bot=find_bot(name, bot)).game


def worked_out(game, shown=None):
    show = [].append if shown is None else shown.append
    return asyncio.run(asyncio.wait_for(reviews.compute_review(ReviewJob(game), show), 120))


def test_it_grows_step_by_step_and_is_the_same_on_other_processes(monkeypatch):
    monkeypatch.setattr(reviews, "_WORTH_SPREADING", 0)
    game, shown = played(), []
    assert worked_out(game, shown) == review(game) == shown[-1]
    done = [each.done for each in shown]
    assert (done == sorted(set(done)), len(done) > 5, done[-1]) == (True, True, 1)


def test_it_is_kept_for_that_game_alone_and_a_damaged_copy_is_made_again(home):
    game, again = played(), []
    first = worked_out(game)
    assert (worked_out(game, again), again) == (first, [])
    [kept] = (home / "reviews").iterdir()
    sound = kept.read_bytes()
    for damaged in (b"", sound[:-1], sound[:40] + bytes([sound[40] ^ 1]) + sound[41:]):
        kept.write_bytes(damaged)
        assert (worked_out(game), kept.read_bytes()) == (first, sound)
    assert worked_out(played(seed=2)) != first


@pytest.mark.parametrize("name", games.NAMES)
def test_a_reviews_figures_add_up(bones, name):
    game = played(name)
    found = review(game)
    for seat in game.rules.seats:
        won = (seat in game.winners) / len(game.winners)
        result = game.gains[seat] if found.unit == "coins" else won
        parts = found.worth[0][seat] + found.luck[seat] - found.cost[seat] + found.rest(seat)
        assert parts == pytest.approx(result, abs=1e-6)


def test_a_move_within_its_margin_is_about_as_good():
    best, near, far = (
        Rated(Move(v), x, margin=0.02) for v, x in (("a", 0.5), ("b", 0.49), ("c", 0.4))
    )
    advice = Advice.of([far, near, best], exact=False)
    assert [advice.is_about_as_good(each) for each in advice.ranked] == [True, True, False]


@pytest.mark.slow
def test_sampling_noise_is_no_mistake_in_cattle_baron():
    assert review(played("cattle-baron", bot="expert")).mistakes == ()
    slips = review(played("cattle-baron", bot="random")).mistakes
    assert slips
    assert all(slip.cost > slip.margin for slip in slips)
