"""Luck and mistakes in a finished game, from the coach's appraisal of each step."""

from collections import Counter
from collections.abc import Container, Sequence
from operator import sub
from typing import Any

from engine.bots import TurnOf
from engine.coach import AnyCoach, Unit, find_coach
from engine.errors import Refused
from engine.moves import Move
from engine.records import Record, added, replace
from engine.rules import REFEREE, AnyRules
from engine.session.game import Game
from engine.session.log import Entry, Rebought

EDITION = 4
"""The version of cached reviews. Raise it when any coach's figures change, to redo them."""

_MOST_SWINGS = 3
_BATCHES, _SMALLEST_BATCH, _LARGEST_BATCH = 40, 2, 100
# Smaller costs count in a seat's total, but are not worth pointing at.
_NOTABLE: dict[Unit, float] = {"chance": 0.001, "coins": 0.1, "number": 0.1}


class StepToAppraise(Record):
    before: Any
    entry: Entry
    after: Any
    is_judged: bool


class Batch(Record):
    rules: AnyRules
    moments: tuple[StepToAppraise, ...]
    sees_dice: bool
    """Whether the viewer sees every seat's dice. If not, only moves are weighed."""


class Appraisal(Record):
    worth: tuple[float, ...] = ()
    """Each seat's prospects after the step."""
    luck: tuple[float, ...] = ()
    """What a throw brought each seat, beyond the mean."""
    weighed: bool = False
    """Whether it was a choice that the coach could rank."""
    better: Move | None = None
    """The best move, if the one that was made is a mistake."""
    cost: float = 0.0
    margin: float = 0.0


def appraise(batch: Batch) -> list[Appraisal]:
    coach = find_coach(batch.rules)
    assert coach
    found = []
    for moment in batch.moments:
        seat, move = moment.entry.seat, moment.entry.move
        appraisal = Appraisal()
        if moment.is_judged and seat is not None and move is not None:
            appraisal = weigh(coach, TurnOf.at(batch.rules, moment.before, seat), move)
        if batch.sees_dice:
            worth = tuple(coach.worth(moment.after))
            mean = coach.mean_worth(moment.before) if moment.entry.faces else ()
            appraisal = replace(appraisal, worth=worth, luck=tuple(map(sub, worth, mean)))
        found.append(appraisal)
    return found


def weigh(coach: AnyCoach, turn: TurnOf[Any, Any], move: Move) -> Appraisal:
    """Compare a move with the coach's best, on what the seat knew."""
    own = coach if turn.rules is coach.rules else type(coach)(turn.rules)
    advice = own.advise(turn, move)
    played = next((rated for rated in advice.ranked if rated.move == move), None)
    if played is None:
        return Appraisal()
    if advice.is_about_as_good(played):
        return Appraisal(weighed=True)
    best = advice.ranked[0]
    return Appraisal((), (), True, best.move, best.value - played.value, played.margin)


class Mistake(Record):
    position: int
    """The step in which the move was made, as the review's viewer counts them."""
    seat: int
    move: Move
    better: Move
    cost: float
    margin: float
    view: Any
    """The seat's own view as it chose."""


class Choice(Record):
    """A move that the coach could weigh."""

    position: int
    seat: int
    cost: float
    is_advised: bool
    """Whether a hint or the tutor came before it."""


class Swing(Record):
    position: int
    seat: int
    """Who gained most by the step."""
    gain: float


class Review(Record):
    unit: Unit
    exact: bool
    worth: tuple[tuple[float, ...], ...]
    """The prospects by position, then by seat."""
    luck: tuple[float | None, ...]
    """What a seat's own throws brought it, beyond the mean; where it bets, everyone's throws.
    None, here and in `cost`, where the figure would tell the viewer a secret."""
    rivals_luck: tuple[float, ...]
    """What the throws that `luck` leaves out brought a seat."""
    cost: tuple[float | None, ...]
    mistakes: tuple[Mistake, ...]
    """The notable mistakes, in order of play."""
    choices: tuple[Choice, ...]
    done: float
    """The share of the game that it covers so far, up to 1."""

    @property
    def decisions(self) -> tuple[int, ...]:
        """How many choices of each seat were weighed."""
        made = Counter(choice.seat for choice in self.choices)
        return tuple(made[seat] for seat in range(len(self.cost)))

    def unaided(self, seat: int) -> list[Choice]:
        return [each for each in self.choices if each.seat == seat and not each.is_advised]

    def all_luck(self, seat: int) -> float | None:
        """What everyone's throws brought a seat."""
        luck = self.luck[seat]
        return None if luck is None else luck + self.rivals_luck[seat]

    def rest(self, seat: int) -> float:
        """What is left of a seat's result after its `luck` and its own mistakes."""
        result = self.worth[-1][seat] - self.worth[0][seat]
        return result - (self.luck[seat] or 0.0) + (self.cost[seat] or 0.0)

    def as_shown(self, seat: int) -> tuple[float, float]:
        """What `all_luck` and its mistakes leave of a seat's result, and that result.

        In coins they include any head start, so that the result is the real gain.
        """
        start = self.worth[0][seat]
        head_start = start if self.unit == "coins" else 0.0
        rest = self.rest(seat) - self.rivals_luck[seat]
        return rest + head_start, self.worth[-1][seat] - start + head_start

    @property
    def bounds(self) -> tuple[float, float]:
        """The one scale on which every seat is charted."""
        if self.unit == "chance":
            return 0.0, 1.0
        return min(map(min, self.worth)), max(map(max, self.worth))

    def worst(self, most: int = 5, seats: Container[int] | None = None) -> list[Mistake]:
        slips = (each for each in self.mistakes if seats is None or each.seat in seats)
        return sorted(slips, key=lambda mistake: -mistake.cost)[:most]

    def next_mistake(self, step: int) -> Mistake | None:
        """The next mistake after this step. After the last comes the first."""
        later = (each for each in self.mistakes if each.position - 1 > step)
        return next(later, next(iter(self.mistakes), None))

    def turning_points(self) -> list[Swing]:
        swings = []
        for position in range(1, len(self.worth)):
            pairs = zip(self.worth[position - 1], self.worth[position], strict=True)
            gain, seat = max((now - then, seat) for seat, (then, now) in enumerate(pairs))
            if gain >= _NOTABLE[self.unit]:
                swings.append(Swing(position, seat, gain))
        return sorted(sorted(swings, key=lambda swing: -swing.gain)[:_MOST_SWINGS], key=_position)


