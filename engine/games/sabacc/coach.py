"""Sabacc's coach. A seat's live odds and its advice rest on one reading of how others play."""

from collections.abc import Iterator, Sequence

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure
from engine.games.sabacc import attempts, hands, pots, reading, skills, spreads
from engine.games.sabacc.advice import Weighing, ranked
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.spreads import Ladder
from engine.games.sabacc.state import Attempt, State, View
from engine.games.sabacc.strategy import Turn
from engine.moves import Move
from engine.records import replace, without
from engine.text import counted


class SabaccCoach(Coach[SabaccRules, State, View]):
    unit = "coins"

    @property
    def exact(self) -> bool:
        return False

    def figures(self) -> Sequence[Figure]:
        """The hands as dealt, and the skill rolls of the first seat's character."""
        return [*self._hand_figures(), *self._skill_figures()]

    def chances(self, view: View) -> Chances | None:
        felt, rules = view.felt, self.rules
        seats = [seat for seat in felt.live if view.screen(seat).dice]
        if felt.phase in ("between", "over") or not seats:
            return None
        values: list[float | None] = [None] * len(rules.seats)
        if all(view.screens):
            ladders = {seat: self._ladder(view.screen(seat).dice, seat, 0) for seat in felt.live}
            for seat in felt.live:
                values[seat] = _share(seat, felt.live, ladders)
            return Chances(tuple(values), exact=True, of="to hold the best hand")
        (seat,) = seats
        is_due = felt.seat == seat and felt.phase != "deal"
        values[seat] = Weighing(TurnOf(rules, seat, view, ()), is_due=is_due).wins
        return Chances(tuple(values), exact=False, of="to win a showdown")

    def advise(self, turn: Turn, also: Move | None = None) -> Advice:
        weighing = Weighing(turn)
        remark = "The rival is taken to play perfectly." if weighing.spot else ""
        return Advice(tuple(ranked(weighing, also)), exact=False, remark=remark)

    def worth(self, state: State) -> Sequence[float]:
        """Coins gained so far, and a fair share of the pots as they stand."""
        attempt = state.screens[state.felt.seat].attempt
        if attempt is None or not state.stage:
            return self._worth(state)
        if state.stage in ("throw", "choose"):
            return self._worth(state, self._changed(state, attempt))
        success, caught = self._roll_chances(state, attempt)
        screen, seat = state.screens[state.felt.seat], state.felt.seat
        worked = failed = None
        if attempt.dice:
            laps = self.rules.changes_left(state.felt, seat) - 1
            worked = self._ladder(without(screen.dice, attempt.dice), seat, laps)
            failed = self._ladder(screen.dice, seat, laps)
        out = self.rules.apply(replace(state, stage=""), self.rules.judge.caught(state.felt))
        ends = zip(
            self._worth(state, worked), self._worth(state, failed), self._worth(out), strict=True
        )
        return [success * a + (1 - success - caught) * b + caught * c for a, b, c in ends]

    def mean_worth(self, state: State) -> Sequence[float]:
        if state.felt.phase == "between":
            state = self.rules.apply(state, self.rules.next_hand(state.felt))
        return self.worth(state)

    def _worth(self, state: State, acting: Ladder | None = None) -> list[float]:
        """Each seat's prospects. `acting` stands in for the hand of the seat whose turn it is."""
        felt, rules = state.felt, self.rules
        worth = [float(gain) for gain in rules.gains(felt)]
        if felt.phase in ("between", "over"):
            return worth
        ladders = {
            seat: self._ladder(state.screens[seat].dice, seat, rules.changes_left(felt, seat))
            for seat in felt.live
        }
        if acting is not None:
            ladders[felt.seat] = acting
        if back := pots.unmatched(felt.paid):
            worth[back.seat] += back.coins
        for pot in pots.pots(felt, pots.matched(felt.paid)):
            for seat in pot.claimants:
                worth[seat] += pot.coins * _share(seat, pot.claimants, ladders)
        return worth

    def _roll_chances(self, state: State, attempt: Attempt) -> tuple[float, float]:
        """The chances of success and of being caught, from this far into a skill roll."""
        if attempt.way == "force":
            return 0.0, 0.0
        if attempt.roll is None:
            seat = state.felt.seat
            code = attempts.skill(self.rules.characters[seat], attempt.way)
            risk = attempts.risk(code, attempt.way, state.screens[seat].needs)
            return risk.success, risk.caught
        success = skills.wild_makes(attempt.difficulty - attempt.roll.total)
        return success, 1 - success if attempt.way in attempts.RISKY else 0.0

    def _changed(self, state: State, attempt: Attempt) -> Ladder:
        """Where the acting seat will rank, in the middle of a change that has succeeded."""
        seat = state.felt.seat
        screen, laps = state.screens[seat], self.rules.changes_left(state.felt, seat) - 1
        kept = without(screen.dice, attempt.dice)
        open_to_it = attempt.throws[-1:] if attempt.way == "change" else attempt.throws
        best = max(map(screen.after, open_to_it), key=hands.strength, default=None)
        if best and state.stage == "choose":
            return self._ladder(best, seat, laps)
        if best is None or attempt.way == "change":
            return self._ladder(kept, seat, laps)
        ends: dict[hands.Dice, float] = {}
        for hand, chance in spreads.filled({kept: 1.0}, self.rules.size).items():
            better = max(best, hand, key=hands.strength)
            ends[better] = ends.get(better, 0.0) + chance
        knack = reading.knack(self.rules, seat)
        return spreads.ladder(spreads.after_changes(ends, knack, min(laps, reading.FORESIGHT)))

    def _ladder(self, dice: hands.Dice, seat: int, laps: int) -> Ladder:
        knack = reading.knack(self.rules, seat)
        return spreads.prospects(dice, knack, min(laps, reading.FORESIGHT))

    def _hand_figures(self) -> Iterator[Figure]:
        dealt = spreads.dealt(self.rules.size)
        for kind in reversed(hands.KINDS):
            chance = sum(each for hand, each in dealt.items() if hands.kind(hand) == kind)
            yield Figure(kind.replace(" ", "_"), f"Dealt: {kind}", float(chance))

    def _skill_figures(self) -> Iterator[Figure]:
        rules, gambling = self.rules, self.rules.characters[0].gambling
        for count in range(1, 1 if rules.deal == "imperial" else rules.size + 1):
            what = counted(count, "die", "dice")
            difficulty = rules.change_difficulty(count)
            straight = attempts.risk(gambling, "change", difficulty)
            label = f"{gambling} changes {what} (difficulty {difficulty})"
            yield Figure(f"change_{count}", label, straight.success)
            cheat = attempts.risk(
                gambling, "cheat", difficulty, ruled_on=rules.judge.has_game_master
            )
            label = f"{gambling} is caught cheating with {what}"
            yield Figure(f"cheat_{count}_caught", label, cheat.caught)
        peek = rules.risk(0, Move("peek", 1, ("gambling",)))
        yield Figure("peek", f"{gambling} peeks by Gambling", peek.success)
        yield Figure("peek_caught", f"{gambling} is caught peeking", peek.caught)


def _share(seat: int, claimants: Sequence[int], ladders: dict[int, Ladder]) -> float:
    return spreads.share(ladders[seat], *[ladders[other] for other in claimants if other != seat])
