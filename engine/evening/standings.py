"""Who is up and who is down over an evening."""

from engine.records import Record
from engine.session.session import Session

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
