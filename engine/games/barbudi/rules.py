"""The rules of Barbudi, with its length and feats."""

from collections.abc import Iterator, Sequence
from operator import add

from engine.evening.feats import Feat, PublicGame
from engine.games.barbudi.bets import SIDES, Bet, Book, Side, fee_on, reduced, unmatched
from engine.games.barbudi.events import (
    EVENTS,
    MOST_ROUNDS,
    Backed,
    Called,
    Covered,
    Passed,
    RoundBegan,
    SetBanco,
    Settled,
    Threw,
    ThrewForRank,
    Tied,
    ToppedUp,
    Uncovered,
    Unmatched,
    WentBroke,
    result_of,
)
from engine.games.barbudi.state import THROWS_KEPT, Ranking, Round, State, has_its_place
from engine.moves import Amounts, Legal, Move
from engine.notation import HowMuch, OneOf, Verb
from engine.options import Number, Options, Preset, Switch
from engine.pots import gained_most
from engine.records import Event, added, replace
from engine.rules import About, Choose, Coins, OpenRules, Over, Pending, Setup, Throw

PASS, COUNT, IGNORE = Move("pass"), Move("count"), Move("ignore")
USUAL_STAKE = 10
"""The part of a purse, in percent, that is suggested to somebody who must bet."""


