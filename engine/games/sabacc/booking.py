"""Entering events in the state. Nothing is judged here, but an event out of place is refused."""

from collections.abc import Callable, Sequence
from operator import sub
from typing import Any, get_args

from engine.games.sabacc import events as e
from engine.games.sabacc.hands import joined
from engine.games.sabacc.state import (
    Accusation,
    Attempt,
    Bet,
    Conduct,
    Deed,
    Felt,
    Peek,
    Phase,
    Roll,
    Screen,
    Stage,
    State,
)
from engine.records import Event, added, replace, swapped, without

_BETTING = ("bet", "close")
_ASKED = (*_BETTING, "change", "ready")
_IN_PLAY = ("deal", *_ASKED, *filter(None, get_args(Stage)))
_ACCUSED = "accused"
_IN_A_HAND = (*_IN_PLAY, _ACCUSED)
_IN_TURN = frozenset(kind for kind in e.EVENTS if issubclass(kind, e.Act)) - {e.Caught}
_ROLLING = ("roll", "wild")
_BETS_REMEMBERED = 60


class Book:
    """Keeps the state of a game whose hands are of `size` dice and go through these `laps`."""

    def __init__(self, laps: Sequence[Phase], size: int, dealt_at_once: int) -> None:
        self.laps = laps
        self.size = size
        self.dealt_at_once = dealt_at_once

    def apply(self, state: State, event: Any) -> State:
        kind, felt = type(event), state.felt
        enter, moments = _ENTRIES[kind]
        if (_ACCUSED if felt.accusation else state.stage or felt.phase) not in moments:
            raise ValueError("an event out of place")
        if kind in _IN_TURN and event.seat != felt.seat:
            raise ValueError("an event out of turn")
        return enter(self, state, event)

    def began(self, state: State, event: e.HandBegan) -> State:
        felt, seats = state.felt, len(state.screens)
        if event.number != felt.hand + 1:
            raise ValueError("not the next hand")
        if len(event.antes) != seats or len(set(event.order)) < len(event.order):
            raise ValueError("not the seats of this game")
        felt = Felt(
            purses=tuple(map(sub, felt.owned, event.antes)),
            waiting=(0,) * seats,
            bought=felt.bought,
            paid=event.antes,
            conduct=(Conduct(),) * seats,
            habits=tuple(map(_remembered, felt.habits, felt.conduct)),
            lost_skifter=felt.lost_skifter,
            shown=((),) * seats,
            hand=event.number,
            phase="deal",
            seat=event.order[0],
            order=event.order,
            live=tuple(sorted(event.order)),
            pot=sum(event.antes),
        )
        return State(felt, (Screen(),) * seats)

    def dealt(self, state: State, event: e.Dealt) -> State:
        seat, felt = event.seat, state.felt
        if len(event.dice) != self.dealt_at_once:
            raise ValueError("the wrong number of dice")
        screen = state.screens[seat]
        screen = replace(screen, dice=joined(screen.dice, event.dice))
        conduct = replace(felt.conduct[seat], last="", held=len(screen.dice))
        return self._passed(felt, conduct, swapped(state.screens, seat, screen))

    def checked(self, state: State, event: e.Checked) -> State:
        return self._passed(state.felt, _bet(state.felt, "check"), state.screens)

    def called(self, state: State, event: e.Called) -> State:
        conduct = _bet(state.felt, "call", event.coins)
        return self._passed(_staked(state.felt, event.coins), conduct, state.screens)

    def raised(self, state: State, event: e.Raised) -> State:
        conduct = _bet(state.felt, "raise", event.by)
        return self._passed(_staked(state.felt, event.called + event.by), conduct, state.screens)

    def folded(self, state: State, event: e.Folded) -> State:
        felt = replace(state.felt, live=without(state.felt.live, (event.seat,)))
        return self._passed(felt, _bet(felt, "fold"), state.screens)

    def caught(self, state: State, event: e.Caught) -> State:
        seat, felt = event.seat, state.felt
        if seat != felt.seat:
            _check_accused(felt, seat)
        felt = replace(_fined(felt, seat, event.fine), live=without(felt.live, (seat,)))
        if event.lost_skifter:
            felt = replace(felt, lost_skifter=swapped(felt.lost_skifter, seat, True))
        conduct = replace(felt.conduct[seat], last="caught", amount=event.fine)
        return self._resumed(state, replace(felt, conduct=swapped(felt.conduct, seat, conduct)))

    def charged(self, state: State, event: e.Charged) -> State:
        _check_live(state.felt, event.seat)
        accusation = Accusation(event.seat, event.by)
        return replace(state, felt=replace(state.felt, accusation=accusation))

    def let_off(self, state: State, event: e.Dismissed | e.Fined) -> State:
        _check_accused(state.felt, event.seat)
        coins = event.coins if isinstance(event, e.Fined) else 0
        return self._resumed(state, _fined(state.felt, event.seat, coins))

    def meddled(self, state: State, event: e.Modified | e.Distracted) -> State:
        _check_live(state.felt, event.seat)
        screen = state.screens[event.seat]
        if isinstance(event, e.Modified):
            return _behind(state, event.seat, replace(screen, modifier=event.total))
        return _behind(state, event.seat, replace(screen, distracted=True))

    def fumbled(self, state: State, event: e.Fumbled) -> State:
        screen = state.screens[event.seat]
        if not screen.lots or event.thrown not in screen.lots[1]:
            raise ValueError("not a die that could be mixed up")
        dice = joined(without(screen.lots[0], (event.stays,)), (event.thrown,))
        attempt = replace(_attempt(state), dice=dice)
        return _behind(state, event.seat, replace(screen, attempt=attempt, distracted=False))

    def changed(self, state: State, event: e.Changed | e.Stood) -> State:
        count = event.count if isinstance(event, e.Changed) else 0
        was = state.felt.conduct[event.seat]
        if count > was.held:
            raise ValueError("more dice than are held")
        conduct = replace(
            was, last="change" if count else "stand", amount=count, changed=(*was.changed, count)
        )
        return self._passed(state.felt, conduct, state.screens)

    def accused(self, state: State, event: e.Accused) -> State:
        return state

    def readied(self, state: State, event: e.Readied) -> State:
        conduct = replace(state.felt.conduct[event.seat], last="ready")
        return self._passed(state.felt, conduct, state.screens)

    def showed(self, state: State, event: e.Showed) -> State:
        shown = swapped(state.felt.shown, event.seat, tuple(sorted(event.hand)))
        return State(replace(state.felt, shown=shown), state.screens)

    def returned(self, state: State, event: e.Returned) -> State:
        return State(_staked(state.felt, -event.coins, event.seat), state.screens)

    def won(self, state: State, event: e.Won) -> State:
        felt, purses = state.felt, state.felt.purses
        if len(felt.won) >= len(purses):
            raise ValueError("more pots than seats")
        for place, seat in enumerate(event.winners):
            purses = added(purses, seat, event.shares[place])
        pot = felt.pot - sum(event.shares)
        return State(replace(felt, purses=purses, pot=pot, won=(*felt.won, event)), state.screens)

    def ended(self, state: State, event: e.HandEnded) -> State:
        felt = state.felt
        if felt.pot or not felt.won:
            raise ValueError("a pot that nobody won")
        if event.starter is None:
            felt = replace(felt, phase="over", purses=felt.owned, waiting=(0,) * len(felt.purses))
            return State(felt, state.screens)
        return State(replace(felt, phase="between", seat=event.starter), state.screens)

    def set_aside(self, state: State, event: e.SetAside) -> State:
        """A secret roll may be under way, so all but the felt stays as it is."""
        felt = state.felt
        if (event.starter is None) == (felt.phase == "between"):
            raise ValueError("a starter is named between hands, and only then")
        felt = replace(
            felt,
            waiting=added(felt.waiting, event.seat, event.coins),
            bought=added(felt.bought, event.seat, event.coins),
            seat=felt.seat if event.starter is None else event.starter,
        )
        return replace(state, felt=felt)

    def tried_change(self, state: State, event: e.TriedChange) -> State:
        without(state.screens[event.seat].dice, event.dice)
        attempt = Attempt(event.way, state.felt.lap, event.difficulty, event.dice)
        return _with(state, "roll", attempt)

    def tried_peek(self, state: State, event: e.TriedPeek) -> State:
        screen = state.screens[event.seat]
        if screen.peek_at(event.target):
            raise ValueError("a second peek")
        attempt = Attempt(event.way, state.felt.lap, event.difficulty, (), event.target)
        screen = replace(screen, peeks=(*screen.peeks, Peek(event.target)), attempt=attempt)
        return State(state.felt, swapped(state.screens, event.seat, screen), "roll")

    def rolled(self, state: State, event: e.Rolled) -> State:
        attempt, screen = _attempt(state), state.screens[event.seat]
        if screen.modifier and not attempt.roll:
            attempt = replace(attempt, difficulty=screen.needs)
            state = _behind(state, event.seat, replace(screen, modifier=0))
        roll = _carried(attempt.roll, event)
        stage: Stage = "resist" if attempt.way == "force" and roll.wild != 6 else "wild"
        return _with(state, stage, replace(attempt, roll=roll))

    def resisted(self, state: State, event: e.Resisted) -> State:
        return replace(state, resisting=_carried(state.resisting, event))

    def succeeded(self, state: State, event: e.Succeeded) -> State:
        attempt = replace(_attempt(state), succeeded=True, throws_left=1 + event.extra_throws)
        if not attempt.dice:
            raise ValueError("no dice to change")
        return _with(state, "throw", attempt)

    def failed(self, state: State, event: e.Failed) -> State:
        return _with(state, "", replace(_attempt(state), succeeded=False))

    def rethrew(self, state: State, event: e.Rethrew) -> State:
        attempt = _attempt(state)
        if not attempt.throws_left or len(event.dice) != len(attempt.dice):
            raise ValueError("a throw that was not earned")
        screen = state.screens[event.seat]
        if screen.distracted and not attempt.throws:
            # Every die was named, so there was none to mix up.
            state = _behind(state, event.seat, replace(screen, distracted=False))
        throws, left = (*attempt.throws, event.dice), attempt.throws_left - 1
        return _with(state, "choose", replace(attempt, throws=throws, throws_left=left))

    def went_again(self, state: State, event: e.WentAgain) -> State:
        return replace(state, stage="throw")

    def kept(self, state: State, event: e.Kept) -> State:
        if len(event.hand) != self.size:
            raise ValueError("the wrong number of dice")
        screen = replace(state.screens[event.seat], dice=tuple(sorted(event.hand)))
        return State(state.felt, swapped(state.screens, event.seat, screen))

    def peeked(self, state: State, event: e.Peeked) -> State:
        screen, conduct = state.screens[event.seat], state.felt.conduct[event.target]
        if len(event.hand) != conduct.held or _attempt(state).target != event.target:
            raise ValueError("not the hand that was peeked at")
        peek = Peek(event.target, tuple(sorted(event.hand)), len(conduct.changed))
        attempt = replace(_attempt(state), succeeded=True)
        screen = replace(screen, peeks=(*screen.peeks[:-1], peek), attempt=attempt)
        return State(state.felt, swapped(state.screens, event.seat, screen), "", state.resisting)

    def _resumed(self, state: State, felt: Felt) -> State:
        """After a catch or a ruling, play goes on where it was, if that seat is still to play."""
        seat, phase = felt.seat, felt.phase
        playing = seat in felt.live and len(felt.live) > 1
        if playing and (phase not in _BETTING or _may_bet(felt, phase, seat)):
            return replace(state, felt=felt)
        if state.stage:
            # What it was trying is cut short, and a peek is not used up.
            screen = state.screens[seat]
            peeks = screen.peeks if _attempt(state).dice else screen.peeks[:-1]
            state = _behind(state, seat, replace(screen, peeks=peeks, attempt=None))
        return self._passed(felt, felt.conduct[seat], state.screens)

    def _passed(self, felt: Felt, conduct: Conduct, screens: tuple[Screen, ...]) -> State:
        """The seat has done this, and the turn goes to whoever is asked next."""
        all_conduct = swapped(felt.conduct, felt.seat, conduct)
        lap, live, order = felt.lap, felt.live, felt.order
        waiting = order[order.index(felt.seat) + 1 :]
        while len(live) > 1 and lap < len(self.laps):
            phase = self.laps[lap]
            for seat in waiting:
                if seat in live and (phase not in _BETTING or _may_bet(felt, phase, seat)):
                    felt = replace(felt, conduct=all_conduct, phase=phase, lap=lap, seat=seat)
                    return State(felt, screens)
            lap, waiting = lap + 1, order
        return State(replace(felt, conduct=all_conduct, phase="end"), screens)


