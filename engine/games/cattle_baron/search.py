"""Finding a move: greedily, or by chances of winning from playing the game out many times."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from engine.games.cattle_baron.cows import (
    FACES,
    Cow,
    colour_of,
    coloured,
    colours_in,
    face_of,
    pips,
)
from engine.games.cattle_baron.playouts import (
    FUTURES,
    HORIZON,
    Future,
    Ranch,
    futures,
    last_throws,
    play_out,
)
from engine.games.cattle_baron.rules import KEEP, PASS, CattleBaronRules, after, legal_moves
from engine.games.cattle_baron.state import State
from engine.moves import Move

_FIRST_HEAT = 1000
"""The playouts that are shared among all the moves."""
_LATER_HEATS = ((4, 336), (2, FUTURES))
"""How many moves stay in, and the futures that each has had by the end of the heat."""
_USUAL_ACTIONS = 24
_FEW_MOVES = 8
_FUTURES_A_HERD = 6
_LEAST_MARGIN, _NONE = 0.01, 1e-20
"""Floors on a margin: futures that agree still assume greedy rivals, and guess at a long game."""
_Z99 = 2.576
"""The z of a 99% margin: wider than 95%, since the best of several moves was also the luckiest."""


def greedy_move(state: State) -> Move:
    """The move for the most pips now. It shrinks the herd whenever it can, so the game moves on."""
    if state.phase == "colour":
        return legal_moves(state)[0]
    if state.phase == "stud":
        return legal_moves(state)[-1]
    match face_of(state.stud):
        case 3:
            return _on_three(state) if state.herd else PASS
        case 4:
            return _on_four(state)
        case 6:
            return Move("keep", words=(_best_stud(state),)) if state.herd else KEEP
    return max(legal_moves(state), key=lambda move: pips(move.words))


def _on_three(state: State) -> Move:
    stock = state.stocks[state.seat]
    richest = max(state.stocks, key=pips)
    if pips(richest) > pips(stock):
        return Move("switch", state.stocks.index(richest))
    if not stock:
        return PASS
    return Move("swiss", words=(max(colours_in(stock), key=lambda c: pips(coloured(stock, c))),))


def _on_four(state: State) -> Move:
    if state.herd and not coloured(state.herd, colour_of(state.stud)):
        return Move("swap", words=("herd", _best_stud(state)))
    leanest = min(reversed(state.stocks[state.seat]), key=face_of, default=state.stud)
    return Move("swap", words=("stock", leanest)) if face_of(leanest) < 4 else PASS


def _best_stud(state: State) -> Cow:
    """The cow to take as stud: the leanest of the richest colour.

    A stud's face is thrown away, and the rest of its colour are there to take.
    """
    return max((coloured(state.herd, colour) for colour in colours_in(state.herd)), key=pips)[-1]


def is_settled(state: State) -> bool:
    """Whether no choice is left, so that `prospects` is exact."""
    if state.phase == "throw":
        return not state.herd or state.turns_left <= 0
    return state.phase in ("last", "over")


def affordable(rules: CattleBaronRules, wanted: int) -> int:
    """How many futures to play: `wanted`, or fewer where a playout is long, in runs of six."""
    actions = min(len(rules.colours) * rules.per_colour * 3 // 2, HORIZON * len(rules.seats))
    return max(6, wanted * _USUAL_ACTIONS // max(_USUAL_ACTIONS, actions) // 6 * 6)


class Estimate(NamedTuple):
    chance: float
    margin: float
    """How far its distance behind the best move may be out, by the luck of the futures."""


def prospects(rules: CattleBaronRules, state: State, tries: range) -> list[float]:
    """Each seat's mean share of the win, over the futures with these numbers."""
    return [
        sum(shares) / len(tries) for shares in zip(*_outcomes(rules, state, tries), strict=True)
    ]


