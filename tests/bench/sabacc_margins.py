"""Whether the margins of the coach's estimates are honest.

    python -m tests.bench.sabacc_margins

The estimate for unsolved tables is made at the solved one, where the truth is known, in hands
between two players of the equilibrium. Neither has shown any habits yet.
"""

from random import Random
from statistics import fmean

from engine.games.sabacc import strategy
from engine.games.sabacc.coach import SabaccCoach
from engine.moves import Move
from engine.records import replace
from tests.support import open_table, play_out

HANDS = 1000
BLUNDER = 5


def judged(turn, move):
    """The move's shortfall from the best, and its margin."""
    ranked = SabaccCoach(turn.rules).advise(turn, move).ranked
    rated = next(each for each in ranked if each.move == move)
    return ranked[0].value - rated.value, rated.margin


def measure(hands):
    """The shares of moves within margin, of perfect moves faulted, and of blunders found."""
    # A peek that is one harder changes nothing, but the coach no longer knows the table.
    unsolved = open_table("sabacc", peek_difficulty=26).game.rules
    within, faulted, found, picks = [], [], [], Random(0)

    def perfect(turn, rng):
        if not (spot := strategy.spot_of(turn)):
            return turn.moves[0]
        mix = strategy.load(strategy.EQUILIBRIUM).mix(turn, spot)
        (move,) = rng.choices(list(mix), list(mix.values()))
        shortfall, margin = judged(replace(turn, rules=unsolved), move)
        faulted.append(shortfall > margin)
        if turn.view.felt.phase != "change":
            other = picks.choice([each for each in turn.moves if each.verb != "peek"])
            other = other if isinstance(other, Move) else other.of(picks.randint(1, other.high))
            (truth, _), (shortfall, margin) = (
                judged(each, other) for each in (turn, replace(turn, rules=unsolved))
            )
            within.append(abs(shortfall - truth) <= margin)
            if truth >= BLUNDER:
                found.append(shortfall > margin)
        return move

    for seed in range(hands):
        play_out(open_table("sabacc", seed=seed, hands=1), seed=seed, bot=perfect)
    return fmean(within), fmean(faulted), fmean(found)


def main():
    within, faulted, found = measure(HANDS)
    print(f"The true cost of a random bet is within the margin of its estimate: {within:.1%}")
    print(f"A move of the equilibrium is called a mistake: {faulted:.1%}")
    print(f"A bet that costs {BLUNDER} coins or more is called a mistake: {found:.1%}")


if __name__ == "__main__":
    main()
