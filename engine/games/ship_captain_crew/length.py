"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    return 3.3 * seats
