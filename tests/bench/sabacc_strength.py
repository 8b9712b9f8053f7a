"""How many coins Sabacc's expert gains a game, with 95% intervals.

python -m tests.bench.sabacc_strength [RIVAL]... [--deals N] [--seats N] [--set KEY=VALUE]...

As in duplicate bridge, each deal is played once with the expert in each seat, and a seat gets the
same dice whoever sits in it. Much of the luck cancels. More is taken off throw by throw, as an
amount whose mean is exactly nothing.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean, stdev

from engine import dice
from engine.bots import TurnOf
from engine.games.sabacc import reading, spreads
from engine.games.sabacc.bots import expert
from engine.games.sabacc.hands import joined
from engine.moves import only_move
from engine.options import read_pairs
from engine.records import without
from engine.rules import Over, Throw
from tests.bench.sabacc_rivals import RIVALS
from tests.support import open_table


def luck(rules, state, faces, seat):
    """What a throw of hidden dice adds to a seat's share of the pot, were all to stand pat."""
    felt, screens = state.felt, state.screens
    if seat not in felt.live or (state.stage or felt.phase) not in ("deal", "throw"):
        return 0.0
    thrower = screens[felt.seat]
    kept = without(thrower.dice, thrower.attempt.dice) if state.stage else thrower.dice

    def share(thrown):
        held = {at: thrown if at == felt.seat else screens[at].dice for at in felt.live}
        ladders = {at: spreads.prospects(held[at], reading.knack(rules, at), 0) for at in held}
        return spreads.share(ladders.pop(seat), *ladders.values())

    return felt.pot * (share(joined(kept, faces)) - share(kept))


def play(game, bots, seed, watched):
    """A seat's gain less its luck. A throw depends on the seed, hand, thrower and purpose alone."""
    rules, state, thrown, lucky = game.rules, game.state, Counter(), 0.0
    whims = [Random(f"{seed} {seat}") for seat in rules.seats]
    while not isinstance(pending := rules.pending(state), Over):
        seat, felt = pending.seat, state.felt
        if isinstance(pending, Throw):
            hand = felt.hand + (felt.phase == "between")
            key = hand, seat, ("", "roll", "wild", "resist", "throw").index(state.stage)
            thrown[key] += 1
            faces = dice.throw(dice.seed_from(seed, *key), thrown[key], pending.sides)
            lucky += luck(rules, state, faces, watched)
            events = rules.thrown(state, faces)
        else:
            turn = TurnOf.at(rules, state, seat)
            events = rules.decide(state, only_move(turn.moves) or bots[seat](turn, whims[seat]))
        state = game.follow(state, events)[1]
    return rules.gains(state.felt)[watched] - lucky


def match(rival, deals, *, seats=2, seed=1, bot=expert, **options):
    """The bot's mean gain a game, and how far the 95% interval reaches on each side."""
    game = open_table("sabacc", seats, **options).game

    def gain(deal, seat):
        bots = [bot if at == seat else rival for at in range(seats)]
        return play(game, bots, seed * 10**9 + deal, seat)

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
