"""Farked's coach: exact for two seats without hot dice up to 10,000, and an estimate beyond."""

from collections.abc import Sequence
from functools import cache

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure, Rated
from engine.errors import Refused
from engine.games.farked import outlook, scoring
from engine.games.farked.rules import BANK, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, fark_chance
from engine.games.farked.throws import STEP, banking, keeping, throws
from engine.games.farked.turn import for_points, menus
from engine.moves import Move
from engine.text import counted

_A_FARK = (2, 2, 3, 3, 4, 4)


class FarkedCoach(Coach[FarkedRules, State, State]):
    @property
    def exact(self) -> bool:
        return outlook.is_solved(self.rules, len(self.rules.seats))

    def figures(self) -> Sequence[Figure]:
        farks = [
            Figure(f"fark_{dice}", f"A fark with {_dice(dice)}", fark_chance(dice))
            for dice in range(1, DICE + 1)
        ]
        mean = _best_mean(self.rules.hot_dice)
        first = self.worth(self.rules.start())[0]
        label = f"The first of {len(self.rules.seats)} seats wins, with best play"
        return [
            *farks,
            Figure("mean_turn", "Best mean points for a fresh turn, steals aside", mean, "number"),
            Figure("first_seat", label, first, exact=self.exact),
        ]

    def figures_at(self, scores: Sequence[int]) -> Sequence[Figure]:
        self._check(scores)
        chances = outlook.chances(self.rules, State(tuple(scores)))
        exact = outlook.is_solved(self.rules, len(scores))
        label = f"Seat 1 wins from {scores[0]:,}, about to throw six dice"
        return [Figure("win", label, chances[0], exact=exact)] + [
            Figure(f"win_{seat}", f"Seat {seat} wins from {score:,}", chance, exact=exact)
            for seat, (score, chance) in enumerate(zip(scores, chances, strict=True), 1)
            if seat > 1
        ]

    def chances(self, view: State) -> Chances:
        return Chances(outlook.chances(self.rules, view), self.exact or view.phase == "over")

    def advise(self, turn: TurnOf[FarkedRules, State], also: Move | None = None) -> Advice:
        state = turn.view
        rated = [
            Rated(move, outlook.chance_after(self.rules, state, move), self._reason(state, move))
            for move in turn.moves
            if isinstance(move, Move)
        ]
        return Advice.of(rated, exact=self.exact)

    def worth(self, state: State) -> Sequence[float]:
        return outlook.chances(self.rules, state)

    def mean_worth(self, state: State) -> Sequence[float]:
        if self.exact:
            return self.worth(state)
        rules, mean = self.rules, [0.0] * len(state.scores)
        outcomes = [(each.chance, each.example) for each in throws(rules.hot_dice)[state.cup]]
        for chance, faces in (*outcomes, (fark_chance(state.cup), _A_FARK[: state.cup])):
            after = state
            for event in rules.thrown(state, faces):
                after = rules.apply(after, event)
            for seat, worth in enumerate(self.worth(after)):
                mean[seat] += chance * worth
        return mean

    def _check(self, scores: Sequence[int]) -> None:
        about, target = self.rules.about, self.rules.target
        if not about.fewest <= len(scores) <= about.most:
            seats = f"{about.fewest} to {about.most} seats"
            raise Refused(f"Give a score for each of {seats}, such as 500,700; not {len(scores)}.")
        for score in scores:
            if score < 0 or score % STEP:
                raise Refused(f"Nobody can have {score:,}: scores go up from 0 in {STEP}s.")
            if score >= target:
                raise Refused(f"A seat on {score:,} has won already: give scores under {target:,}.")

    def _reason(self, state: State, move: Move) -> str:
        """What a move risks. The wording of the move itself says what it is."""
        if loot := state.loot:
            dice = loot.dice if move == STEAL else DICE
            return f"The throw scores {1 - fark_chance(dice):.0%} of the time."
        if move != BANK:
            risk = fark_chance(keeping(move.dice, state.cup).left)
            return f"{risk:.0%} to fark and lose {state.points + scoring.points(move.dice):,}."
        take = banking(state.faces)
        if state.scores[state.seat] + state.points + take.steps * STEP >= self.rules.target:
            return "It reaches the target."
        if not take.left:
            return "It leaves no dice to steal with."
        odds = 1 - fark_chance(take.left)
        return f"A steal with {_dice(take.left)} would work {odds:.0%} of the time."


@cache
def _best_mean(hot_dice: bool) -> float:
    return for_points(menus(hot_dice)).throw(0, DICE) * STEP


def _dice(number: int) -> str:
    return counted(number, "die", "dice")


COACH = FarkedCoach
