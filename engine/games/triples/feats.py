"""The records of Triples."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.triples.events import Threw


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, throw in table.saw(Threw):
        did = f"threw three {throw.triple}s"
        yield table.feat("Highest triple", (throw.seat,), throw.triple, did, step)
