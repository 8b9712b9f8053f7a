"""A session boiled down to what lists of many need. It is plain data, and so can be cached."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

from msgspec import msgpack

from engine.evening.feats import Feat, feats_of, house_rules
from engine.evening.gains import GameGains, SessionId, gains_by_game, session_id
from engine.evening.ledger import ledger
from engine.evening.runs import RunResult, run_result
from engine.options import CURRENCY
from engine.records import Record
from engine.session.game import Game
from engine.session.log import KnockoutBegan
from engine.session.players import WAGER, Player
from engine.session.session import Session


class GameResult(Record):
    """A game that is over. One that was abandoned has no winners."""

    mark: bytes
    """A hash of how the game went."""
    contest: bytes
    """The id of the game, or of its knockout's first, in every save that holds it."""
    game: str
    title: str
    house_rules: str
    number: int
    date: int
    currency: str
    names: tuple[str, ...]
    winners: tuple[int, ...]
    gains: tuple[int, ...]
    feats: tuple[Feat, ...]
    champions: tuple[str, ...] | None
    """None outside a knockout. In one, who won it, if this game decided it."""


class Digest(Record):
    id: SessionId
    played: int
    """When it was last played, as `Session.date` counts."""
    is_branch: bool
    players: tuple[Player, ...]
    """Leavers too, the greatest gainer first. Coins at stake are still their owner's."""
    games: tuple[str, ...]
    titles: tuple[str, ...]
    """Every game's name and title, in order."""
    chapter: int
    winners: tuple[str, ...] | None
    """These two are of the latest game, which has None while it is in play."""
    results: tuple[GameResult, ...]
    """The games that are over, leaving out a second try in a branch."""
    money: tuple[GameGains, ...]
    is_ranked: bool = True
    run: RunResult | None = None


def digest_of(session: Session) -> Digest:
    known = {player.name: player for player in session.roster.players}
    players, latest, money = [], session.game, gains_by_game(session)
    for account in ledger(session).accounts:
        was = known[account.name]
        traits = {key: value for key, value in was.traits.items() if key != WAGER.key}
        players.append(
            Player(was.name, account.purse, was.bot, traits, was.seated, was.wins, account.gain)
        )
    return Digest(
        session_id(session),
        session.date,
        session.is_branch,
        tuple(players),
        tuple(game.about.name for game in session.games),
        tuple(game.title for game in session.games),
        latest.rules.chapter(latest.state),
        tuple(latest.names[seat] for seat in latest.winners) if latest.over else None,
        tuple(_results(session, money)),
        money,
        session.run is None,
        run_result(session),
    )


def mark_of(session: Session, game: Game) -> bytes:
    value = session.opened, game.number, game.names, game.entries[1:]
    return blake2b(msgpack.encode(value), digest_size=12).digest()


def _results(session: Session, money: Sequence[GameGains]) -> Iterator[GameResult]:
    ids, contest, before = (each.id for each in money), None, None
    for game in session.games:
        own = None if game.retried else next(ids)
        if not (before and _share_a_knockout(before, game)):
            contest = own
        before = game
        if game.over and contest and not game.retried:
            yield GameResult(
                mark_of(session, game),
                contest,
                game.about.name,
                game.title,
                house_rules(game),
                game.number,
                game.date,
                game.options.text(CURRENCY.key),
                game.names,
                game.winners,
                game.gains,
                feats_of(game),
                game.knockout_winners if game.in_knockout else None,
            )


def _share_a_knockout(game: Game, following: Game) -> bool:
    return (
        game.in_knockout
        and following.in_knockout
        and not any(isinstance(event, KnockoutBegan) for _, event in game.asides)
    )
