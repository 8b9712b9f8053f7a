"""Side pots, worked out from what each seat has paid."""

from collections.abc import Iterator, Sequence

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


def matched(paid: tuple[int, ...]) -> tuple[int, ...]:
    """The stakes, less what would go back."""
    back = unmatched(paid)
    return added(paid, back.seat, -back.coins) if back else paid


def settled(state: State, hands: int) -> Iterator[Event]:
    """The end of a hand, in a game of so many."""
    felt = state.felt
    purses = list(felt.purses)
    dice = [screen.dice for screen in state.screens]
    contested = len(felt.live) > 1
    if back := unmatched(felt.paid):
        purses[back.seat] += back.coins
        yield back
    if contested:
        yield from (Showed(seat, dice[seat]) for seat in felt.order if seat in felt.live)
    every, results = pots(felt, matched(felt.paid)), []
    for number, pot in enumerate(every, start=int(len(every) > 1)):
        best = max([strength(dice[seat]) for seat in pot.claimants])
        winners = tuple([seat for seat in pot.claimants if strength(dice[seat]) == best])
        shares = split(pot.coins, len(winners))
        for seat, share in zip(winners, shares, strict=True):
            purses[seat] += share
        results.append(Won(number, winners, shares, dice[winners[0]] if contested else None))
    yield from results
    following = dealt_in(purses, felt.order[0] + 1)
    goes_on = felt.hand < hands and len(following) > 1
    yield HandEnded(results[0].winners, following[0] if goes_on else None)


def dealt_in(purses: Sequence[int], first: int) -> tuple[int, ...]:
    """The seats with coins, going round from `first`."""
    return tuple([seat for seat in (*range(first, len(purses)), *range(first)) if purses[seat]])
