"""The evening's accounts: what each brought, owes and leaves with, and who pays whom."""

from collections import Counter
from collections.abc import Mapping

from engine.evening.feats import BestMoment, moments
from engine.options import CURRENCY, FORFEIT
from engine.records import Record
from engine.session.game import Game
from engine.session.log import BoughtIn, CashedOut, Gave, Joined
from engine.session.session import Session


class Debt(Record):
    """A forfeit or a wager that is owed. It is never coins."""

    game: int
    debtors: tuple[str, ...]
    winners: tuple[str, ...]
    what: str
    is_wager: bool


def debts(game: Game) -> tuple[Debt, ...]:
    """The forfeits and wagers owed for a game; none if nobody won."""
    winners = tuple(game.names[seat] for seat in game.winners)
    losers = tuple(name for name in game.names if winners and name not in winners)
    forfeit = game.options.text(FORFEIT.key)
    forfeits = [Debt(game.number, losers, winners, forfeit, False)] if forfeit and losers else []
    wagers = [
        Debt(game.number, (name,), winners, wager, True)
        for name, wager in zip(game.names, game.wagers, strict=True)
        if wager and name in losers
    ]
    return (*forfeits, *wagers)


class Account(Record):
    """One player's money over a session: `brought + gifts + gain` is `cashed + purse`."""

    name: str
    brought: int
    """The coins brought on joining and by buying in."""
    gifts: int
    """The coins received as gifts, less those given."""
    gain: int
    cashed: int
    purse: int
    seated: bool

    @property
    def leaves_with(self) -> int:
        return self.cashed + self.purse


class Payment(Record):
    payer: str
    payee: str | None
    """Who is paid; None for the house."""
    coins: int


class Ledger(Record):
    accounts: tuple[Account, ...]
    """Every player's account, the greatest gainer first."""
    house: int
    payments: tuple[Payment, ...]
    debts: tuple[Debt, ...]
    moments: tuple[BestMoment, ...]
    currency: str
    in_play: bool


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
    accounts = []
    for player in roster.players:
        name = player.name
        gain = purses[name] + cashed[name] - brought[name] - gifts[name]
        accounts.append(
            Account(
                name, brought[name], gifts[name], gain, cashed[name], purses[name], player.seated
            )
        )
    return Ledger(
        tuple(sorted(accounts, key=lambda account: -account.gain)),
        session.takings(),
        payments({account.name: account.gain for account in accounts}, session.takings()),
        tuple(debt for game in session.games for debt in debts(game)),
        moments(session.games),
        session.game.options.text(CURRENCY.key),
        session.in_play,
    )


def payments(gains: Mapping[str, int], house: int) -> tuple[Payment, ...]:
    """The payments that settle these gains.

    Each clears a party, so there are fewer than parties.
    """
    owing = {name: -gain for name, gain in gains.items() if gain < 0}
    owed: dict[str | None, int] = {name: gain for name, gain in gains.items() if gain > 0}
    owed |= {None: house} if house else {}
    made = []
    while owing:
        # A debt that matches a credit clears two parties at once.
        alike = ((a, b) for a in owing for b in owed if owing[a] == owed[b])
        payer, payee = next(
            alike, (max(owing, key=owing.__getitem__), max(owed, key=owed.__getitem__))
        )
        coins = min(owing[payer], owed[payee])
        made.append(Payment(payer, payee, coins))
        owing[payer] -= coins
        owed[payee] -= coins
        owing = {name: left for name, left in owing.items() if left}
        owed = {name: left for name, left in owed.items() if left}
    return tuple(made)
