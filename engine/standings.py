"""Who is up and who is down: over an evening, and over a lifetime."""

from collections.abc import Iterable
from itertools import accumulate

from engine.game import Game
from engine.records import Record
from engine.session import Session
from engine.text import folded


class Standing(Record):
    name: str
    purse: int
    wins: int
    gains: tuple[int, ...]
    """The total gained before the first game, and after each. A buy-in is no gain."""
    seated: bool

    @property
    def gain(self) -> int:
        return self.gains[-1]


class Career(Record):
    """One player's results in one game. A shared win counts as a win."""

    name: str
    game: str
    played: int = 0
    wins: int = 0
    gain: int = 0


def standings(session: Session) -> list[Standing]:
    """Everyone who has sat at the table, the greatest gainer first."""
    results = [_results(game) for game in session.games if game.ended]
    purses = session.purses()
    rows = []
    for player in session.roster.players:
        own = [result.get(player.name, (False, 0)) for result in results]
        gains = tuple(accumulate((gain for _, gain in own), initial=0))
        wins = sum(won for won, _ in own)
        rows.append(Standing(player.name, purses[player.name], wins, gains, player.seated))
    return sorted(rows, key=lambda row: (-row.gain, -row.wins))


def careers(sessions: Iterable[Session]) -> list[Career]:
    """By player, then by game. A game that branches or copies share is counted once."""
    counted: set[int] = set()
    totals: dict[tuple[str, str], Career] = {}
    for session in sessions:
        for game in session.games:
            mark = hash((session.opened, game.number, game.names, *game.entries[1:]))
            if not game.ended or mark in counted:
                continue
            counted.add(mark)
            for name, (won, gain) in _results(game).items():
                key = (folded(name), game.about.title)
                was = totals.get(key, Career(name, game.about.name))
                totals[key] = Career(
                    was.name, was.game, was.played + 1, was.wins + won, was.gain + gain
                )
    return [totals[key] for key in sorted(totals)]


def _results(game: Game) -> dict[str, tuple[bool, int]]:
    winners = game.ended.winners if game.ended else ()
    return {game.names[seat]: (seat in winners, gain) for seat, gain in enumerate(game.gains)}
