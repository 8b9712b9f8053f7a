import re
from operator import attrgetter
from pathlib import Path

import pytest

import engine
from engine.bots import random_bot
from engine.session.players import Player
from engine.study.simulation import Simulation, Tally

BOTS = (Player("A", bot="casual"), Player("B", bot="random"))


def test_games_can_be_shared_out_in_any_way():
    simulation = Simulation("farked", BOTS, {"target": 1000}, seed=3)
    assert simulation.run(range(20)) == simulation.run(range(13, 20)) + simulation.run(range(13))


def test_the_first_seat_rotates():
    simulation = Simulation("farked", BOTS, {}, seed=3)
    assert [simulation.table(number).game.names[0] for number in range(3)] == ["A", "B", "A"]


def test_intervals_match_the_textbook():
    # 60 wins of 100, at ten coins a game either way.
    result = Tally(100, 0, (60 * 27720,), (200,), (10_000,)).result(0)
    assert result.win_ci95 == pytest.approx((0.5020, 0.6906), abs=1e-4)
    assert result.coins_ci95 == pytest.approx((2 - 1.930, 2 + 1.930), abs=1e-3)


def test_shared_wins_still_add_up_to_one():
    results = engine.simulate(
        "barbudi", dict.fromkeys("ABC", "random"), games=60, options={"rounds": 1}
    )
    assert sum(result.win_share for result in results.values()) == pytest.approx(1)


def test_a_bots_illegal_move_is_refused():
    with pytest.raises(engine.IllegalMove):
        engine.simulate("farked", {"A": lambda *_: engine.Move("win"), "B": "casual"}, games=1)


def test_the_example_bot_in_the_docs():
    page = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")
    scope = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], scope)
    assert scope["results"]["Mine"].win_ci95[0] > 0.5


def test_the_promised_names():
    promised = {"Amounts", "Bot", "IllegalMove", "Move", "Refused", "Result", "Turn", "simulate"}
    assert promised <= set(engine.__all__)
    assert all(hasattr(engine, name) for name in engine.__all__)


@pytest.mark.parametrize(
    ("game", "promised"),
    [
        ("farked", "scores faces points loot"),
        ("barbudi", "purses round.shooter round.fader round.book.banco round.book.uncovered"),
        ("cattle-baron", "herd studs stocks swiss scores"),
        ("sabacc", "screen felt.purses felt.pot felt.live felt.owed"),
    ],
)
def test_the_promised_parts_of_a_view(game, promised):
    seen = []

    def curious(turn, rng):
        seen.append(attrgetter(*promised.split())(turn.view))
        assert turn.rules.names[turn.seat] == "A"
        assert turn.rules.options["hints"] is True
        return random_bot(turn, rng)

    engine.simulate(game, {"A": curious, "B": "random", "C": "random"}, games=1)
    assert seen
