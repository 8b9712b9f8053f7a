"""The board of Ship, Captain and Crew: each seat's day, and a picture of the ship in hand."""

from collections.abc import Sequence

from engine.games.ship_captain_crew.rules import (
    CAPTAIN,
    SHIP,
    WATCHES,
    Hand,
    ShipRules,
    State,
    Threw,
)
from engine.records import replace
from engine.tavern import best_of, chance_above
from tui.board.tavern import TavernBoard, ThrowCaption
from tui.drawing.dice import LARGE, SMALL, Die, draw_dice
from tui.drawing.layout import Size, beside, centred, columns, fit
from tui.drawing.lines import BLANK, Line, Part, line
from tui.drawing.numerals import numerals
from tui.games.ship_captain_crew.wording import ROLES, news

# S is the sail, which is set only under a captain; C is the captain, and H the hull.
_SMALL = (
    "     │S▙    ",
    "  C  │SS█▙  ",
    " ▜HHHHHHHH▛ ",
)
_TALL = (
    "         │S▙        ",
    "     ▟S  │SSS▙      ",
    " C ▟SSS  │SSSSS▙    ",
    "▜HHHHHHHHHHHHHHHHH▛ ",
    " ▝▜HHHHHHHHHHHHH▛▘  ",
)
_SWIMMER = "\\●/"

_MISSING = ("·", "faint")
_DRAWN_STOCK = Size(34, 9)


def harbour(hand: Hand, *, tall: bool) -> list[Line]:
    art = _TALL if tall else _SMALL
    width = len(art[0])
    if not hand.ship:
        swimmer = _SWIMMER if hand.captain else ""
        waves = ("~" * ((width - len(swimmer)) // 2), "edge.blue")
        return [*[BLANK] * (len(art) - 1), line(waves, (swimmer, "turn"), waves)]
    return [line(*(_cell(each, row, hand) for each in row)) for row in art]


def _cell(mark: str, row: str, hand: Hand) -> tuple[str, str]:
    if "H" in row:
        return ("~", "edge.blue") if mark == " " else (mark.replace("H", "█"), "edge.orange")
    if mark in " │":
        return mark, "soft"
    if not hand.captain:
        return " ", "soft"
    return ("●", "turn") if mark == "C" else (mark.replace("S", "█"), "edge.ivory")


class ShipBoard(TavernBoard[ShipRules, State, Threw]):
    call_widths = (22, 42)

    def tray_rows(self) -> int:
        return LARGE.height + 1

    def dice(self, throw: Threw) -> list[Die]:
        found = [throw.faces.index(face) for face in throw.found if face in throw.faces]
        return [
            Die(face, "gold", "picked") if place in found else Die(face)
            for place, face in enumerate(throw.faces)
        ]

    def in_tray(self, throw: Threw) -> list[Die]:
        aside = [Die(face, "gold", caption=ROLES[face], still=True) for face in throw.had.aside]
        hands = "crew" if throw.crew else " "
        return aside + [
            replace(die, caption=ROLES[face].upper() if die.look == "picked" else hands)
            for face, die in zip(throw.faces, self.dice(throw), strict=True)
        ]

    def heading(self, throw: Threw) -> Part:
        watch = (f" · {WATCHES[throw.watch]}", "soft")
        name = line(self.names[throw.seat])
        return line(fit(name, min(name.width, self.call_widths[0] - len(watch[0]))), watch)

    def call(self, throw: Threw) -> ThrowCaption:
        return ThrowCaption(
            str(throw.crew or " "), news(throw), "turn" if throw.has > throw.had else "soft"
        )

    def picture(self, throw: Threw, *, tall: bool) -> list[Line]:
        sea = harbour(throw.has, tall=tall)
        return beside([sea, super().picture(throw, tall=tall)], 2) if throw.crew else sea

    def result(self, seat: int) -> Line:
        hand = self.rules.score(self.shown, seat)
        if hand.crew:
            return line((f"crew {hand.crew:>2}", "turn" if seat in self.leaders() else "strong"))
        nothing = "nothing" if self.shown.turns[seat] else ""
        held = ROLES[hand.aside[0]] if hand.aside else nothing
        return fit((held, "soft"), len("captain"), "right")

    def stock(self, size: Size) -> Sequence[Line]:
        """The hand to beat, over the hand of the seat that is trying to."""
        shown = self.shown
        made = self.rules.standings(shown)
        done = best_of({seat: hand for seat, hand in made.items() if seat not in shown.waiting})
        best = made[done[0]] if done else Hand()
        holder = (f"{len(done)} seats", "strong") if done[1:] else self.holders(done, "nobody")
        hands: list[tuple[Part, Hand]] = [(holder, best)]
        chances: list[Line] = []
        if shown.waiting:
            seat = shown.waiting[0]
            hands.append((self.seat(seat), self.rules.score(shown, seat)))
            if done:
                chances = self.chance_note(chance_above(self.rules.outlook(shown), best), "beat it")
        drawn = size.width >= _DRAWN_STOCK.width and size.height >= _DRAWN_STOCK.height
        rows: list[Sequence[Part]] = [
            [(word, "soft") for word in (f"{self.standing()}:", *ROLES.values(), "crew")]
        ]
        for name, hand in hands:
            rows += _drawn(name, hand) if drawn else [_brief(name, hand)]
        lines = columns(rows, "<^^^", size.width, gap=2 if drawn else 1)
        if drawn:
            lines.append(BLANK)
        return centred([*lines, *chances][: size.height], size)


def _brief(name: Part, hand: Hand) -> Sequence[Part]:
    held = [("✓", "gold") if face in hand.aside else _MISSING for face in ROLES]
    return [name, *held, (str(hand.crew), "turn") if hand.crew else _MISSING]


def _drawn(name: Part, hand: Hand) -> list[Sequence[Part]]:
    held = [
        draw_dice([Die(face, "gold") if face in hand.aside else Die(None, look="faded")], SMALL)
        for face in (SHIP, CAPTAIN)
    ]
    crew = numerals(str(hand.crew or "-"), "turn" if hand.crew else "faint")
    return list(zip(("", name, ""), *held, [fit(each, 6, "center") for each in crew], strict=True))
