"""Why one move is better than another, in sentences. A move's own wording says what it is."""

from engine.games.farked.casual import best_rival, gets_home
from engine.games.farked.outlook import Outlook
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.games.farked.throws import banking, keeping, steps_for
from engine.games.farked.turn import chance_to_gather
from engine.moves import Move
from engine.pots import leaders
from engine.records import added
from engine.text import faces_in_words, listed, percent

_DICE = ("no dice", "one die", "two dice", "three dice", "four dice", "five dice", "six dice")
# The least chance of getting home in one turn that is worth a mention, and a distance from which
# it is not worth working out.
_LIKELY, _FAR = 0.25, 5000


class Reasons:
    """The reasons at one choice."""

    def __init__(self, rules: FarkedRules, state: State, outlook: Outlook) -> None:
        self._rules, self._state, self._outlook = rules, state, outlook

    def for_best(self, best: Move, fault: str) -> str:
        """What the best move gains, and then the fault of the one that tempts most."""
        if best == BANK and (ending := self._ending()):
            return ending
        return f"{self._merit(best)} {fault}".strip()

    def against(self, move: Move, best: Move) -> str:
        """What is wrong with a move. It does not give the best one away."""
        rules, state = self._rules, self._state
        if move == BANK:
            return self._ending() or self._against_banking()
        if loot := state.loot:
            if move == FRESH:
                return f"Starting fresh lets {rules.names[loot.victim]} keep {loot.points:,}."
            fark = percent(rules.scoring.fark_chance(loot.dice))
            return f"Stealing farks {fark} of the time, for {loot.points:,}.{self._penalty()}"
        points, left = rules.scoring.kept_points(move.dice), self._left(move)
        keeps, fark = (
            f"Keeping {faces_in_words(move.dice)}",
            percent(rules.scoring.fark_chance(left)),
        )
        if best == BANK:
            risked = f"{state.points + points:,} on {_DICE[left]}"
            return f"{keeps} risks {risked}, with {fark} to fark.{self._penalty()}"
        if self._left(best) > left:
            return f"{keeps} leaves only {_DICE[left]}, with {fark} to fark."
        if (more := rules.scoring.kept_points(best.dice) - points) > 0:
            return f"{keeps} gives up {more:,} that could be kept."
        if rules.steals:
            return f"{keeps} makes a later bank more worth stealing."
        return f"{keeps} leaves less room to stop short of the last round."

    def _merit(self, move: Move) -> str:
        rules, state = self._rules, self._state
        if move == BANK:
            is_safe = not rules.steals or not banking(rules.scoring, state.faces).left
            begins = "begins the last round, " if self._begins_last_round() else ""
            safe = "makes the points safe, " if is_safe and not begins else ""
            return (
                f"It {begins or safe}{'and ' if begins or safe else ''}leaves you {self._place()}."
            )
        if (loot := state.loot) and move == STEAL:
            works = percent(1 - rules.scoring.fark_chance(loot.dice))
            return f"It takes {loot.points:,} from {rules.names[loot.victim]} {works} of the time."
        if state.closer is not None:
            return f"It can take the lead {percent(gets_home(rules, state, move))} of the time."
        is_near = not rules.last_round and rules.target - state.scores[state.seat] < _FAR
        if is_near and (home := gets_home(rules, state, move)) >= _LIKELY:
            return f"It can reach the target this turn, {percent(home)} of the time."
        dice = DICE if move == FRESH else self._left(move)
        scores = percent(1 - rules.scoring.fark_chance(dice))
        return f"{_DICE[dice].capitalize()} will score {scores} of the time."

    def _against_banking(self) -> str:
        rules, state = self._rules, self._state
        points, left = rules.bankable(state), banking(rules.scoring, state.faces).left
        if rules.steals and self._outlook.invites_a_steal(state):
            works = f"which works {percent(1 - rules.scoring.fark_chance(left))} of the time"
            return f"Banking leaves {points:,} to steal with {_DICE[left]}, {works}."
        top = best_rival(state.scores, state.seat)
        if self._begins_last_round():
            caught = f"which one turn makes up {self._in_one_turn(self._lead() + 1)} of the time"
            return f"Banking begins the last round only {self._place()}, {caught}."
        if not rules.last_round and self._gathers(rules.target - top) >= _LIKELY:
            rival = next(
                name
                for seat, name in enumerate(rules.names)
                if seat != state.seat and state.scores[seat] == top
            )
            home = f"which one turn makes {self._in_one_turn(rules.target - top)} of the time"
            return f"Banking leaves {rival} {rules.target - top:,} to get, {home}."
        return f"Banking settles for {points:,}, and leaves you {self._place()}."

    def _ending(self) -> str:
        """What a bank does if it settles this seat's game; otherwise nothing."""
        rules, state, lead = self._rules, self._state, self._lead()
        scores = added(state.scores, state.seat, rules.bankable(state))
        if state.closer is not None and lead < 0:
            return f"Banking ends your last turn {self._place()}."
        if state.closer == (state.seat + 1) % len(scores):
            others = listed(rules.names[each] for each in leaders(scores) if each != state.seat)
            return "It wins the game." if lead else f"Banking shares the win with {others}."
        is_home = not rules.last_round and scores[state.seat] >= rules.target
        return "It reaches the target." if is_home else ""

    def _begins_last_round(self) -> bool:
        rules, state = self._rules, self._state
        return (
            state.closer is None
            and state.scores[state.seat] + rules.bankable(state) >= rules.target
        )

    def _lead(self) -> int:
        """How far ahead a bank would leave this seat."""
        scores, seat = self._state.scores, self._state.seat
        return scores[seat] + self._rules.bankable(self._state) - best_rival(scores, seat)

    def _place(self) -> str:
        lead = self._lead()
        return f"{abs(lead):,} {'ahead' if lead > 0 else 'behind'}" if lead else "level"

    def _gathers(self, points: int) -> float:
        rules = self._rules
        steps = steps_for(min(_FAR, max(points, rules.min_bank)))
        return chance_to_gather(rules.scoring, rules.hot_dice)(steps)

    def _in_one_turn(self, points: int) -> str:
        return percent(self._gathers(points))

    def _left(self, roll: Move) -> int:
        return keeping(self._rules.scoring, roll.dice, self._state.cup).left

    def _penalty(self) -> str:
        penalty = self._rules.penalty(self._state, self._state.seat)
        return f" A third fark costs {penalty:,}." if penalty else ""
