"""The records of High Rolls."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.high_rolls.events import Threw
from engine.text import counted


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, throw in table.saw(Threw):
        did = f"threw {throw.total:,} with {counted(len(throw.faces), 'die', 'dice')}"
        yield table.feat("Highest throw", (throw.seat,), throw.total, did, step)
