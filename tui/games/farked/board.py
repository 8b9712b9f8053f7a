"""Farked's board: the race, the throw to pick from, and the points at risk."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.farked import scoring
from engine.games.farked.events import Farked, Kept, MissedSteal, TriedSteal, WentFresh
from engine.games.farked.rules import BANK, FRESH, STEAL, Loot, State
from engine.games.farked.rules import FarkedRules as Rules
from engine.games.farked.scoring import DICE
from engine.moves import Move
from engine.text import spaced
from tui.board.actions import Pick, Play, pick, picks
from tui.board.board import Board
from tui.drawing.actions import Action
from tui.drawing.bars import button
from tui.drawing.dice import Die, Look, draw_dice, inline_dice
from tui.drawing.layout import Size, centred, columns, double_spaced, fit, grid, width_of
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.games.farked.wording import risk, stuck
from tui.words.phrases import dice


class Do:
    PICK_ALL = Action(key="a", label="all")
    CLEAR = Action(key="escape")
    THROW = Action(key="space", label="throw", other_keys=("enter",))
    BANK = Play(BANK, key="b", label="bank")
    STEAL = Play(STEAL, key="s", label="steal")
    START_FRESH = Play(FRESH, key="n", label="no, start fresh")


class FarkedBoard(Board[Rules, State]):
    def reset(self) -> None:
        self.picked: set[int] = set()

    def table(self, size: Size) -> Sequence[Line]:
        seats, scores = self.rules.seats, self.view.scores
        rows = [(self.seat(seat), (f"{scores[seat]:>6,}", "strong")) for seat in seats]
        if len(rows) > size.height:
            crowd = [(*rows[seat], self.chance(seat)) for seat in seats]
            return centred(grid(crowd, "<>>", size), size)
        left = columns(rows, "<>", size.width - 24)
        right = columns([(self.chance(seat), self.bot(seat)) for seat in seats], "><", size.width)
        track = size.width - width_of(left) - width_of(right) - 2
        race = [line(left[seat], " ", self._track(seat, track), " ", right[seat]) for seat in seats]
        return centred(double_spaced(race, size.height), size)

    def tray(self, size: Size) -> Sequence[Line]:
        view = self.view
        if view.phase == "offer" and view.loot and self.scene.moves:
            return self._offer(view.loot, size)
        in_the_cup = any(isinstance(e, Kept | TriedSteal | WentFresh) for e in self.scene.events)
        if in_the_cup or not view.faces:
            return draw_dice([Die(None, look="faded", caption=" ")] * view.cup, size)
        scores = self.rules.scoring.scoring_dice(tuple(sorted(view.faces)))
        return draw_dice(
            [self._die(place, face, face in scores) for place, face in enumerate(view.faces)],
            size,
            self.scene.tumble,
        )

    def stock(self, size: Size) -> Sequence[Line]:
        """The points at stake; and, if there is room, what scores."""
        lines = self._at_stake(size.width)
        reference = [BLANK, line(("What scores", "soft")), *self._card()]
        return (
            lines + reference
            if len(lines) + len(reference) <= size.height
            else double_spaced(lines, size.height)
        )

    def prompt(self) -> Line:
        view = self.view
        name = (self.names[view.seat], "turn")
        if view.loot:
            return line(name, ", steal or start fresh?")
        bank = (f"bank {self.rules.bankable(view):,}", "good")
        if not self.picked and stuck(self.rules, view):
            return line("All score, but hot dice is off: leave a die to throw, or ", bank, ".")
        if not self.picked:
            return line(name, ", pick dice to keep and throw the rest, or ", bank, ".")
        roll = self._roll()
        try:
            self.rules.decide(view, roll)
        except IllegalMove as why:
            return line((str(why), "bad"))
        left = view.cup - len(roll.dice) or DICE
        keep = (f"Keep {spaced(roll.dice)} for +{self.rules.scoring.points(roll.dice):,}", "turn")
        return line(keep, f" and throw {dice(left)}: {risk(self.rules, left)}. Or ", bank, ".")

    def actions(self) -> Sequence[Action]:
        if self.view.loot:
            return (Do.STEAL, Do.START_FRESH, Do.THROW)
        return (*picks(self.view.cup), Do.PICK_ALL, Do.CLEAR, Do.THROW, Do.BANK)

    def is_offered(self, action: Action) -> bool:
        if action == Do.THROW:
            return self._roll() in self.scene.moves
        return super().is_offered(action)

    def perform(self, action: Action) -> Move | None:
        match action:
            case Do.THROW if self.view.loot:
                raise IllegalMove("Choose first: s to steal, or n to start fresh.")
            case Do.THROW:
                return self._roll()
            case Do.PICK_ALL:
                best = self._best_pick()
                self.picked = set() if self.picked == best else best
            case Do.CLEAR:
                self.picked = set()
            case Pick(place):
                self._toggle(place)
        return super().perform(action)

    def _card(self) -> list[Line]:
        throws = ((5,), (1,), (2, 2, 2), (6, 6, 6), (1, 1, 1), scoring.STRAIGHT)
        rows = [
            (inline_dice(each), (f"{self.rules.scoring.points(each):,}", "soft")) for each in throws
        ]
        return columns(rows, "<>", width=24)

    def _toggle(self, place: int) -> None:
        """Dice that score only in threes are picked in threes."""
        faces = self.view.faces
        face = faces[place]
        if face not in self.rules.scoring.scoring_dice(tuple(sorted(faces))):
            raise IllegalMove(f"A {face} scores only in three of a kind, and there are not three.")
        alike = [at for at, each in enumerate(faces) if each == face]
        if face in scoring.SINGLE_POINTS or len(alike) < 3:
            self.picked ^= {place}
        elif place in self.picked:
            self.picked -= set(alike)
        else:
            free = [at for at in alike if at not in self.picked and at != place]
            if len(free) < 2:
                raise IllegalMove(f"A fourth or fifth {face} adds nothing: only threes score.")
            self.picked |= {place, *free[:2]}

    def _best_pick(self) -> set[int]:
        rolls = [move.dice for move in self.scene.moves if isinstance(move, Move)]
        wanted = list(max(rolls, key=lambda kept: self.rules.scoring.points(kept)))
        picked = set()
        for place, face in enumerate(self.view.faces):
            if face in wanted:
                wanted.remove(face)
                picked.add(place)
        return picked

    def _roll(self) -> Move:
        return Move("roll", dice=tuple(sorted(self.view.faces[at] for at in self.picked)))

    def _die(self, place: int, face: int, scores: bool) -> Die:
        if any(isinstance(event, Farked | MissedSteal) for event in self.scene.events):
            return Die(face, "ivory" if self.scene.tumble else "red", caption=" ")
        look: Look = "picked" if place in self.picked else "solid" if scores else "faded"
        if not self.scene.moves:
            return Die(face, look=look, caption=" ")
        action = pick(place)
        caption = f"{action.key} ✓" if look == "picked" else action.key
        return Die(face, look=look, caption=caption, action=action)

    def _at_stake(self, width: int) -> list[Line]:
        view = self.view
        if view.loot:
            return [
                line(("To steal ", "soft"), (f"{view.loot.points:,}", "turn")),
                line(("From     ", "soft"), fit(self.names[view.loot.victim], width - 9)),
                line(("With     ", "soft"), dice(view.loot.dice)),
            ]
        lost = sum(event.lost for event in self.scene.events if isinstance(event, Farked))
        bank = (
            (f"{self.rules.bankable(view):,}", "good") if view.phase == "pick" else ("-", "faint")
        )
        return [
            line(("Aside    ", "soft"), inline_dice(view.aside) if view.aside else ("-", "faint")),
            line(("At risk  ", "soft"), (f"{view.points:,}", "turn")),
            line(("Lost     ", "soft"), (f"{lost:,}", "bad"))
            if lost
            else line(("To bank  ", "soft"), bank),
        ]

    def _track(self, seat: int, width: int) -> Line:
        """Safe points, then those that a fark or a steal could still take."""
        view = self.view
        safe = reach = view.scores[seat]
        if view.loot and view.loot.victim == seat:
            safe -= view.loot.points
        elif seat == view.seat:
            reach += self.rules.bankable(view) if view.phase == "pick" else view.points
        solid, shaded = (
            max(0, min(width, -(-points * width // self.rules.target))) for points in (safe, reach)
        )
        return line(
            ("▆" * solid, "gold"),
            ("▃" * (shaded - solid), "good"),
            ("·" * (width - shaded), "faint"),
        )

    def _offer(self, loot: Loot, size: Size) -> Sequence[Line]:
        victim = self.names[loot.victim]
        steal = button(Do.STEAL, f"Steal with {dice(loot.dice)}, {risk(self.rules, loot.dice)}")
        fresh = button(Do.START_FRESH, f"Six fresh dice, {risk(self.rules, DICE)}")
        lines = [
            line((f"   STEAL {loot.points:,} FROM {victim}?   ", "shout.gold")),
            *wrapped(f"If the throw scores, {victim} loses them and they are yours.", size.width),
            line(steal, "   ", fresh),
        ]
        return centred(double_spaced(lines, size.height), size)


BOARD = FarkedBoard
