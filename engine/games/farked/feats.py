"""The records of Farked."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.farked.events import Banked, Farked, Stole


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, steal in table.saw(Stole):
        did = f"stole {steal.points:,} from {table.names[steal.victim]}"
        yield table.feat("Biggest steal", (steal.seat,), steal.points, did, step)
    for step, bank in table.saw(Banked):
        did = f"banked {bank.points:,} in one turn"
        yield table.feat("Biggest bank", (bank.seat,), bank.points, did, step)
    for step, fark in table.saw(Farked):
        did = f"farked away {fark.lost:,}"
        yield table.feat("Worst fark", (fark.seat,), fark.lost, did, step)
