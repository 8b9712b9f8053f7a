"""Cattle Baron's board: the herd, the studs in their order of acting, and every stock."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from engine.games.cattle_baron.choices import PASS
from engine.games.cattle_baron.cows import colour_of, coloured, face_of, pips
from engine.games.cattle_baron.events import HerdThrown, Threw, ThrewLast
from engine.games.cattle_baron.rules import CattleBaronRules, after
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.records import replace
from engine.text import counted, listed
from tui.drawing.board import ROOMY, Board, Key, Shape
from tui.drawing.dice import HUGE, LARGE, SMALL, Die, draw_dice
from tui.drawing.layout import Part, Size, beside, centred, fit, line, pressable, width_of
from tui.games.cattle_baron.herd import BRIEFLY, draw_herd
from tui.games.cattle_baron.pens import CHIP, die_of, unthrown
from tui.games.cattle_baron.picker import SEAT, Picker, kind_of
from tui.games.cattle_baron.stocks import draw_stocks
from tui.games.cattle_baron.wording import STALL_WARNING, CattleBaronWording

_IN_A_WORD = ("take 1", "take 2", "THREE!", "swap", "any", "keep")
_ASKS = {
    1: "a 1 takes one herd die of your colour. Which?",
    2: "a 2 takes one or two herd dice of your colour. Which?",
    3: "switch stocks with someone, or make one colour Swiss.",
    4: "a 4 swaps your stud with a lit die. Which?",
    5: "a 5 takes one herd die of any colour. Which?",
    6: "keep your 6: which herd die is to be your new stud?",
}
_NARROWEST_WORDS = 7


class CattleBaronBoard(Board[CattleBaronRules, State]):
    def reset(self) -> None:
        self.picker = Picker(self.rules, self.view) if self.scene.moves else None

    def shape(self, room: Size) -> Shape:
        """The herd and the stocks get a row for each colour and seat; the studs shrink to suit."""
        seats, colours = len(self.names), len(self.rules.colours)
        top, bottom = max(6, colours) + 2, max(4, seats) + 2
        spare = room.height - top - bottom
        forms = (HUGE, LARGE, SMALL) if room.height >= ROOMY else (LARGE, SMALL)
        form = self._stud_size(forms, Size(room.width - 4, spare - 3))
        tray = form.height + 3
        extra = spare - tray
        top += max(0, extra - 1) * 3 // 5
        return Shape(top, tray, max(22, room.width // 6), room.width * 57 // 100)

    def table(self, size: Size) -> Sequence[Text]:
        return draw_herd(self.rules, self.scene, self.picker, size)

    def stock(self, size: Size) -> Sequence[Text]:
        names = [self.seat(seat) for seat in self.rules.seats]
        return draw_stocks(self.scene, names, self.picker, size)

    def tray(self, size: Size) -> Sequence[Text]:
        view, tumble = self.view, self.scene.tumble
        for event in self.scene.events:
            if isinstance(event, HerdThrown) and (tumble or not self.picker):
                return draw_dice([die_of(cow) for cow in event.cows], size, tumble)
        order = view.order if view.order and not tumble else self.rules.seats
        form = self._stud_size((HUGE, LARGE, SMALL), size)
        width = min(size.width // len(order), form.width + 20)
        return centred(beside([self._card(seat, form, width) for seat in order], gap=0), size)

    def prompt(self) -> Text:
        view, chosen = self.view, self.picker and self.picker.chosen
        if chosen:
            doing = CattleBaronWording(self.rules).describe(chosen, view)
            confirm = pressable((" enter ", "shout.gold"), "enter")
            return line((doing, "turn"), f"{self._result(chosen)}. ", confirm)
        if view.phase == "colour":
            ask = "pick your colour."
        elif view.phase == "stud":
            ask = "pick your stud. You will throw it, so spare the fat dice."
        elif view.turns_left <= STALL_WARNING:
            ask = f"play ends in {counted(view.turns_left, 'turn')} unless the herd shrinks."
        else:
            ask = _ASKS[face_of(view.stud)]
        return line((self.names[view.seat], "turn"), ", ", ask)

    def keys(self) -> Sequence[Key]:
        picker = self.picker
        if picker is None:
            return ()
        keys = [Key("right", "choose", "←→")] if len(picker.moves) > 1 else []
        chosen = picker.chosen
        if not chosen and picker.face == 3:
            keys.append(Key("s", "switch"))
        elif not chosen and picker.moves:
            most = len(self.rules.colours) if self.view.phase == "colour" else 6
            keys.append(Key("", "pick" if self.view.phase == "colour" else "by face", f"1-{most}"))
        if chosen:
            keys += [Key("tab", kind) for kind in picker.kinds() if kind != kind_of(chosen)]
            keys += [Key("enter", "ok"), Key("escape", "back", "esc")]
        return [*keys, Key("p", "pass")] if PASS in self.scene.moves else keys

    def press(self, key: str) -> Move | None:
        return self.picker.press(key) if self.picker else None

    def _stud_size(self, forms: Sequence[Size], room: Size) -> Size:
        """The largest that leaves each seat more room for words than for its die."""
        width = room.width // len(self.names)
        return next((f for f in forms if f.height <= room.height and 2 * f.width < width), CHIP)

    def _card(self, seat: int, form: Size, width: int) -> list[Text]:
        """A stud, and beside it who owns it and what it allows."""
        view, tumble = self.view, self.scene.tumble
        thrown = any(isinstance(e, Threw | ThrewLast) and e.seat == seat for e in self.scene.events)
        die = replace(self._stud(seat), still=not thrown)
        gap = int(width - form.width > _NARROWEST_WORDS + 2)
        room = width - form.width - gap
        acting = thrown if tumble else seat == self.scene.turn
        mark = "★" if seat in self.scene.winners and not tumble else "▶" if acting else ""
        if view.phase == "act" and seat not in view.waiting:
            mark = "✓"
        spaced = " " * (bool(mark) and cell_len(self.names[seat]) + 3 <= room)
        name = (f"{mark}{spaced}{self.names[seat]}", {"": "strong", "✓": "soft"}.get(mark, "turn"))
        words: list[Part] = [name, "" if tumble and thrown else self._status(seat, room - 1)]
        if form.height > SMALL.height:
            age = f"age {self.rules.ages[seat]}"
            words.append((", ".join(filter(None, (self.scene.bots[seat], age))), "faint"))
            if len(words[-1][0]) >= room:
                words[-1] = (age, "faint")
        chance = line(self.chance(seat))
        words.append("" if tumble else chance[len(chance.plain) - len(chance.plain.lstrip()) :])
        text = [fit(fit(each, room - 1), room) for each in words[: form.height]]
        text = [Text()] * ((form.height - len(text) + 1) // 2) + text
        drawn = draw_dice([die], form, tumble)
        card = beside([drawn, text], gap)
        if self.picker and self.picker.face == 3:
            return [pressable(each, f"{SEAT}:{seat}") for each in card]
        return card if width_of(card) == width else [fit(each, width) for each in card]

    def _stud(self, seat: int) -> Die:
        view = self.view
        stud = view.studs[seat] or view.throws[seat]
        if view.phase in ("colour", "herd", "stud") and not stud:
            claimed = seat < len(view.claims)
            return unthrown(view.claims[seat]) if claimed else Die(None, look="faded")
        if not stud:
            return Die(None, look="faded")
        if view.phase in ("throw", "last") and not view.throws[seat]:
            return unthrown(colour_of(stud))
        return die_of(stud, "solid" if view.studs[seat] or view.phase != "act" else "faded")

    def _status(self, seat: int, room: int) -> Part:
        view = self.view
        face = view.faces.get(seat)
        if view.phase in ("last", "over"):
            return (
                counted(view.scores[seat], "pip") if room > 7 else f"={view.scores[seat]}",
                "gold",
            )
        if face is None:
            return ""
        if view.phase == "act" and seat not in view.waiting:
            return ("done", "faint")
        if not view.herd and face not in (4, 6):
            return ("idle", "faint")
        if face == 3:
            return (_IN_A_WORD[2], "shout.bad")
        return ((BRIEFLY if room >= 10 else _IN_A_WORD)[face - 1], "soft")

    def _result(self, move: Move) -> str:
        """What the move would change, to follow its description."""
        view = self.view
        if view.phase != "act":
            return ""
        seat, then = view.seat, after(view, move)
        was, now = pips(view.stocks[seat]), pips(then.stocks[seat])
        if move.verb == "swiss":
            return f": {counted(was - now, 'pip')} safe, {now} still at risk"
        changes = [f"stock {was} → {now}"] if now != was or move.verb == "switch" else []
        stud = then.studs[seat]
        if stud is None:
            changes.append("no last throw")
        elif move.verb == "swap":
            left = pips(coloured(then.herd, colour_of(stud)))
            changes.append(
                f"you are {colour_of(stud)}" if changes else f"{left} {colour_of(stud)} pips left"
            )
        if view.herd and not then.herd:
            changes.append("the herd is empty")
        return f": {listed(changes)}"


BOARD = CattleBaronBoard
