"""A library of a thousand different evenings, beside a library of one."""

from functools import cache, partial

from tests.bench.opening import STARTS, opened
from tests.bench.rows import Row, in_turn, medians
from tests.bench.stage import Save
from tests.evenings import evening
from tests.support import saved_bytes

SAVES = 1000
ROUNDS = 21
_LOBBY = ("Continue", "Saved sessions", "leave")
_CLUB = ("Evenings", "not closed", "The book")
_HALL = ("Streak", "Coins over")


@cache
def _saves():
    sessions = (evening(number).session for number in range(SAVES))
    return [Save(saved_bytes(session), session.steps()) for session in sessions]


def _homes(stage):
    """Both have the same session to continue."""
    return stage.home(_saves()), stage.home(_saves()[-1:])


def lobby(stage):
    sides = [partial(opened, partial(stage.bones, home=home), _LOBBY) for home in _homes(stage)]
    ours, theirs = map(medians, in_turn(STARTS, *sides))
    yield Row("lobby with 1,000 saves", ours[0], "with one", theirs[0], "ms", 1.2)


def _club(stage, home):
    """Milliseconds to the painted Club from the lobby's key, and on to its season."""
    with stage.bones(home=home) as terminal:
        terminal.wait_for(*_LOBBY)
        terminal.settle(0.2)
        terminal.press("h")
        club = terminal.wait_for(*_CLUB)
        terminal.settle(0.2)
        terminal.press("s")
        return club, terminal.wait_for(*_HALL)


def fame(stage):
    sides = [partial(_club, stage, home) for home in _homes(stage)]
    (first, _), _ = (side() for side in sides)
    ours, theirs = map(medians, in_turn(ROUNDS, *sides))
    yield Row("the Club, 1,000 cached saves", ours[0], "with one", theirs[0], "ms", 2.5)
    yield Row("its season", ours[1], "with one", theirs[1], "ms", 2.5)
    yield Row("its first reading", first, "once cached", ours[0], "ms", None)
