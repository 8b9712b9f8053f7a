"""Farked's coach: exact wherever the table has a solution, and otherwise an estimate."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import gcd

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure, Problem, Progress, Rated
from engine.errors import Refused
from engine.games.farked.casual import natural_move
from engine.games.farked.outlook import outlook_at
from engine.games.farked.reasons import Reasons
from engine.games.farked.rules import FarkedRules, State
from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.solution import file_name, obstacle, solution_for
from engine.games.farked.terms import Terms
from engine.games.farked.throws import STEP, steps_for
from engine.games.farked.turn import chance_to_gather, for_points, menus
from engine.moves import Move
from engine.text import counted

# An estimate of what a move costs is out by at most this much, plus this share of all that the turn
# has at stake, about nine times in ten.
_LEAST_MARGIN, _SHARE_OF_THE_STAKE = 0.002, 0.05


class FarkedCoach(Coach[FarkedRules, State, State]):
    def __init__(self, rules: FarkedRules) -> None:
        super().__init__(rules)
        self._solution = solution_for(rules)
        self._outlook = outlook_at(rules, self._solution)

    @property
    def exact(self) -> bool:
        return self._solution is not None

    def problem(self) -> Problem:
        if reason := obstacle(self.rules):
            raise Refused(reason)
        terms = Terms.under(self.rules.options)
        return Problem(file_name(terms), partial(_solve, terms, steps_for(self.rules.target)))

    def figures(self) -> Sequence[Figure]:
        rules, scoring = self.rules, self.rules.scoring
        figures = [
            Figure(f"fark_{dice}", f"A fark with {_dice(dice)}", scoring.fark_chance(dice))
            for dice in range(1, DICE + 1)
        ]
        # The search counts in whole steps.
        whole = scoring.unit == STEP
        label = f"Best mean points for a fresh turn{', steals aside' if rules.steals else ''}"
        mean = _best_mean(scoring, rules.hot_dice, steps_for(rules.min_bank))
        figures.append(Figure("mean_turn", label, mean, "number", exact=whole))
        if rules.opening:
            least = max(rules.opening, rules.min_bank)
            opens = chance_to_gather(scoring, rules.hot_dice)(steps_for(least))
            label = f"A fresh turn opens with {least:,}, with best play"
            figures.append(Figure("opens", label, opens, exact=whole))
        first = self.worth(rules.start())[0]
        label = f"The first of {len(rules.seats)} seats wins, with best play"
        return [*figures, Figure("first_seat", label, first, exact=self.exact)]

    def figures_at(self, scores: Sequence[int]) -> Sequence[Figure]:
        self._check(scores)
        unopened = tuple(seat for seat, score in enumerate(scores) if not score)
        chances = self._outlook.chances(State(tuple(scores), unopened=unopened))
        exact = self.exact
        label = f"Seat 1 wins from {scores[0]:,}, about to throw six dice"
        return [Figure("win", label, chances[0], exact=exact)] + [
            Figure(f"win_{seat}", f"Seat {seat} wins from {score:,}", chance, exact=exact)
            for seat, (score, chance) in enumerate(zip(scores, chances, strict=True), 1)
            if seat > 1
        ]

    def chances(self, view: State) -> Chances:
        return Chances(self._outlook.chances(view), self.exact or view.phase == "over")

    def advise(self, turn: TurnOf[FarkedRules, State], also: Move | None = None) -> Advice:
        state, outlook = turn.view, self._outlook
        choices: dict[tuple[str, int, int], Move] = {}
        for move in turn.moves:
            assert isinstance(move, Move)
            if (choice := self._choice(move)) not in choices or move == also:
                choices[choice] = move
        values = {move: outlook.chance_after(state, move) for move in choices.values()}
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        margin = 0.0
        if not self.exact:
            stake = abs(values[best] - outlook.chance_after_fark(state))
            margin = _LEAST_MARGIN + _SHARE_OF_THE_STAKE * stake
        reasons = Reasons(self.rules, state, outlook)
        faults = {move: reasons.against(move, best) for move in others}
        if len(others) > 1:
            natural = choices[self._choice(natural_move(self.rules, state))]
            # Where the natural move is best, the question is still whether to stop.
            others = sorted(others, key=lambda move: (move != natural, move.verb == best.verb))
        ranked = [
            Rated(best, values[best], reasons.for_best(best, faults[others[0]] if others else ""))
        ]
        ranked += [Rated(move, values[move], fault, margin) for move, fault in faults.items()]
        return Advice(tuple(ranked), self.exact)

    def worth(self, state: State) -> Sequence[float]:
        return self._outlook.chances(state)

    def mean_worth(self, state: State) -> Sequence[float]:
        return self.worth(state) if self.exact else self._outlook.mean_after_throw(state)

    def _choice(self, move: Move) -> tuple[str, int, int]:
        """A key that is equal for keeps of as many dice and points, such as 2 2 2 and 1 5 5."""
        return move.verb, len(move.dice), self.rules.scoring.kept_points(move.dice)

    def _check(self, scores: Sequence[int]) -> None:
        about, target = self.rules.about, self.rules.target
        if not about.fewest <= len(scores) <= about.most:
            seats = f"{about.fewest} to {about.most} seats"
            raise Refused(f"Give a score for each of {seats}, such as 500,700; not {len(scores)}.")
        if len(scores) != len(self.rules.seats):
            seats = f"the {len(self.rules.seats)} seats"
            raise Refused(f"Give a score for each of {seats}, not {len(scores)} scores.")
        step = gcd(self.rules.scoring.unit, self.rules.three_farks)
        for score in scores:
            if score < 0 or score % step:
                raise Refused(f"Nobody can have {score:,}: scores go up from 0 in {step}s.")
            if score >= target:
                done = "begun the last round" if self.rules.last_round else "won already"
                raise Refused(f"A seat on {score:,} has {done}: give scores under {target:,}.")


def _solve(terms: Terms, longest: int, progress: Progress) -> bytes:
    # NumPy is slow to import, and nothing else needs it.
    from engine.games.farked.solver import solve

    return solve(terms, longest, progress).packed()


@lru_cache(maxsize=8)
def _best_mean(scoring: Scoring, hot_dice: bool, least: int) -> float:
    return for_points(menus(scoring, hot_dice), least).throw(0, DICE) * STEP


def _dice(number: int) -> str:
    return counted(number, "die", "dice")
