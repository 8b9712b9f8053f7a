"""Which rivals are at a table, and how its people stand with them."""

from engine.hosting.summaries import Evening
from engine.rivals import RIVALS
from tui.client.table import TableClient


def rivals_in(evening: Evening) -> dict[int, str]:
    """The keys of the rivals in the latest game, by seat."""
    bots = {player.name: player.bot for player in evening.players}
    seats = enumerate(bots[name] for name in evening.game.names)
    return {seat: bot for seat, bot in seats if bot in RIVALS}


def beaten(client: TableClient) -> list[str]:
    """The rivals whom somebody at the host's keyboard has just beaten."""
    game, update = client.game, client.update
    winners = game.outcome.winners if game.outcome and update.role.keyboard else ()
    if not any(game.names[seat] in update.role.seats for seat in winners):
        return []
    rivals = rivals_in(update.evening)
    return [RIVALS[key].name for seat, key in rivals.items() if seat not in winners]


def people_here(client: TableClient) -> list[str]:
    """Those at this terminal, any winner of the latest game first."""
    game = client.game
    winners = [game.names[seat] for seat in game.outcome.winners] if game.outcome else []
    return sorted(client.update.role.seats, key=lambda name: (name not in winners, name))
