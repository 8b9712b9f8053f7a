"""The forfeits and wagers that a game leaves owing."""

from engine.game import Game
from engine.options import FORFEIT
from engine.records import Record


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