def _may_bet(felt: Felt, phase: Phase, seat: int) -> bool:
    may_raise = phase == "bet" and felt.purses[seat] > 0 and felt.can_be_raised(seat)
    return may_raise or felt.owed(seat) > 0


def _staked(felt: Felt, coins: int, seat: int | None = None) -> Felt:
    seat = felt.seat if seat is None else seat
    purses, paid = added(felt.purses, seat, -coins), added(felt.paid, seat, coins)
    return replace(felt, purses=purses, paid=paid, pot=felt.pot + coins)


def _fined(felt: Felt, seat: int, coins: int) -> Felt:
    """This also closes any accusation."""
    conduct = replace(felt.conduct[seat], fines=felt.fined(seat) + coins)
    return replace(
        felt,
        purses=added(felt.purses, seat, -coins),
        pot=felt.pot + coins,
        conduct=swapped(felt.conduct, seat, conduct),
        accusation=None,
    )


def _check_live(felt: Felt, seat: int) -> None:
    if seat not in felt.live:
        raise ValueError("a seat that is out of the hand")


def _check_accused(felt: Felt, seat: int) -> None:
    if not felt.accusation or felt.accusation.seat != seat:
        raise ValueError("not the seat that is accused")


def _behind(state: State, seat: int, screen: Screen) -> State:
    return replace(state, screens=swapped(state.screens, seat, screen))


