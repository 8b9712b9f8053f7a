"""The rules of Sabacc dice, with its length and feats."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.errors import IllegalMove, Refused
from engine.evening.feats import BIGGEST_POT, Feat, PublicGame
from engine.games.sabacc import attempts, offers, pots, skills
from engine.games.sabacc import events as e
from engine.games.sabacc.about import ABOUT
from engine.games.sabacc.attempts import Judge, Risk, hidden, secret
from engine.games.sabacc.booking import Bookkeeper
from engine.games.sabacc.events import Caught, Raised, Won
from engine.games.sabacc.hands import COUNTED, best_five
from engine.games.sabacc.offers import CHANGE_WAYS, PEEK_WAYS
from engine.games.sabacc.rulings import Rulings
from engine.games.sabacc.skills import Character
from engine.games.sabacc.state import Conduct, Felt, Phase, Screen, State, View
from engine.moves import Amounts, Legal, Move
from engine.options import GM, Options
from engine.pots import leaders
from engine.records import Event, added, replace, swapped, without
from engine.rules import REFEREE, AwaitRuling, Choose, Coins, Over, Pending, Rules, Setup
from engine.text import spaced

CORELLIAN_DICE = 7

# Every event of a long game is looked up here, for every viewer.
_PUBLIC = frozenset(e.PUBLIC)


class SabaccRules(Rules[State, View]):
    about = ABOUT
    events = e.EVENTS
    takes_buy_ins = True
    revealing = (e.Showed, e.Peeked)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options
        self.hands = options.number("hands")
        self.ante = options.number("ante")
        self.limit = options.number("limit")
        self.passes = options.number("passes")
        self.deal = options.text("deal")
        self.size = CORELLIAN_DICE if options.on("corellian") else COUNTED
        if options.on("first_bet") and self.deal == "standard":
            raise Refused("first_bet needs a first die to bet on: set deal to imperial or senate.")
        self.laps = _laps(self.deal, self.size, self.passes, options.on("first_bet"))
        self.ladder = attempts.ladder(options, self.size)
        self.characters = tuple(map(Character.of, setup.traits))
        self.judge = Judge(self.characters, self.ante * options.number("fine"), options.on(GM.key))
        self._rulings = Rulings(self.judge, self.names, self.laps.count("change"))
        self._book = Bookkeeper(self.laps, self.size if self.deal == "standard" else 1)
        self._peek_ways = tuple(map(offers.peek_ways, self.characters))
        self._unseen: tuple[Screen | None, ...] = (None,) * len(self.seats)
        self._peek_difficulty = {
            "gambling": options.number("peek_difficulty"),
            "force": 0,
            "prepared": attempts.PREPARED_DIFFICULTY,
        }

    def start(self) -> State:
        seats = len(self.seats)
        felt = Felt(
            purses=self.setup.purses,
            waiting=(0,) * seats,
            bought=(0,) * seats,
            paid=(0,) * seats,
            conduct=(Conduct(),) * seats,
            habits=((),) * seats,
            lost_skifter=(False,) * seats,
            shown=((),) * seats,
        )
        return State(felt, (Screen(),) * seats)

    def pending(self, state: State) -> Pending:
        seat, phase, stage = state.felt.seat, state.felt.phase, state.stage
        if state.felt.accusation:
            return AwaitRuling(seat)
        if stage and stage != "choose":
            return secret(state, self.characters, self.names)
        if phase in ("deal", "between"):
            return hidden(seat, self._book.dealt_at_once, self.names[seat], "hand")
        if phase == "over":
            return Over(leaders(self.gains(state.felt)))
        if phase == "end":
            raise ValueError("a hand that was never settled")
        return Choose(seat, phase == "ready")

    def moves(self, state: State) -> Legal:
        felt = state.felt
        seat = felt.seat
        screen = state.screens[seat]
        if state.stage and screen.attempt:
            return offers.keeps(screen.attempt)
        peeks = self.peeks(felt, screen)
        if felt.phase == "change":
            return offers.changes(screen.dice, self.change_ways(felt, seat)) + peeks
        return (offers.READY, *peeks) if felt.phase == "ready" else self.bets(felt) + peeks

    def bets(self, felt: Felt) -> tuple[Move | Amounts, ...]:
        owed, purse = felt.owed(felt.seat), felt.purses[felt.seat]
        may_raise = felt.phase == "bet" and felt.can_be_raised(felt.seat)
        return offers.bets(owed, min(self.limit, purse - owed) if may_raise else 0)

    def change_ways(self, felt: Felt, seat: int) -> tuple[str, ...]:
        if self.judge.has_skifter(felt, seat):
            return ("change", "cheat", "skifter")
        return ("change", "cheat")

    def peeks(self, felt: Felt, screen: Screen) -> tuple[Move, ...]:
        targets = felt.live
        if screen.peeks:
            tried = [peek.target for peek in screen.peeks]
            targets = tuple([other for other in targets if other not in tried])
        return offers.peeks(felt.seat, targets, self._peek_ways[felt.seat])

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        if not self._is_legal(state, move):
            reason = self._why_not(state, move)
            raise IllegalMove(reason) if reason else self.not_now(state, move)
        felt, verb = state.felt, move.verb
        seat = felt.seat
        if move.seat is not None:
            way = PEEK_WAYS[move.words[0]]
            modifier = state.screens[seat].modifier
            return (e.TriedPeek(seat, way, move.seat, self._peek_difficulty[way], modifier),)
        if move.dice:
            needs = self.change_difficulty(len(move.dice)), state.screens[seat].modifier
            return (e.TriedChange(seat, CHANGE_WAYS[verb], move.dice, *needs),)
        if verb in _SIMPLE_ACTS:
            return (_SIMPLE_ACTS[verb](seat),)
        if verb == "keep":
            attempt = state.screens[seat].attempt
            assert attempt
            return self.judge.keep(state, attempt.throws[(move.amount or 0) - 1])
        owed, by = felt.owed(seat), move.amount or 0
        all_in = owed + by == felt.purses[seat]
        return (e.Raised(seat, owed, by, all_in) if by else e.Called(seat, owed, all_in),)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        if state.stage:
            return self.judge.thrown(state, faces)
        dealt = e.Dealt(state.felt.seat, faces)
        # The antes wait for this throw, so that the last showdown stays on the table till then.
        return (self.next_hand(state.felt), dealt) if state.felt.phase == "between" else (dealt,)

    def consequences(self, state: State) -> Sequence[Event]:
        felt = state.felt
        if felt.phase == "end":
            return pots.settled(state, self.hands)
        return () if felt.hand else (self.next_hand(felt),)

    def apply(self, state: State, event: Event) -> State:
        return self._book.apply(state, event)

    def coins(self, state: State) -> Coins:
        return Coins(state.felt.owned, state.felt.pot)

    def refunded(self, state: State) -> Coins:
        felt = state.felt
        if felt.won:
            return self.coins(state)
        back = (own + felt.paid[seat] + felt.fined(seat) for seat, own in enumerate(felt.owned))
        return Coins(tuple(back))

    def buy_in(self, state: State, seat: int, coins: int) -> Sequence[Event]:
        felt, starter = state.felt, None
        if felt.phase == "between":
            starter = pots.dealt_in(added(felt.owned, seat, coins), felt.order[0] + 1)[0]
        return (e.SetAside(seat, coins, starter),)

    def rulings(self, state: State) -> Legal:
        return tuple(self._rulings.offered(state))

    def rule(self, state: State, ruling: Move) -> Sequence[Event]:
        return self._rulings.rule(state, ruling)

    def gains(self, felt: Felt) -> list[int]:
        """What each seat is up, counting its stake as spent. A buy-in is no gain."""
        seats = zip(felt.owned, felt.bought, self.setup.purses, strict=True)
        return [owned - bought - brought for owned, bought, brought in seats]

    def view(self, state: State, viewer: int) -> View:
        if viewer == REFEREE:
            return View(state.felt, state.screens, state.stage, state.resisting)
        screens = self._unseen
        if self.setup.revealed:
            screens = tuple(Screen(each.dice) for each in state.screens)
        if viewer not in self.seats:
            return View(state.felt, screens)
        own = state.screens[viewer]
        own = replace(own, distracted=False) if own.distracted else own
        screens = swapped(screens, viewer, own)
        return View(state.felt, screens, state.stage if viewer == state.felt.seat else "")

    def as_known(self, state: State, viewer: int) -> State:
        view = self.view(state, viewer)
        return State(view.felt, tuple(map(view.screen, self.seats)), view.stage, view.resisting)

    def redact(self, event: Event, viewer: int) -> Event | None:
        if viewer == REFEREE or type(event) in _PUBLIC:
            return event
        if isinstance(event, e.PRIVATE) and event.seat == viewer:
            return event
        if self.setup.revealed and isinstance(event, e.Dealt | e.Kept):
            return event
        return e.Screened(event.seat, len(event.dice)) if isinstance(event, e.Dealt) else None

    def chapter(self, state: State) -> int:
        return state.felt.hand

    def next_hand(self, felt: Felt) -> e.HandBegan:
        purses = felt.owned
        antes = tuple([min(self.ante, purse) for purse in purses])
        return e.HandBegan(felt.hand + 1, pots.dealt_in(purses, felt.seat), antes)

    def change_difficulty(self, dice: int, modifier: int = 0) -> int:
        return self.ladder[dice - 1] + modifier

    def risk(self, seat: int, move: Move, modifier: int = 0) -> Risk:
        """The exact chances of a change or a peek. They rest on no other seat's secret."""
        way = move.words[0] if move.words else move.verb
        code = attempts.skill(self.characters[seat], way)
        if move.seat is None:
            against = self.change_difficulty(len(move.dice), modifier)
            return attempts.risk(code, way, against, ruled_on=self.judge.has_game_master)
        if way == "force":
            return Risk(skills.matches(code, self.characters[move.seat].perception, modifier), 0.0)
        return attempts.risk(code, way, self._peek_difficulty[way] + modifier)

    def changes_left(self, felt: Felt, seat: int) -> int:
        """How many laps of changes the seat has still to come in this hand."""
        return 0 if self.deal == "imperial" else self.passes - len(felt.conduct[seat].changed)

    def _is_legal(self, state: State, move: Move) -> bool:
        felt = state.felt
        if move.verb == "raise":
            offer = self._raise(felt)
            return offer is not None and offer.of(move.amount or 0) == move
        if move.verb == "peek" and not state.stage:
            return move in self.peeks(felt, state.screens[felt.seat])
        return move in self.moves(state)

    def _raise(self, felt: Felt) -> Amounts | None:
        offer = self.bets(felt)[-1] if felt.phase == "bet" else None
        return offer if isinstance(offer, Amounts) else None

    def _why_not(self, state: State, move: Move) -> str | None:
        felt = state.felt
        screen, character = state.screens[felt.seat], self.characters[felt.seat]
        if state.stage and screen.attempt:
            return offers.why_no_keep(screen.attempt, move)
        if move.verb == "peek" and move.seat is not None and move.seat in self.seats:
            return offers.why_no_peek(felt, screen, character, move, self.names[move.seat])
        if move.verb in CHANGE_WAYS and self.deal == "imperial":
            return "There are no changes in Imperial."
        if move.verb in CHANGE_WAYS and felt.phase == "change":
            return offers.why_no_change(felt, screen, character, move)
        if move.verb == "raise" and (offer := self._raise(felt)):
            return offers.why_not_that_much(move.amount, offer.high, self.limit)
        return offers.why_no_bet(felt, move) if felt.phase in ("bet", "close") else None


