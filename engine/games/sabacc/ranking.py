"""From rated moves to advice: best first, with honest margins, and like moves once."""

from collections.abc import Sequence

from engine.coach import Rated
from engine.games.sabacc import strategy
from engine.games.sabacc.advice import Weighing
from engine.games.sabacc.offers import FOLD
from engine.games.sabacc.strategy import Mix, Turn
from engine.moves import Move
from engine.records import replace
from engine.text import listed

# Keeps rounding from deciding whether a move is within its margin.
_HAIR = 1e-6
_MOST_LISTED = 3
_UNSOLVED = ("cheat", "peek")


def ranked(weighing: Weighing, also: Move | None) -> list[Rated]:
    """The moves, best first. `also` has a line of its own, even if it is like another."""
    turn, spot = weighing.turn, weighing.spot
    asked = [also] if also else []
    if spot is None:
        return _once(turn, _doubted(weighing.rated(*asked)), also)
    perfect, expert = (
        strategy.load(name).mix(turn, spot) for name in (strategy.EQUILIBRIUM, strategy.EXPERT)
    )
    rated = _doubted(_led_by(weighing.rated(*asked, *perfect), perfect))
    sound = {*perfect, *expert}
    rated = [_excused(each, rated[0]) if each.move in sound else each for each in rated]
    return _once(turn, rated, also, perfect)


def _doubted(rated: Sequence[Rated]) -> list[Rated]:
    """Sort moves best first, giving each shortfall the wider margin of its two moves."""
    # Rounded, so that the quietest of equal moves stays first.
    best, *others = sorted(rated, key=lambda each: -round(each.value, 6))
    return [best, *(replace(each, margin=max(each.margin, best.margin)) for each in others)]


def _led_by(rated: Sequence[Rated], perfect: Mix) -> list[Rated]:
    """Put an equilibrium's moves first: they are equal and unbeaten, whatever rounding says."""
    best = sum(each.value * perfect.get(each.move, 0) for each in rated)
    # What a fold is worth is beyond doubt.
    best = 0.0 if FOLD in perfect else max(0.0, best)

    def value(each: Rated) -> float:
        if each.move in perfect:
            return best
        return each.value if each.move.verb in _UNSOLVED else min(best, each.value)

    usual_first = sorted(rated, key=lambda each: -perfect.get(each.move, 0))
    return [replace(each, value=value(each)) for each in usual_first]


def _excused(rated: Rated, best: Rated) -> Rated:
    return replace(rated, margin=max(rated.margin, best.value - rated.value + _HAIR))


def _once(
    turn: Turn, rated: Sequence[Rated], also: Move | None, perfect: Mix | None = None
) -> list[Rated]:
    groups: dict[object, list[Rated]] = {}
    for each in rated:
        likeness = each.move if each.move == also else _likeness(each, rated[0])
        groups.setdefault(likeness, []).append(each)
    return [_summed_up(turn, group, perfect or {}) for group in groups.values()]


def _likeness(rated: Rated, best: Rated) -> object:
    """A key for grouping moves: one peek at several seats, the sound raises, or the unsound."""
    move = rated.move
    if move.verb == "peek":
        return move.words, rated.reason
    if move.verb == "raise":
        return best.value - rated.value <= rated.margin
    return move


def _summed_up(turn: Turn, group: Sequence[Rated], perfect: Mix) -> Rated:
    first, *others = group
    reasons = [first.reason]
    if others and first.move.verb == "peek":
        seats = sorted(each.move.seat or 0 for each in others)
        reasons.append(f"Likewise at {listed((turn.rules.names[at] for at in seats), 'or')}.")
    elif others:
        sizes = [f"{by:,}" for by in sorted(each.move.amount or 0 for each in others)]
        alike = all(first.value - each.value <= each.margin for each in others)
        verdict = "much the same" if alike else "no better"
        if len(sizes) > _MOST_LISTED:
            reasons.append(f"Other raises, from {sizes[0]} to {sizes[-1]}, are {verdict}.")
        else:
            reasons.append(f"Raising {listed(sizes, 'or')} is {verdict}.")
    often = sum(perfect.get(each.move, 0) for each in group)
    if 0.005 < often < 0.995:
        reasons.append(f"Perfect play {first.move.verb}s {often:.0%} of the time.")
    return replace(first, reason=" ".join(reasons))
