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
from tui.board.board import Board, Key
from tui.drawing.bars import button
from tui.drawing.dice import Die, Look, chips, draw_dice
from tui.drawing.layout import Size, aired, centred, columns, fit, grid, width_of
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.games.farked.wording import bankable, risk, stuck
from tui.words.phrases import dice

_CRIB = columns(
    [
        (chips(throw), (f"{scoring.points(throw):,}", "soft"))
        for throw in ((5,), (1,), (2, 2, 2), (6, 6, 6), (1, 1, 1), scoring.STRAIGHT)
    ],
    "<>",
    width=24,
)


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
        return centred(aired(race, size.height), size)

    def tray(self, size: Size) -> Sequence[Line]:
        view = self.view
        if view.phase == "offer" and view.loot and self.scene.moves:
            return self._offer(view.loot, size)
        in_the_cup = any(isinstance(e, Kept | TriedSteal | WentFresh) for e in self.scene.events)
        if in_the_cup or not view.faces:
            return draw_dice([Die(None, look="faded", caption=" ")] * view.cup, size)
        scores = scoring.scoring_dice(tuple(sorted(view.faces)))
        return draw_dice(
            [self._die(place, face, face in scores) for place, face in enumerate(view.faces)],
            size,
            self.scene.tumble,
        )

    def stock(self, size: Size) -> Sequence[Line]:
        """The points at stake; and, if there is room, what scores."""
        lines = self._at_stake(size.width)
        crib = [BLANK, line(("What scores", "soft")), *_CRIB]
        return lines + crib if len(lines) + len(crib) <= size.height else aired(lines, size.height)

    def prompt(self) -> Line:
        view = self.view
        name = (self.names[view.seat], "turn")
        if view.loot:
            return line(name, ", steal or start fresh?")
        bank = (f"bank {bankable(view):,}", "good")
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
        keep = (f"Keep {spaced(roll.dice)} for +{scoring.points(roll.dice):,}", "turn")
        return line(keep, f" and throw {dice(left)}: {risk(left)}. Or ", bank, ".")

    def keys(self) -> Sequence[Key]:
        if self.view.loot:
            return (Key("s", "steal"), Key("n", "no, start fresh"))
        throw = [Key("space", "throw")] if self._roll() in self.scene.moves else []
        pick = Key("", "pick", f"1-{self.view.cup}") if self.view.cup > 1 else Key("1", "pick")
        return (pick, Key("a", "all"), *throw, Key("b", "bank"))

    def press(self, key: str) -> Move | None:
        if self.view.loot:
            if key in ("space", "enter"):
                raise IllegalMove("Choose first: s to steal, or n to start fresh.")
            return {"s": STEAL, "n": FRESH}.get(key)
        if key == "b":
            return BANK
        if key in ("space", "enter"):
            return self._roll()
        if key == "a":
            best = self._best_pick()
            self.picked = set() if self.picked == best else best
        elif key == "escape":
            self.picked = set()
        elif key in map(str, range(1, self.view.cup + 1)):
            self._toggle(int(key) - 1)
        return None

    def _toggle(self, place: int) -> None:
        """Dice that score only in threes are picked in threes."""
        faces = self.view.faces
        face = faces[place]
        if face not in scoring.scoring_dice(tuple(sorted(faces))):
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
        wanted = list(max(rolls, key=lambda kept: scoring.points(kept)))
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
        key = str(place + 1)
        return Die(face, look=look, caption=f"{key} ✓" if look == "picked" else key, press=key)

    def _at_stake(self, width: int) -> list[Line]:
        view = self.view
        if view.loot:
            return [
                line(("To steal ", "soft"), (f"{view.loot.points:,}", "turn")),
                line(("From     ", "soft"), fit(self.names[view.loot.victim], width - 9)),
                line(("With     ", "soft"), dice(view.loot.dice)),
            ]
        lost = sum(event.lost for event in self.scene.events if isinstance(event, Farked))
        bank = (f"{bankable(view):,}", "good") if view.phase == "pick" else ("-", "faint")
        return [
            line(("Aside    ", "soft"), chips(view.aside) if view.aside else ("-", "faint")),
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
            reach += bankable(view) if view.phase == "pick" else view.points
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
        steal = button("s", f"Steal with {dice(loot.dice)}, {risk(loot.dice)}")
        fresh = button("n", f"Six fresh dice, {risk(DICE)}")
        lines = [
            line((f"   STEAL {loot.points:,} FROM {victim}?   ", "shout.gold")),
            *wrapped(f"If the throw scores, {victim} loses them and they are yours.", size.width),
            line(steal, "   ", fresh),
        ]
        return centred(aired(lines, size.height), size)


BOARD = FarkedBoard
