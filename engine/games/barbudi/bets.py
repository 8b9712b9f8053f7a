"""The money on one round: who has how much on which side, and what it pays."""

from typing import Literal

from engine.records import Record, replace

Side = Literal["shooter", "fader"]
SIDES: tuple[Side, Side] = ("shooter", "fader")


class Bet(Record):
    seat: int
    side: Side
    amount: int


class Book(Record):
    """Every bet of a round, each kind in the order in which it was made."""

    main: tuple[Bet, ...] = ()
    """The fader's banco, then the covers."""
    side_bets: tuple[Bet, ...] = ()

    @property
    def staked(self) -> int:
        return sum(bet.amount for bet in self.main + self.side_bets)

    @property
    def banco(self) -> int:
        return total(self.main, "fader")

    @property
    def uncovered(self) -> int:
        return excess(self.main, "fader")

    def staked_by(self, seat: int) -> int:
        return sum(bet.amount for bet in self.main + self.side_bets if bet.seat == seat)

    def matched(self) -> "Book":
        """The bets that would stand if the betting closed now."""
        return Book(_matched(self.main), _matched(self.side_bets))

    def net(self, seat: int, winner: Side) -> int:
        """What the seat wins, before any fee, if that side takes the round."""
        return sum(
            bet.amount if bet.side == winner else -bet.amount
            for bet in self.main + self.side_bets
            if bet.seat == seat
        )


def opposite(side: Side) -> Side:
    return "fader" if side == "shooter" else "shooter"


def total(bets: tuple[Bet, ...], side: Side) -> int:
    return sum(bet.amount for bet in bets if bet.side == side)


def excess(bets: tuple[Bet, ...], side: Side) -> int:
    """The coins on this side that nothing on the other side matches."""
    return max(0, total(bets, side) - total(bets, opposite(side)))


def unmatched(bets: tuple[Bet, ...]) -> tuple[Bet, ...]:
    """The part of each bet that is left over when earlier bets are matched first."""
    room = {side: total(bets, opposite(side)) for side in SIDES}
    left_over = []
    for bet in bets:
        if bet.amount > room[bet.side]:
            left_over.append(replace(bet, amount=bet.amount - room[bet.side]))
        room[bet.side] = max(0, room[bet.side] - bet.amount)
    return tuple(left_over)


def reduced(bets: tuple[Bet, ...], seat: int, amount: int) -> tuple[Bet, ...]:
    """The bets, with so much taken off this seat's."""
    after = (replace(bet, amount=bet.amount - amount) if bet.seat == seat else bet for bet in bets)
    return tuple(bet for bet in after if bet.amount > 0)


def fee_on(win: int, percent: int, carried: int) -> tuple[int, int]:
    """The whole coins that the house takes, and the hundredths carried to the seat's next win."""
    return divmod(max(0, win) * percent + carried, 100)


def share_of(purse: int, percent: int) -> int:
    """About that much of a purse, as a sum that a person would name: 7, 45, 350."""
    amount = max(1, purse * percent // 100)
    step = 1 if amount < 10 else 5 * 10 ** (len(str(amount)) - 2)
    return int(amount - amount % step)


def _matched(bets: tuple[Bet, ...]) -> tuple[Bet, ...]:
    for spare in unmatched(bets):
        bets = reduced(bets, spare.seat, spare.amount)
    return bets
