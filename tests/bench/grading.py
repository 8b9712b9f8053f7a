"""Measure what each bot's mistakes cost a decision, which is what grades are set against.

    python -m tests.bench.grading [GAME]...

The three bots share a table, and the first seat rotates. The first table of each game is the
usual one, whose figures go into the game's grading.py; the others show how well they carry over.
The seed is fixed, so the figures are the same on every machine.
"""

import sys
from math import sqrt
from statistics import quantiles

from engine.appraisal import appraise
from engine.grades import cost_per_decision, grade_of, report_cards
from engine.players import read_player
from engine.records import replace
from engine.review import Reviewing
from engine.simulation import Simulation

BOTS = ("expert", "casual", "random")
# The bots, the options and the number of games.
TABLES = {
    "farked": [(BOTS, {}, 30), (BOTS, {"target": 2500}, 60), (BOTS[1:], {}, 30)],
    "cattle-baron": [(BOTS, {}, 60), (BOTS * 2, {}, 12)],
    "sabacc": [(BOTS, {}, 60), (BOTS, {"ante": 2, "limit": 10}, 30), (BOTS[1:], {}, 30)],
}


def cards_of(game):
    """Luck is no part of a grade, so the time to work it out is saved."""
    work = Reviewing(game)
    found = [each for batch in work.batches() for each in appraise(replace(batch, sees_all=False))]
    return report_cards(game, work.so_far(found))


def margin(cards):
    """The 95% margin of the cost a decision, with whole games as the samples."""
    mean, decisions = cost_per_decision(cards), sum(card.decisions for card in cards)
    return 1.96 * sqrt(sum((card.cost - mean * card.decisions) ** 2 for card in cards)) / decisions


def measure(game, bots, options, games):
    players = tuple(read_player(f"{bot} {seat},bot={bot}") for seat, bot in enumerate(bots))
    simulation = Simulation(game, players, options, seed=1)
    cards = [card for number in range(games) for card in cards_of(simulation.play(number))]
    print(f"{game} {options or ''}, {len(bots)} seats, {games} games")
    for bot in dict.fromkeys(bots):
        own = [card for card in cards if card.name.startswith(bot)]
        grade, tenths = grade_of(own), quantiles((grade_of([c]).score for c in own), n=10)
        print(
            f"  {bot:7}{cost_per_decision(own):9.5f} ± {margin(own):.5f} "
            f"over {grade.decisions:,} decisions: {grade.score:.0f}, {grade.word}; "
            f"4 games in 5 score {tenths[0]:.0f} to {tenths[-1]:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        for table in TABLES[name]:
            measure(name, *table)
