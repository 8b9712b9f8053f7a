"""A question that a person is asked, and the peek that may come before any answer."""

from collections.abc import Sequence

from engine.bots import TurnOf
from engine.errors import IllegalMove
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Move
from engine.text import percent
from tui.board.board import BACK, Key
from tui.drawing.layout import Size, columns, fit
from tui.drawing.lines import Line, Part, line, pressable
from tui.games.sabacc import naming

Turn = TurnOf[SabaccRules, View]

_LABELS = {
    "change": "Straight",
    "cheat": "Cheat",
    "skifter": "Skifter",
    "gambling": "Gambling",
    "force": "Force",
    "prepared": "Prepared",
}


class Question:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.rules, self.felt = turn, turn.rules, turn.view.felt
        self.screen = turn.view.screen(turn.seat)
        self.name = (self.rules.names[turn.seat], "turn")
        self.peeks = [m for m in turn.moves if isinstance(m, Move) and m.verb == "peek"]

    def menu(self, size: Size) -> Sequence[Line]:
        """What stands beside the dice."""
        raise NotImplementedError

    def prompt(self) -> Line:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        raise NotImplementedError

    def press(self, key: str) -> "Move | Question | None":
        """The move that a key makes, or the question that it leads to."""
        if key != "e":
            return None
        if not self.peeks:
            raise IllegalMove("You have had your one peek at every seat that is still in.")
        return Peeking(self)

    def _buttons(self, *keys: Key) -> list[Line]:
        return [
            pressable(line((f"  {key.press}", "key"), f"  {key.label}"), key.press)
            for key in (*keys, *[Key("e", "Peek at a hand")] * bool(self.peeks))
        ]

    def _keys(self, *keys: Key) -> list[Key]:
        return [*keys, *[Key("e", "peek")] * bool(self.peeks)]

    def _ways(self, heading: Part, moves: Sequence[Move], chosen: Move, width: int) -> list[Line]:
        """The exact chances of each way to do one thing."""
        rows: list[Sequence[Part]] = [(heading, ("works", "soft"), ("caught", "soft"))]
        for move in moves:
            risk, label = self.rules.risk(self.turn.seat, move), _LABELS[_way(move)]
            rows.append(
                (
                    (f"▸ {label}", "turn") if move == chosen else f"  {label}",
                    (percent(risk.success), "good"),
                    (percent(risk.caught), "bad") if risk.caught else ("never", "soft"),
                )
            )
        rows = [(fit(first, min(16, width - 13)), *rest) for first, *rest in rows]
        top, *lines = columns(rows, "<>>", width)
        return [top, *(pressable(t, f"way {_way(m)}") for t, m in zip(lines, moves, strict=True))]


class Peeking(Question):
    def __init__(self, before: Question) -> None:
        super().__init__(before.turn)
        self.before = before
        self.targets = list(dict.fromkeys(move.seat or 0 for move in self.peeks))
        self.ways = list(dict.fromkeys(map(_way, self.peeks)))
        self.target = self.targets[0]
        self.way = _way(min(self.peeks[: len(self.ways)], key=self._danger))

    def menu(self, size: Size) -> Sequence[Line]:
        moves = [move for move in self.peeks if move.seat == self.target]
        name = (self.rules.names[self.target], "strong")
        lines = self._ways(name, moves, self._move(), size.width)
        others = [pressable(line(("← →", "key"), (" another seat", "soft")), "right")]
        return lines + others * (len(self.targets) > 1)

    def prompt(self) -> Line:
        risk = self.rules.risk(self.turn.seat, self._move())
        what = (f"Peek at {self.rules.names[self.target]} {naming.WAYS[self.way]}", "turn")
        return line(what, ": ", (f"{naming.odds(risk)}.", "bad" if risk.caught > 0.5 else "strong"))

    def keys(self) -> Sequence[Key]:
        whom = [Key("right", "seat", "←→")] * (len(self.targets) > 1)
        return (*whom, *[Key("tab", "way")] * (len(self.ways) > 1), Key("enter", "peek"), BACK)

    def press(self, key: str) -> Move | Question | None:
        if key == "escape":
            return self.before
        if key in ("left", "right"):
            place = self.targets.index(self.target) + (1 if key == "right" else -1)
            self.target = self.targets[place % len(self.targets)]
        self.way = turned(self.ways, self.way, key)
        return self._move() if key == "enter" else None

    def _move(self) -> Move:
        return Move("peek", self.target, (self.way,))

    def _danger(self, move: Move) -> tuple[float, float]:
        risk = self.rules.risk(self.turn.seat, move)
        return risk.caught, -risk.success


def _way(move: Move) -> str:
    return move.words[0] if move.words else move.verb


def turned(ways: Sequence[str], way: str, key: str) -> str:
    """The way that is chosen after a key or a click."""
    step = {"tab": 1, "down": 1, "up": -1}.get(key, 0)
    clicked = [each for each in ways if key == f"way {each}"]
    return clicked[0] if clicked else ways[(ways.index(way) + step) % len(ways)]
