"""What each game of a session won and lost, under ids that are the same in every copy of it.

The club's book keeps these ids, so they are made only of values that no release will change.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from itertools import groupby
from operator import attrgetter

from msgspec import msgpack

from engine.evening.money import Party
from engine.options import FORFEIT
from engine.records import Record
from engine.session.game import Game
from engine.session.log import Branched, Entry, GameStarted, Interjection, TookBack
from engine.session.session import Session
from engine.text import folded


class SessionId(Record):
    own: bytes
    """Shared by a session's copies and rescues."""
    origin: bytes
    """The `own` of the session that a branch was first taken from. Otherwise it is `own`."""


class GameGains(Record):
    id: bytes
    number: int
    reach: int
    """Where in the log the game last changed. Of two copies of a game, the further stands."""
    currency: str
    people: dict[str, int]
    """By name as saved. What they do not add up to is the house's, which the bots are part of."""


class Debt(Record):
    """A forfeit or a wager that is owed. It is never coins."""

    game: int
    debtors: tuple[str, ...]
    winners: tuple[str, ...]
    what: str
    is_wager: bool


def debts(game: Game) -> tuple[Debt, ...]:
    """The forfeits and wagers owed for a game; none if nobody won."""
    winners = tuple(game.names[seat] for seat in game.winners)
    losers = tuple(name for name in game.names if winners and name not in winners)
    forfeit = game.options.text(FORFEIT.key)
    forfeits = [Debt(game.number, losers, winners, forfeit, False)] if forfeit and losers else []
    wagers = [
        Debt(game.number, (name,), winners, wager, True)
        for name, wager in zip(game.names, game.wagers, strict=True)
        if wager and name in losers
    ]
    return (*forfeits, *wagers)


def session_id(session: Session) -> SessionId:
    first = session.games[0]
    return SessionId(_id(first, session.seed), _id(first, session.opened.seed))


def gains_so_far(game: Game) -> tuple[int, ...]:
    """Each seat's gain. A game in play counts as if it were abandoned now."""
    if game.over:
        return game.gains
    purses = game.rules.refunded(game.state).purses
    by_seat = zip(game.rules.setup.purses, game.bought, purses, strict=True)
    return tuple(now - then - bought for then, bought, now in by_seat)


def by_currency(games: Iterable[Game]) -> dict[str, list[Game]]:
    """The games of each currency, in any letter case. The latest game's currency comes last."""
    groups: dict[str, list[Game]] = {}
    for currency, running in groupby(games, attrgetter("currency")):
        key = folded(currency)
        groups[key] = [*groups.pop(key, []), *running]
    return {group[-1].currency: group for group in groups.values()}


def total_gains(games: Iterable[Game]) -> Counter[Party]:
    """What each seat, and the house, gained over games of one currency. It adds up to zero."""
    totals = Counter[Party]()
    for game in games:
        gains = gains_so_far(game)
        totals[None] -= sum(gains)
        for name, gain in zip(game.names, gains, strict=True):
            totals[name] += gain
    return totals


def gains_by_game(session: Session) -> tuple[GameGains, ...]:
    """The people's gains in each game, leaving out a second try in a branch.

    A run is played for nobody's money, so its games have none.
    """
    seed, seeds, reaches = session.opened.seed, list[bytes](), list[int]()
    for at, entry in enumerate(session.log):
        match entry:
            case Entry(seat=int()) | Entry((Interjection() | TookBack(), *_)):
                reaches[-1] = at
            case Entry((GameStarted(), *_)):
                seeds.append(seed)
                reaches.append(at)
            case Entry((Branched() as branched,)):
                seed = branched.seed
    return tuple(
        GameGains(
            _id(game, seed),
            game.number,
            reach,
            game.currency,
            {} if session.run else _people(game),
        )
        for game, seed, reach in zip(session.games, seeds, reaches, strict=True)
        if not game.retried
    )


def _people(game: Game) -> dict[str, int]:
    bots = {player.name for player in game.roster.players if player.bot}
    by_seat = zip(game.names, gains_so_far(game), strict=True)
    return {name: gain for name, gain in by_seat if name not in bots}


def _id(game: Game, seed: bytes) -> bytes:
    # Two sessions may be given one seed in one second, so the game's own start is in it too.
    start = game.number, game.about.name, game.names, game.rules.setup.purses
    value = seed, game.date, sorted(game.started.options.items()), start
    return blake2b(msgpack.encode(value), digest_size=12).digest()
