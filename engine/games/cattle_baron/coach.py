"""Cattle Baron's coach. Its estimates come from playing games out."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure, Rated
from engine.games.cattle_baron.cows import FACES, colour_of, coloured, pips
from engine.games.cattle_baron.rules import CattleBaronRules, after
from engine.games.cattle_baron.search import (
    affordable,
    greedy_move,
    is_settled,
    prospects,
    rate_moves,
)
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import replace
from engine.text import counted, listed

_FUTURES_AT_A_GLANCE = 228
"""How many futures are played for the live odds, and for each point of a chart."""


class CattleBaronCoach(Coach[CattleBaronRules, State, State]):
    @property
    def exact(self) -> bool:
        return False

    def figures(self) -> Sequence[Figure]:
        rules = self.rules
        seats, dice = len(rules.seats), rules.per_colour
        no_three, mean = 1 - 1 / len(FACES), sum(FACES) / len(FACES)
        fattest = sum(1 - ((face - 1) / len(FACES)) ** dice for face in FACES)
        rival = 1 - no_three ** (seats - 1)
        return (
            Figure("three", f"A turn of {seats} seats brings a THREE!", 1 - no_three**seats),
            Figure("rival_three", "A rival throws a 3 this turn", rival),
            Figure("rival_three_soon", "A rival throws a 3 within 3 turns", 1 - (1 - rival) ** 3),
            Figure("tied_face", "A rival throws your face, so that age decides", rival),
            Figure("six_in_colour", "Your colour is thrown with a 6 in it", 1 - no_three**dice),
            Figure("fattest", "Mean pips of a colour's fattest die", fattest, "number"),
            Figure(
                "herd_pips", "Mean pips of the herd", mean * dice * len(rules.colours), "number"
            ),
        )

    def chances(self, view: State) -> Chances:
        return Chances(_glance(self.rules, view), exact=is_settled(view))

    def advise(self, turn: TurnOf[CattleBaronRules, State], also: Move | None = None) -> Advice:
        state = turn.view
        if state.phase == "colour":
            return Advice((), exact=True, remark="No die is thrown yet, so any colour will do.")
        chances = rate_moves(self.rules, state, also)
        rated = [
            Rated(move, chance, self._reason(state, move), margin)
            for move, (chance, margin) in chances.items()
        ]
        exact = all(is_settled(after(state, move)) for move in chances)
        remark = "" if exact else "From games played out against rivals who take the most pips."
        advice = Advice.of(rated, exact=exact, remark=remark)
        best, *others = advice.ranked
        argued = f"{best.reason} {_case_for(state, best.move)}".strip()
        return replace(
            advice, ranked=(replace(best, reason=argued), *others), is_relative=not exact
        )

    def worth(self, state: State) -> Sequence[float]:
        return _glance(self.rules, state)

    def mean_worth(self, state: State) -> Sequence[float]:
        if state.phase != "throw":
            return self.worth(state)
        rules = self.rules
        outcomes = [rules.apply(state, *rules.thrown(state, (face,))) for face in FACES]
        return [sum(each) / len(FACES) for each in zip(*map(self.worth, outcomes), strict=True)]

    def _reason(self, state: State, move: Move) -> str:
        seat, then = state.seat, after(state, move)
        stud, parts = then.studs[seat], []
        if gain := then.scores[seat] - state.scores[seat]:
            parts.append(f"{'gains' if gain > 0 else 'gives up'} {counted(abs(gain), 'pip')}")
        if safe := pips(then.swiss[seat]) - pips(state.swiss[seat]):
            parts.append(f"makes {counted(safe, 'pip')} safe")
        if stud and then.herd and move.verb in ("stud", "swap", "keep"):
            left = pips(coloured(then.herd, colour_of(stud)))
            parts.append(f"leaves {counted(left, f'{colour_of(stud)} pip')} to take")
        threes = [at for at in state.waiting[1:] if state.faces.get(at) == 3]
        if state.herd and not then.herd:
            parts.append("empties the herd")
        elif len(then.herd) == len(state.herd) and 0 < len(state.herd) <= 2:
            parts.append("keeps the game going")
        does = f"It {listed(parts)}." if parts else "It leaves things as they are."
        if not (threes and then.herd):
            return does
        stock, rival = then.stocks[seat], self.rules.names[threes[-1]]
        at_risk = counted(pips(stock), "pip") if stock else "nothing"
        return f"{does} {rival} acts after you with a 3, and can switch stocks: {at_risk} at risk."


def _case_for(state: State, best: Move) -> str:
    """What the best move has over the natural one, which is the greedy bot's."""
    ours, theirs = after(state, best), after(state, greedy_move(state))
    gained, lost = _edges(state.seat, ours, theirs), _edges(state.seat, theirs, ours)
    if not gained:
        return ""
    if lost:
        return f"The obvious move {lost[0]}, but this one {listed(gained)}."
    return f"Beside the obvious move, it {listed(gained)}."


def _edges(seat: int, ours: State, theirs: State) -> list[str]:
    """The ways in which one state is better for a seat than another."""

    def more(measure: Callable[[State], int], words: str) -> list[str]:
        gap = measure(ours) - measure(theirs)
        return [words.format(counted(gap, "more pip"))] if gap > 0 else []

    def best_rival(state: State) -> int:
        return max(score for rival, score in enumerate(state.scores) if rival != seat)

    def within_reach(state: State) -> int:
        stud = state.studs[seat]
        return pips(coloured(state.herd, colour_of(stud))) if stud else 0

    edges = [
        *more(lambda state: state.scores[seat], "holds {}"),
        *more(lambda state: pips(state.swiss[seat]), "has {} safe from a switch"),
        *more(lambda state: -best_rival(state), "takes {} off the leading rival"),
        *more(within_reach, "leaves {} of your colour to take"),
    ]
    if ours.studs[seat] and not theirs.studs[seat]:
        edges.append("keeps a stud for the last throw")
    is_ahead = ours.scores[seat] > best_rival(ours)
    if len(ours.herd) < len(theirs.herd) and is_ahead:
        edges.append("brings the end nearer while you lead")
    elif len(ours.herd) > len(theirs.herd) and not is_ahead:
        edges.append("leaves more time to catch up")
    is_exposed = pips(theirs.stocks[seat]) - pips(ours.stocks[seat]) > 0
    if is_exposed and pips(ours.swiss[seat]) == pips(theirs.swiss[seat]):
        edges.append("tempts a switch less")
    return edges


@lru_cache(maxsize=64)
def _glance(rules: CattleBaronRules, state: State) -> tuple[float, ...]:
    """Quick chances of winning, from the same few futures all game long.

    Otherwise luck would be the noise between two samples.
    """
    return tuple(prospects(rules, state, range(affordable(rules, _FUTURES_AT_A_GLANCE))))
