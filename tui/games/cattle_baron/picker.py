"""Choosing one of the legal moves. Every key leads to a legal move, or says why it cannot."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.cattle_baron.choices import PASS
from engine.games.cattle_baron.cows import Cow, colour_of, face_of, penned, pips, read_colour
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import without

HERD, STOCK, SEAT, COLOUR = "herd", "stock", "seat", "colour"
"""What can be clicked. The key of a click is one of these, a colon, and which one: "herd:r6"."""

_STEPS = {"left": -1, "right": 1, "up": -1, "down": 1}
_VERBS = {4: "swap", 6: "keep"}


class Picker:
    def __init__(self, rules: CattleBaronRules, view: State) -> None:
        self.rules = rules
        self.view = view
        self.moves = [move for move in rules.moves(view) if move != PASS]
        self.chosen: Move | None = self.moves[0] if len(self.moves) == 1 else None
        self.face = face_of(view.stud) if view.phase == "act" else 0

    def kinds(self) -> list[str]:
        return list(dict.fromkeys(map(kind_of, self.moves)))

    def lit(self, place: str) -> set[Cow]:
        """The dice that some move takes from the herd, or from the seat's own stock."""
        return {cow for move in self.moves for cow in self._dice(move, place)}

    def picked(self, place: str) -> Sequence[Cow]:
        return self._dice(self.chosen, place) if self.chosen else ()

    def press(self, key: str) -> Move | None:
        if key == "p":
            return PASS
        if key == "enter" and self.chosen:
            return self.chosen
        if key == "space":
            raise IllegalMove(
                f"Press enter to {'confirm' if self.chosen else 'see a first choice'}."
            )
        self.chosen = self._chosen_by(key)
        return None

    def _chosen_by(self, key: str) -> Move | None:
        place, _, which = key.partition(":")
        if key == "escape":
            return None
        if which:
            return self._clicked(place, which)
        if key == "s":
            return self._next(self._switches())
        if key.isascii() and key.isdigit():
            return self._numbered(int(key))
        if key not in ("enter", "tab", *_STEPS) or not self.moves:
            return self.chosen
        if self.chosen is None:
            return self._first()
        if key in ("left", "right"):
            return self._next(self.moves, _STEPS[key])
        group_of = kind_of if key == "tab" else _row_of
        firsts = {group_of(move): move for move in reversed(self.moves)}
        heads = [move for move in self.moves if move in firsts.values()]
        if len(heads) == 1:
            return self._next(self.moves, _STEPS.get(key, 1))
        at = heads.index(firsts[group_of(self.chosen)])
        return heads[(at + _STEPS.get(key, 1)) % len(heads)]

    def _first(self) -> Move:
        """The obvious choice: the leanest stud, the richest stock or the fattest dice."""
        if self.face == 3:
            return self._switches()[0]
        if self.moves[0].verb == "take":
            return max(self.moves, key=lambda move: pips(move.words))
        return self.moves[-1 if self.view.phase == "stud" else 0]

    def _switches(self) -> list[Move]:
        seats = sorted(self.rules.seats, key=lambda seat: -pips(self.view.stocks[seat]))
        return [self._checked(Move("switch", seat)) for seat in seats if seat != self.view.seat]

    def _next(self, moves: Sequence[Move], step: int = 1) -> Move:
        if self.chosen not in moves:
            return moves[0]
        return moves[(moves.index(self.chosen) + step) % len(moves)]

    def _numbered(self, number: int) -> Move | None:
        if self.view.phase == "colour":
            colours = self.rules.colours[number - 1 : number]
            return self._clicked(COLOUR, colours[0]) if colours else self.chosen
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

    def _clicked(self, place: str, which: str) -> Move | None:
        """The move that a click asks for. The rules give the reason if it is not legal."""
        if self.view.phase == "colour":
            return self._checked(Move("colour", words=read_colour(which[0])))
        if place == SEAT:
            return self._checked(Move("switch", int(which)))
        if place == STOCK and self.face == 3:
            return self._checked(Move("swiss", words=(colour_of(which),)))
        if place == STOCK or self.face == 4:
            return self._checked(Move("swap", words=(place, which)))
        verb = _VERBS.get(self.face, "take" if self.face else "stud")
        move = self._checked(Move(verb, words=(which,)))
        return self._toggled(which) if self.face == 2 else move

    def _toggled(self, cow: Cow) -> Move | None:
        """On a 2, a die joins the choice (in place of the leaner of two), or else leaves it."""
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
    """What `tab` goes between: "switch" and "Swiss", or "herd" and "stock"."""
    return {"swap": "".join(move.words[:1]), "swiss": "Swiss"}.get(move.verb, move.verb)


def _row_of(move: Move) -> object:
    """What up and down go between: a seat, or one colour in one place."""
    return kind_of(move), move.seat, move.words and move.words[-1][0]
