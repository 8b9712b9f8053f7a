"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    bouts = 3 if options.on("best_of_three") else 1
    return 1.1 * seats * bouts
