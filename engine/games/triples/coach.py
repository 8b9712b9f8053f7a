"""The odds of Triples. Order matters, in a tie-break too, because 1-2-3 ends the game at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod

from engine.coach import Figure
from engine.games.triples.rules import THROWS, TRIPLES, Outlook, State, TriplesRules, outlook
from engine.tavern import TavernCoach


class TriplesCoach(TavernCoach[TriplesRules, State]):
    def figures(self) -> Sequence[Figure]:
        throw, turn = outlook(0, 1), outlook(0, THROWS)
        return [
            Figure("throw_wins", "A throw is 1-2-3", throw.wins),
            Figure("throw_out", "A throw is 4-5-6", throw.out),
            Figure("throw_triple", "A throw is a triple", sum(throw.best[1:])),
            Figure("turn_wins", "A turn ends in 1-2-3", turn.wins),
            Figure("turn_out", "A turn ends in 4-5-6", turn.out),
            Figure("turn_triple", "A turn ends with a triple standing", sum(turn.best[1:])),
            *self.first_seat(lambda seats: _fresh(seats, 0)),
        ]

    def prospects(self, state: State) -> Mapping[int, float]:
        turns = [
            outlook(self.rules.score(state, seat), THROWS - len(state.turns[seat]))
            for seat in state.playing
        ]
        return {seat: _chance(turns, place, _fresh) for place, seat in enumerate(state.playing)}


def _chance(turns: Sequence[Outlook], place: int, fresh: Callable[[int, int], float]) -> float:
    """The chance of the seat at `place`, given what a `fresh` round is worth by seats and place."""
    before, own, after = turns[:place], turns[place], turns[place + 1 :]
    chance = own.wins * prod(1 - turn.wins for turn in before)
    if not after:
        # The last seat left wins without the throws that might have put it out.
        chance += own.out * prod(turn.out for turn in before)
    for best in TRIPLES:
        if own.best[best]:
            level_after = _level(after, best)
            chance += own.best[best] * sum(
                p * q * fresh(earlier + 1 + later, earlier)
                for earlier, p in enumerate(_level(before, best))
                for later, q in enumerate(level_after)
            )
    return chance


def _level(turns: Sequence[Outlook], best: int) -> list[float]:
    """By number: the chance that so many of these seats end on `best`, and the rest do worse."""
    odds = [1.0]
    for turn in turns:
        level, worse = turn.best[best], turn.out + sum(turn.best[:best])
        odds = [p * worse + q * level for p, q in zip([*odds, 0.0], [0.0, *odds], strict=True)]
    return odds


@cache
def _fresh(seats: int, place: int) -> float:
    """A seat's chance at the start of a round."""
    if seats == 1:
        return 1.0
    turn = outlook(0, THROWS)
    # A round that leaves everyone level is played again, so only the others count.
    telling = _chance([turn] * seats, place, lambda n, at: _fresh(n, at) if n < seats else 0.0)
    return telling / (1 - sum(chance**seats for chance in turn.best))
