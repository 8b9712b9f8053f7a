"""The records of Ship, Captain and Crew."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.ship_captain_crew.events import Threw


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, throw in table.saw(Threw):
        did = f"sailed with a crew of {throw.crew}"
        yield table.feat("Biggest crew", (throw.seat,), throw.crew, did, step)
