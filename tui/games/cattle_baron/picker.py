"""Choosing a move on Cattle Baron's board. Every key leads to a legal one, or says why not."""

from collections.abc import Callable, Sequence

from engine.errors import IllegalMove
from engine.games.cattle_baron.cows import Cow, colour_of, coloured, face_of, penned, pips
from engine.games.cattle_baron.rules import PASS, CattleBaronRules
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import without
from tui.board.actions import Play
from tui.drawing.actions import DIGITS, Action, ActionHandler, Common, Digit, Legend, NextOrPrevious

HERD, STOCK = "herd", "stock"
"""Where a die may be chosen from."""

_VERBS = {4: "swap", 6: "keep"}


class ChooseCow(Action):
    place: str
    cow: Cow


class ChooseSeat(Action):
    seat: int


class ChooseColour(Action):
    colour: str


class NextRow(Action):
    by: int


class NextKind(Action, kw_only=True):
    """Goes to the next kind of move, and is labelled with that kind."""

    key: str = "tab"


class Do:
    NEXT = NextOrPrevious(1, key="right", label="choose", shown_as="←→")
    PREVIOUS = NextOrPrevious(-1, key="left")
    UP = NextRow(-1, key="up")
    DOWN = NextRow(1, key="down")
    SWITCH = Action(key="s", label="switch")
    SWISS = Action(key="w", label="Swiss")
    BY_FACE = Legend(shown_as="1-6", label="by face")
    CONFIRM = Action(key="enter", label="accept")
    PASS = Play(PASS, key="p", label="pass")
    THROW = Action(key="space")
    """Pressed again and again between the choices, so here it only says what to press."""


