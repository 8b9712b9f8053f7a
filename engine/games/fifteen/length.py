"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    # 140 of the 1,296 throws make 15, whoever throws them.
    return 1296 / 140
