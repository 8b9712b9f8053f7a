"""Ship, Captain and Crew at the table."""

from tui.games import Parts

PARTS = Parts(
    wording="tui.games.ship_captain_crew.wording:ShipWording",
    board="tui.games.ship_captain_crew.board:ShipBoard",
)
