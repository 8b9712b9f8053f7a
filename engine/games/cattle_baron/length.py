"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    colours = seats if options["colours"] == "auto" else options.number("colours")
    return 3.2 * colours * options.number("per_colour")
