"""The moves that a seat is offered, and the reasons why others are not."""

from functools import cache, lru_cache

from engine.games.sabacc.events import ChangeWay, PeekWay
from engine.games.sabacc.hands import Dice, handfuls
from engine.games.sabacc.skills import Character
from engine.games.sabacc.state import Attempt, Felt, Screen
from engine.moves import Amounts, Move
from engine.records import without
from engine.text import spaced

CHECK, CALL, FOLD, RAISE = Move("check"), Move("call"), Move("fold"), Move("raise")
STAND, AGAIN, KEEP, READY = Move("stand"), Move("again"), Move("keep"), Move("ready")
CHANGE_WAYS: dict[str, ChangeWay] = {"change": "change", "cheat": "cheat", "skifter": "skifter"}
PEEK_WAYS: dict[str, PeekWay] = {"gambling": "gambling", "force": "force", "prepared": "prepared"}


@lru_cache(maxsize=2048)
def bets(owed: int, most: int) -> tuple[Move | Amounts, ...]:
    plain = (CALL, FOLD) if owed else (CHECK,)
    return (*plain, Amounts(RAISE, 1, most, on_top_of=owed)) if most else plain


@cache
def changes(dice: Dice, ways: tuple[str, ...]) -> tuple[Move, ...]:
    return (STAND, *[_change(way, some) for some in handfuls(dice) for way in ways])


def keeps(attempt: Attempt) -> tuple[Move, ...]:
    again = (AGAIN,) if attempt.throws_left else ()
    if attempt.way == "change":
        return (KEEP, *again)
    return (*[Move("keep", amount=at + 1) for at in range(len(attempt.throws))], *again)


def peek_ways(character: Character) -> tuple[str, ...]:
    has = {"force": character.sense, "prepared": character.prepared, "gambling": True}
    return tuple(way for way in has if has[way])


@lru_cache(maxsize=2048)
def peeks(seat: int, targets: tuple[int, ...], ways: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("peek", at, (way,)) for at in targets if at != seat for way in ways)


def why_no_bet(felt: Felt, move: Move) -> str | None:
    owed = felt.owed(felt.seat)
    if move == CHECK:
        return f"You owe {owed:,}, so you cannot check: call or fold."
    if move in (CALL, FOLD):
        return f"You owe nothing, so there is no need to {move.verb}: check instead."
    if move.verb != "raise":
        return None
    if felt.phase == "close":
        return "Nobody may raise in the closing lap: call or fold."
    if not felt.can_be_raised(felt.seat):
        return (
            "Nobody else in the hand has anything left to bet, so you cannot raise: call or fold."
        )
    if felt.purses[felt.seat] == owed:
        return "Calling takes all you have, so you cannot raise: call or fold."
    return None


def why_not_that_much(amount: int | None, most: int, limit: int) -> str:
    if amount is None or amount < 1:
        return f"You can raise {Amounts(RAISE, 1, most).span()}."
    bound = f"the limit is {limit:,}" if most == limit else "that is all that your purse allows"
    return f"You can raise {Amounts(RAISE, 1, most).span()}, not {amount:,}: {bound}."


def why_no_change(felt: Felt, screen: Screen, character: Character, move: Move) -> str | None:
    if move.verb == "skifter" and not character.skifter:
        return "Your character has no skifter."
    if move.verb == "skifter" and felt.lost_skifter[felt.seat]:
        return "You lost your skifter when you were caught."
    if not move.dice:
        return "Name at least one die to change, or stand."
    try:
        without(screen.dice, move.dice)
    except ValueError:
        return f"You do not hold {spaced(move.dice)}: your dice are {spaced(screen.dice)}."
    return None


def why_no_keep(attempt: Attempt, move: Move) -> str | None:
    if move == AGAIN:
        return "You have no extra throws left: keep one of those that you made."
    if move.verb != "keep":
        return None
    if attempt.way == "change":
        return "Playing honestly, you are stuck with the latest throw: keep takes no number."
    last = len(attempt.throws)
    return f"Say which throw to keep: keep 1{f' to keep {last}' if last > 1 else ''}."


def why_no_peek(
    felt: Felt, screen: Screen, character: Character, move: Move, name: str
) -> str | None:
    if move.seat == felt.seat:
        return "You can see your own dice. Peek at another seat."
    if move.seat not in felt.live:
        return f"{name} is not in this hand."
    if screen.peek_at(move.seat):
        return f"You have had your one peek at {name} in this hand."
    if move.words == ("force",) and not character.sense:
        return "Your character has no Sense, so it cannot peek with the Force."
    if move.words == ("prepared",) and not character.prepared:
        return "Your character is not prepared: it has not rigged the room."
    return None


@cache
def _change(way: str, dice: Dice) -> Move:
    """A change as a move, cached: there are far fewer moves than ways to be offered them."""
    return Move(way, dice=dice)
