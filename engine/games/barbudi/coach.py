"""Barbudi's odds. Every round is even, so a choice changes only the fee, and who may lead."""

from collections.abc import Sequence
from functools import cache

from engine.bots import TurnOf
from engine.coach import Advice, Chances, Coach, Figure, Rated
from engine.games.barbudi.bets import SIDES, Side, fee_on, share_of
from engine.games.barbudi.bots import for_the_lead, would_lead
from engine.games.barbudi.events import chance_of
from engine.games.barbudi.rules import USUAL_STAKE, BarbudiRules
from engine.games.barbudi.state import State
from engine.moves import Amounts, Move

_TO_WIN = "To win the game, stake little while you lead, and else enough to lead."
_ANY_CALL = "There is no skill in the call: the round is even either way."


@cache
def throwers_chance(mixed: bool) -> float:
    """The chance that whoever is about to throw takes the round."""
    wins, loses = chance_of("wins", mixed), chance_of("loses", mixed)
    undecided = 1 - wins - loses
    # Either this throw wins, or it decides nothing and the rival's loses; or both start again.
    return (wins + undecided * loses) / (1 - undecided**2)


def throws_a_round(mixed: bool) -> float:
    return 1 / (chance_of("wins", mixed) + chance_of("loses", mixed))


class BarbudiCoach(Coach[BarbudiRules, State, State]):
    unit = "coins"

    @property
    def exact(self) -> bool:
        return True

    def figures(self) -> Sequence[Figure]:
        shooter = throwers_chance(True)
        figures = [
            Figure("throw_wins", "A throw wins", chance_of("wins", True)),
            Figure("throw_loses", "A throw loses", chance_of("loses", True)),
            Figure("shooter_wins", "The shooter takes the round", shooter),
            Figure("throws", "Throws in a round, on average", throws_a_round(True), "number"),
            Figure("fee_cost", "What the fee costs, of each stake", self._fee_rate()),
        ]
        if self.rules.shooters_call:
            ignoring = "with 6-5 and 2-1 ignored"
            wins, throws = chance_of("wins", False), throws_a_round(False)
            figures += [
                Figure("throw_wins_ignoring", f"A throw wins, {ignoring}", wins),
                Figure("throws_ignoring", f"Throws in a round, {ignoring}", throws, "number"),
            ]
        return figures

    def chances(self, view: State) -> Chances | None:
        """The chances of the round, for the throwers and any seat that stands to gain on a side."""
        if view.phase in ("rank", "over"):
            return None
        round_, by_side = view.round, self._side_chances(view)
        values: list[float | None] = []
        for seat in self.rules.seats:
            sides = (s for s in SIDES if seat == round_.thrower(s) or round_.book.net(seat, s) > 0)
            values.append(next((by_side[side] for side in sides), None))
        return Chances(tuple(values), exact=True, of="to win the round")

    def advise(self, turn: TurnOf[BarbudiRules, State], also: Move | None = None) -> Advice:
        if turn.view.phase == "call":
            calls = [move for move in turn.moves if isinstance(move, Move)]
            lengths = [throws_a_round(call.verb == "count") for call in calls]
            rated = [
                Rated(call, 0.0, f"The round lasts {throws:.1f} throws on average.")
                for call, throws in zip(calls, lengths, strict=True)
            ]
            return Advice.of(rated, exact=True, remark=_ANY_CALL)
        moves = dict.fromkeys([*self._worth_naming(turn), *([also] if also else [])])
        # A fee's cost is a forecast: it depends on how much of a bet the others will match.
        fee = self.rules.fee
        remark = f"Every bet is even{', less the fee' if fee else ''}. {_TO_WIN}"
        return Advice.of([self._rated(turn, move) for move in moves], exact=not fee, remark=remark)

    def worth(self, state: State) -> Sequence[float]:
        """The coins gained so far, and what the bets that are already matched will bring."""
        matched, by_side = state.round.book.matched(), self._side_chances(state)
        worth = []
        for seat in self.rules.seats:
            value = float(self.rules.gain_so_far(state, seat))
            for side, chance in by_side.items():
                net = matched.net(seat, side)
                value += chance * (net - fee_on(net, self.rules.fee, state.carried[seat])[0])
            worth.append(value)
        return worth

    def _side_chances(self, state: State) -> dict[Side, float]:
        chance = throwers_chance(state.round.mixed)
        if state.phase == "throw" and state.waiting[0] == state.round.fader:
            chance = 1 - chance
        return {"shooter": chance, "fader": 1 - chance}

    def _fee_rate(self) -> float:
        return throwers_chance(True) * self.rules.fee / 100

    def _worth_naming(self, turn: TurnOf[BarbudiRules, State]) -> list[Move]:
        """The moves to rank: the expert's, a pass or the least bet, a usual bet, and a hedge."""
        state = turn.view
        named = [move for move in turn.moves if isinstance(move, Move)]
        covered = state.round.book.staked_by(turn.seat)
        for offer in turn.moves:
            if isinstance(offer, Amounts):
                named = named or [offer.of(offer.low)]
                named.append(offer.of(share_of(state.purses[turn.seat], USUAL_STAKE)))
                if covered and offer.move.words == ("fader",):
                    named.append(offer.of(covered))
        leading = for_the_lead(turn)
        if self.rules.fee:
            # A smaller stake would rank first for its lower fee, though it gives up the game.
            named = [move for move in named if (move.amount or 0) >= (leading.amount or 0)]
        return [leading, *named]

    def _rated(self, turn: TurnOf[BarbudiRules, State], move: Move) -> Rated:
        before = turn.view.round.book.net(turn.seat, "shooter")
        for_fader = move.verb == "banco" or move.words == ("fader",)
        at_risk = abs(before + (move.amount or 0) * (-1 if for_fader else 1))
        if not at_risk:
            saved = ", and no fee, which is all that a bet costs" if self.rules.fee else ""
            return Rated(move, 0.0, f"Nothing to win or lose{saved}.")
        fee = f" at even odds, and pay {self.rules.fee}% of a win" if self.rules.fee else ""
        most = "" if move.verb in ("cover", "pass") else "up to "
        value = 0.0 - at_risk * self._fee_rate()
        reason = f"Win or lose {most}{at_risk:,}{fee}."
        if move.verb in ("banco", "cover") and not would_lead(turn, 0):
            enough = "enough" if would_lead(turn, move.amount or 0) else "not enough"
            reason += f" That is {enough} to take the lead."
        # A bet that nobody matches costs no fee.
        return Rated(move, value, reason, -value if most else 0.0)
