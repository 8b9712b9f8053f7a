"""Side pots, worked out from what each seat has paid."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.games.sabacc.events import HandEnded, Returned, Showed, Won
from engine.games.sabacc.hands import strength
from engine.games.sabacc.state import Felt, State
from engine.pots import split
from engine.records import Event, Record, added


class Pot(Record):
    coins: int
    claimants: tuple[int, ...]


def unmatched(paid: Sequence[int]) -> Returned | None:
    second, most = sorted(paid)[-2:]
    return Returned(paid.index(most), most - second) if most > second else None


def pots(felt: Felt, paid: Sequence[int]) -> list[Pot]:
    """The main pot, then the side pots, if these are the stakes.

    A seat that still has coins has a claim to every pot, since it must pay in or fold.
    """
    by_claimants = {felt.live: felt.pot - sum(felt.paid)}
    reach = [(seat, felt.paid[seat] + felt.purses[seat]) for seat in felt.live]
    below = 0
    for level in sorted({*paid} - {0}):
        claimants = tuple([seat for seat, most in reach if most >= level]) or felt.live
        coins = (level - below) * len([stake for stake in paid if stake >= level])
        by_claimants[claimants] = by_claimants.get(claimants, 0) + coins
        below = level
    return [Pot(coins, claimants) for claimants, coins in by_claimants.items()]


def to_win(felt: Felt, seat: int) -> int:
    """What a call can win of the coins that are staked so far. A short purse wins only its part."""
    owed = felt.owed(seat)
    called = pots(felt, added(felt.paid, seat, owed))
    return sum(pot.coins for pot in called if seat in pot.claimants) - owed


def share_in_reach(felt: Felt, seat: int) -> float:
    """The share of the pot that a seat can win: all of it, unless its purse is short."""
    return to_win(felt, seat) / felt.pot if felt.pot else 1.0


def matched(paid: tuple[int, ...]) -> tuple[int, ...]:
    """The stakes, less what would go back."""
    back = unmatched(paid)
    return added(paid, back.seat, -back.coins) if back else paid


def settled(state: State, hands: int) -> list[Event]:
    """The events that end a hand, in a game of so many hands."""
    felt = state.felt
    purses, back = list(felt.owned), unmatched(felt.paid)
    events: list[Event] = []
    if back:
        purses[back.seat] += back.coins
        events.append(back)
    if len(felt.live) > 1:
        events += [Showed(at, state.screens[at].dice) for at in felt.order if at in felt.live]
        results = list(_showdown(state))
    else:
        results = [Won(0, felt.live, (felt.pot - (back.coins if back else 0),), None)]
    for won in results:
        for place, seat in enumerate(won.winners):
            purses[seat] += won.shares[place]
    following = dealt_in(purses, felt.order[0] + 1)
    goes_on = felt.hand < hands and len(following) > 1
    return [*events, *results, HandEnded(results[0].winners, following[0] if goes_on else None)]


def dealt_in(purses: Sequence[int], first: int) -> tuple[int, ...]:
    """The seats with coins, going round from `first`."""
    seats = _round_from(first, len(purses))
    return seats if all(purses) else tuple([seat for seat in seats if purses[seat]])


@cache
def _round_from(first: int, seats: int) -> tuple[int, ...]:
    return (*range(first, seats), *range(first))


def _showdown(state: State) -> Iterator[Won]:
    dice = [screen.dice for screen in state.screens]
    every = pots(state.felt, matched(state.felt.paid))
    for number, pot in enumerate(every, start=int(len(every) > 1)):
        best = max([strength(dice[seat]) for seat in pot.claimants])
        winners = tuple([seat for seat in pot.claimants if strength(dice[seat]) == best])
        yield Won(number, winners, split(pot.coins, len(winners)), dice[winners[0]])