class Picker(ActionHandler[Move | None]):
    def __init__(self, rules: CattleBaronRules, view: State) -> None:
        self.rules = rules
        self.view = view
        self._may_pass = PASS in rules.moves(view)
        self.moves = _as_drawn([m for m in rules.moves(view) if m != PASS], rules.colours)
        self.chosen: Move | None = self.moves[0] if len(self.moves) == 1 else None
        self.face = face_of(view.stud) if view.phase == "act" else 0
        self._kinds = list(dict.fromkeys(map(kind_of, self.moves)))
        self.lit = {
            place: {cow for move in self.moves for cow in self._dice(move, place)}
            for place in (HERD, STOCK)
        }
        """The dice that some move takes from the herd, and from the seat's own stock."""

    def picked(self, place: str) -> Sequence[Cow]:
        return self._dice(self.chosen, place) if self.chosen else ()

    def actions(self) -> Sequence[Action]:
        digits = Do.BY_FACE
        if self.view.phase == "colour":
            digits = Legend(shown_as=f"1-{len(self.rules.colours)}", label="pick")
        next_kind = NextKind()
        if self.chosen and self._kinds[1:]:
            next_kind = NextKind(label=kind_of(self._next_group(self.chosen, kind_of, 1)))
        return (
            *(Do.NEXT, Do.PREVIOUS, Do.UP, Do.DOWN, digits, *DIGITS, next_kind),
            *(Do.SWITCH, Do.SWISS, Do.CONFIRM, Common.BACK, Do.PASS, Do.THROW),
        )

    def is_offered(self, action: Action) -> bool:
        match action:
            case Do.NEXT:
                return len(self.moves) > 1
            case Do.SWITCH:
                return "switch" in self._kinds
            case Do.SWISS:
                return "Swiss" in self._kinds
            case Legend():
                return not self.chosen and self.face != 3 and bool(self.moves)
            case Do.CONFIRM | Common.BACK:
                return self.chosen is not None
            case Do.PASS:
                return self._may_pass
        return True

    def perform(self, action: Action) -> Move | None:
        match action:
            case Do.PASS:
                return PASS
            case Do.CONFIRM if self.chosen:
                return self.chosen
            case Do.THROW:
                purpose = "confirm" if self.chosen else "see a first choice"
                raise IllegalMove(f"Press enter to {purpose}.")
        self.chosen = self._chosen_by(action)
        return None

    def _chosen_by(self, action: Action) -> Move | None:
        """The move that an action selects. An illegal one is refused with the rules' reason."""
        match action:
            case Common.BACK:
                return None
            case ChooseColour(colour):
                return self._colour(colour)
            case ChooseSeat(seat):
                return self._checked(Move("switch", seat))
            case ChooseCow(place, cow):
                return self._with_cow(place, cow)
            case Do.SWITCH:
                return self._next(self._switches())
            case Do.SWISS:
                return self._next(self._shelters())
            case Digit(number):
                return self._numbered(number)
            case Do.CONFIRM | NextOrPrevious() | NextRow() | NextKind() if self.chosen is None:
                return self._first() if self.moves else None
            case NextOrPrevious(by):
                return self._next(self.moves, by)
            case NextRow(by) if self.chosen:
                return self._next_group(self.chosen, _row_of, by)
            case NextKind() if self.chosen:
                return self._next_group(self.chosen, kind_of, 1)
        return self.chosen

    def _next_group(self, chosen: Move, group_of: Callable[[Move], object], step: int) -> Move:
        firsts = {group_of(move): move for move in reversed(self.moves)}
        heads = [move for move in self.moves if move in firsts.values()]
        if len(heads) == 1:
            return self._next(self.moves, step)
        return heads[(heads.index(firsts[group_of(chosen)]) + step) % len(heads)]

    def _first(self) -> Move:
        """The move to select at first: the leanest stud, the richest stock or the fattest dice."""
        if self.face == 3:
            return self._switches()[0]
        if self.moves[0].verb == "take":
            return max(self.moves, key=lambda move: pips(move.words))
        return self.moves[-1 if self.view.phase == "stud" else 0]

    def _switches(self) -> list[Move]:
        seats = sorted(self.rules.seats, key=lambda seat: -pips(self.view.stocks[seat]))
        return [self._checked(Move("switch", seat)) for seat in seats if seat != self.view.seat]

    def _shelters(self) -> list[Move]:
        stock = self.view.stocks[self.view.seat]
        if self.face == 3 and not stock:
            raise IllegalMove("Your stock is empty, so there is nothing to make Swiss.")
        colours = sorted(self.rules.colours, key=lambda colour: -pips(coloured(stock, colour)))
        held = [colour for colour in colours if coloured(stock, colour)] or colours
        return [self._checked(Move("swiss", words=(colour,))) for colour in held]

    def _next(self, moves: Sequence[Move], step: int = 1) -> Move:
        if self.chosen not in moves:
            return moves[0]
        return moves[(moves.index(self.chosen) + step) % len(moves)]

    def _numbered(self, number: int) -> Move | None:
        if self.view.phase == "colour":
            colours = self.rules.colours[number - 1 : number]
            return self._colour(colours[0]) if colours else self.chosen
        if self.face == 3:
            return self.chosen
        singles = [
            move
            for move in self.moves
            if [face_of(cow) for cow in (*self._dice(move, HERD), *self._dice(move, STOCK))]
            == [number]
        ]
        if not singles:
            raise IllegalMove(f"None of the dice that you may choose shows {number}.")
        return self._toggled(singles[0].words[0]) if self.face == 2 else self._next(singles)

    def _colour(self, colour: str) -> Move:
        return self._checked(Move("colour", words=(colour,)))

    def _with_cow(self, place: str, cow: Cow) -> Move | None:
        if place == STOCK and self.face == 3:
            return self._checked(Move("swiss", words=(colour_of(cow),)))
        if place == STOCK or self.face == 4:
            return self._checked(Move("swap", words=(place, cow)))
        verb = _VERBS.get(self.face, "take" if self.face else "stud")
        move = self._checked(Move(verb, words=(cow,)))
        return self._toggled(cow) if self.face == 2 else move

    def _toggled(self, cow: Cow) -> Move | None:
        """The choice on a 2 once a cow is added (in place of the leaner of two) or removed."""
        held = self.chosen.words if self.chosen else ()
        pair = Move("take", words=penned((*held[:1], cow)))
        if cow not in held or (len(held) == 1 and pair in self.moves):
            return pair
        rest = () if len(set(held)) == 1 else without(held, [cow])
        return Move("take", words=rest) if rest else None

    def _checked(self, move: Move) -> Move:
        self.rules.decide(self.view, move)
        return move

    def _dice(self, move: Move, place: str) -> Sequence[Cow]:
        match move.verb:
            case "stud" | "take" | "keep" if place == HERD:
                return move.words
            case "swap" if place == move.words[0]:
                return move.words[1:]
            case "swiss" if place == STOCK:
                stock = self.view.stocks[self.view.seat]
                return [cow for cow in stock if colour_of(cow) == move.words[0]]
        return ()


def kind_of(move: Move) -> str:
    """A move's kind, which `tab` goes between: "switch" and "Swiss", or "herd" and "stock"."""
    return {"swap": "".join(move.words[:1]), "swiss": "Swiss"}.get(move.verb, move.verb)


def _as_drawn(moves: Sequence[Move], colours: Sequence[str]) -> list[Move]:
    """Sort moves in the order in which the pens are drawn, for the arrows to follow."""

    def pen(move: Move) -> int:
        from_herd = move.verb in ("take", "keep") or move.words[:1] == (HERD,)
        return (
            colours.index(colour_of(move.words[-1])) if from_herd and move.words else len(colours)
        )

    return sorted(moves, key=pen)


def _row_of(move: Move) -> object:
    """A key for a move's row, which up and down go between: a seat, or a colour in a place."""
    return kind_of(move), move.seat, move.words and move.words[-1][0]
