"""The habits that rivals have at Sabacc."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit
from engine.games.sabacc import reading
from engine.games.sabacc.bots import casual
from engine.games.sabacc.events import (
    Called,
    Caught,
    Changed,
    Folded,
    HandBegan,
    HandEnded,
    Raised,
)
from engine.games.sabacc.offers import CALL, CHECK, FOLD, STAND
from engine.games.sabacc.strategy import Turn
from engine.moves import Amounts, Move
from engine.records import Event, replace

# The chance of holding the best hand, against each other seat, that counts as good or as sure.
_GOOD, _SURE = 0.55, 0.8


def _feinting(turn: Turn, rng: Random) -> Move | None:
    offer = _raises(turn)
    if not offer or turn.view.felt.owed(turn.seat):
        return None
    return offer.of(offer.high if _strength(turn) > _GOOD else turn.rules.ante // 2)


def _crooked(turn: Turn, rng: Random) -> Move | None:
    if CALL in turn.moves and turn.rules.changes_left(turn.view.felt, turn.seat):
        usual = casual(turn, rng)
        return CALL if usual == FOLD else usual
    if STAND not in turn.moves or not (change := casual(turn, rng)).dice:
        return None
    with_skifter = replace(change, verb="skifter")
    return with_skifter if with_skifter in turn.moves else replace(change, verb="cheat")


def _knowing(turn: Turn, rng: Random) -> Move | None:
    felt, offer = turn.view.felt, _raises(turn)
    if turn.view.stage or felt.phase not in ("bet", "close"):
        return None
    if (usual := casual(turn, rng)).verb == "peek":
        return usual
    if _strength(turn) < _GOOD:
        return FOLD if felt.owed(turn.seat) else CHECK
    return offer.of(offer.high) if offer else usual


def _wary(turn: Turn, rng: Random) -> Move | None:
    if CALL not in turn.moves or turn.view.felt.owed(turn.seat) < turn.rules.limit:
        return None
    return FOLD if _strength(turn) < _SURE else None


def _raises(turn: Turn) -> Amounts | None:
    return next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)


def _strength(turn: Turn) -> float:
    chance = reading.best_hand_chance(turn.rules, turn.view, turn.seat)
    return float(chance ** (1 / (len(turn.view.felt.live) - 1)))


def _hands(events: Sequence[Event]) -> Iterator[tuple[int, Sequence[Event], HandEnded]]:
    """Each finished hand: its ante, its events and its end."""
    start = ante = 0
    for at, event in enumerate(events):
        if isinstance(event, HandBegan):
            start, ante = at, max(event.antes)
        elif isinstance(event, HandEnded):
            yield ante, events[start:at], event


def _lost_after_a_small_raise(events: Sequence[Event], seat: int) -> Iterator[bool]:
    for ante, hand, end in _hands(events):
        raises = [event.by for event in hand if isinstance(event, Raised) and event.seat == seat]
        if raises and max(raises) <= max(1, ante // 2):
            yield seat not in end.winners


def _was_caught(events: Sequence[Event], seat: int) -> Iterator[bool]:
    changes = (e for e in events if isinstance(e, Changed | Caught) and e.seat == seat)
    return (isinstance(change, Caught) for change in changes)


def _never_guessed(events: Sequence[Event], seat: int) -> Iterator[bool]:
    for event in events:
        if isinstance(event, Called | Folded | Raised) and event.seat == seat:
            owed_nothing = isinstance(event, Raised) and not event.called
            if not owed_nothing:
                yield not isinstance(event, Called)


def _folded_to_a_big_raise(events: Sequence[Event], seat: int) -> Iterator[bool]:
    for ante, hand, _ in _hands(events):
        faces_one = False
        for event in hand:
            if isinstance(event, Raised | Called | Folded) and event.seat == seat:
                if faces_one:
                    yield isinstance(event, Folded)
                faces_one = False
            elif isinstance(event, Raised):
                faces_one = faces_one or event.by >= 4 * ante


HABITS = {
    "feinting": Habit(
        _feinting,
        "Bluffs small, and bets the limit with a real hand.",
        "Raise over a small bet, whatever you hold. Believe a large one.",
        _lost_after_a_small_raise,
        "Lost {} of {} hands after betting small.",
    ),
    "crooked": Habit(
        _crooked,
        "Calls any bet and then cheats, with a skifter until that is found.",
        "Bet the limit on any fair hand: a cheat who is caught leaves the pot behind.",
        _was_caught,
        "Was caught in {} of {} changes.",
    ),
    "knowing": Habit(
        _knowing,
        "Senses your dice, and so never guesses: raises when ahead, and folds when behind.",
        "Fold to a raise. After a check, the smallest bet takes the pot.",
        _never_guessed,
        "Met {} of {} bets with a raise or a fold.",
    ),
    "wary": Habit(
        _wary,
        "Folds to a raise of the whole limit, unless nearly sure to win.",
        "Bluff with the limit, and bet less when you want a call.",
        _folded_to_a_big_raise,
        "Folded to {} of {} large raises.",
    ),
}
