"""Entering events in the state. Nothing is judged here, but an event out of place is refused."""

from collections.abc import Callable, Sequence
from operator import sub
from typing import Any, get_args

from engine.games.sabacc import behind
from engine.games.sabacc import events as e
from engine.games.sabacc.hands import joined
from engine.games.sabacc.state import (
    Accusation,
    Bet,
    Conduct,
    Deed,
    Felt,
    Phase,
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


class Bookkeeper:
    """Keeps the state of a game whose hands go through these `laps`."""

    def __init__(self, laps: Sequence[Phase], dealt_at_once: int) -> None:
        self.laps = laps
        self.dealt_at_once = dealt_at_once

    def apply(self, state: State, event: Any) -> State:
        kind, felt = type(event), state.felt
        secret = _SECRET_ENTRIES.get(kind)
        moments = (secret or _ENTRIES[kind])[1]
        if (_ACCUSED if felt.accusation else state.stage or felt.phase) not in moments:
            raise ValueError("an event out of place")
        if kind in _IN_TURN and event.seat != felt.seat:
            raise ValueError("an event out of turn")
        return secret[0](state, event) if secret else _ENTRIES[kind][0](self, state, event)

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
        if event.seat not in state.felt.live:
            raise ValueError("a seat that is out of the hand")
        accusation = Accusation(event.seat, event.by)
        return replace(state, felt=replace(state.felt, accusation=accusation))

    def let_off(self, state: State, event: e.Dismissed | e.Fined) -> State:
        _check_accused(state.felt, event.seat)
        coins = event.coins if isinstance(event, e.Fined) else 0
        return self._resumed(state, _fined(state.felt, event.seat, coins))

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
        """Book a buy-in. A secret roll may be under way, so only the felt changes."""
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

    def _resumed(self, state: State, felt: Felt) -> State:
        """The state after a catch or a ruling: play goes on where it was, if that seat can."""
        seat, phase = felt.seat, felt.phase
        playing = seat in felt.live and len(felt.live) > 1
        if playing and (phase not in _BETTING or _may_bet(felt, phase, seat)):
            return replace(state, felt=felt)
        return self._passed(felt, felt.conduct[seat], behind.cut_short(state).screens)

    def _passed(self, felt: Felt, conduct: Conduct, screens: tuple[Screen, ...]) -> State:
        """The state once the seat has acted so, with the turn passed to whoever is asked next."""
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
    """The felt after a fine, which also closes any accusation."""
    conduct = replace(felt.conduct[seat], fines=felt.fined(seat) + coins)
    return replace(
        felt,
        purses=added(felt.purses, seat, -coins),
        pot=felt.pot + coins,
        conduct=swapped(felt.conduct, seat, conduct),
        accusation=None,
    )


def _check_accused(felt: Felt, seat: int) -> None:
    if not felt.accusation or felt.accusation.seat != seat:
        raise ValueError("not the seat that is accused")


def _bet(felt: Felt, deed: Deed, amount: int = 0) -> Conduct:
    was, by = felt.conduct[felt.seat], amount if deed == "raise" else 0
    owed, laps, closing = felt.owed(felt.seat), len(was.changed), felt.phase == "close"
    bet = Bet(felt.pot, owed, was.held, laps, closing, by, deed == "fold")
    return replace(was, last=deed, amount=amount, bets=(*was.bets, bet))


def _remembered(habits: tuple[Bet, ...], conduct: Conduct) -> tuple[Bet, ...]:
    return (habits + conduct.bets)[-_BETS_REMEMBERED:]


_ENTRIES: dict[type[Event], tuple[Callable[[Bookkeeper, State, Any], State], tuple[str, ...]]] = {
    e.HandBegan: (Bookkeeper.began, ("between",)),
    e.Dealt: (Bookkeeper.dealt, ("deal",)),
    e.Checked: (Bookkeeper.checked, ("bet",)),
    e.Called: (Bookkeeper.called, _BETTING),
    e.Raised: (Bookkeeper.raised, ("bet",)),
    e.Folded: (Bookkeeper.folded, _BETTING),
    e.Caught: (Bookkeeper.caught, (*_ASKED, _ACCUSED)),
    e.Charged: (Bookkeeper.charged, _IN_PLAY),
    e.Dismissed: (Bookkeeper.let_off, (_ACCUSED,)),
    e.Fined: (Bookkeeper.let_off, (_ACCUSED,)),
    e.Stood: (Bookkeeper.changed, ("change",)),
    e.Changed: (Bookkeeper.changed, ("change",)),
    e.Accused: (Bookkeeper.accused, ("change",)),
    e.Readied: (Bookkeeper.readied, ("ready",)),
    e.Showed: (Bookkeeper.showed, ("end",)),
    e.Returned: (Bookkeeper.returned, ("end",)),
    e.Won: (Bookkeeper.won, ("end",)),
    e.HandEnded: (Bookkeeper.ended, ("end",)),
    e.SetAside: (Bookkeeper.set_aside, ("between", *_IN_A_HAND)),
}
"""How each event of the felt is entered, and the phases or stages in which it can happen."""
_SECRET_ENTRIES: dict[type[Event], tuple[Callable[[State, Any], State], tuple[str, ...]]] = {
    e.Modified: (behind.meddled, _IN_A_HAND),
    e.Distracted: (behind.meddled, _IN_A_HAND),
    e.Fumbled: (behind.fumbled, ("throw",)),
    e.TriedChange: (behind.tried_change, ("change",)),
    e.TriedPeek: (behind.tried_peek, _ASKED),
    e.Rolled: (behind.rolled, _ROLLING),
    e.Resisted: (behind.resisted, ("resist",)),
    e.Succeeded: (behind.succeeded, ("wild",)),
    e.Failed: (behind.failed, ("wild", "resist")),
    e.Rethrew: (behind.rethrew, ("throw",)),
    e.WentAgain: (behind.went_again, ("choose",)),
    e.Kept: (behind.kept, ("choose",)),
    e.Peeked: (behind.peeked, ("wild", "resist")),
}
"""The same, for the secret events, which leave the felt as it is."""
