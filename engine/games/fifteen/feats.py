"""The records of Fifteen."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.fifteen.events import Threw
from engine.text import counted


def feats(table: PublicGame) -> Iterator[Feat]:
    if table.winners and (misses := len(table.saw(Threw)) - 1):
        did = f"threw fifteen after the table's {counted(misses, 'miss', 'misses')}"
        yield table.feat("Longest wait", table.winners, misses, did, table.last_step)
