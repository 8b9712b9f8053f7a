"""One seat of a table that is being set up, and the fields that only a form has."""

from msgspec import Struct, field

from engine.options import MOST_COINS, Number, Option, Value
from engine.players import BOT, BOTS, NPC, PERSON
from engine.records import replace
from engine.text import checked_name

GUEST = "guest"
PLAYED_BY = replace(
    BOT,
    help="A person here, a guest by ssh, the game master's character (npc), or a bot.",
    choices=(PERSON, GUEST, NPC.key, *BOTS),
)
PLAYED_FROM_AFAR = replace(
    BOT,
    help="A guest by ssh, the game master's character (npc), or a bot.",
    default=GUEST,
    choices=(GUEST, NPC.key, *BOTS),
)
"""The "Played by" field of a table with no keyboard."""
BUY_IN = Number("buy-in", "Buy-in", "What to add to this purse.", 0, 0, MOST_COINS)


class SeatNameOption(Option):
    def parse(self, text: str) -> Value:
        return checked_name(text) if text.strip() else ""


NAME = SeatNameOption("name", "Name", "Up to 16 characters. A seat without a name stays empty.", "")


class SeatDraft(Struct, eq=False, omit_defaults=True):
    values: dict[str, Value] = field(default_factory=dict)
    """By the keys of the name, who plays it, the purse or the buy-in, and any traits."""
    staying: bool = False
    """Whether the player is already at the table, so that the name cannot be changed."""
    cast: bool = False
    """Whether "Played by" was set in this form, so that a new name leaves it as it is."""
    remembered: bool = False
    """Whether its traits are from an earlier evening, and so are dropped with a new name."""

    @staticmethod
    def named(name: str, played_by: str) -> "SeatDraft":
        return SeatDraft({NAME.key: name, BOT.key: played_by})

    @property
    def name(self) -> str:
        return str(self.values.get(NAME.key, "")).strip()

    @property
    def is_guest(self) -> bool:
        return self.values.get(BOT.key) == GUEST

    @property
    def is_npc(self) -> bool:
        return self.values.get(BOT.key) == NPC.key
