"""What a game master may rule, and what each ruling does.

What the table sees of a ruling never depends on a change or a peek that is under way.
"""

from collections.abc import Iterator, Sequence

from engine.errors import IllegalMove
from engine.games.sabacc import events as e
from engine.games.sabacc.about import CATCH, DISMISS, FINE, accusation, modification, modifier_of
from engine.games.sabacc.attempts import Judge
from engine.games.sabacc.events import MOST_MODIFIER
from engine.games.sabacc.state import Accusation, State
from engine.moves import Amounts, Move
from engine.options import MOST_COINS
from engine.records import Event, replace

_FINES = Amounts(FINE, 1, MOST_COINS)


class Rulings:
    """The rulings on offer and their effects, where each seat has so many `changes` a hand."""

    def __init__(self, judge: Judge, names: Sequence[str], changes: int) -> None:
        self.judge, self.names, self.changes = judge, names, changes

    def offered(self, state: State) -> Iterator[Move | Amounts]:
        felt = state.felt
        if felt.accusation:
            yield from (DISMISS, _FINES, CATCH)
        for seat in () if felt.won else felt.live:
            easiest, hardest = _room(state.screens[seat].modifier)
            yield Amounts(replace(modification(seat, 1), amount=None), 0, hardest)
            if easiest:
                yield Amounts(replace(modification(seat, -1), amount=None), 1, -easiest)
            if not self._why_no_distraction(state, seat):
                yield Move("distract", seat)
            if not felt.accusation:
                others = (by for by in range(len(self.names)) if by != seat)
                yield from (accusation(seat, by) for by in (None, *others))

    def rule(self, state: State, ruling: Move) -> Sequence[Event]:
        felt, seat = state.felt, ruling.seat
        if ruling in (DISMISS, CATCH, replace(FINE, amount=ruling.amount)):
            if not felt.accusation:
                raise IllegalMove(f"Nobody stands accused. To {ruling.verb}, first accuse a seat.")
            return self._answer(state, felt.accusation, ruling)
        if seat is None or not 0 <= seat < len(self.names):
            raise _no_ruling()
        if felt.won:
            raise IllegalMove("This hand is over. Wait until the next is dealt.")
        if seat not in felt.live:
            raise IllegalMove(f"{self.names[seat]} is not in this hand.")
        if ruling == modification(seat, modifier_of(ruling)):
            return (self._modify(state, seat, modifier_of(ruling)),)
        if ruling == accusation(seat, ruling.amount):
            return (self._accuse(state, seat, ruling.amount),)
        if ruling != Move("distract", seat):
            raise _no_ruling()
        if reason := self._why_no_distraction(state, seat):
            raise IllegalMove(reason)
        return (e.Distracted(seat),)

    def _answer(self, state: State, open_: Accusation, ruling: Move) -> Sequence[Event]:
        felt, seat = state.felt, open_.seat
        if ruling == CATCH:
            return (self.judge.caught(felt, seat),)
        answer: Event = e.Dismissed(seat)
        if ruling != DISMISS:
            answer = e.Fined(seat, min(_FINES.checked(ruling.amount), felt.purses[seat]))
        tried = state.screens[felt.seat].attempt
        failed = tried and tried.dice and tried.lap == felt.lap and tried.succeeded is False
        return (answer, e.Stood(felt.seat)) if failed else (answer,)

    def _modify(self, state: State, seat: int, by: int) -> Event:
        span = f"-{MOST_MODIFIER} to +{MOST_MODIFIER}"
        if abs(by) > MOST_MODIFIER:
            raise IllegalMove(f"A modifier is {span}, not {by:+,}.")
        was = state.screens[seat].modifier
        if abs(was + by) > MOST_MODIFIER:
            raise IllegalMove(f"{self.names[seat]} has {was:+} already, and the sum stays {span}.")
        return e.Modified(seat, by, was + by)

    def _accuse(self, state: State, seat: int, by: int | None) -> Event:
        if open_ := state.felt.accusation:
            name = self.names[open_.seat]
            raise IllegalMove(f"{name} stands accused already: dismiss, fine or catch first.")
        if by == seat or not 0 <= (by or 0) < len(self.names):
            raise IllegalMove(f"Only the house or another seat can accuse {self.names[seat]}.")
        return e.Charged(seat, by)

    def _why_no_distraction(self, state: State, seat: int) -> str | None:
        screen, name = state.screens[seat], self.names[seat]
        if not self.changes:
            return "There are no changes in Imperial, so a distraction would do nothing."
        if screen.distracted:
            return f"{name} is distracted already."
        thrown = state.stage and seat == state.felt.seat and screen.attempt
        used = len(state.felt.conduct[seat].changed) + (1 if thrown and thrown.throws else 0)
        return f"{name} has no change left in this hand." if used >= self.changes else None


def _room(modifier: int) -> tuple[int, int]:
    """The least and the most that one more ruling may add to a modifier."""
    return -MOST_MODIFIER - min(0, modifier), MOST_MODIFIER - max(0, modifier)


def _no_ruling() -> IllegalMove:
    return IllegalMove("That is no ruling. You can modify, distract or accuse a seat.")
