"""How long a Tavern night lasts: `python -m tests.bench.tavern_night [NIGHTS [ANTE...]]`."""

import sys
from statistics import mean, quantiles

from engine import dice
from engine.games import SECONDS_A_STEP
from engine.session.knockout import READY_MADE
from engine.session.log import Opened
from engine.session.players import Player
from engine.session.table import Table
from tests.support import NAMES, play_out


def night(seats, seed, **options):
    """Its games and its throws. The four games have no moves."""
    opened = Opened(dice.seed_from(seed), manual_dice=False, date=0)
    table = Table.opened(opened, map(Player, NAMES[:seats]))
    table.knock_out([READY_MADE], options)
    while play_out(table).session.next_in_knockout():
        table.again()
    return len(table.session.games), table.session.throws


def minutes(throws):
    return throws * SECONDS_A_STEP / 60


def spread(values):
    """The mean, and from the 10th percentile to the 90th."""
    low, *_, high = quantiles(values, n=10)
    return f"{mean(values):.1f} ({low:.0f} to {high:.0f})"


def main(nights=1000, *antes):
    print("| Seats | Ante | Games | Throws | Minutes |")
    runs = [(5, {"ante": ante}) for ante in antes] or [(seats, {}) for seats in (2, 3, 5, 8)]
    for seats, options in runs:
        games, throws = zip(*(night(seats, seed, **options) for seed in range(nights)), strict=True)
        figures = map(spread, (games, throws, [*map(minutes, throws)]))
        print(f"| {seats} | {options.get('ante', 'its own')} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
