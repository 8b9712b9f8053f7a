"""Farked's coach: exact for two seats by the usual rules up to 10,000, and else an estimate."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure, Rated
from engine.errors import Refused
from engine.games.farked import outlook
from engine.games.farked.rules import BANK, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.throws import STEP, banking, keeping, throws
from engine.games.farked.turn import ChanceToGather, for_points, menus
from engine.moves import Move
from engine.pots import leaders
from engine.records import added, replace
from engine.text import counted, listed

_LEAST_MARGIN = 0.002
_A_FARK = (2, 2, 3, 3, 4, 6)


class FarkedCoach(Coach[FarkedRules, State, State]):
    @property
    def exact(self) -> bool:
        return outlook.is_solved(self.rules, len(self.rules.seats))

    def figures(self) -> Sequence[Figure]:
        rules, scoring = self.rules, self.rules.scoring
        figures = [
            Figure(f"fark_{dice}", f"A fark with {_dice(dice)}", scoring.fark_chance(dice))
            for dice in range(1, DICE + 1)
        ]
        # The search counts in whole steps.
        whole = gcd(STEP, scoring.three_pairs, scoring.two_triples) == STEP
        label = f"Best mean points for a fresh turn{', steals aside' if rules.steals else ''}"
        mean = _best_mean(scoring, rules.hot_dice)
        figures.append(Figure("mean_turn", label, mean, "number", exact=whole))
        if rules.opening:
            opens = ChanceToGather(menus(scoring, rules.hot_dice))(-(-rules.opening // STEP))
            label = f"A fresh turn opens with {rules.opening:,}, with best play"
            figures.append(Figure("opens", label, opens, exact=whole))
        first = self.worth(rules.start())[0]
        label = f"The first of {len(rules.seats)} seats wins, with best play"
        return [*figures, Figure("first_seat", label, first, exact=self.exact)]

    def figures_at(self, scores: Sequence[int]) -> Sequence[Figure]:
        self._check(scores)
        unopened = tuple(seat for seat, score in enumerate(scores) if not score)
        chances = outlook.chances(self.rules, State(tuple(scores), unopened=unopened))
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
        # Keeps of as many dice for as many points are one choice, such as 2 2 2 and 1 5 5.
        choices: dict[tuple[str, int, int], Move] = {}
        for move in turn.moves:
            assert isinstance(move, Move)
            choice = move.verb, len(move.dice), self.rules.scoring.points(move.dice)
            if choice not in choices or move == also:
                choices[choice] = move
        rated = [
            Rated(move, outlook.chance_after(self.rules, state, move), self._reason(state, move))
            for move in choices.values()
        ]
        if not self.exact:
            drifts = [self._one_throw_later(state, each.move) - each.value for each in rated]
            best = drifts[rated.index(max(rated, key=lambda each: each.value))]
            pairs = zip(rated, drifts, strict=True)
            rated = [replace(each, margin=_LEAST_MARGIN + abs(best - by)) for each, by in pairs]
        return Advice.of(rated, exact=self.exact)

    def worth(self, state: State) -> Sequence[float]:
        return outlook.chances(self.rules, state)

    def mean_worth(self, state: State) -> Sequence[float]:
        if self.exact:
            return self.worth(state)
        rules, mean = self.rules, [0.0] * len(state.scores)
        scoring = throws(rules.scoring, rules.hot_dice)[state.cup]
        fark = rules.scoring.fark_chance(state.cup), _A_FARK[: state.cup]
        for chance, faces in (*((each.chance, each.example) for each in scoring), fark):
            after = state
            for event in rules.thrown(state, faces):
                after = rules.apply(after, event)
            for seat, worth in enumerate(self.worth(after)):
                mean[seat] += chance * worth
        return mean

    def _one_throw_later(self, state: State, move: Move) -> float:
        """A move's worth as judged one throw later.

        An exact value would be the same then, so the difference shows an estimate's error.
        """
        rules, after = self.rules, state
        for event in rules.decide(state, move):
            after = rules.apply(after, event)
        return (self.mean_worth if after.phase == "throw" else self.worth)(after)[state.seat]

    def _check(self, scores: Sequence[int]) -> None:
        about, target = self.rules.about, self.rules.target
        if not about.fewest <= len(scores) <= about.most:
            seats = f"{about.fewest} to {about.most} seats"
            raise Refused(f"Give a score for each of {seats}, such as 500,700; not {len(scores)}.")
        scoring = self.rules.scoring
        step = gcd(STEP, scoring.three_pairs, scoring.two_triples, self.rules.three_farks)
        for score in scores:
            if score < 0 or score % step:
                raise Refused(f"Nobody can have {score:,}: scores go up from 0 in {step}s.")
            if score >= target:
                done = "begun the last round" if self.rules.last_round else "won already"
                raise Refused(f"A seat on {score:,} has {done}: give scores under {target:,}.")

    def _reason(self, state: State, move: Move) -> str:
        """What a move risks. The wording of the move itself says what it is."""
        if move == BANK:
            return self._after_banking(state)
        rules, scoring = self.rules, self.rules.scoring
        penalty = rules.penalty(state, state.seat)
        third = f" A third fark costs {penalty:,}." if penalty else ""
        if loot := state.loot:
            victim = rules.names[loot.victim]
            odds = 1 - scoring.fark_chance(loot.dice if move == STEAL else DICE)
            then = f"takes it from {victim}" if move == STEAL else f"{victim} keeps {loot.points:,}"
            joint = "and" if move == STEAL else "but"
            return f"The throw scores {odds:.0%} of the time, {joint} {then}.{third}"
        risk = scoring.fark_chance(keeping(scoring, move.dice, state.cup).left)
        held = state.points + scoring.points(move.dice)
        short = rules.opening - held if state.seat in state.unopened else 0
        to_open = f" It takes {short:,} more to open." if short > 0 else ""
        return f"{risk:.0%} to fark and lose {held:,}.{to_open}{third}"

    def _after_banking(self, state: State) -> str:
        rules, seat = self.rules, state.seat
        scores = added(state.scores, seat, rules.bankable(state))
        lead = scores[seat] - max(score for rival, score in enumerate(scores) if rival != seat)
        place = f"{abs(lead):,} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        following = (seat + 1) % len(scores)
        if state.closer is not None and lead < 0:
            return f"It is your last turn, and leaves you {place}."
        if state.closer == following:
            others = listed(rules.names[each] for each in leaders(scores) if each != seat)
            return "It wins the game." if lead else f"It shares the win with {others}."
        if state.closer is None and scores[seat] >= rules.target:
            if not rules.last_round:
                return "It reaches the target."
            news = f"It begins the last round, with you {place}."
        else:
            news = f"It leaves you {place}."
        if not rules.steals:
            return news
        left = banking(rules.scoring, state.faces).left
        if not left:
            return f"{news} No dice are left to steal with."
        odds = 1 - rules.scoring.fark_chance(left)
        return (
            f"{news} {rules.names[following]} can steal it with {_dice(left)}, {odds:.0%} to score."
        )


@lru_cache(maxsize=8)
def _best_mean(scoring: Scoring, hot_dice: bool) -> float:
    return for_points(menus(scoring, hot_dice)).throw(0, DICE) * STEP


def _dice(number: int) -> str:
    return counted(number, "die", "dice")
