"""The evening's accounts: what each brought, owes and leaves with, and who pays whom."""

from collections import Counter
from collections.abc import Mapping

from engine.evening.feats import BestMoment, moments
from engine.evening.gains import Debt, by_currency, debts, total_gains
from engine.evening.money import Party, fewest_payments
from engine.records import Record
from engine.session.log import BoughtIn, CashedOut, Gave, Joined
from engine.session.session import Session


class Account(Record):
    """One player's money over a session: what was brought, given and gained is cashed or kept."""

    name: str
    brought: int
    """The coins brought on joining and by buying in."""
    gifts: int
    """The coins received as gifts, less those given."""
    gain: int
    """In the latest game's currency."""
    cashed: int
    purse: int
    seated: bool

    @property
    def leaves_with(self) -> int:
        return self.cashed + self.purse


class Payment(Record):
    payer: Party
    payee: Party
    coins: int
    currency: str


class Ledger(Record):
    accounts: tuple[Account, ...]
    """Every player's account, the greatest gainer first."""
    gains: Mapping[str, Mapping[Party, int]]
    """For each currency, what everyone and the house gained. The latest game's comes last."""
    debts: tuple[Debt, ...]
    moments: tuple[BestMoment, ...]
    in_play: bool

    @property
    def currency(self) -> str:
        return [*self.gains][-1]

    @property
    def house(self) -> int:
        return self.gains[self.currency][None]

    @property
    def payments(self) -> tuple[Payment, ...]:
        return tuple(
            Payment(*payment, currency)
            for currency, gains in self.gains.items()
            for payment in fewest_payments(gains)
        )


def ledger(session: Session) -> Ledger:
    """A session's accounts. A game in play counts as if it were abandoned now."""
    brought, gifts, cashed = Counter[str](), Counter[str](), Counter[str]()
    roster = session.roster

    def named(name: str) -> str:
        return roster.players[roster.place(name) or 0].name

    for event in (entry.events[0] for entry in session.log if entry.seat is None):
        match event:
            case Joined(name, coins) | BoughtIn(name, coins):
                brought[named(name)] += coins
            case CashedOut(name, coins):
                cashed[named(name)] += coins
            case Gave(name, to, coins):
                gifts.update({named(name): -coins, named(to): coins})
    for game in session.games:
        brought.update(dict(zip(game.names, game.bought, strict=True)))
    purses = {player.name: player.purse for player in roster.players}
    if session.in_play:
        game = session.game
        purses.update(zip(game.names, game.rules.refunded(game.state).purses, strict=True))
    gains = {currency: total_gains(games) for currency, games in by_currency(session.games).items()}
    *_, latest = gains.values()
    accounts = (
        Account(name, brought[name], gifts[name], latest[name], cashed[name], purses[name], seated)
        for name, seated in ((player.name, player.seated) for player in roster.players)
    )
    return Ledger(
        tuple(sorted(accounts, key=lambda account: -account.gain)),
        gains,
        tuple(debt for game in session.games for debt in debts(game)),
        moments(session.games),
        session.in_play,
    )
