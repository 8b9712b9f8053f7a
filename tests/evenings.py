"""Many different evenings, for whatever reads a whole library."""

from datetime import datetime
from itertools import count
from random import Random

from engine import dice, games
from engine.bots import find_bot
from engine.session.log import SECOND, Branched, Dated, Entry, Opened
from engine.session.players import Player
from engine.session.session import Session
from engine.session.table import Table
from saves import library
from tests.support import NAMES, enter, play_out, saved_bytes

SHORT = {"farked": {"target": 1500}, "sabacc": {"hands": 2}, "barbudi": {"rounds": 2}}
WIN, MISS = "6 6 2 1", "1 1 1 1"
_DAY = 86_400
_SECONDS = count()


def evening(number, chosen=None, names=NAMES):
    """Three to five people play those games, or else one to five of any. No two are alike."""
    rng = Random(number)
    seated = rng.sample(names, rng.randint(3, min(5, len(names))))
    opened = Opened(dice.seed_from(number), manual_dice=False, date=number * _DAY)
    table = Table.opened(opened, [Player(name, 5000) for name in seated])
    for game in chosen or rng.choices(games.NAMES, k=rng.randint(1, 5)):
        table.start(game, SHORT.get(game, {}))
        # Random bets would leave too few purses for the next game.
        careful = {"bot": find_bot(game, "casual")} if game in ("barbudi", "sabacc") else {}
        play_out(table, seed=number, **careful)
    return table


def played_on(session, when):
    """The same session, as if played at that local time; for a branch, since it was taken."""
    log = session.log
    at = next((at for at, entry in enumerate(log) if isinstance(entry.events[0], Branched)), 0) + 1
    dated = Entry((Dated(int(when.timestamp()) * SECOND),))
    return Session.folded([*log[:at], dated, *log[at:]])


def keep(session, name, when=None):
    """Put a session in the library. Without a time, each is later than the one before."""
    when = when or datetime(2025, 3, 1, 20, len(library.found()))
    library.home().mkdir(exist_ok=True)
    path = library.home() / f"{name}{library.SUFFIX}"
    path.write_bytes(saved_bytes(played_on(session, when)))
    return path


def won_by(*winners, seats=("Ann", "Bo", "Cy"), **options):
    """An evening of Fifteen, unlike any other. None abandons a game."""
    opened = Opened(dice.seed_from(0), manual_dice=True, date=next(_SECONDS))
    table = Table.opened(opened, map(Player, seats))
    for winner in winners:
        table.start("fifteen", options)
        if winner:
            enter(table, *[MISS] * table.game.names.index(winner), WIN)
        else:
            table.abandon()
    return table
