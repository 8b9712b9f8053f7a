"""The records of Barbudi."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.barbudi.events import Settled


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, settled in table.saw(Settled):
        for seat, gain in enumerate(settled.gains):
            yield table.feat("Biggest round", (seat,), gain, f"won {gain:,} in one round", step)
