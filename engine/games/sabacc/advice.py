"""What each move is worth to the seat that must choose, on what it knows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from engine.bots import TurnOf
from engine.coach import Rated
from engine.games.sabacc import attempts, pots, reading, skills, spreads
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.offers import AGAIN, FOLD, STAND
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.spreads import Ladder, Values
from engine.games.sabacc.state import View
from engine.moves import Amounts, Move
from engine.records import without
from engine.text import percent

Turn = TurnOf[SabaccRules, View]

# The raises that are weighed, as shares of the pot. The largest allowed is weighed too.
_RAISES = (0.25, 0.5, 1.0, 1.5)
_CHANGES = 5
# Knowing a hand saves or wins about this share of a raise, when the result is most in doubt.
_PEEK_GAIN = 0.25


class Weighing:
    """One decision. Values are coins from here on, so that giving up the hand is worth none.

    Raises that may follow in this lap of betting are foreseen, but not those of later laps.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn, self.rules, self.seat = turn, turn.rules, turn.seat
        self.felt = turn.view.felt
        self.screen = turn.view.screen(turn.seat)
        self.gambling = self.rules.characters[self.seat].gambling
        self.laps = min(reading.FORESIGHT, self.rules.changes_left(self.felt, self.seat))
        self._thrown: dict[Dice, list[tuple[float, float]]] = {}
        self.reads = {
            other: reading.read(self.rules, turn.view, self.seat, other)
            for other in self.felt.live
            if other != self.seat
        }

    def rated(self, also: Move | None = None) -> list[Rated]:
        """The legal moves and `also`, but only the likeliest changes and a few sizes of raise."""
        moves = [move for move in self.turn.moves if isinstance(move, Move)]
        rated = [self._rate(move) for move in moves if move.verb != "peek" and not move.dice]
        changes = sorted((move for move in moves if move.dice), key=self._one_throw, reverse=True)
        rated += [self._change(m) for at, m in enumerate(changes) if at < _CHANGES or m == also]
        rated += map(self._bet, self._raises(also))
        best = max(each.value for each in rated)
        return rated + [self._peek(move, best) for move in moves if move.verb == "peek"]

    def _rate(self, move: Move) -> Rated:
        if move == FOLD:
            return Rated(move, 0.0, "You lose what you have paid, and no more.")
        if self.turn.view.stage:
            return self._keep(move)
        if move == STAND:
            return Rated(move, self._values[self.screen.dice])
        return self._bet(move)

    def _raises(self, also: Move | None) -> Iterator[Move]:
        for offer in self.turn.moves:
            if isinstance(offer, Amounts):
                pot = self.felt.pot + self.felt.owed(self.seat)
                amounts = {*(5 * round(pot * share / 5) for share in _RAISES), offer.high}
                amounts |= {also.amount} if also and also.verb == "raise" and also.amount else set()
                yield from dict.fromkeys(map(offer.of, sorted(amounts)))

    def _bet(self, move: Move) -> Rated:
        by = move.amount or 0
        takings, ladders = self._takings(by)
        value = spreads.mean(self._own, takings) - self.felt.owed(self.seat) - by
        value += sum(self._if_raised(other, by, ladders) for other in self._raisers(by))
        if not by:
            return Rated(move, value, f"You win about {self._equity:.0%} of showdowns.")
        all_fold = 1.0
        for ladder in ladders.values():
            all_fold *= max(0.0, 1 - sum(ladder))
        return Rated(move, value, f"All fold about {all_fold:.0%} of the time.")

    def _raisers(self, by: int) -> Iterator[int]:
        """The seats that could still raise in this lap, after a call and a raise `by`."""
        felt, top = self.felt, max(self.felt.paid) + by
        can_raise = {seat for seat in felt.live if felt.paid[seat] + felt.purses[seat] > top}
        if felt.phase == "bet" and self.seat in can_raise:
            yield from (
                at for at in felt.order[felt.order.index(self.seat) + 1 :] if at in can_raise
            )

    def _if_raised(self, other: int, by: int, ladders: Mapping[int, Ladder]) -> float:
        """What the chance of a raise by that seat adds to a bet that counted on a call."""
        felt = self.felt
        top = max(felt.paid) + by
        raising = self.reads[other].raising(owing=top > felt.paid[other])
        chance = sum(raising)
        rivals = [ladders[at] for at in ladders if at != other]
        equity = spreads.mean(self._own, spreads.shares([[x / chance for x in raising], *rivals]))
        pot = felt.pot + 2 * top - felt.paid[self.seat] - felt.paid[other]
        spare = (felt.paid[at] + felt.purses[at] - top for at in (self.seat, other))
        price = min(pot, self.rules.limit, *spare)
        return chance * (max(0.0, equity * (pot + 2 * price) - price) - equity * pot)

    def _takings(self, by: int) -> tuple[Sequence[float], Mapping[int, Ladder]]:
        """What each final hand takes after a call and a raise `by`, and who stays in with what."""
        felt = self.felt
        top = max(felt.paid) + by
        paid = list(felt.paid)
        ladders, unsure = {}, {}
        for seat in felt.live:
            more = min(top - paid[seat], felt.purses[seat])
            paid[seat] += more
            if seat != self.seat:
                ladders[seat] = self.reads[seat].ladder(more / (more + felt.pot) if more else 0)
                unsure[seat] = more
        takings = [0.0] * len(spreads.ORDER)
        for pot in pots.pots(felt, paid):
            if self.seat in pot.claimants:
                shares = spreads.shares([ladders[at] for at in pot.claimants if at != self.seat])
                takings = [t + pot.coins * s for t, s in zip(takings, shares, strict=True)]
        # That counted every call as paid, so take off those of the seats that fold instead.
        for seat, more in unsure.items():
            lost = (1 - sum(ladders[seat])) * min(more, max(0, paid[self.seat] - felt.paid[seat]))
            if lost > 1e-9:
                shares = spreads.shares([ladders[at] for at in ladders if at != seat])
                takings = [t - lost * s for t, s in zip(takings, shares, strict=True)]
        return takings, ladders

    def _one_throw(self, move: Move) -> float:
        """The worth of a change, leaving out extra throws."""
        risk, dice = self.rules.risk(self.seat, move), self.screen.dice
        return (
            risk.success * self._values[without(dice, move.dice)]
            + (1 - risk.success - risk.caught) * self._values[dice]
            - risk.caught * self._fine
        )

    def _change(self, move: Move) -> Rated:
        kept = without(self.screen.dice, move.dice)
        code = attempts.skill(self.rules.characters[self.seat], move.verb)
        wild_six = skills.meets_with(code, attempts.change_difficulty(len(move.dice)), wild=6)
        extra = self._two_throws(kept, cheating=move.verb != "change") - self._values[kept]
        value = self._one_throw(move) + wild_six * extra
        return Rated(move, value, _odds(self.rules.risk(self.seat, move)))

    def _two_throws(self, kept: Dice, *, cheating: bool) -> float:
        """The worth of a change with one extra throw. A second extra is too rare to matter."""
        outcomes = self._outcomes(kept)
        if not cheating:
            return sum(chance * max(value, self._values[kept]) for value, chance in outcomes)
        total = below = 0.0
        for value, chance in outcomes:
            total += value * ((below + chance) ** 2 - below**2)
            below += chance
        return total

    def _keep(self, move: Move) -> Rated:
        attempt = self.screen.attempt
        assert attempt
        so_far = [self._values[self.screen.after(throw)] for throw in attempt.throws]
        if move != AGAIN:
            return Rated(move, so_far[(move.amount or 0) - 1])
        kept = without(self.screen.dice, attempt.dice)
        outcomes = self._outcomes(kept)
        if attempt.way != "change":
            value = sum(chance * max(value, *so_far) for value, chance in outcomes)
            return Rated(move, value, "A cheat can still keep an earlier throw.")
        value = self._values[kept]
        for _ in range(attempt.throws_left - 1):
            value = sum(chance * max(each, value) for each, chance in outcomes)
        return Rated(move, value, "The throw that you have is then gone.")

    def _peek(self, move: Move, best: float) -> Rated:
        felt, rules = self.felt, self.rules
        risk = rules.risk(self.seat, move)
        # There is one peek at each seat, so it is wasted on half a hand or with nothing to decide.
        ripe = felt.conduct[move.seat or 0].held >= rules.size - 1
        may_bet = felt.purses[self.seat] and "bet" in rules.laps[felt.lap :]
        at_stake = max(felt.owed(self.seat), min(rules.limit, felt.pot) if may_bet else 0)
        at_stake += felt.pot // 10 if self.laps else 0
        doubt = 4 * self._equity * (1 - self._equity)
        gain = _PEEK_GAIN * at_stake * doubt / len(self.reads) * ripe
        value = best + risk.success * gain - risk.caught * (best + self._fine)
        return Rated(move, value, _odds(risk))

    def _outcomes(self, kept: Dice) -> list[tuple[float, float]]:
        """The value and the chance of every throw of the other dice, worst first."""
        if kept not in self._thrown:
            spread = spreads.filled({kept: 1.0}, self.rules.size)
            self._thrown[kept] = sorted((self._values[at], spread[at]) for at in spread)
        return self._thrown[kept]

    @cached_property
    def _own(self) -> Ladder:
        return spreads.prospects(self.screen.dice, self.rules.size, self.gambling, self.laps)

    @cached_property
    def _equity(self) -> float:
        rivals = [read.ladder() for read in self.reads.values()]
        return min(1.0, max(0.0, spreads.mean(self._own, spreads.shares(rivals))))

    @cached_property
    def _values(self) -> Values:
        """What each hand, or part of one, is worth once this lap of changes is over."""
        size, (takings, _) = self.rules.size, self._takings(0)
        at_the_end = {hand: takings[spreads.place(hand)] for hand in spreads.dealt(size)}
        return spreads.before_changes(at_the_end, size, self.gambling, self.laps - 1)

    @cached_property
    def _fine(self) -> float:
        """What being caught costs beyond the hand. A stake that nobody matched still comes back."""
        back = pots.unmatched(self.felt.paid)
        returned = back.coins if back and back.seat == self.seat else 0
        return self.rules.judge.caught(self.felt).fine - returned


def _odds(risk: attempts.Risk) -> str:
    caught = f", and is caught {percent(risk.caught)}" if risk.caught else ""
    return f"It works {percent(risk.success)} of the time{caught}."