def _outcomes(
    rules: CattleBaronRules, state: State, tries: range, wary: int | None = None
) -> list[Sequence[float]]:
    """In each future, each seat's share. The `wary` seat plays with care, the others greedily."""
    if is_settled(state):
        return [last_throws(state.scores, [stud is not None for stud in state.studs])] * len(tries)
    if state.phase in ("colour", "herd", "stud"):
        runs = [tries[at : at + _FUTURES_A_HERD] for at in range(0, len(tries), _FUTURES_A_HERD)]
        set_ups = ((_set_up(rules, state, Random(run[0])), run) for run in runs)
        return [each for start, run in set_ups for each in _outcomes(rules, start, run, wary)]
    ranch, left = Ranch.of(state), state.turns_left
    return [play_out(ranch, left, each, wary) for each in _futures_from(rules, state, tries)]


def rate_moves(
    rules: CattleBaronRules, state: State, judged: Move | None = None
) -> dict[Move, Estimate]:
    """The chance of winning after each move worth trying, and after the one being `judged`.

    Moves race over the same futures, and the laggards drop out. Each keeps its distance behind
    the last to stay in, so that figures from short and long runs can be compared. The race ends
    early once the judged move leads it.
    """
    seat = state.seat
    racing, guests, done = _worth_trying(state), [judged] if judged else [], 0
    shares: dict[Move, list[float]] = {move: [] for move in racing + guests}
    sums = dict.fromkeys(shares, 0.0)
    chances: dict[Move, float] = {}
    for places, wanted in ((None, min(240, _FIRST_HEAT // len(racing))), *_LATER_HEATS):
        total = affordable(rules, wanted)
        racing = sorted(racing, key=lambda move: -sums[move])[:places]
        tries, runners = range(done, total), dict.fromkeys(racing + guests)
        before = sums[racing[-1]] / done if done else 0.0
        for move in runners:
            shares[move] += [
                each[seat] for each in _outcomes(rules, after(state, move), tries, seat)
            ]
            sums[move] = sum(shares[move])
        drift = sums[racing[-1]] / total - before
        chances = {move: chance + drift for move, chance in chances.items()}
        chances |= {move: sums[move] / total for move in runners}
        done = total
        if judged and chances[judged] >= max(chances.values()):
            break
    best = shares[max(chances, key=chances.__getitem__)]
    return {
        move: Estimate(max(0.0, min(1.0, chance)), _margin(best, shares[move]))
        for move, chance in chances.items()
    }


def _margin(best: Sequence[float], other: Sequence[float]) -> float:
    gaps = [one - two for one, two in zip(best, other, strict=False)]
    mean = sum(gaps) / len(gaps)
    variance = sum([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1)
    return max(_LEAST_MARGIN, _Z99 * sqrt(variance / len(gaps))) if variance > _NONE else 0.0


def _worth_trying(state: State) -> list[Move]:
    """The moves to race, the greedy one first so that it wins ties.

    Of many moves, only the fattest and leanest of each kind are kept.
    """
    moves: Sequence[Move] = legal_moves(state)
    if len(moves) > _FEW_MOVES:
        kinds: dict[object, list[Move]] = {}
        for move in moves:
            kinds.setdefault(
                (move.seat, *(word.rstrip("123456") for word in move.words)), []
            ).append(move)
        moves = [move for kind in kinds.values() for move in (kind[0], kind[-1])]
    return list(dict.fromkeys([greedy_move(state), *moves]))


def _set_up(rules: CattleBaronRules, state: State, rng: Random) -> State:
    """One way in which the opening might go on, up to the first turn."""
    while state.phase != "throw":
        if state.phase == "herd":
            faces = tuple(rng.choices(FACES, k=rules.per_colour))
            state = rules.apply(state, *rules.thrown(state, faces))
        else:
            state = after(state, greedy_move(state))
    return state


def _futures_from(rules: CattleBaronRules, state: State, tries: range) -> Iterator[Future]:
    """The futures as they go on from this state.

    A turn falls alike from whichever position it is foreseen, which keeps a chart steady.
    """
    now = state.turn % HORIZON
    faces = state.faces
    rest = [(seat, faces[seat]) for seat in state.waiting] if state.phase == "act" else None
    for future in futures(rules.youngest_first)[tries.start : tries.stop]:
        turn = future[now] if rest is None else rest
        if faces and rest is None:
            fallen = dict(turn) | faces
            turn = [
                (seat, fallen[seat])
                for seat in sorted(rules.youngest_first, key=fallen.__getitem__)
            ]
        yield (turn, *future[now + 1 :], *future[:now])
