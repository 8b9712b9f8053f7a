"""The club's book: what happened outside any session, and what that adds up to.

Each method that is named for an entry checks it and returns it. `saves.book` writes it down.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse
from typing import Annotated

from msgspec import Meta

from engine.errors import Impossible, Refused
from engine.evening.gains import GameGains, SessionId
from engine.evening.money import (
    CENTS,
    Name,
    Owing,
    Party,
    Rate,
    fewest_payments,
    in_cents,
    read_cents,
)
from engine.names import same_name, seat_name, typed_seat
from engine.records import Event, Record
from engine.text import folded, listed, quoted

_THE_HOUSE = ("house", "the house")
_MOST_CENTS = 2**62


class Sums(Record):
    """What a closing puts on the tab for one of the evening's currencies."""

    currency: Name
    money: Name
    rate: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]] | None
    """So much money for so many coins; None if the money is the currency itself."""
    cents: dict[Name, int]
    """Each person's gain. What they do not add up to is the house's."""


class Closed(Event, tag="closed"):
    session: bytes
    label: str
    """What the session was called at the time. It is only ever shown."""
    games: tuple[GameGains, ...]
    """The people's games that were new or had changed, as they then stood."""
    sums: tuple[Sums, ...]

    @property
    def rate(self) -> Rate | None:
        rates = (Rate(Fraction(*s.rate), s.money, s.currency) for s in self.sums if s.rate)
        return next(rates, None)


class Paid(Event, tag="paid"):
    payments: Annotated[tuple[Owing, ...], Meta(min_length=1)]


class Renamed(Event, tag="renamed"):
    old: Name
    new: Name
    is_merge: bool


class Skipped(Event, tag="skipped"):
    session: bytes
    label: str


class Counted(Event, tag="counted"):
    session: bytes
    label: str


class Undid(Event, tag="undid"):
    """Takes back the latest entry that still stands."""


Change = Closed | Paid | Renamed | Skipped | Counted
BookEntry = Change | Undid


