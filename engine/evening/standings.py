"""Who is up and who is down: over an evening, and over a lifetime."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine import games
from engine.records import Record, replace
from engine.session.session import Session
from engine.text import folded

if TYPE_CHECKING:
    from engine.evening.digest import GameResult

_MOST_POINTS = 100
"""The most points in a chart. A longer evening is sampled evenly."""


class Standing(Record):
    name: str
    purse: int
    wins: int
    gains: tuple[int, ...]
    """The total gained before each game, and now."""
    seated: bool

    @property
    def gain(self) -> int:
        return self.gains[-1]


class Career(Record):
    """One player's results in one game. A shared win is a win; an abandoned game is played."""

    name: str
    game: str
    played: int = 0
    wins: int = 0
    gain: int = 0


def standings(session: Session) -> list[Standing]:
    """Everyone who has sat at the table, the greatest gainer first."""
    stride = len(session.games) // _MOST_POINTS + 1
    rosters = [game.roster for game in session.games[::stride] if game.over]
    before = [{player.name: player.gain for player in roster.players} for roster in rosters]
    purses = session.purses()
    rows = []
    for player in session.roster.players:
        gains = (*(each.get(player.name, 0) for each in before), player.gain)
        rows.append(Standing(player.name, purses[player.name], player.wins, gains, player.seated))
    return sorted(rows, key=lambda row: (-row.gain, -row.wins))


def careers_in(results: Iterable["GameResult"]) -> list[Career]:
    totals: dict[tuple[str, str], Career] = {}
    for result in {result.mark: result for result in results}.values():
        title = games.find(result.game).about.title
        for seat, (name, gain) in enumerate(zip(result.names, result.gains, strict=True)):
            key, won = (folded(name), title), seat in result.winners
            was = totals.get(key) or Career(name, result.game)
            totals[key] = replace(
                was, played=was.played + 1, wins=was.wins + won, gain=was.gain + gain
            )
    return [totals[key] for key in sorted(totals)]
