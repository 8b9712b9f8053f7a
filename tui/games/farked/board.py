"""Farked's board: the race, the throw to pick from, the points at risk, and what scores."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from engine.errors import IllegalMove
from engine.games.farked.events import Farked, Kept, MissedSteal, TriedSteal, WentFresh
from engine.games.farked.rules import BANK, FRESH, STEAL, FarkedRules, Loot, State
from engine.games.farked.rules import FarkedRules as Rules
from engine.games.farked.scoring import DICE, Dice, Scoring
from engine.moves import Move
from engine.text import spaced
from tui.board.actions import Pick, Play, pick, picks
from tui.board.board import Board, Titles, Want
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.dice import LARGE, SLIM, SMALL, Die, Look, draw_dice, inline_dice
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, fit, grid, width_of
from tui.drawing.lines import BLANK, Line, Part, cut, line, wrapped
from tui.drawing.numerals import numerals
from tui.games.farked.wording import A_FARK, it_takes, pressures, risk, stuck
from tui.words.phrases import dice

_CARD_GAP = 3

_TALL = 3
"""The rows of a seat whose score is in large numerals."""
_WIDE = 90
_ONE_COLUMN = 4
"""So many seats never stand two abreast."""
_SHORTEST_TRACK = 6
_TWO_COLUMNS_WITH_CHANCES = 46

_STAKE_WIDTH, _GAP = 26, 4


def toggled(scoring: Scoring, faces: Sequence[int], picked: set[int], place: int) -> set[int]:
    """The picked dice once one is toggled, with the fewest others that make it score."""
    keeps, face = scoring.keeps(tuple(sorted(faces))), faces[place]
    if place in picked:
        rest = picked - {place}
        within = (keep for keep in keeps if Counter(keep) <= _counted(faces, rest))
        return places_of(max(within, key=len, default=()), faces, rest)
    wanted = picked | {place}
    for keep in keeps:
        if _counted(faces, wanted) <= Counter(keep):
            return places_of(keep, faces, wanted)
    if faces.count(face) > 3:
        raise IllegalMove(f"A fourth or fifth {face} adds nothing: only threes score.")
    raise IllegalMove(f"A {face} scores only in three of a kind, and there are not three.")


def places_of(keep: Dice, faces: Sequence[int], preferred: Collection[int] = ()) -> set[int]:
    """Where those dice lie in the throw."""
    missing, places = Counter(keep), set()
    for place in sorted(range(len(faces)), key=lambda at: at not in preferred):
        if missing[faces[place]]:
            missing[faces[place]] -= 1
            places.add(place)
    return places


def _counted(faces: Sequence[int], places: Iterable[int]) -> Counter[int]:
    return Counter(faces[place] for place in places)


@lru_cache(maxsize=4)
def draw_card(scoring: Scoring, size: Size) -> list[Line]:
    """Draw what scores, in as many columns as it takes; nothing if it does not fit."""
    rows = [(name, (_worth(scoring, example), "gold")) for name, example in scoring.card()]
    if size.height < 2:
        return []
    blocks = -(-len(rows) // (size.height - 1))
    height = -(-len(rows) // blocks)
    card = beside(
        [columns(rows[top : top + height], "<>", 99, gap=2) for top in range(0, len(rows), height)],
        _CARD_GAP,
    )
    return [line(("What scores", "soft")), *card] if width_of(card) <= size.width else []


def _worth(scoring: Scoring, example: Dice) -> str:
    points = scoring.kept_points(example)
    if scoring.prices.multiples == "double" and len(example) > 3 and len(set(example)) == 1:
        return f"triple x{points // scoring.points(example[:3])}"
    return f"{points:,}"


def draw_race(board: Board[FarkedRules, State], size: Size) -> list[Line]:
    seats, view = board.rules.seats, board.view
    if size.width >= _WIDE and _TALL * len(seats) <= size.height:
        return centred(_large(board, size), size)
    rows = [
        (board.seat(seat), (f"{view.scores[seat]:>6,}", "strong"), _farks(board, seat))
        for seat in seats
    ]
    if len(rows) > size.height:
        crowd = [(*rows[seat], board.chance(seat)) for seat in seats]
        is_narrow = size.width < _TWO_COLUMNS_WITH_CHANCES
        return centred(grid(rows, "<><", size) if is_narrow else grid(crowd, "<><>", size), size)
    left = columns(rows, "<><", max(size.width - 24, size.width * 3 // 5))
    right = columns([(board.chance(seat), board.bot(seat)) for seat in seats], "><", size.width)
    width = size.width - width_of(left) - width_of(right) - 2
    if width < _SHORTEST_TRACK:
        right = [line(board.chance(seat)) for seat in seats]
        width = size.width - width_of(left) - width_of(right) - 2
    race = [line(left[s], " ", _track(board, s, width, "▆▃·"), " ", right[s]) for s in seats]
    return centred(double_spaced(race, size.height), size)


def _large(board: Board[FarkedRules, State], size: Size) -> list[Line]:
    seats, scores = board.rules.seats, board.view.scores
    names = columns([(board.seat(seat), _farks(board, seat)) for seat in seats], "<<", size.width)
    right = columns([(board.chance(seat), board.bot(seat)) for seat in seats], "><", size.width)
    digits = width_of(numerals(str(max(board.rules.target, *scores)), ""))
    width = size.width - width_of(names) - digits - width_of(right) - 6
    spaced, lines = (_TALL + 1) * len(seats) - 1 <= size.height, []
    for seat in seats:
        ink = "turn" if seat == board.scene.turn or seat in board.scene.winners else "strong"
        score = [fit(row, digits, "right") for row in numerals(str(scores[seat]), ink)]
        track = [_track(board, seat, width, glyphs) for glyphs in ("▄  ", "██·", "▀  ")]
        lines += [BLANK] if spaced and seat else []
        lines += beside([[BLANK, names[seat]], score, track, [BLANK, right[seat]]], 2)
    return lines


def _farks(board: Board[FarkedRules, State], seat: int) -> Part:
    """A mark for each fark running, in a column that keeps its width."""
    farks = board.view.farks
    return (("✗" * farks[seat]).ljust(2), "bad") if farks else ""


def _track(board: Board[FarkedRules, State], seat: int, width: int, glyphs: str) -> Line:
    """Draw a seat's track: safe points, those that can still be lost, and the way to go."""
    rules, view = board.rules, board.view
    safe = reach = view.scores[seat]
    if view.loot and view.loot.victim == seat:
        safe -= view.loot.points
    elif seat == board.scene.turn:
        reach += rules.bankable(view) if view.phase == "pick" else view.points
    solid, shaded = (max(0, min(width, -(-each * width // rules.target))) for each in (safe, reach))
    return line(
        (glyphs[0] * solid, "gold"),
        (glyphs[1] * (shaded - solid), "good"),
        (glyphs[2] * (width - shaded), "faint"),
    )


class Do:
    PICK_ALL = Action(key="a", label="all")
    CLEAR = Action(key="escape")
    THROW = Action(key="space", label="throw", other_keys=("enter",))
    BANK = Play(BANK, key="b", label="bank")
    STEAL = Play(STEAL, key="s", label="steal")
    START_FRESH = Play(FRESH, key="n", label="fresh")


class FarkedBoard(Board[Rules, State]):
    hint_may_hide_stock = True

    def reset(self) -> None:
        self.picked: set[int] = set()

    def wants(self, width: int) -> Sequence[Want]:
        seats = len(self.names)
        return (
            Want("tray", SMALL.height + 1, 1),
            Want("table", seats if seats <= _ONE_COLUMN else -(-seats // 2), 1),
            Want("stock", 1),
            Want("log", 2, 1),
            Want("table", seats),
            Want("tray", LARGE.height + 1 if width >= DICE * SLIM.width else 0),
            Want("log", 3),
            Want("stock", 3, 2),
            Want("log", 5),
            Want("stock", 5),
        )

    def beside_results(self) -> str:
        return "table"

    def table(self, size: Size) -> Sequence[Line]:
        return draw_race(self, size)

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
        """The points at stake, what the house rules ask, and, if there is room, what scores."""
        width = size.width if size.width < 2 * _STAKE_WIDTH else _STAKE_WIDTH
        lines = self._at_stake(width)
        asked = [] if self.scene.turn is None else pressures(self.rules, self.view)
        # The last is the most pressing, and comes before all but the points at risk.
        said = wrapped((asked[-1], "bad"), width) if asked else []
        if (room := size.height - len(said)) < len(lines) and not self.view.loot:
            lines = lines[1:]
        if room < 1:
            both = (line(lines[0], "  ", (each, "bad")) for each in (asked[-1], self._to_beat()))
            return [next((each for each in both if each.width <= size.width), lines[0])]
        lines = lines[:room] + said
        for note in (*((each, "bad") for each in asked[:-1]), (A_FARK, "soft")):
            said = wrapped(note, width)
            if len(lines) + len(said) <= size.height:
                lines += [BLANK, *said] if len(lines) + len(said) < size.height else said
        card = draw_card(self.rules.scoring, Size(size.width - width - _GAP, size.height))
        return beside([[fit(each, width) for each in lines], card], _GAP) if card else lines

    def titles(self) -> Titles:
        to_beat, farks = self._to_beat(), "✗ is a fark" if any(self.view.farks) else ""
        return Titles(table=f"last round, {to_beat}" if to_beat else farks)

    def buttons(self) -> Sequence[Button]:
        can_bank = BANK in self.scene.moves
        bank = f"bank {self.rules.bankable(self.view):,}" if can_bank else ""
        turn = (Button(Do.PICK_ALL), Button(Do.THROW), Button(Do.BANK, bank, len("bank 10,000")))
        return (*turn, Button(Do.STEAL), Button(Do.START_FRESH)) if self.rules.steals else turn

    def prompt(self) -> Line:
        view = self.view
        name = (self.names[view.seat], "turn")
        if view.loot:
            return line(name, ", steal or start fresh?")
        bank = (f"bank {self.rules.bankable(view):,}", "good")
        may_bank = BANK in self.scene.moves
        if not self.picked and not may_bank:
            return line(
                name,
                ", pick dice to keep and throw the rest. ",
                (it_takes(self.rules, view), "bad"),
            )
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
        keep = (
            f"Keep {spaced(roll.dice)} for +{self.rules.scoring.kept_points(roll.dice):,}",
            "turn",
        )
        preview = line(keep, f" and throw {dice(left)}: {risk(self.rules, left)}")
        if view.turn <= len(self.names):
            return line(preview, (" (score nothing)", "soft"), ".")
        return line(preview, ". Or ", bank, ".") if may_bank else line(preview, ".")

    def actions(self) -> Sequence[Action]:
        if self.view.loot:
            return (Do.STEAL, Do.START_FRESH, Do.THROW)
        return (*picks(self.view.cup), Do.PICK_ALL, Do.CLEAR, Do.THROW, Do.BANK)

    def is_offered(self, action: Action) -> bool:
        if action == Do.THROW:
            return self._roll() in self.scene.moves
        if action == Do.PICK_ALL:
            return any(move != BANK for move in self.scene.moves)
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
                self.picked = toggled(self.rules.scoring, self.view.faces, self.picked, place)
        return super().perform(action)

    def suggest(self, move: Move) -> Action | None:
        self.picked = places_of(move.dice, self.view.faces)
        return Do.THROW if move.dice else super().suggest(move)

    def _to_beat(self) -> str:
        is_last_round = self.scene.turn is not None and self.view.closer is not None
        return f"{max(self.view.scores):,} to beat" if is_last_round else ""

    def _best_pick(self) -> set[int]:
        rolls = [move.dice for move in self.scene.moves if isinstance(move, Move)]
        return places_of(
            max(rolls, key=self.rules.scoring.kept_points, default=()), self.view.faces
        )

    def _roll(self) -> Move:
        return Move("roll", dice=tuple(sorted(self.view.faces[at] for at in self.picked)))

    def _die(self, place: int, face: int, scores: bool) -> Die:
        if any(isinstance(event, Farked | MissedSteal) for event in self.scene.events):
            return Die(face, "ivory" if self.scene.tumble else "red", caption=" ")
        look: Look = "picked" if place in self.picked else "solid" if scores else "faded"
        if not self.scene.moves:
            return Die(face, look=look, caption=" ")
        action = pick(place)
        caption = "keep" if look == "picked" else f"key {action.key}"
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
        bank = ("-", "faint")
        if view.phase == "pick" and self.rules.may_bank(view):
            bank = (f"{self.rules.bankable(view):,}", "good")
        return [
            line(("Aside    ", "soft"), inline_dice(view.aside) if view.aside else ("-", "faint")),
            line(("At risk  ", "soft"), (f"{view.points:,}", "turn")),
            line(("Lost     ", "soft"), (f"{lost:,}", "bad"))
            if lost
            else line(("To bank  ", "soft"), bank),
        ]

    def _offer(self, loot: Loot, size: Size) -> Sequence[Line]:
        victim = self.names[loot.victim]
        steal = f"Steal with {dice(loot.dice)}: {risk(self.rules, loot.dice)} (score nothing)."
        ask = cut(f"STEAL {loot.points:,} FROM {victim}", size.width - 3).plain
        banner = [line((f" {ask}? ", "shout.gold"))]
        meaning = wrapped(
            f"If the throw scores, {victim} loses them and they are yours.", size.width
        )
        fresh = f"Six fresh dice: {risk(self.rules, DICE)}."
        risks = [each for text in (steal, fresh) for each in wrapped((text, "soft"), size.width)]
        forms = (banner + meaning + risks, banner + risks, banner)
        lines = next(each for each in forms if len(each) <= max(1, size.height))
        return centred(double_spaced(lines, size.height), size)
