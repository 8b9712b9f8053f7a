"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    throws = 5 if options.on("shooters_call") else 3
    return options.number("rounds") * (throws + 1.3 * seats)