class Book:
    """The book as it stands, folded from its entries."""

    def __init__(self, entries: Iterable[BookEntry] = ()) -> None:
        self.changes: list[Change] = []
        """The entries that have not been undone, the oldest first."""
        for entry in entries:
            if not isinstance(entry, Undid):
                self.changes.append(entry)
            elif self.changes:
                self.changes.pop()
            else:
                raise Impossible("it undoes more than was done")
        self._renamed: dict[str, str] = {}
        self._renames = [each for each in self.changes if isinstance(each, Renamed)]
        self._skipped: set[bytes] = set()
        self._closed: dict[bytes, GameGains] = {}
        for change in self.changes:
            match change:
                case Closed(games=games):
                    self._closed |= {game.id: game for game in games}
                case Renamed(old, new):
                    earlier = [
                        key for key, now in self._renamed.items() if folded(now) == folded(old)
                    ]
                    self._renamed |= dict.fromkeys([*earlier, folded(old), folded(new)], new)
                case Skipped(session):
                    self._skipped.add(session)
                case Counted(session):
                    self._skipped.discard(session)

    def person(self, name: str) -> str:
        """What the person who is saved under this name is called now."""
        return self._renamed.get(folded(name), name)

    def skips(self, session: SessionId) -> bool:
        """Whether a session counts in no ranking or record. Its branches go with it."""
        return session.own in self._skipped or session.origin in self._skipped

    @cached_property
    def balances(self) -> dict[str, dict[Party, int]]:
        """For each kind of money, the hundredths that each party is owed. They add up to zero."""
        kinds: dict[str, Counter[Party]] = {}

        def move(money: str, to: Party, away: Party, cents: int) -> None:
            kind = kinds.setdefault(self._money(money), Counter())
            kind[to and self._spelt(to)] += cents
            kind[away and self._spelt(away)] -= cents

        for change in self.changes:
            for sums in change.sums if isinstance(change, Closed) else ():
                for name, cents in sums.cents.items():
                    move(sums.money, name, None, cents)
            for paid in change.payments if isinstance(change, Paid) else ():
                move(paid.money, paid.payer, paid.payee, paid.cents)
        return {money: dict(kinds[money]) for money in sorted(kinds, key=folded)}

    @cached_property
    def tab(self) -> list[Owing]:
        """The fewest payments that clear what is left, for each kind of money."""
        return [
            Owing(*payment, money, self._is_whole(money))
            for money, balances in self.balances.items()
            for payment in fewest_payments(balances)
        ]

    @property
    def people(self) -> list[str]:
        """Everyone who has been on the tab. They stay in the club though their saves may go."""
        return [*self._spellings[1].values()]

    def tab_of(self, names: Iterable[str]) -> list[Owing]:
        """The part of the tab that these people pay or are paid."""
        people = {self._spelt(name) for name in names}
        return [each for each in self.tab if people & {each.payer, each.payee}]

    def put_on_the_tab(self, closed: Closed) -> list[Owing]:
        """The payments that would settle one closing by itself."""
        return Book([*self._renames, closed]).tab

    def reopening(self, games: Iterable[GameGains]) -> Undid:
        """The entry that takes an evening off the tab again."""
        closings = self.closings_of(games)
        if not closings:
            raise Refused("This evening is not on the tab.")
        if closings[-1] is not self.changes[-1]:
            raise Refused("The club's book has later entries. Undo those first, in the Club.")
        return Undid()

    def closings_of(self, games: Iterable[GameGains]) -> list[Closed]:
        """The closings that have any of these games, the oldest first."""
        ids = {game.id for game in games}
        closings = (change for change in self.changes if isinstance(change, Closed))
        return [each for each in closings if any(game.id in ids for game in each.games)]

    def has_closed(self, game: GameGains) -> bool:
        """Whether a game is on the tab as it stands here, or as it stood later."""
        return game.id in self._closed and self._closed[game.id].reach >= game.reach

    @property
    def last_rate(self) -> Rate | None:
        """The rate of the latest closing, if it had one."""
        closings = [change for change in self.changes if isinstance(change, Closed)]
        return closings[-1].rate if closings else None

    def unclosed(self, games: Iterable[GameGains]) -> dict[str, dict[str, int]]:
        """The people's gains that are not on the tab, by currency, with the latest game's last."""
        found: dict[str, Counter[str]] = {}
        for game in filterfalse(self.has_closed, games):
            currency = _spelling(game.currency, found)
            found[currency] = gains = found.pop(currency, Counter())
            was = self._closed[game.id].people if game.id in self._closed else {}
            for name, gain in game.people.items():
                gains[name] += gain - was.get(name, 0)
        return {currency: dict(gains) for currency, gains in found.items() if any(gains.values())}

    def closing(
        self, session: SessionId, label: str, games: Sequence[GameGains], rate: Rate | None = None
    ) -> Closed | None:
        """Make the entry that closes an evening; None if it has nothing new."""
        unclosed = self.unclosed(games)
        if not unclosed:
            return None
        changed = tuple(game for game in games if game.people and not self.has_closed(game))
        return Closed(session.own, label, changed, _sums_at(unclosed, rate))

    def payment(
        self, payer: Party, payee: Party, amount: str | None = None, money: str | None = None
    ) -> Paid:
        """Make the entry for a payment: of an amount, of `half`, or else of all that is owed."""
        owed = self._owed(payer, payee, money)
        if amount is None:
            return Paid(tuple(owed))
        if owed[1:]:
            kinds = listed((each.money for each in owed), "or")
            raise Refused(f"Say which money was paid: {kinds}.")
        most = self._most_payable(payer, payee, owed[0].money)
        unit = CENTS if most.is_whole and owed[0].cents > CENTS else 1
        half = max(1, owed[0].cents // 2 // unit * unit)
        cents = half if folded(amount) == "half" else read_cents(amount)
        if cents > most.cents:
            raise Refused(
                f"That is more than is owed. {_called(payer, 'The')} can pay {_called(payee)} "
                f"at most {most.amount} {most.money}."
            )
        return Paid((Owing(payer, payee, cents, most.money, most.is_whole and not cents % CENTS),))

    def renaming(
        self, old: str, new: str, people: Sequence[str], games: Iterable[Collection[str]]
    ) -> Renamed:
        """Make the entry that renames one of `people`, or merges two who share none of `games`."""
        old = self.one_of(people, old)
        others = [each for each in people if each != old]
        new = seat_name(new, others)
        if new == old:
            raise Refused(f"{old} is called that already.")
        if folded(now := self.person(new)) not in (folded(new), folded(old)):
            raise Refused(f"{new} is an earlier name of {now}. To merge the two, rename to {now}.")
        pair = {folded(old), folded(new)}
        games = [*games, *(game.people for game in self._closed.values())]
        if len(pair) > 1 and any(pair <= {folded(self.person(n)) for n in g} for g in games):
            raise Refused(f"{old} and {new} have sat in one game, so they are two people.")
        return Renamed(old, new, new in others)

    def skipping(self, session: SessionId, label: str) -> Skipped | None:
        """Make the entry that leaves a session out of the rankings; None if it is out already."""
        return None if self.skips(session) else Skipped(session.own, label)

    def counting(self, session: SessionId, label: str) -> Counted | None:
        """Make the entry that puts a session back in the rankings; None if it is in already."""
        if session.own != session.origin and session.origin in self._skipped:
            raise Refused(f"{label} is a branch of a skipped session. Count that one.")
        return Counted(session.own, label) if self.skips(session) else None

    def undoing(self) -> Undid:
        if not self.changes:
            raise Refused("The club's book has nothing to undo.")
        return Undid()

    def one_of(self, people: Sequence[str], typed: str) -> str:
        """The person who was typed, by their name or an earlier one."""
        for name in (typed, self.person(typed)):
            if (at := typed_seat(name, people)) is not None:
                return people[at]
        known = f"It has {listed(people)}." if people else "Nobody has played here yet."
        raise Refused(f"Nobody in the club is called {quoted(typed)}. {known}")

    def party(self, people: Sequence[str], typed: str) -> Party:
        """Like `one_of`, but "house" is the house. A person of that name is `seat:house`."""
        return None if folded(typed) in _THE_HOUSE else self.one_of(people, typed)

    @cached_property
    def _sums(self) -> list[Sums]:
        return [sums for each in self.changes if isinstance(each, Closed) for sums in each.sums]

    @cached_property
    def _spellings(self) -> tuple[dict[str, str], dict[str, str]]:
        """How each kind of money, and each person, was first spelt in the book."""
        first_last = self._sums[::-1]
        people = (self.person(name) for sums in first_last for name in sums.cents)
        moneys = {folded(sums.money): sums.money for sums in first_last}
        return moneys, {folded(name): name for name in people}

    def _money(self, money: str) -> str:
        return self._spellings[0].get(folded(money), money)

    def _spelt(self, name: str) -> str:
        return self._spellings[1].get(folded(self.person(name)), self.person(name))

    def _is_whole(self, money: str) -> bool:
        at_a_rate = any(sums.rate and self._money(sums.money) == money for sums in self._sums)
        return not at_a_rate and not any(c % CENTS for c in self.balances.get(money, {}).values())

    def _most_payable(self, payer: Party, payee: Party, money: str) -> Owing:
        balances = self.balances[money]
        owes, is_owed = (balances.get(each and self._spelt(each), 0) for each in (payer, payee))
        return Owing(payer, payee, min(-owes, is_owed), money, self._is_whole(money))

    def _owed(self, payer: Party, payee: Party, money: str | None) -> list[Owing]:
        """The tab's lines between two parties; failing those, what one could pay the other."""
        kinds = [kind for kind in self.balances if money is None or kind == self._money(money)]
        if money is not None and not kinds:
            has = f"It has {listed(self.balances)}." if self.balances else "It is empty."
            raise Refused(f"Nothing on the tab is in {quoted(money)}. {has}")
        pair = payer and self._spelt(payer), payee and self._spelt(payee)
        lines = [each for each in self.tab if (each.payer, each.payee) == pair]
        payable = [self._most_payable(payer, payee, kind) for kind in kinds]
        owed = [each for each in lines if each.money in kinds] or [
            each for each in payable if each.cents > 0
        ]
        if not owed:
            what = f"no {kinds[0]}" if money else "nothing"
            raise Refused(f"{_called(payer, 'The')} owes {_called(payee)} {what}.")
        return owed


def payments_at(unclosed: Mapping[str, Mapping[str, int]], rate: Rate | None) -> list[Owing]:
    """The payments that closing at this rate would put on the tab."""
    return Book([Closed(b"", "", (), _sums_at(unclosed, rate))]).tab if unclosed else []


def _sums_at(unclosed: Mapping[str, Mapping[str, int]], rate: Rate | None) -> tuple[Sums, ...]:
    rated = _spelling(rate.currency or [*unclosed][-1], unclosed) if rate else None
    if rated is not None and rated not in unclosed:
        raise Refused(f"This evening has gains in {listed(unclosed)}, not {quoted(rated)}.")
    return tuple(_sums(each, unclosed[each], rate if each == rated else None) for each in unclosed)


def _sums(currency: str, people: Mapping[str, int], rate: Rate | None) -> Sums:
    gains: dict[Party, int] = {name: gain for name, gain in people.items() if gain}
    gains[None] = -sum(people.values())
    worth = in_cents(gains, rate.worth if rate else Fraction(1))
    cents = {name: each for name, each in worth.items() if name is not None}
    if rate is None:
        return Sums(currency, currency, None, cents)
    if max(*map(abs, worth.values()), *rate.worth.as_integer_ratio()) > _MOST_CENTS:
        raise Refused("At that rate the sums are too large for the book.")
    return Sums(currency, rate.money, rate.worth.as_integer_ratio(), cents)


def _spelling(name: str, known: Collection[str]) -> str:
    at = same_name(name, [*known])
    return name if at is None else [*known][at]


def _called(party: Party, article: str = "the") -> str:
    return party or f"{article} house"
