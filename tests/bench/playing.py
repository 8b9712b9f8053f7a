"""Playing and replaying by keyboard: from a key to the end of the frame that answers it."""

from contextlib import ExitStack
from functools import partial
from random import Random

from engine import games
from tests.bench.opening import NOISE
from tests.bench.rows import Row, in_turn, p95
from tests.bench.stage import INSTANT, PEER, TABLE_PAINTED, fullest
from tests.bench.tables import fullest_flags

KEYS_TIMED = 60
STEPS_COACHED = 20
SEEKS = 40
_KEY_LIMITS = {(80, 24): 3, (140, 45): 3.5}
_UNDER_WAY = 40
# Tried in turn until one makes a step. After a game, y starts the next.
_KEYS = {
    "farked": ("b", "n", "space", "y"),
    # An amount takes y as text, which [ replaces.
    "barbudi": ("enter", "space", "y", "["),
    "cattle-baron": ("enter", "enter", "space", "y"),
    "sabacc": ("p", "c", "space", "y"),
}
_MOST_TRIES = 5


class Player:
    """Somebody at a table, with bots at their quickest and no animation."""

    def __init__(self, stage, stack, game, save=None, **where):
        """It resumes the save; without one, it starts the game's fullest table."""
        home = stage.home([save] if save else [], INSTANT)
        new = ("play", *fullest_flags(game), "--seed", 1, "--save", home / "0.bones")
        terminal = stage.bones(*(["resume"] if save else new), home=home, **where)
        self.terminal = stack.enter_context(terminal)
        self.terminal.wait_for(*TABLE_PAINTED)
        self.terminal.settle()
        self._game, self._save = game, home / "0.bones"

    def step(self):
        """The time to repaint after the next key that adds to the save."""
        for key in _KEYS.get(self._game, ("space", "y")) * _MOST_TRIES:
            size = self._save.stat().st_size
            self.terminal.press(key)
            frames = self.terminal.settle()
            if frames and self._save.stat().st_size > size:
                return frames[0]
        raise TimeoutError(f"No key makes a step in {self._game}: {self.terminal.text[-2000:]}")

    def step_with_a_hint(self):
        self.terminal.press("h")
        self.terminal.settle()
        self.step()


def repaint(terminal, key):
    terminal.press(key)
    return (terminal.settle() or terminal.settle(1))[0]


def keys(stage):
    """Every table is open at once, so each has a person's pause between its keys."""
    with ExitStack() as stack:
        sides = []
        for game in games.NAMES:
            peer = stack.enter_context(stage.peer())
            peer.wait_for("Press a key")
            saves = (fullest(game, _UNDER_WAY), fullest(game, 10_000))
            sides += [partial(repaint, peer, "k")]
            sides += [Player(stage, stack, game, save).step for save in saves]
        samples = in_turn(KEYS_TIMED, *sides)
    peer, early, late = (samples[place::3] for place in range(3))
    floor, limit = pooled(peer), _KEY_LIMITS[stage.size]
    yield Row("key to repaint, all games", pooled(early + late), PEER, floor, "ms", limit)
    for game, first, last in zip(games.NAMES, early, late, strict=True):
        yield Row(f"  {game}", p95(first), PEER, floor, "ms", limit)
        yield Row("    after 10,000 steps", p95(last), PEER, floor, "ms", limit)
    yield Row("all keys after 10,000 steps", pooled(late), "early on", pooled(early), "ms", NOISE)


def coach(stage):
    """The same steps at two tables: one with live odds and a hint at each, one with neither."""
    with ExitStack() as stack:
        players = {
            (game, coached): Player(stage, stack, game, fullest(game, _UNDER_WAY, coached))
            for game in games.NAMES
            for coached in (True, False)
        }
        sides = [p.step_with_a_hint if coached else p.step for (_, coached), p in players.items()]
        in_turn(STEPS_COACHED, *sides)
        for game in games.NAMES:
            players[game, True].terminal.settle(0.3)
            on, off = (players[game, coached].terminal.megabytes() for coached in (True, False))
            yield Row(f"memory the coach adds, {game}", on - off, "the limit", 20, "MB", 1)


def seek(stage):
    """Jumps to the start, the end and a typed step, in a long first game."""
    for game in ("farked", "sabacc"):
        home = stage.home([fullest(game, 10_000)], INSTANT)
        with stage.bones("replay", "--game", 1, home=home) as terminal:
            terminal.wait_for(*TABLE_PAINTED)
            terminal.settle()
            steps, seeks = _steps_and_seeks(terminal)
        yield Row(f"replay seek, {game}", p95(seeks), "a single step", p95(steps), "ms", 2)


def _steps_and_seeks(terminal):
    rng, steps, seeks = Random(1), [], []
    for _ in range(SEEKS // 2):
        terminal.press(str(rng.randrange(100, 2000)))
        terminal.settle()
        seeks.append(repaint(terminal, "enter"))
        steps += [repaint(terminal, "right"), repaint(terminal, "left")]
        seeks.append(repaint(terminal, rng.choice(("home", "end"))))
    return steps, seeks


def pooled(tables):
    return p95([sample for samples in tables for sample in samples])
