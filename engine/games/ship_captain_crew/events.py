"""What can happen in Ship, Captain and Crew."""

from typing import Annotated

from msgspec import Meta

from engine.games.ship_captain_crew.scoring import Crew, Hand
from engine.tavern.events import Thrown, Tied, Won


class Threw(Thrown, tag="threw"):
    watch: Annotated[int, Meta(ge=0, le=2)]
    """Morning, afternoon or evening."""
    had: Hand
    has: Hand
    crew: Crew
    """This throw's; 0 without both ship and captain."""

    @property
    def found(self) -> tuple[int, ...]:
        """The faces that this throw set aside."""
        return tuple(face for face in self.has.aside if face not in self.had.aside)


EVENTS = (Threw, Tied, Won)
