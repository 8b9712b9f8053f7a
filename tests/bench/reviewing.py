"""Reviews, by the clock: worked out on every core, on one, and opened a second time."""

import asyncio
import os
import time

from engine.bots import find_bot
from engine.study.review import ReviewJob, review
from tests.bench.rows import Row
from tests.support import open_table, play_out
from tui.learning.reviews import compute_review

GAMES = {
    "six-seat Cattle Baron": ("cattle-baron", 6, {}),
    "the largest herd": ("cattle-baron", 6, {"colours": 8, "per_colour": 12}),
    "100 hands of Sabacc": ("sabacc", 2, {"hands": 100, "ante": 1, "limit": 2}),
    "500 hands of Sabacc": ("sabacc", 2, {"hands": 500, "ante": 1, "limit": 2}),
}


def milliseconds(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def reviews(stage):
    os.environ["BONES_HOME"] = str(stage.home())
    for label, (name, seats, options) in GAMES.items():
        table = open_table(name, seats, seed=1, **options)
        game = play_out(table, bot=find_bot(name, "casual")).game

        def spread(game=game):
            asyncio.run(compute_review(ReviewJob(game)))

        first, again = milliseconds(spread), milliseconds(spread)
        alone = milliseconds(lambda game=game: review(game))
        yield Row(f"review, {label}", first, "on one core", alone, "ms", 1)
        yield Row("  the second time", again, "the first", first, "ms", 0.1)