def _bet(felt: Felt, deed: Deed, amount: int = 0) -> Conduct:
    was, by = felt.conduct[felt.seat], amount if deed == "raise" else 0
    owed, laps, closing = felt.owed(felt.seat), len(was.changed), felt.phase == "close"
    bet = Bet(felt.pot, owed, was.held, laps, closing, by, deed == "fold")
    return replace(was, last=deed, amount=amount, bets=(*was.bets, bet))


def _remembered(habits: tuple[Bet, ...], conduct: Conduct) -> tuple[Bet, ...]:
    return (habits + conduct.bets)[-_BETS_REMEMBERED:]


def _attempt(state: State) -> Attempt:
    attempt = state.screens[state.felt.seat].attempt
    assert attempt
    return attempt


def _with(state: State, stage: Stage, attempt: Attempt) -> State:
    seat = state.felt.seat
    screens = swapped(state.screens, seat, replace(state.screens[seat], attempt=attempt))
    return State(state.felt, screens, stage, state.resisting if attempt.roll else None)


def _carried(before: Roll | None, event: e.Rolled | e.Resisted) -> Roll:
    wild = event.faces[0]
    if before is None:
        return Roll(event.faces, event.total, int(wild == 6), wild)
    return Roll(before.faces, event.total, before.sixes + (wild == 6), wild)


