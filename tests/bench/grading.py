"""Measure what each bot's mistakes cost a decision, which is what grades are set against.

    python -m tests.bench.grading [GAME]...

The three bots share a table, and the first seat rotates. The first table of each game is the
usual one, whose figures go into the game's grading.py; the others show how well they carry over.
The seed is fixed, so the figures are the same on every machine.
"""

import sys
from math import sqrt
from operator import itemgetter
from statistics import quantiles

from engine.games.farked.about import CLASSIC
from engine.session.players import read_player
from engine.study.grades import cost_per_decision, grade_of, report_cards
from engine.study.review import review
from engine.study.simulation import Simulation

BOTS = ("expert", "casual", "random")
# The bots, the options and the number of games.
TABLES = {
    "farked": [
        (BOTS, {}, 40),
        (BOTS, {"target": 2500}, 60),
        (BOTS[:2], {}, 80),
        (BOTS, CLASSIC.values, 16),
        (BOTS[1:], CLASSIC.values, 30),
    ],
    "cattle-baron": [(BOTS, {}, 60), (BOTS * 2, {}, 10)],
    "sabacc": [
        (BOTS, {}, 200),
        (BOTS, {"ante": 2, "limit": 10}, 60),
        (BOTS[:2], {}, 400),
        (BOTS[:2], {"limit": 40}, 200),
    ],
}


def cards_of(game):
    """Each with the luck of its seat."""
    reviewed = review(game)
    luck = dict(zip(game.names, reviewed.luck, strict=True))
    return [(luck[card.name], card) for card in report_cards(game, reviewed)]


def margin(cards):
    """The 95% margin of the cost a decision, with whole games as the samples."""
    mean, weight = cost_per_decision(cards), sum(card.weight for card in cards)
    return 1.96 * sqrt(sum((card.cost - mean * card.weight) ** 2 for card in cards)) / weight


def measure(game, bots, options, games):
    players = tuple(read_player(f"{bot} {seat},bot={bot}") for seat, bot in enumerate(bots))
    simulation = Simulation(game, players, options, seed=1)
    found = [each for number in range(games) for each in cards_of(simulation.play(number))]
    cards = [card for _, card in sorted(found, key=itemgetter(0))]
    print(f"{game} {options or ''}, {len(bots)} seats, {games} games")
    for bot in dict.fromkeys(bots):
        own = [card for card in cards if card.name.startswith(bot)]
        grade, tenths = grade_of(own), quantiles((grade_of([c]).score for c in own), n=10)
        unlucky, lucky = own[: len(own) // 2], own[len(own) // 2 :]
        print(
            f"  {bot:7}{cost_per_decision(own):9.5f} ± {margin(own):.5f} "
            f"over {grade.decisions:,} decisions: {grade.score:.0f}, {grade.word}; "
            f"4 games in 5 score {tenths[0]:.0f} to {tenths[-1]:.0f}; the unluckier half "
            f"{grade_of(unlucky).score:.0f}, the luckier {grade_of(lucky).score:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        for table in TABLES[name]:
            measure(name, *table)
