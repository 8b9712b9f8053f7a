"""The rules that decide how a turn is best played, counted in steps."""

from functools import lru_cache

from engine.games.farked.scoring import Prices, Scoring, priced
from engine.games.farked.throws import steps_for
from engine.games.farked.turn import FARTHEST, Menus, chance_to_gather, menus
from engine.options import Options
from engine.records import Record

# A lead that one turn makes up less often than this is never worth risking on another throw, since
# even six dice fark more than ten times as often.
_SAFE = 0.002


class Terms(Record):
    """A table's rules but for its target and its `three_farks`. One solution serves equal terms."""

    prices: Prices
    hot_dice: bool
    steals: bool
    last_round: bool
    min_bank: int
    opening: int
    """0 unless it asks for more than any bank does."""

    @staticmethod
    def under(options: Options) -> "Terms":
        min_bank = max(1, steps_for(options.number("min_bank")))
        opening = steps_for(options.number("opening"))
        return Terms(
            Scoring.under(options).prices,
            options.on("hot_dice"),
            options.on("steals"),
            options.on("last_round"),
            min_bank,
            opening if opening > min_bank else 0,
        )

    @property
    def scoring(self) -> Scoring:
        return priced(self.prices)

    @property
    def menus(self) -> Menus:
        return menus(self.scoring, self.hot_dice)

    def least(self, unopened: bool) -> int:
        """The least that a seat may bank."""
        return max(self.min_bank, self.opening * unopened)

    def overtakes(self, gap: int, unopened: bool = False) -> float:
        """The chance of making up a gap in one last turn. A tie counts as half."""
        if gap < (least := self.least(unopened)):
            return chance_to_gather(self.scoring, self.hot_dice)(least)
        return chance_to_gather(self.scoring, self.hot_dice, 0.5)(gap)

    def horizon(self, need: int) -> int:
        """The steps in hand past which a seat with this need has no reason to throw on."""
        return need + (_safe_lead(self) if self.last_round else 0)


@lru_cache(maxsize=8)
def _safe_lead(terms: Terms) -> int:
    gathers = chance_to_gather(terms.scoring, terms.hot_dice)
    safe = _SAFE * gathers(terms.min_bank)
    return next((lead for lead in range(1, FARTHEST) if gathers(lead) < safe), FARTHEST)