_ENTRIES: dict[type[Event], tuple[Callable[[Book, State, Any], State], tuple[str, ...]]] = {
    e.HandBegan: (Book.began, ("between",)),
    e.Dealt: (Book.dealt, ("deal",)),
    e.Checked: (Book.checked, ("bet",)),
    e.Called: (Book.called, _BETTING),
    e.Raised: (Book.raised, ("bet",)),
    e.Folded: (Book.folded, _BETTING),
    e.Caught: (Book.caught, (*_ASKED, _ACCUSED)),
    e.Charged: (Book.charged, _IN_PLAY),
    e.Dismissed: (Book.let_off, (_ACCUSED,)),
    e.Fined: (Book.let_off, (_ACCUSED,)),
    e.Modified: (Book.meddled, _IN_A_HAND),
    e.Distracted: (Book.meddled, _IN_A_HAND),
    e.Fumbled: (Book.fumbled, ("throw",)),
    e.Stood: (Book.changed, ("change",)),
    e.Changed: (Book.changed, ("change",)),
    e.Accused: (Book.accused, ("change",)),
    e.Readied: (Book.readied, ("ready",)),
    e.Showed: (Book.showed, ("end",)),
    e.Returned: (Book.returned, ("end",)),
    e.Won: (Book.won, ("end",)),
    e.HandEnded: (Book.ended, ("end",)),
    e.SetAside: (Book.set_aside, ("between", *_IN_A_HAND)),
    e.TriedChange: (Book.tried_change, ("change",)),
    e.TriedPeek: (Book.tried_peek, _ASKED),
    e.Rolled: (Book.rolled, _ROLLING),
    e.Resisted: (Book.resisted, ("resist",)),
    e.Succeeded: (Book.succeeded, ("wild",)),
    e.Failed: (Book.failed, ("wild", "resist")),
    e.Rethrew: (Book.rethrew, ("throw",)),
    e.WentAgain: (Book.went_again, ("choose",)),
    e.Kept: (Book.kept, ("choose",)),
    e.Peeked: (Book.peeked, ("wild", "resist")),
}
"""How each event is entered, and the phases or stages in which it can happen."""
