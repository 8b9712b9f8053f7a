"""How many steps a game takes, fitted to games between casual bots."""

from engine.options import Options


def steps(options: Options, seats: int) -> float:
    deal = {"standard": 1.0, "imperial": 1.4, "senate": 1.9}[options.text("deal")]
    deal += 0.3 if options.on("first_bet") else 0.0
    passes = 0.6 + 0.4 * options.number("passes")
    return options.number("hands") * (3 + 4 * seats) * deal * passes
