"""What each move is worth to the seat that must choose, and why, ranked with honest margins."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.coach import Rated
from engine.games.sabacc import attempts, pots, reading, skills, spreads, strategy
from engine.games.sabacc.betting import Betting, Forecast, SolvedBetting
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.offers import AGAIN, CALL, FOLD, READY, STAND
from engine.games.sabacc.spreads import Values
from engine.games.sabacc.strategy import Mix, Turn
from engine.moves import Amounts, Move
from engine.records import replace, without
from engine.text import listed, percent, spaced

_CHANGES = 5
# Knowing a hand saves or wins about this share of a raise, when the result is most in doubt.
_PEEK_GAIN = 0.25
# A misread shifts the worth of all changes together, so only this share of the pot is in doubt.
_CHANGE_DOUBT = 0.02
# A raise that wins less than this much of an even share when it is called, and that gains
# much by folds, is a bluff.
_BLUFF = 0.7

# Keeps rounding from deciding whether a move is within its margin.
_HAIR = 1e-6
_MOST_LISTED = 3
_UNSOLVED = ("cheat", "peek")
# A change or a peek that works less often than this is named only if it is clearly best.
_HOPELESS = 0.1


class Weighing:
    """Rates the moves of one decision, in coins from here on: giving up the hand is worth none."""

    def __init__(self, turn: Turn, *, is_due: bool = True) -> None:
        """Set up for a seat. If no choice of its own `is_due`, only `wins` may be asked for."""
        self.turn, self.rules, self.seat = turn, turn.rules, turn.seat
        self.felt = turn.view.felt
        self.screen = turn.view.screen(turn.seat)
        self.laps = min(reading.FORESIGHT, self.rules.changes_left(self.felt, self.seat))
        self.spot = strategy.spot_of(turn) if is_due else None
        self.betting = SolvedBetting(turn, self.spot) if self.spot else Betting(turn)
        self.rivals = [self.rules.names[at] for at in self.felt.live if at != self.seat]
        self._thrown: dict[Dice, list[tuple[float, float]]] = {}

    def rated(self, *also: Move) -> list[Rated]:
        """Rate the legal moves and `also`: only the likeliest changes, and a few sizes of raise."""
        moves = [move for move in self.turn.moves if isinstance(move, Move)]
        rated = [self._rate(move) for move in moves if move.verb != "peek" and not move.dice]
        changes = sorted((move for move in moves if move.dice), key=self._one_throw, reverse=True)
        rated += [self._change(m) for at, m in enumerate(changes) if at < _CHANGES or m in also]
        rated += map(self._raise, self._raises(also))
        best = max(each.value for each in rated)
        return rated + [self._peek(move, best) for move in moves if move.verb == "peek"]

    @cached_property
    def wins(self) -> float:
        """The seat's share of a showdown, given the betting, for the board and the hint alike."""
        if self.felt.phase == "change":
            return self._share_with(self.screen.dice)
        return min(1.0, self._staying.wins)

    def is_hopeless(self, move: Move) -> bool:
        return bool(move.dice or move.verb == "peek") and self._risk(move).success < _HOPELESS

    def case_for(self, best: Move) -> str:
        """Why the best move beats the natural one: to stay in as cheaply as can be, or to stand."""
        wins, owed = percent(self.wins), self.felt.owed(self.seat)
        if best.dice:
            return f"Standing wins only {wins}." if self._is_a_gain(best) else ""
        if best == FOLD and owed:
            if self.wins < self._needed:
                return f"Your {wins} is short of the {percent(self._needed)} that a call needs."
            return "A call leaves you open to more betting, which costs more than it gains."
        if best.verb != "raise":
            return ""
        quiet = "call" if owed else "check"
        if self.betting.forecast(best.amount or 0).wins > 1 / len(self.felt.live):
            return f"A {quiet} gets less from the worse hands that would pay."
        return f"A {quiet} makes nobody fold, and wins only {wins}."

    def _is_a_gain(self, change: Move) -> bool:
        return self._share_with(without(self.screen.dice, change.dice)) > self.wins

    def _rate(self, move: Move) -> Rated:
        if move == FOLD:
            paid = self.felt.paid[self.seat]
            return Rated(move, 0.0, f"You lose the {paid:,} that you have paid, and no more.")
        if self.turn.view.stage:
            return self._keep(move)
        if move == STAND:
            dice = self.screen.dice
            return self._dice(move, self._values[dice], f"As they are, {self._would_win(dice)}.")
        stay = self._staying
        wins = f"you win {_roughly(self.wins)} of showdowns"
        if move != CALL:
            reason = f"It costs nothing, and {wins}."
            return Rated(move, stay.value, reason, 0.0 if move == READY else stay.margin)
        owed, prize = self.felt.owed(self.seat), pots.to_win(self.felt, self.seat)
        reason = f"{owed:,} to win {prize:,} needs {percent(self._needed)}, and {wins}."
        if stay.value > stay.margin and self.wins < self._needed:
            reason += " Coins that are still to be bet, or a side pot, make up for that."
        elif stay.value < 0 and self.wins > self._needed:
            reason += " More betting may follow."
        return Rated(move, stay.value, reason, stay.margin)

    def _raises(self, also: tuple[Move, ...]) -> Iterator[Move]:
        for offer in self.turn.moves:
            if isinstance(offer, Amounts):
                wanted = [move.amount or 0 for move in also if move.verb == offer.verb]
                yield from dict.fromkeys(map(offer.of, sorted([*self.betting.raises(), *wanted])))

    def _raise(self, move: Move) -> Rated:
        forecast = self.betting.forecast(move.amount or 0)
        who = f"{self.rivals[0]} folds" if len(self.rivals) == 1 else "They all fold"
        wins = percent(min(1.0, forecast.wins))
        reason = f"{who} {_roughly(forecast.folds)} of the time; if not, you win {wins}."
        if forecast.wins < min(forecast.folds * 2, _BLUFF / len(self.felt.live)):
            reason = f"A bluff. {reason}"
        return Rated(move, forecast.value, reason, forecast.margin)

    def _risk(self, move: Move) -> attempts.Risk:
        return self.rules.risk(self.seat, move, self.screen.modifier)

    def _one_throw(self, move: Move) -> float:
        """The worth of a change, leaving out extra throws."""
        risk, dice = self._risk(move), self.screen.dice
        return (
            risk.success * self._values[without(dice, move.dice)]
            + (1 - risk.success - risk.caught) * self._values[dice]
            - risk.caught * self._fine
        )

    def _change(self, move: Move) -> Rated:
        kept = without(self.screen.dice, move.dice)
        code = attempts.skill(self.rules.characters[self.seat], move.verb)
        needs = self.rules.change_difficulty(len(move.dice), self.screen.modifier)
        wild_six = skills.meets_with(code, needs, wild=6)
        extra = self._two_throws(kept, cheating=move.verb != "change") - self._values[kept]
        keeping = f"Keeping {spaced(kept)}" if kept else "With all new dice"
        reason = f"{_odds(self._risk(move))} {keeping}, {self._would_win(kept)}."
        return self._dice(move, self._one_throw(move) + wild_six * extra, reason)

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
        hands = [self.screen.after(throw) for throw in attempt.throws]
        if move != AGAIN:
            hand = hands[(move.amount or 0) - 1]
            reason = f"With {spaced(hand)}, {self._would_win(hand)}."
            return self._dice(move, self._values[hand], reason)
        kept = without(self.screen.dice, attempt.dice)
        outcomes = self._outcomes(kept)
        if attempt.way != "change":
            so_far = max(self._values[hand] for hand in hands)
            value = sum(chance * max(value, so_far) for value, chance in outcomes)
            return self._dice(move, value, "A cheat can still keep an earlier throw.")
        value = self._values[kept]
        for _ in range(attempt.throws_left - 1):
            value = sum(chance * max(each, value) for each, chance in outcomes)
        reason = f"The throw that you have is then gone. With another, {self._would_win(kept)}."
        return self._dice(move, value, reason)

    def _dice(self, move: Move, value: float, reason: str) -> Rated:
        return Rated(move, value, reason, _CHANGE_DOUBT * pots.to_win(self.felt, self.seat))

    def _peek(self, move: Move, best: float) -> Rated:
        felt, rules = self.felt, self.rules
        risk = self._risk(move)
        # There is one peek at each seat, so it is wasted on half a hand or with nothing to decide.
        ripe = felt.conduct[move.seat or 0].held >= rules.size - 1
        may_bet = felt.purses[self.seat] and "bet" in rules.laps[felt.lap :]
        at_stake = max(felt.owed(self.seat), min(rules.limit, felt.pot) if may_bet else 0)
        at_stake += felt.pot // 10 if self.laps else 0
        doubt = 4 * self.wins * (1 - self.wins)
        gain = risk.success * _PEEK_GAIN * at_stake * doubt / len(self.rivals)
        value = best + (gain if ripe else -gain) - risk.caught * (best + self._fine)
        reason = _odds(risk)
        if risk.caught:
            reason += " A catch puts you out of the hand."
        if not ripe:
            reason += " Your one look is better saved until more dice are dealt."
        # What a look is worth is a rule of thumb, so all of it is in doubt.
        return Rated(move, value, reason, gain)

    def _would_win(self, dice: Dice) -> str:
        return f"your dice win {_roughly(self._share_with(dice))} of showdowns"

    def _share_with(self, dice: Dice) -> float:
        spread = spreads.filled({dice: 1.0}, self.rules.size)
        wins = sum(self._ends[1][spreads.place(hand)] * each for hand, each in spread.items())
        return min(1.0, wins)

    def _outcomes(self, kept: Dice) -> list[tuple[float, float]]:
        """The value and the chance of every throw of the other dice, worst first."""
        if kept not in self._thrown:
            spread = spreads.filled({kept: 1.0}, self.rules.size)
            self._thrown[kept] = sorted((self._values[at], spread[at]) for at in spread)
        return self._thrown[kept]

    @property
    def _needed(self) -> float:
        """The share of showdowns at which a call breaks even."""
        owed = self.felt.owed(self.seat)
        return owed / (owed + pots.to_win(self.felt, self.seat))

    @cached_property
    def _staying(self) -> Forecast:
        return self.betting.forecast(0)

    @cached_property
    def _ends(self) -> tuple[Sequence[float], Sequence[float]]:
        return self.betting.ends()

    @cached_property
    def _values(self) -> Values:
        """What each hand, or part of one, is worth once this lap of changes is over."""
        takings, knack = self._ends[0], reading.knack(self.rules, self.seat)
        at_the_end = {hand: takings[spreads.place(hand)] for hand in spreads.dealt(self.rules.size)}
        return spreads.before_changes(at_the_end, knack, self.laps - 1)

    @cached_property
    def _fine(self) -> float:
        """What being caught costs beyond the hand. A stake that nobody matched still comes back."""
        back = pots.unmatched(self.felt.paid)
        returned = back.coins if back and back.seat == self.seat else 0
        return self.rules.judge.caught(self.felt).fine - returned


