"""What each bet is worth at the solved table, against a rival who plays the equilibrium."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.games.sabacc import reading, spreads
from engine.games.sabacc.betting import Forecast
from engine.games.sabacc.hands import COUNTED, Dice
from engine.games.sabacc.spreads import Knack
from engine.games.sabacc.strategy import EQUILIBRIUM, SIZES, WHOLE, Odds, Spot, Turn, load
from engine.records import without

# The share of the pot by which a value may be out, from rounding and from sizes not solved.
_ROUNDING = 0.01
# Every hand is taken to be this likely at least, for a rival may stray from the equilibrium.
_STRAY = 1e-3


class SolvedBetting:
    """One seat's bets at the solved table, in place of `Betting`."""

    def __init__(self, turn: Turn, spot: Spot) -> None:
        self.turn, self.spot, self.ante = turn, spot, turn.rules.ante
        self.place = spreads.place(turn.view.screen(turn.seat).dice)

    def raises(self) -> Sequence[int]:
        return SIZES[1:]

    def forecast(self, by: int) -> Forecast:
        """Forecast a call, and a raise `by` so much."""
        opening, reply = self.spot.opening, self.spot.reply
        if opening is None:
            return self._opening(by)
        stake = self.ante + opening + (by if reply is None else reply)
        lines = _odds(opening, by if reply is None else reply)
        wins = sum(self._wins(line) * weight for line, weight in lines)
        if reply is not None:
            return Forecast(2 * stake * wins - reply, _ROUNDING * 2 * stake, 0.0, wins)
        folds = sum((1 - line.called) * weight for line, weight in lines) if by else 0.0
        value = folds * 2 * (stake - by) + (1 - folds) * (2 * stake * wins - by) - opening
        return Forecast(value, _ROUNDING * 2 * stake, folds, wins)

    def ends(self) -> tuple[Sequence[float], Sequence[float]]:
        """For every final hand, what it takes and its share of a showdown."""
        wins = _beaten(self.spot, reading.knack(self.turn.rules, self.turn.seat))
        return [self.turn.view.felt.pot * each for each in wins], wins

    def _opening(self, by: int) -> Forecast:
        value = stays = wins = 0.0
        for reply in SIZES:
            for line, weight in _odds(by, reply):
                chance, share = weight * line.replied, self._wins(line)
                value += chance * (max(0.0, 2 * (self.ante + by + reply) * share - reply) - by)
                stays, wins = stays + chance, wins + chance * share
        folds, margin = max(0.0, 1 - stays), _ROUNDING * 2 * (self.ante + by)
        return Forecast(value + folds * 2 * self.ante, margin, folds, wins / stays)

    def _wins(self, line: Odds) -> float:
        return line.equities[self.spot.second][self.place] / WHOLE


def _odds(opening: int, reply: int) -> Sequence[tuple[Odds, float]]:
    lines = load(EQUILIBRIUM).lines(opening, reply)
    return [(line.odds, weight) for line, weight in lines if line.odds]


@lru_cache(maxsize=128)
def _beaten(spot: Spot, knack: Knack) -> Sequence[float]:
    """For each place, how much it beats of the final hands of a rival who has played so.

    The rival's extra throws are left out, and so is its answer to the change yet to be made.
    """
    opening, reply = spot.opening or 0, spot.reply or 0
    changes = load(EQUILIBRIUM).changes(Spot(not spot.second, opening, reply, seen=1))
    stood: dict[Dice, float] = defaultdict(float)
    threw: dict[Dice, float] = defaultdict(float)
    for hand, chance in _range(not spot.second, opening, reply):
        dice = changes.to_change(hand)
        works = knack[len(dice) - 1] if dice else 0.0
        stood[hand] += chance * (1 - works)
        threw[without(hand, dice)] += chance * works
        # It may be seen to change a number of dice that the equilibrium never would.
        threw[hand[spot.seen :]] += chance * _STRAY
    if not spot.second:
        parts = {kept: stood[kept] + threw[kept] for kept in stood | threw}
    elif spot.seen:
        parts = {kept: each for kept, each in threw.items() if len(kept) == COUNTED - spot.seen}
    else:
        parts = stood
    ladder = spreads.ladder(spreads.filled(parts, COUNTED))
    whole = sum(ladder)
    return array("d", [each / whole for each in spreads.percentiles(ladder)])


def _range(second: bool, opening: int, reply: int) -> Iterator[tuple[Dice, float]]:
    """Each hand, and the chance that one of the seats is dealt it and bets so."""
    lines, openings = load(EQUILIBRIUM).lines(opening, reply), load(EQUILIBRIUM).openings(opening)
    for hand, dealt in spreads.dealt(COUNTED).items():
        at = spreads.place(hand)
        if second:
            made = sum(line.replies[at] * weight for line, weight in lines) / WHOLE
        else:
            made = sum(line.calls[at] * weight for line, weight in lines) / WHOLE
            made *= sum(each.opens[at] * weight for each, weight in openings) / WHOLE
        yield hand, dealt * (made + _STRAY)
