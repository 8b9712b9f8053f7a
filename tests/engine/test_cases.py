"""Whole games, with results from a separate model of the rules."""

import pytest

from engine import games
from tests.support import enter, open_case, worked_cases

CASES = {f"{g}-{n}": case for g in games.NAMES for n, case in enumerate(worked_cases(g), 1)}


@pytest.mark.parametrize("name", CASES)
def test_worked_case(name):
    table = enter(open_case(CASES[name]), *CASES[name]["lines"])
    game, session = table.game, table.session
    result = {
        "purses": session.purses(),
        "house": session.house,
        "winners": [game.names[seat] for seat in game.ended.winners],
    }
    if scores := game.rules.scores(game.state):
        result["scores"] = dict(zip(game.names, scores, strict=True))
    assert result == CASES[name]["expect"]
