"""How many coins Sabacc's expert gains a game, with 95% intervals.

python tests/bench/sabacc_strength.py [--games N] [--seed N] [--rivals N] [--set KEY=VALUE]...
"""

import argparse

from engine.games.sabacc.bots import casual
from engine.games.sabacc.offers import CALL, CHECK
from engine.moves import Amounts
from engine.options import read_pairs
from engine.simulation import simulate


def always_call(turn, rng):
    """Never raises or folds, but changes dice as soundly as the casual bot."""
    return next((move for move in (CALL, CHECK) if move in turn.moves), None) or casual(turn, rng)


def always_raise(turn, rng):
    """Raises the most that it may, and otherwise plays as `always_call`."""
    offer = next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)
    return offer.of(offer.high) if offer else always_call(turn, rng)


RIVALS = {"casual": casual, "always-call": always_call, "always-raise": always_raise}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rivals", type=int, default=1, help="how many seats the expert faces")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    for dice in (5, 7):
        options = {"corellian": dice == 7, **read_pairs(given.set)}
        for name, bot in RIVALS.items():
            seats = {"Expert": "expert", **{f"Rival {n}": bot for n in range(given.rivals)}}
            results = simulate("sabacc", seats, games=given.games, seed=given.seed, options=options)
            coins, (low, high) = results["Expert"].coins, results["Expert"].coins_ci95
            print(f"{dice} dice, against {name:<12} {coins:+6.1f} ({low:+.1f} to {high:+.1f})")


if __name__ == "__main__":
    main()
