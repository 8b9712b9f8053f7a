"""The Table panel: the step that the hand is at, and each seat with what is known of its dice."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.sabacc.hands import Dice, kind
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import Felt
from tui.drawing.dice import SMALL, Die, draw_dice, inline_die
from tui.drawing.layout import Size, beside, centred, columns, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, joined, line, wrapped
from tui.games.sabacc import naming
from tui.games.sabacc.tray import counted

_LONGEST_NAME = 10
"""A name, with its mark, is cut to this before anything else is left out."""
_SHORTEST_NAME = 6


class SeatView(NamedTuple):
    """One seat, as the viewer knows it."""

    seat: int
    name: Line
    hand: Dice
    """Empty if it is hidden."""
    source: str
    """For a hand that was peeked at, "seen" or "stale"; otherwise empty."""
    chance: Part
    bot: Part
    away: bool


def steps(rules: SabaccRules, felt: Felt, width: int, *, abandoned: bool = False) -> Line:
    """Draw the hand's number and its phases: `Hand 2/5  deal ▸bet◂ change ready show`."""
    now = "show" if felt.won else {"close": "bet"}.get(felt.phase, felt.phase)
    names = [step for step in ("deal", "bet", "change", "ready") if step in rules.laps] + ["show"]
    heading = f"Hand {felt.hand:,}/{rules.hands:,}"
    if rules.passes > 1:
        number = rules.laps[: felt.lap].count("ready") + 1
        heading += f" pass {number}/{rules.passes}"
    if abandoned:
        return line((heading, "strong"), "  ", ("abandoned", "soft"))
    marked = [(f"▸{s}◂", "turn") if s == now else (s, "soft") for s in names]
    options = [line((heading, "strong"), "  ", joined(marked, gap)) for gap in (" · ", " ")]
    least = line((heading, "strong"), "  ", (f"▸{now}◂", "turn"))
    return next((each for each in options if each.width <= width), least)