def _roughly(chance: float) -> str:
    said = percent(chance)
    return f"about {said}" if said[0].isdigit() else said


def _odds(risk: attempts.Risk) -> str:
    caught = f", and is caught {percent(risk.caught)}" if risk.caught else ""
    accused = f" You are accused {percent(risk.accused)}." if risk.accused else ""
    return f"It works {percent(risk.success)} of the time{caught}.{accused}"


def ranked(weighing: Weighing, also: Move | None) -> list[Rated]:
    """The moves, best first. `also` has a line of its own, even if it is like another."""
    turn, spot = weighing.turn, weighing.spot
    perfect: Mix = strategy.load(strategy.EQUILIBRIUM).mix(turn, spot) if spot else {}
    wanted = [*([also] if also else []), *perfect]
    rated = _without_hopeless(weighing, weighing.rated(*wanted), wanted)
    rated = _doubted(_led_by(rated, perfect) if spot else rated)
    if spot:
        sound = {*perfect, *strategy.load(strategy.EXPERT).mix(turn, spot)}
        rated = [_excused(each, rated[0]) if each.move in sound else each for each in rated]
    best, *others = rated
    argued = replace(best, reason=f"{best.reason} {weighing.case_for(best.move)}".strip())
    return _once(turn, [argued, *others], also, perfect)


def _without_hopeless(
    weighing: Weighing, rated: Sequence[Rated], wanted: Sequence[Move]
) -> list[Rated]:
    """Leave out the attempts that almost never work, unless one is clearly best or is wanted."""
    sober = max(each.value for each in rated if not weighing.is_hopeless(each.move))
    return [
        each
        for each in rated
        if each.move in wanted
        or not weighing.is_hopeless(each.move)
        or each.value > sober + each.margin + _HAIR
    ]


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


def _once(turn: Turn, rated: Sequence[Rated], also: Move | None, perfect: Mix) -> list[Rated]:
    groups: dict[object, list[Rated]] = {}
    for each in rated:
        likeness = each.move if each.move == also else _likeness(each, rated[0])
        groups.setdefault(likeness, []).append(each)
    return [_summed_up(turn, group, perfect) for group in groups.values()]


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