class BarbudiRules(OpenRules[State]):
    about = About(
        name="barbudi",
        title="Barbudi",
        summary="Shooter against fader at even money, with the whole table betting.",
        length="10 min",
        options=(
            Number("rounds", "Rounds", "How many rounds are played.", 10, 1, MOST_ROUNDS),
            Number("fee", "Fee", "The percent of each win that the house takes.", 0, 0, 100),
            Switch(
                "shooters_call",
                "Shooter's call",
                "The shooter says whether 6-5 and 2-1 count.",
                False,
            ),
        ),
        presets=(
            Preset("Club", "The house takes 5% of each win.", {"fee": 5}),
            Preset("Short", "Five rounds.", {"rounds": 5}),
        ),
        verbs=(
            Verb("banco 50", "As fader, set the stake.", (HowMuch(),)),
            Verb("cover 30", "Match this much of the banco, on the shooter's side.", (HowMuch(),)),
            Verb(
                "back shooter 10",
                "Offer a side bet, on the shooter or the fader.",
                (OneOf(SIDES), HowMuch()),
            ),
            Verb("pass", "Neither cover nor bet."),
            Verb("count", "As shooter, let 6-5 and 2-1 decide this round."),
            Verb("ignore", "As shooter, let only doubles decide this round."),
        ),
        chapter="round",
    )
    events = EVENTS
    takes_buy_ins = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rounds = setup.options.number("rounds")
        self._nothing = (0,) * len(self.seats)
        self.fee = setup.options.number("fee")
        self.shooters_call = setup.options.on("shooters_call")

    def start(self) -> State:
        seats = tuple(self.seats)
        ranking = Ranking(tiers=(seats,), faces=((),) * len(seats))
        nothing = self._nothing
        return State(self.setup.purses, nothing, nothing, nothing, ranking, Round(0, seats), seats)

    def pending(self, state: State) -> Pending:
        if state.phase == "over":
            brought = tuple(map(add, self.setup.purses, state.bought))
            return Over(gained_most(brought, state.purses))
        seat = state.waiting[0]
        if state.phase == "rank":
            return Throw(seat, (6,), f"{self.names[seat]}'s rank")
        return Throw(seat, (6, 6)) if state.phase == "throw" else Choose(seat)

    def moves(self, state: State) -> Legal:
        if state.phase == "call":
            return (COUNT, IGNORE)
        seat = state.waiting[0]
        purse = state.purses[seat]
        if state.phase == "banco":
            return (Amounts(Move("banco"), 1, purse),)
        if state.phase == "back":
            return (*(Amounts(Move("back", words=(side,)), 1, purse) for side in SIDES), PASS)
        cover = Amounts(Move("cover"), 1, min(purse, state.round.book.uncovered))
        return (cover,) if seat == state.round.shooter else (cover, PASS)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        seat = state.waiting[0]
        for offer in self.moves(state):
            if offer == move:
                return (Passed(seat) if move == PASS else Called(seat, move == COUNT),)
            if isinstance(offer, Amounts) and offer.move == replace(move, amount=None):
                amount = offer.checked(move.amount)
                if move.verb == "banco":
                    return (SetBanco(seat, amount),)
                if move.verb == "cover":
                    return (Covered(seat, amount, state.round.book.uncovered - amount),)
                return (Backed(seat, "fader" if "fader" in move.words else "shooter", amount),)
        raise self.not_now(state, move)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        seat, round_ = state.waiting[0], state.round
        if state.phase == "rank":
            return (ThrewForRank(seat, faces[0]),)
        threw = Threw(seat, (faces[0], faces[1]), result_of(faces, round_.mixed))
        if threw.result is None:
            return (threw,)
        winner = seat if threw.result == "wins" else round_.rival(seat)
        return (threw, *self._payout(state, "shooter" if winner == round_.shooter else "fader"))

    def consequences(self, state: State) -> Sequence[Event]:
        round_, book = state.round, state.round.book
        if state.phase == "rank" and not state.waiting:
            tie = state.ranking.tie
            return (Tied(tie) if tie else RoundBegan(1, state.ranking.order),)
        if state.phase == "settled" and state.last and state.last.settled:
            winner = state.last.settled.seat
            queue = (winner, *round_.others, round_.rival(winner))
            queue += tuple(seat for seat in self.seats if seat not in queue)
            funds = state.funds
            return (RoundBegan(round_.number + 1, tuple(seat for seat in queue if funds[seat])),)
        if state.phase != "cover" and book.uncovered:
            return (Uncovered(round_.fader, book.uncovered),)
        if state.phase in ("call", "throw") and not round_.throws:
            return tuple(Unmatched(bet.seat, bet.amount) for bet in unmatched(book.side_bets))
        return ()

    def apply(self, state: State, event: Event) -> State:
        if not has_its_place(state, event):
            raise ValueError("the event does not belong here")
        round_, book = state.round, state.round.book
        match event:
            case Threw(seat):
                round_ = replace(round_, throws=(*round_.throws, event)[-THROWS_KEPT:])
                return replace(state, round=round_, waiting=(round_.rival(seat),))
            case ThrewForRank(seat, face):
                ranking = state.ranking.after(seat, face)
                return replace(state, ranking=ranking, waiting=state.waiting[1:])
            case Tied(seats):
                return replace(state, waiting=seats)
            case RoundBegan(number, queue):
                if any(state.reserve):
                    state = replace(state, purses=state.funds, reserve=self._nothing)
                return replace(state, round=Round(number, queue), phase="banco", waiting=queue[1:2])
            case SetBanco(seat, amount):
                book = replace(book, main=(Bet(seat, "fader", amount),))
                state = replace(state, phase="cover", waiting=(round_.shooter, *round_.others))
                return _booked(state, book, seat, -amount)
            case Covered(seat, amount):
                book = replace(book, main=(*book.main, Bet(seat, "shooter", amount)))
                return self._next_bettor(_booked(state, book, seat, -amount))
            case Backed(seat, side, amount):
                book = replace(book, side_bets=(*book.side_bets, Bet(seat, side, amount)))
                return self._next_bettor(_booked(state, book, seat, -amount))
            case Passed():
                return self._next_bettor(state)
            case Uncovered(seat, amount):
                book = replace(book, main=reduced(book.main, seat, amount))
                return _booked(state, book, seat, amount)
            case Unmatched(seat, amount):
                book = replace(book, side_bets=reduced(book.side_bets, seat, amount))
                return _booked(state, book, seat, amount)
            case Called(_, mixed):
                return replace(state, round=replace(round_, mixed=mixed), phase="throw")
            case Settled():
                return self._settled(state, event)
            case ToppedUp(seat, coins):
                bought, reserve = (
                    added(state.bought, seat, coins),
                    added(state.reserve, seat, coins),
                )
                return replace(state, bought=bought, reserve=reserve)
        return state

    def coins(self, state: State) -> Coins:
        return Coins(state.funds, state.round.book.staked, state.house)

    def refunded(self, state: State) -> Coins:
        stakes = map(state.round.book.staked_by, self.seats)
        return Coins(tuple(map(add, state.funds, stakes)), 0, state.house)

    def gain_so_far(self, state: State, seat: int) -> int:
        """What a seat has gained. Coins at stake are still its own, and a buy-in is no gain."""
        has = state.funds[seat] + state.round.book.staked_by(seat)
        return has - self.setup.purses[seat] - state.bought[seat]

    def buy_in(self, state: State, seat: int, coins: int) -> Sequence[Event]:
        return (ToppedUp(seat, coins),)

    def chapter(self, state: State) -> int:
        return max(1, state.round.number)

    def _next_bettor(self, state: State) -> State:
        """Go on to the next seat to cover, else to back a side, else to the shooter."""
        round_, waiting = state.round, state.waiting[1:]
        if state.phase == "cover":
            if waiting and round_.book.uncovered:
                return replace(state, waiting=waiting)
            waiting = tuple(seat for seat in round_.others if state.purses[seat])
        # The last seat's offer would have nothing to meet it.
        if len(waiting) > 1 or (waiting and round_.book.side_bets):
            return replace(state, phase="back", waiting=waiting)
        state = replace(state, waiting=(round_.shooter,))
        return replace(state, phase="call" if self.shooters_call else "throw")

    def _payout(self, state: State, side: Side) -> Sequence[Event]:
        book, matched = state.round.book, state.round.book.matched()
        wins = [matched.net(seat, side) for seat in self.seats]
        taken = [fee_on(wins[seat], self.fee, state.carried[seat]) for seat in self.seats]
        fees, carried = zip(*taken, strict=True)
        gains = tuple(win - fee for win, fee in zip(wins, fees, strict=True))
        broke = (
            WentBroke(seat)
            for seat in state.round.queue
            if state.funds[seat] + book.staked_by(seat) + gains[seat] == 0
        )
        return (Settled(state.round.thrower(side), side, gains, fees, carried), *broke)

    def _settled(self, state: State, event: Settled) -> State:
        round_ = state.round
        by_seat = zip(self.seats, state.funds, event.gains, event.fees, event.carried, strict=True)
        purses = tuple(
            purse + round_.book.staked_by(seat) + gain for seat, purse, gain, *_ in by_seat
        )
        over = round_.number >= self.rounds or sum(map(bool, purses)) < 2
        return State(
            purses,
            event.carried,
            state.bought,
            self._nothing,
            state.ranking,
            Round(round_.number, round_.queue),
            waiting=(),
            phase="over" if over else "settled",
            house=state.house + sum(event.fees),
            last=replace(round_, settled=event),
        )


def _booked(state: State, book: Book, seat: int, coins: int) -> State:
    """The state with another book, and so many coins added to the seat's purse."""
    purses = added(state.purses, seat, coins)
    return replace(state, purses=purses, round=replace(state.round, book=book))


def steps(options: Options, seats: int) -> float:
    throws = 5 if options.on("shooters_call") else 3
    return options.number("rounds") * (throws + 1.3 * seats)


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, settled in table.saw(Settled):
        for seat, gain in enumerate(settled.gains):
            did = f"won {gain:,} in one round"
            yield table.feat("Biggest round", (seat,), gain, did, step, in_coins=True)