class Seats:
    def __init__(
        self, rules: SabaccRules, felt: Felt, places: Sequence[SeatView], *, abandoned: bool
    ) -> None:
        self.rules, self.felt, self.places, self.abandoned = rules, felt, places, abandoned

    def draw(self, size: Size) -> list[Line]:
        room = Size(size.width, size.height - 1)
        seats = self._tall_rows(room) or self._rows(room)
        gap = [BLANK] if len(seats) + 2 <= size.height else []
        heading = steps(self.rules, self.felt, size.width, abandoned=self.abandoned)
        return centred([heading, *gap, *seats], size)

    def draw_with(self, money: Sequence[tuple[Part, Part]], size: Size) -> list[Line]:
        """Draw a line for each seat, ending in its purse and its gain. Hidden dice are left out."""
        right = columns(money, ">>", size.width)
        room = size.width - width_of(right) - 1
        for gap, with_notes in ((" ", True), ("", True), ("", False)):
            rows = [
                (
                    place.name,
                    joined((_numeral(die) for die in self._dice(place) if die.face), gap),
                    self._brief_note(place) if with_notes else BLANK,
                )
                for place in self.places
            ]
            name, *others = (width_of(cells) for cells in zip(*rows, strict=True))
            least = min(name, _LONGEST_NAME if gap else _SHORTEST_NAME)
            if least + sum(each + 1 for each in others if each) <= room:
                break
        lines = beside([[fit(each, room) for each in columns(rows, "<<<", room)], right])
        heading = steps(self.rules, self.felt, size.width, abandoned=self.abandoned)
        return [heading, *lines] if len(lines) < size.height else lines

    def _brief_note(self, place: SeatView) -> Line:
        """The note, or for want of room what matters more: that a peek is stale."""
        if place.source == "stale":
            return line(("stale", "bad"))
        return self._note(place) or line(place.bot if place.away else "")

    def _tall_rows(self, size: Size) -> list[Line]:
        """Draw each seat in three lines, with its dice; nothing if there is no room."""
        tray = Size(self.rules.size * (SMALL.width + 1) - 1, SMALL.height)
        left = min(30, size.width - tray.width - 26)
        if left < 20 or len(self.places) * SMALL.height > size.height:
            return []
        lines: list[Line] = []
        gap = [BLANK] if len(self.places) * (SMALL.height + 1) <= size.height else []
        for place in self.places:
            traits = wrapped(self._character(place), left - 2)[: SMALL.height - 1]
            about = [line(place.name, " ", place.bot), *(line("  ", each) for each in traits)]
            notes = [
                place.chance,
                self._note(place),
                line(self._source(place), self._changes(place)),
            ]
            blocks = [
                [fit(each, left) for each in about],
                [fit(each, tray.width) for each in draw_dice(self._dice(place), tray) or [BLANK]],
                [fit(each, 22) for each in notes],
            ]
            block = beside(blocks, 2)
            lines += gap + block + [BLANK] * (SMALL.height - len(block))
        return lines[len(gap) :]

    def _rows(self, size: Size) -> list[Line]:
        """Draw each seat in one line, leaving out the least needed until it fits."""
        for drawn, extras in ((True, 2), (True, 1), (False, 1), (True, 0), (False, 0)):
            rows = [self._cells(place, drawn=drawn, extras=extras) for place in self.places]
            name, *others = (width_of(map(line, cells)) for cells in zip(*rows, strict=True))
            if min(name, _LONGEST_NAME) + sum(each + 1 for each in others if each) <= size.width:
                break
        lines = [fit(each, size.width) for each in columns(rows, "<<<<><", size.width)]
        if 2 * len(lines) > size.height:
            return lines
        abouts = [fit(line("  ", self._character(place)), size.width) for place in self.places]
        return [each for pair in zip(lines, abouts, strict=True) for each in pair]

    def _cells(self, place: SeatView, *, drawn: bool, extras: int) -> Sequence[Part]:
        dice = self._dice(place)
        hand = joined(map(inline_die, dice), "") if drawn else joined(map(_numeral, dice))
        note = self._note(place)
        last = self.felt.conduct[place.seat].last
        if extras > 1 and last not in ("change", "ready") and not self.felt.won:
            note = line(note, " ", self._changes(place))
        chance = place.chance if self.felt.live and line(place.chance).plain.strip() else ""
        source = (place.source and f"({place.source})", "good" if place.source == "seen" else "bad")
        return (
            place.name,
            hand,
            source,
            fit(note, max(9, note.width)),
            chance,
            place.bot if extras or place.away else "",
        )

    def _dice(self, place: SeatView) -> list[Die]:
        felt, seat = self.felt, place.seat
        hidden = [Die(None, look="faded")] * (felt.conduct[seat].held - len(place.hand))
        if seat not in felt.live:
            return [Die(face, look="faded") for face in place.hand]
        ink = {"seen": "cyan", "stale": "slate"}.get(place.source, "ivory")
        if any(seat in won.winners for won in felt.won) and not place.source:
            ink = "gold"
        marks = zip(place.hand, counted(place.hand), strict=True)
        return [Die(face, ink, "solid" if counts else "faded") for face, counts in marks] + hidden

    def _note(self, place: SeatView) -> Line:
        felt, seat = self.felt, place.seat
        conduct = felt.conduct[seat]
        if felt.accusation and felt.accusation.seat == seat and not self.abandoned:
            return line(("ACCUSED", "shout.bad"))
        if felt.shown[seat]:
            return line((kind(felt.shown[seat]), "strong"))
        if seat not in felt.live:
            return line((naming.deed(felt, seat), "bad" if conduct.last == "caught" else "soft"))
        if felt.won:
            return line(("last one in", "strong"))
        if conduct.last == "ready" and conduct.changed:
            count = conduct.changed[-1]
            return line(f"changed {count}" if count else "stood", (" ✓", "good"))
        return line((naming.deed(felt, seat), "gold" if conduct.last == "raise" else "strong"))

    def _source(self, place: SeatView) -> Part:
        return {"seen": ("(seen) ", "good"), "stale": ("(stale) ", "bad")}.get(place.source, "")

    def _changes(self, place: SeatView) -> Part:
        conduct = self.felt.conduct[place.seat]
        told = (
            not self.felt.won and conduct.last in ("change", "ready") and len(conduct.changed) < 2
        )
        counts = ", ".join(map(str, conduct.changed))
        return (f"(changed {counts})", "soft") if any(conduct.changed) and not told else ""

    def _character(self, place: SeatView) -> Part:
        has_skifter = self.rules.judge.has_skifter(self.felt, place.seat)
        traits = naming.traits(self.rules.characters[place.seat], has_skifter)
        return (", ".join(traits), "soft")


def _numeral(die: Die) -> Part:
    return (str(die.face or "?"), "faint" if die.look == "faded" else f"edge.{die.ink}")
