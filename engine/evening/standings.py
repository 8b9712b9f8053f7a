"""Who is up and who is down over an evening."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.evening.gains import by_currency, total_gains
from engine.evening.money import Party
from engine.records import Record
from engine.session.game import Game
from engine.session.session import Session

_MOST_POINTS = 100
"""The most points in a chart. A longer evening is sampled evenly."""


class Standing(Record):
    name: str
    purse: int
    wins: int
    gains: tuple[int, ...]
    """In the latest game's currency: the total before each game, and now. In play, only now."""
    seated: bool
    earlier: Mapping[str, int]
    """The gain in each of the session's other currencies."""

    @property
    def gain(self) -> int:
        return self.gains[-1]


def standings(session: Session) -> list[Standing]:
    """Everyone who has sat at the table, the greatest gainer first.

    In a game in play, finished rounds count, and stakes are still their owner's.
    """
    *others, (_, games) = by_currency(session.games).items()
    earlier = {currency: total_gains(each) for currency, each in others}
    purses, rows = session.purses(), []
    elsewhere = (game for _, each in others for game in each)
    before = [] if session.in_play else _totals_before(games, elsewhere)
    so_far = total_gains([session.game] if session.in_play else [])
    for player in session.roster.players:
        name = player.name
        others_of = {currency: gains[name] for currency, gains in earlier.items()}
        now = player.gain + so_far[name] - sum(others_of.values())
        gains = (*(each.get(name, 0) for each in before), now)
        rows.append(Standing(name, purses[name], player.wins, gains, player.seated, others_of))
    return sorted(rows, key=lambda row: (-row.gain, -row.wins))


def _totals_before(games: Sequence[Game], elsewhere: Iterable[Game]) -> list[dict[str, int]]:
    """Each player's gain before a sample of the games, less that in other currencies' games.

    A game's roster has the gains so far, so a long evening is not added up again.
    """
    to_come = sorted(elsewhere, key=lambda game: -game.number)
    totals, others = [], Counter[Party]()
    for game in games[:: len(games) // _MOST_POINTS + 1]:
        while to_come and to_come[-1].number < game.number:
            others.update(total_gains([to_come.pop()]))
        totals.append({p.name: p.gain - others.get(p.name, 0) for p in game.roster.players})
    return totals


def takings(session: Session) -> int:
    """What the house has taken in the latest game's currency, in the game in play too."""
    *others, _ = by_currency(session.games).values()
    return session.takings() - sum(total_gains(games)[None] for games in others)
