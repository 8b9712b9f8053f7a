"""Positions of solved Farked in which the natural move, the casual bot's, is wrong."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import count

from engine import dice
from engine.games.farked.about import ABOUT
from engine.games.farked.casual import natural_move
from engine.games.farked.outlook import Outlook
from engine.games.farked.rules import FarkedRules, State
from engine.games.farked.solution import shipped_for
from engine.games.farked.throws import STEP
from engine.hosting.scenes import Scene
from engine.hosting.story import Happening
from engine.hosting.summaries import GameSummary
from engine.moves import Move
from engine.options import resolve
from engine.rules import Coins, Setup, Throw
from engine.study.puzzles import Position, Puzzle

LEAST_COST = 0.005
"""The least that the natural move must cost, in the chance of winning."""

_NAMES = ("Player", "Vex")
_SOLVER, _RIVAL = 0, 1
_STRIDE = 2 * STEP
_POINTS_A_TURN = 500
_WITHOUT_REPEAT = 9


def puzzles(seed: bytes) -> Iterator[Puzzle]:
    """Endless puzzles, the same for a seed on every machine. Like errors do not come in runs."""
    options = resolve(ABOUT.all_options, {"ante": 0}, ABOUT.title)
    traits = resolve((), {}, "")
    rules = FarkedRules(Setup(_NAMES, (500, 500), (traits, traits), options))
    outlook = Outlook(rules, shipped_for(rules))
    served: Counter[object] = Counter()
    lately: deque[object] = deque(maxlen=_WITHOUT_REPEAT)
    for number in count():
        for state, natural, story in _choices(rules, dice.seed_from(*seed, number)):
            best = outlook.best_move(state)
            kind = "steal" if state.loot else (natural.verb, best.verb)
            worth = partial(outlook.chance_after, state)
            dilemma = kind, state.loot or rules.bankable(state)
            is_fresh = served[kind] <= served.total() // 3 and dilemma not in lately
            if is_fresh and worth(best) - worth(natural) >= LEAST_COST:
                served[kind] += 1
                lately.append(dilemma)
                yield Puzzle(_position(rules, state, story), partial(rules.decide, state), natural)
                break


def _choices(rules: FarkedRules, seed: bytes) -> Iterator[tuple[State, Move, list[Happening]]]:
    """The choices in one turn played naturally, from random scores, after a turn of the rival's."""
    faces = dice.throw(seed, 0, (rules.target // _STRIDE,) * 2)
    scores = tuple((face - 1) * _STRIDE for face in faces)
    state = State(scores, _RIVAL, turn=2 * (2 + max(scores) // _POINTS_A_TURN))
    last_turn, story = state.turn + 1, list[Happening]()
    while state.phase != "over" and state.turn <= last_turn:
        seat, step, pending = state.seat, len(story) + 1, rules.pending(state)
        if isinstance(pending, Throw):
            events = tuple(rules.thrown(state, dice.throw(seed, step, pending.sides)))
        else:
            move = natural_move(rules, state)
            if seat == _SOLVER and len(rules.moves(state)) > 1:
                yield state, move, story
            events = tuple(rules.decide(state, move))
        for event in events:
            state = rules.apply(state, event)
        story.append(Happening(step=step, events=events, public=events, seat=seat))


def _position(rules: FarkedRules, state: State, story: list[Happening]) -> Position:
    moves, coins = rules.moves(state), Coins(rules.setup.purses)
    scene = Scene(state, _SOLVER, _SOLVER, moves, story[-1].events, coins, (None, "expert"), ())
    return Position(
        GameSummary(1, rules, (), 0, ("", ""), state.turn, None), rules, scene, (*story,)
    )