_SIMPLE_ACTS: dict[str, type[e.Act]] = {
    "check": e.Checked,
    "fold": e.Folded,
    "stand": e.Stood,
    "again": e.WentAgain,
    "ready": e.Readied,
}


@lru_cache(maxsize=64)
def _laps(deal: str, size: int, passes: int, first_bet: bool) -> tuple[Phase, ...]:
    """The phase of each lap that a hand makes round the table."""
    one_pass: tuple[Phase, ...] = ("bet", "close", "change", "ready")
    if deal == "imperial":
        one_pass = without(one_pass, ("change",))
    one_die: tuple[Phase, ...] = ("deal", "bet", "close")
    first_die: tuple[Phase, ...] = one_die if first_bet else ("deal",)
    dealing = () if deal == "standard" else (*first_die, *one_die * (size - 2))
    return (*dealing, "deal", *one_pass * passes)


def steps(options: Options, seats: int) -> float:
    deal = {"standard": 1.0, "imperial": 1.4, "senate": 1.9}[options.text("deal")]
    deal += 0.3 if options.on("first_bet") else 0.0
    passes = 0.6 + 0.4 * options.number("passes")
    return options.number("hands") * (3 + 4 * seats) * deal * passes


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, won in table.saw(Won):
        pot = sum(won.shares)
        how = f"with {spaced(best_five(tuple(sorted(won.hand))))}" if won.hand else "unseen"
        did = f"{'took' if len(won.winners) == 1 else 'shared'} a pot of {pot:,} {how}"
        yield table.feat(BIGGEST_POT, won.winners, pot, did, step, in_coins=True)
    for step, bet in table.saw(Raised):
        did = f"raised by {bet.by:,}{', all in' if bet.all_in else ''}"
        bold = (
            0
            if bet.all_in
            else min(3 * table.options.number("ante"), table.options.number("limit"))
        )
        yield table.feat(
            "Biggest raise", (bet.seat,), bet.by, did, step, in_coins=True, told_from=bold
        )
    for step, caught in table.saw(Caught):
        did = f"was caught, and fined {caught.fine:,}"
        yield table.feat("Biggest fine", (caught.seat,), caught.fine, did, step, in_coins=True)
