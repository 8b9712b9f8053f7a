"""The records of Cattle Baron."""

from collections.abc import Iterator

from engine.feats import Feat, PublicGame
from engine.games.cattle_baron.cows import pips
from engine.games.cattle_baron.events import Switched, ThrewLast, Took


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, switch in table.saw(Switched):
        did = f"switched a stock of {switch.gave} for {table.names[switch.other]}'s {switch.got}"
        yield table.feat("Best switch", (switch.seat,), switch.got - switch.gave, did, step)
    for step, take in table.saw(Took):
        worth = pips(take.cows)
        yield table.feat("Biggest take", (take.seat,), worth, f"took cows worth {worth}", step)
    for step, last in table.saw(ThrewLast):
        did = f"finished on {last.score}"
        yield table.feat("Highest score", (last.seat,), last.score, did, step)
