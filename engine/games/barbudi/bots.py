"""Barbudi's bots. Every bet is even, so the expert gains no coins, but it wins more games."""

from bisect import bisect_left
from random import Random

from engine.bots import TurnOf
from engine.games.barbudi.bets import SIDES, Bet, Book, Side, excess, fee_on, opposite, share_of
from engine.games.barbudi.rules import PASS, BarbudiRules
from engine.games.barbudi.state import State
from engine.moves import Amounts, Move

# The least and most of its purse, in percent, that the bot likes to stake.
_BANCO, _SHOOTERS_COVER, _COVER, _SIDE_BET = (6, 20), (8, 20), (3, 10), (2, 6)
_JOINS_A_COVER, _OFFERS_A_BET, _TAKES_A_BET = 0.7, 0.35, 0.7


def casual(turn: TurnOf[BarbudiRules, State], rng: Random) -> Move:
    """Stake a modest part of the purse, and take up other seats' offers more often than not."""
    state, seat = turn.view, turn.seat
    offers = [offer for offer in turn.moves if isinstance(offer, Amounts)]

    def stake(percents: tuple[int, int]) -> int:
        return share_of(state.purses[seat], rng.randint(*percents))

    if state.phase == "call":
        return rng.choice([move for move in turn.moves if isinstance(move, Move)])
    if state.phase == "banco":
        return offers[0].of(stake(_BANCO))
    if seat == state.round.shooter:
        return offers[0].of(stake(_SHOOTERS_COVER))
    if state.phase == "cover":
        return offers[0].of(stake(_COVER)) if rng.random() < _JOINS_A_COVER else PASS

    book = state.round.book
    # Having covered, it does not bet against itself.
    sides = SIDES[:1] if book.staked_by(seat) else SIDES
    by_side = dict(zip(SIDES, offers, strict=True))
    for side in sides:
        if (on_offer := excess(book.side_bets, opposite(side))) and rng.random() < _TAKES_A_BET:
            return by_side[side].of(min(on_offer, stake(_SIDE_BET)))
    if len(state.waiting) > 1 and rng.random() < _OFFERS_A_BET:
        return by_side[rng.choice(sides)].of(stake(_SIDE_BET))
    return PASS


def expert(turn: TurnOf[BarbudiRules, State], rng: Random) -> Move:
    return for_the_lead(turn)


def for_the_lead(turn: TurnOf[BarbudiRules, State]) -> Move:
    """Stake nothing or the least while ahead, and else enough to lead.

    Before the last round it stakes no more of its purse than `casual` might.
    """
    state, seat, offer = turn.view, turn.seat, turn.moves[0]
    if not isinstance(offer, Amounts):
        return offer
    if state.phase == "back" or (PASS in turn.moves and would_lead(turn, 0)):
        return PASS
    stakes = range(offer.low, offer.high + 1)
    enough = offer.low + bisect_left(stakes, True, key=lambda stake: would_lead(turn, stake))
    if enough in stakes and state.round.number == turn.rules.rounds:
        return offer.of(enough)
    return offer.of(min(enough, share_of(state.purses[seat], _BANCO[1])))


def would_lead(turn: TurnOf[BarbudiRules, State], stake: int) -> bool:
    """Whether winning with this banco, fully covered, or this cover would leave the seat ahead."""
    rules, state, seat = turn.rules, turn.view, turn.seat
    book = state.round.book
    side: Side = "fader" if state.phase == "banco" else "shooter"
    bets = book.main or (Bet(state.round.shooter, "shooter", stake),)
    matched = Book((*bets, Bet(seat, side, stake))).matched()
    gains = []
    for each in rules.seats:
        win = matched.net(each, side)
        fee, _ = fee_on(win, rules.fee, state.carried[each])
        gains.append(rules.gain_so_far(state, each) + win - fee)
    return gains.pop(seat) > max(gains)
