"""Entering the events that happen behind a screen, and change nothing on the felt."""

from engine.games.sabacc import events as e
from engine.games.sabacc.hands import joined
from engine.games.sabacc.state import Attempt, Peek, Roll, Screen, Stage, State
from engine.records import replace, swapped, without


def tried_change(state: State, event: e.TriedChange) -> State:
    without(state.screens[event.seat].dice, event.dice)
    attempt = Attempt(event.way, state.felt.lap, event.difficulty, event.dice)
    return _with(state, "roll", attempt)


def tried_peek(state: State, event: e.TriedPeek) -> State:
    screen = state.screens[event.seat]
    if screen.peek_at(event.target):
        raise ValueError("a second peek")
    attempt = Attempt(event.way, state.felt.lap, event.difficulty, (), event.target)
    screen = replace(screen, peeks=(*screen.peeks, Peek(event.target)), attempt=attempt)
    return State(state.felt, swapped(state.screens, event.seat, screen), "roll")


def rolled(state: State, event: e.Rolled) -> State:
    attempt, screen = _attempt(state), state.screens[event.seat]
    if screen.modifier and not attempt.roll:
        attempt = replace(attempt, difficulty=screen.needs)
        state = _behind(state, event.seat, replace(screen, modifier=0))
    roll = _carried(attempt.roll, event)
    stage: Stage = "resist" if attempt.way == "force" and roll.wild != 6 else "wild"
    return _with(state, stage, replace(attempt, roll=roll))


def resisted(state: State, event: e.Resisted) -> State:
    return replace(state, resisting=_carried(state.resisting, event))


def succeeded(state: State, event: e.Succeeded) -> State:
    attempt = replace(_attempt(state), succeeded=True, throws_left=1 + event.extra_throws)
    if not attempt.dice:
        raise ValueError("no dice to change")
    return _with(state, "throw", attempt)


def failed(state: State, event: e.Failed) -> State:
    return _with(state, "", replace(_attempt(state), succeeded=False))


def rethrew(state: State, event: e.Rethrew) -> State:
    attempt = _attempt(state)
    if not attempt.throws_left or len(event.dice) != len(attempt.dice):
        raise ValueError("a throw that was not earned")
    screen = state.screens[event.seat]
    if screen.distracted and not attempt.throws:
        # Every die was named, so there was none to mix up.
        state = _behind(state, event.seat, replace(screen, distracted=False))
    throws, left = (*attempt.throws, event.dice), attempt.throws_left - 1
    return _with(state, "choose", replace(attempt, throws=throws, throws_left=left))


def went_again(state: State, event: e.WentAgain) -> State:
    return replace(state, stage="throw")


def kept(state: State, event: e.Kept) -> State:
    if len(event.hand) != len(state.screens[event.seat].dice):
        raise ValueError("the wrong number of dice")
    screen = replace(state.screens[event.seat], dice=tuple(sorted(event.hand)))
    return State(state.felt, swapped(state.screens, event.seat, screen))


def peeked(state: State, event: e.Peeked) -> State:
    screen, conduct = state.screens[event.seat], state.felt.conduct[event.target]
    if len(event.hand) != conduct.held or _attempt(state).target != event.target:
        raise ValueError("not the hand that was peeked at")
    peek = Peek(event.target, tuple(sorted(event.hand)), len(conduct.changed))
    attempt = replace(_attempt(state), succeeded=True)
    screen = replace(screen, peeks=(*screen.peeks[:-1], peek), attempt=attempt)
    return State(state.felt, swapped(state.screens, event.seat, screen), "", state.resisting)


def meddled(state: State, event: e.Modified | e.Distracted) -> State:
    if event.seat not in state.felt.live:
        raise ValueError("a seat that is out of the hand")
    screen = state.screens[event.seat]
    if isinstance(event, e.Modified):
        return _behind(state, event.seat, replace(screen, modifier=event.total))
    return _behind(state, event.seat, replace(screen, distracted=True))


def fumbled(state: State, event: e.Fumbled) -> State:
    screen = state.screens[event.seat]
    if not screen.lots or event.thrown not in screen.lots[1]:
        raise ValueError("not a die that could be mixed up")
    dice = joined(without(screen.lots[0], (event.stays,)), (event.thrown,))
    attempt = replace(_attempt(state), dice=dice)
    return _behind(state, event.seat, replace(screen, attempt=attempt, distracted=False))


def cut_short(state: State) -> State:
    """Drop any change or peek that is under way. A peek is then not used up."""
    if not state.stage:
        return state
    screen = state.screens[state.felt.seat]
    peeks = screen.peeks if _attempt(state).dice else screen.peeks[:-1]
    return _behind(state, state.felt.seat, replace(screen, peeks=peeks, attempt=None))


def _behind(state: State, seat: int, screen: Screen) -> State:
    return replace(state, screens=swapped(state.screens, seat, screen))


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
