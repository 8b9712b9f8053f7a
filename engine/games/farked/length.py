"""How many steps a game takes, fitted to games between casual bots."""

from math import log, sqrt

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    target = options.number("target")
    # The luckiest of many seats ends a short race well before the others would.
    race = 0.0145 * target * seats / (1 + 20 * log(seats) / sqrt(target))
    return max(4 * seats, race * (0.85 if options.on("hot_dice") else 1))