def reviewer(game: Game) -> AnyCoach:
    """The coach who can review this game, or the reason why none can."""
    if game.abandoned:
        raise Refused(f"Game {game.number} was abandoned, so it has no result to review.")
    if not game.ended:
        raise Refused(f"Game {game.number} is not finished. Resume it, or review another.")
    coach = find_coach(game.rules)
    if coach is None:
        raise Refused(f"{game.about.title} has no coach to review it.")
    return coach


class ReviewJob:
    """The work of one review, in batches that can be done anywhere and kept.

    Any viewer but the referee gets only what follows from what they saw: the coins and their own
    moves; with the dice revealed, also the prospects, and the luck of the throws that they see.
    """

    def __init__(self, game: Game, viewer: int = REFEREE) -> None:
        self._game, self._coach = game, reviewer(game)
        self._viewer = viewer if game.about.secrets else REFEREE
        self._sees_dice = self._viewer == REFEREE or game.rules.setup.revealed
        self._positions = game.positions(self._viewer)
        self._rules = type(game.rules)(replace(game.rules.setup, revealed=False))
        """As in play, since a move is weighed on what its seat knew then."""

    @property
    def subject(self) -> object:
        """All that the review depends on."""
        game = self._game
        judged = [at for at in self._positions if self._is_judged(at)]
        return (
            game.about.name,
            game.rules.setup,
            game.entries,
            judged,
            self._viewer,
            self._coach.exact,
        )

    def batches(self) -> list[Batch]:
        moments = [self._moment(at) for at in self._positions]
        size = max(_SMALLEST_BATCH, min(_LARGEST_BATCH, len(moments) // _BATCHES))
        rules = self._rules.seen_by(self._viewer)
        return [
            Batch(rules, tuple(moments[first : first + size]), self._sees_dice)
            for first in range(0, len(moments), size)
        ]

    def so_far(self, appraisals: Sequence[Appraisal]) -> Review:
        """The review as far as it goes, from the appraisals of the first so many steps."""
        game, coach, seats = self._game, self._coach, self._game.rules.seats
        luck, rivals_luck, choices, slips = [0.0] * len(seats), [0.0] * len(seats), [], []
        for step, (at, found) in enumerate(zip(self._positions, appraisals, strict=False)):
            entry = game.entries[at]
            seat = entry.seat or 0
            for lucky, gain in enumerate(found.luck):
                (luck if lucky == seat or coach.unit == "coins" else rivals_luck)[lucky] += gain
            if found.weighed:
                choices.append(Choice(step, seat, found.cost, game.advised_at(at - 1)))
            if entry.move and found.better:
                view = self._rules.view(game.states[at - 1], seat)
                slips.append(
                    Mistake(step, seat, entry.move, found.better, found.cost, found.margin, view)
                )
        sees_dice = self._sees_dice
        worth = [each.worth for each in appraisals] if sees_dice else self._coins(len(appraisals))
        return Review(
            coach.unit if sees_dice else "coins",
            coach.exact,
            tuple(worth),
            tuple(luck) if sees_dice else (None,) * len(seats),
            tuple(rivals_luck),
            tuple(_cost(slips, s) if self._viewer in (REFEREE, s) else None for s in seats),
            tuple(slip for slip in slips if slip.cost >= _NOTABLE[coach.unit]),
            tuple(choices),
            len(appraisals) / len(self._positions),
        )

    def _moment(self, position: int) -> StepToAppraise:
        game, viewer, entry = self._game, self._viewer, self._game.entries[position]
        before, after = (
            game.rules.as_known(game.states[at], viewer) for at in (max(0, position - 1), position)
        )
        if game.seen(position, viewer) != game.seen(position, REFEREE):
            # That there was a throw at all can be a secret.
            entry = replace(entry, faces=None)
        return StepToAppraise(before, entry, after, self._is_judged(position))

    def _is_judged(self, position: int) -> bool:
        game, entry = self._game, self._game.entries[position]
        if entry.move is None or self._viewer not in (REFEREE, entry.seat):
            return False
        return not game.stood_in(position) and not game.forced_move(position - 1)

    def _coins(self, steps: int) -> list[tuple[float, ...]]:
        game = self._game
        brought, gains = game.rules.setup.purses, []
        for position in self._positions[:steps]:
            if isinstance(bought := game.entries[position].interjection, Rebought):
                brought = added(brought, bought.seat, bought.coins)
            purses = game.rules.refunded(game.states[position]).purses
            gains.append(
                tuple(float(now - then) for now, then in zip(purses, brought, strict=True))
            )
        return gains


def review(game: Game, viewer: int = REFEREE) -> Review:
    """Review a game all at once, in this process."""
    work = ReviewJob(game, viewer)
    return work.so_far([found for batch in work.batches() for found in appraise(batch)])


def _cost(slips: Sequence[Mistake], seat: int) -> float:
    return sum((slip.cost for slip in slips if slip.seat == seat), 0.0)


def _position(swing: Swing) -> int:
    return swing.position
