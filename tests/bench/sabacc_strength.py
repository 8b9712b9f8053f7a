"""How many coins Sabacc's expert gains a game, with 95% intervals.

python -m tests.bench.sabacc_strength [RIVAL]... [--deals N] [--seats N] [--set KEY=VALUE]...

As in duplicate bridge, each deal is played once with the expert in each seat, and a seat gets the
same dice whoever sits in it. Much of the luck cancels.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean, stdev

from engine import dice
from engine.bots import TurnOf
from engine.games.sabacc.bots import expert
from engine.moves import only_move
from engine.options import read_pairs
from engine.rules import Over, Throw
from tests.bench.sabacc_rivals import RIVALS
from tests.support import open_table


def play(game, bots, seed):
    """Each seat's gain. A throw depends only on the seed, the hand, the seat and its purpose."""
    rules, state, thrown = game.rules, game.state, Counter()
    whims = [Random(f"{seed} {seat}") for seat in rules.seats]
    while not isinstance(pending := rules.pending(state), Over):
        seat, felt = pending.seat, state.felt
        if isinstance(pending, Throw):
            hand = felt.hand + (felt.phase == "between")
            key = hand, seat, ("", "roll", "wild", "resist", "throw").index(state.stage)
            thrown[key] += 1
            faces = dice.throw(dice.seed_from(seed, *key), thrown[key], pending.sides)
            events = rules.thrown(state, faces)
        else:
            turn = TurnOf.at(rules, state, seat)
            events = rules.decide(state, only_move(turn.moves) or bots[seat](turn, whims[seat]))
        state = game.follow(state, events)[1]
    return rules.gains(state.felt)


def match(rival, deals, *, seats=2, seed=1, bot=expert, **options):
    """The bot's mean gain a game, and how far the 95% interval reaches on each side."""
    game = open_table("sabacc", seats, **options).game

    def gain(deal, seat):
        bots = [bot if at == seat else rival for at in range(seats)]
        return play(game, bots, seed * 10**9 + deal)[seat]

    gains = [fmean(gain(deal, seat) for seat in range(seats)) for deal in range(deals)]
    return fmean(gains), 1.96 * stdev(gains) / deals**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rivals", nargs="*", default=RIVALS, help=", ".join(RIVALS))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    for name in given.rivals:
        options = read_pairs(given.set)
        coins, reach = match(
            RIVALS[name], given.deals, seats=given.seats, seed=given.seed, **options
        )
        print(f"{name:<16} {coins:+6.1f} ± {reach:.1f}", flush=True)


if __name__ == "__main__":
    main()
