"""The rivals: named bots, each of which is a share of expert play and one habit in one game."""

from collections.abc import Mapping

from engine.options import Value
from engine.records import Record


class Rival(Record):
    name: str
    line: str
    """A description, which hints at the habit without spelling it out."""
    game: str
    """The game in which it has its habit."""
    habit: str
    """The habit's key among that game's `habits`."""
    care: float
    """The share of its other moves, in any game, that the expert makes. `casual` makes the rest."""
    traits: Mapping[str, Value] = {}
    """The character that it sits down with."""

    @property
    def key(self) -> str:
        """Its name as a bot, as in `bot=vex`."""
        return self.name.lower()


_ROSTER = (
    Rival("Mott", "A tally clerk who counts his change twice.", "farked", "timid", 0),
    Rival("Vex", "A quayside magpie, with an eye on your pile.", "farked", "thieving", 0),
    Rival("Juno", "A barge captain who never turned down a dare.", "barbudi", "proud", 0.1),
    Rival(
        "Wren", "A horse trader, sure that yours is the better.", "cattle-baron", "restless", 0.25
    ),
    Rival("Pike", "A fencing master who feints with his fingertips.", "sabacc", "feinting", 0.4),
    Rival("Tarn", "A stonecutter with no time for small change.", "farked", "fussy", 0.8),
    Rival(
        "Sable",
        "A conjuror between engagements, in wide sleeves.",
        "sabacc",
        "crooked",
        0.6,
        {"gambling": "5D+1", "skifter": True},
    ),
    Rival("Corm", "An old drover who hates to see a pasture empty.", "cattle-baron", "fond", 0.75),
    Rival(
        "Isa",
        "A fortune teller who is right far too often.",
        "sabacc",
        "knowing",
        0.9,
        {"sense": "5D"},
    ),
    Rival("Nyx", "She owns the back room, and hates a scene.", "sabacc", "wary", 1),
)

RIVALS = {rival.key: rival for rival in _ROSTER}
"""The rivals by their names as bots, weakest first."""
