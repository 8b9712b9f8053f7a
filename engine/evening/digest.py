"""A session boiled down to what lists of many need. It is plain data, and so can be cached."""

from hashlib import blake2b

from msgspec import msgpack

from engine.evening.feats import Feat, feats_of
from engine.evening.ledger import ledger
from engine.records import Record
from engine.session.game import Game
from engine.session.players import WAGER, Player
from engine.session.session import Session


class GameResult(Record):
    """A game that is over. One that was abandoned has no winners."""

    mark: bytes
    """An id for the game, the same in every save that holds it."""
    game: str
    number: int
    names: tuple[str, ...]
    winners: tuple[int, ...]
    gains: tuple[int, ...]
    feats: tuple[Feat, ...]


class Digest(Record):
    family: bytes
    """An id that a session shares with its copies and its branches."""
    opened: int
    """Seconds since 1970."""
    is_branch: bool
    players: tuple[Player, ...]
    """Leavers too, the greatest gainer first. Coins at stake are still their owner's."""
    games: tuple[str, ...]
    """Every game's name, in order."""
    chapter: int
    winners: tuple[str, ...] | None
    """These two are of the latest game, which has None while it is in play."""
    results: tuple[GameResult, ...]
    """The games that are over, leaving out a second try in a branch."""


def digest_of(session: Session) -> Digest:
    known = {player.name: player for player in session.roster.players}
    players, latest = [], session.game
    for account in ledger(session).accounts:
        was = known[account.name]
        traits = {key: value for key, value in was.traits.items() if key != WAGER.key}
        players.append(
            Player(was.name, account.purse, was.bot, traits, was.seated, was.wins, account.gain)
        )
    return Digest(
        _mark(session.opened),
        session.opened.date,
        session.is_branch,
        tuple(players),
        tuple(game.about.name for game in session.games),
        latest.rules.chapter(latest.state),
        tuple(latest.names[seat] for seat in latest.winners) if latest.over else None,
        tuple(_result(session, game) for game in session.games if game.over and not game.retried),
    )


def mark_of(session: Session, game: Game) -> bytes:
    return _mark((session.opened, game.number, game.names, game.entries[1:]))


def _result(session: Session, game: Game) -> GameResult:
    mark, name = mark_of(session, game), game.about.name
    feats = tuple(feats_of(game))
    return GameResult(mark, name, game.number, game.names, game.winners, game.gains, feats)


def _mark(value: object) -> bytes:
    return blake2b(msgpack.encode(value), digest_size=12).digest()
