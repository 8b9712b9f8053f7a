"""Greedy play: for the most pips now."""

from engine.games.cattle_baron.choices import KEEP, PASS, legal_moves
from engine.games.cattle_baron.cows import Cow, colour_of, coloured, colours_in, face_of, pips
from engine.games.cattle_baron.state import State
from engine.moves import Move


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
