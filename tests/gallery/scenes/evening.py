"""A knockout from start to end, and settling up."""

from functools import partial

from engine.session.knockout import READY_MADE
from engine.session.log import CashedOut, Gave, Left
from tests.gallery.scene import Scene
from tests.support import NAMES, open_table, play_out
from tests.tui.club.test_evening import knockout

TWELVE = ["Bartholomew", "Evangeline Grace", *NAMES[2:]]


def tavern_night(games, *, over=True, seats=NAMES[:5], chosen=(READY_MADE,)):
    table = knockout(*seats, seed=4, games=chosen, currency="credits")
    while table.game.number < games and play_out(table).session.next_in_knockout():
        table.again()
    return play_out(table) if over else table


def mixed_evening():
    table = play_out(open_table("barbudi", ["Ann", "Bo,wager=his hat", "Cy", "Di"], seed=5, fee=5))
    richest = max(table.session.roster.players, key=lambda player: player.purse).name
    for name in {"Ann", "Bo", "Cy", "Di"} - {richest}:
        table.reseat(Gave(richest, name, 50))
    table.reseat(CashedOut(richest, 100))
    table.reseat(Left("Di"))
    table.start("farked", {"target": 2000, "forfeit": "the washing-up"})
    return play_out(table)


def wagered():
    return open_table("triples", ["Ann,wager=her ship", "Bo,wager=his hat", "Cy"], seed=1)


_twelve = partial(tavern_night, seats=TWELVE, chosen=("high-rolls", "fifteen"))

SCENES = [
    Scene("knockout-in-play", partial(tavern_night, 17, over=False)),
    Scene("knockout-between-games", partial(tavern_night, 17)),
    Scene("knockout-twelve", partial(_twelve, 11)),
    Scene("knockout-won", partial(tavern_night, 100)),
    Scene("wagers", wagered),
    Scene("settling-up", mixed_evening, ("e",)),
    Scene("closing", mixed_evening, ("e", "enter", *"30", "tab", *"EUR")),
    Scene("recap", mixed_evening, ("e", "enter", *"30", "tab", *"EUR", "enter", "c")),
    Scene("settling-up-twelve", partial(_twelve, 100), ("e",)),
]
