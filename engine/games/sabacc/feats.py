"""The records of Sabacc."""

from collections.abc import Iterator

from engine.feats import BIGGEST_POT, Feat, PublicGame
from engine.games.sabacc.events import Caught, Raised, Won
from engine.games.sabacc.hands import best_five
from engine.text import spaced


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, won in table.saw(Won):
        pot = sum(won.shares)
        how = f"with {spaced(best_five(tuple(sorted(won.hand))))}" if won.hand else "unseen"
        did = f"{'took' if len(won.winners) == 1 else 'shared'} a pot of {pot:,} {how}"
        yield table.feat(BIGGEST_POT, won.winners, pot, did, step)
    for step, bet in table.saw(Raised):
        did = f"raised by {bet.by:,}{', all in' if bet.all_in else ''}"
        yield table.feat("Biggest raise", (bet.seat,), bet.by, did, step)
    for step, caught in table.saw(Caught):
        did = f"was caught, and fined {caught.fine:,}"
        yield table.feat("Biggest fine", (caught.seat,), caught.fine, did, step)
