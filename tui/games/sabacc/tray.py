"""The dice tray: a hand, a skill roll or the showdown, with a few lines beside it."""

from collections.abc import Sequence

from engine.games.sabacc import events as e
from engine.games.sabacc.attempts import skill, skill_name
from engine.games.sabacc.hands import COUNTED, Dice, best_five, kind
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import Attempt, Roll, View
from engine.hosting.scenes import Scene
from engine.records import replace, without
from engine.text import capitalised
from tui.board.actions import pick
from tui.drawing.dice import HUGE, LARGE, SMALL, Die, Look, draw_dice
from tui.drawing.layout import Size, beside, centred, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.games.sabacc import naming
from tui.games.sabacc.asking import Question
from tui.games.sabacc.questions import Changing, Keeping

_NOTES_WIDTH, _WIDE_NOTES_WIDTH = 26, 34
_MOST_SIXES_DRAWN = 3
_WIDE = 76
WIDE_ENOUGH_FOR_NOTES = COUNTED * (SMALL.width + 1) + _NOTES_WIDTH
"""In a narrower tray the notes go under the dice."""


def focus(scene: Scene[View]) -> int:
    """Whose dice are in the tray: the viewer's, or else those of whoever last acted."""
    felt = scene.view.felt
    if scene.viewer in felt.order:
        return scene.viewer
    return next((event.seat for event in scene.events if isinstance(event, e.Act)), felt.seat)


def counted(hand: Dice) -> list[bool]:
    """For each die, whether it is among the best five."""
    spare = list(without(hand, best_five(tuple(sorted(hand))))) if len(hand) > COUNTED else []
    marks = []
    for face in hand:
        marks.append(face not in spare)
        if face in spare:
            spare.remove(face)
    return marks


def roll_dice(roll: Roll) -> list[Die]:
    """A skill roll as dice to draw: the wild die each time that it fell, then the others."""
    wilds = [6] * min(roll.sixes, _MOST_SIXES_DRAWN)
    if roll.wild != 6:
        wilds.append(roll.wild)
    others = [Die(face, "slate", caption="skill") for face in roll.faces[1:]]
    return [Die(face, "gold", "double", caption="wild") for face in wilds] + others


def score(attempt: Attempt) -> Line:
    """A skill roll against its difficulty: `17 against 15 ✓`."""
    against = "" if attempt.way == "force" else f" against {max(1, attempt.difficulty)}"
    mark = {True: (" ✓", "good"), False: (" ✗", "bad"), None: ("", "")}[attempt.succeeded]
    return line((str(attempt.roll.total) if attempt.roll else "?", "turn"), against, mark)


def _run_on(notes: list[Line], room: Size) -> list[Line]:
    """The notes; given one row, the first two as one, or else the second, which says more."""
    both = line(notes[0], ": ", notes[1])
    return notes if room.height > 1 else [both if both.width <= room.width else notes[1]]


class Tray:
    def __init__(self, rules: SabaccRules, scene: Scene[View], question: Question | None) -> None:
        self.rules, self.scene, self.question = rules, scene, question
        self.view, self.felt = scene.view, scene.view.felt
        self.seat = focus(scene)
        self.screen = self.view.screen(self.seat)

    def draw(self, size: Size) -> list[Line]:
        room = Size(_WIDE_NOTES_WIDTH if size.width > 120 else _NOTES_WIDTH, size.height)
        dice, notes = self._contents(room)
        if size.width < min(_WIDE, max(COUNTED, len(dice)) * (SMALL.width + 1) + room.width):
            return self._narrow(size)
        notes = [] if self.scene.tumble else notes[: size.height]
        form = HUGE if size.height > HUGE.height else LARGE
        width = min(size.width - room.width - 1, max(COUNTED, len(dice)) * (form.width + 2) + 4)
        thrown = draw_dice(dice, Size(width, size.height), self.scene.tumble)
        lines = double_spaced(notes, size.height) if size.height > HUGE.height else notes
        margin = [BLANK] * ((size.height - len(lines)) // 2)
        blocks = [
            [fit(each, width) for each in thrown or [BLANK]],
            [fit(each, room.width) for each in (*margin, *lines)],
        ]
        return centred(beside(blocks), Size(size.width, 0))

    def _narrow(self, size: Size) -> list[Line]:
        """Draw the dice over as many notes as fit. They are large if the notes leave room."""
        dice, _ = self._contents(size)
        if not any(die.caption.strip() for die in dice):
            dice = [replace(die, caption="") for die in dice]
        captions = any(die.caption for die in dice)
        spare = max(0, size.height - SMALL.height - captions)
        notes = self._contents(Size(size.width, spare))[1][:spare]
        rows = size.height - len(notes)
        thrown = draw_dice(dice, Size(size.width, rows), self.scene.tumble)
        block = [] if self.scene.tumble else beside([notes])
        return [*thrown, *[BLANK] * (rows - len(thrown)), *centred(block, Size(size.width, 0))]

    def _contents(self, room: Size) -> tuple[list[Die], Sequence[Line]]:
        attempt, question = self.screen.attempt, self.question
        if (
            attempt
            and attempt.roll
            and self._has_just_rolled()
            and (self.scene.tumble or not question)
        ):
            return self._rolled(attempt.roll), _run_on(self._roll_notes(attempt), room)
        if self.felt.won and not (self.scene.tumble and self._new_dice()):
            return self._winning_hand(), self._results(room)
        if isinstance(question, Changing):
            return self._to_pick(question.picked), question.menu(room)
        hand, new = self.screen.dice, self._new_dice()
        if attempt and attempt.throws and self.view.stage and self.seat == self.felt.seat:
            throw = question.throw if isinstance(question, Keeping) else attempt.throws[-1]
            hand, new = self.screen.after(throw), throw
        notes = question.menu(room) if question else _run_on(self._hand_notes(hand), room)
        return self._hand(self.seat, hand, new), notes

    def _has_just_rolled(self) -> bool:
        return any(
            isinstance(event, e.Rolled | e.Resisted | e.Failed) for event in self.scene.events
        )

    def _new_dice(self) -> Dice:
        for event in self.scene.events:
            if isinstance(event, e.Dealt | e.Rethrew) and event.seat == self.seat:
                return event.dice
        return ()

    def _hand(self, seat: int, hand: Dice, new: Dice = ()) -> list[Die]:
        """A hand as dice to draw, with a gap for each that is still to be dealt."""
        held, left = self.felt.conduct[seat].held, list(new)
        dice = [Die(None, caption=" ")] * (held - len(hand))
        for face, counts in zip(hand, counted(hand), strict=True):
            is_new = face in left
            if is_new:
                left.remove(face)
            look: Look = "solid" if counts and seat in self.felt.live else "faded"
            caption = "new" if is_new and len(new) < len(hand) else " "
            dice.append(Die(face, look=look, caption=caption, still=not is_new))
        return dice + [Die(None, look="faded", caption=" ")] * (self.rules.size - held)

    def _to_pick(self, picked: set[int]) -> list[Die]:
        dice = []
        for place, die in enumerate(self._hand(self.seat, self.screen.dice)):
            action, chosen = pick(place), place in picked
            look: Look = "picked" if chosen else die.look
            caption = "throw" if chosen else f"key {action.key}"
            dice.append(replace(die, look=look, caption=caption, action=action))
        return dice

    def _rolled(self, roll: Roll) -> list[Die]:
        """A skill roll as dice to draw. When the wild die is thrown again, it alone tumbles."""
        dice = roll_dice(roll)
        rolls = [event for event in self.scene.events if isinstance(event, e.Rolled)]
        if rolls and not rolls[0].again:
            return dice
        latest = len(dice) - len(roll.faces) if rolls else None
        return [replace(die, still=place != latest) for place, die in enumerate(dice)]

    def _roll_notes(self, attempt: Attempt) -> list[Line]:
        code = skill(self.rules.characters[self.seat], attempt.way)
        lines = [line((f"{skill_name(attempt.way)} {code}", "strong")), score(attempt)]
        if attempt.way == "force" and self.view.resisting and attempt.target is not None:
            resisted = f"{self.rules.names[attempt.target]} resists: {self.view.resisting.total}"
            lines.append(line((resisted, "soft")))
        elif attempt.roll and attempt.roll.faces[0] == 1:
            lines.append(line(("A wild 1 draws attention", "bad")))
        elif attempt.roll and attempt.roll.wild == 6:
            lines.append(line(("A wild 6 is thrown again", "good")))
        return lines

    def _hand_notes(self, hand: Dice) -> list[Line]:
        name = self.rules.names[self.seat]
        if not hand:
            return [line((name, "strong")), line(("behind a screen", "soft"))]
        lines = [line((name, "soft")), line((capitalised(naming.named(hand)), "strong"))]
        if self.seat not in self.felt.live:
            lines.append(line((capitalised(naming.deed(self.felt, self.seat)), "bad")))
        return lines

    def _winning_hand(self) -> list[Die]:
        winner = self.felt.won[0].winners[0]
        hand = self.felt.shown[winner] or self.view.screen(winner).dice
        return [replace(die, ink="gold", still=True) for die in self._hand(winner, hand)]

    def _results(self, room: Size) -> list[Line]:
        """Who won which pot with what, as fully as the room allows."""
        full: list[Line] = []
        brief: list[Line] = []
        for won in self.felt.won:
            who = ", ".join(self.rules.names[seat] for seat in won.winners)
            coins = f"{sum(won.shares):,}"
            verb = "split" if won.winners[1:] else "wins"
            pot = f" ({naming.pot_name(won.pot).removeprefix('the ')})" if won.pot else ""
            full += wrapped((f"★ {who} {verb} {coins}{pot}", "turn"), room.width)
            full.append(
                line(capitalised(naming.named(won.hand)) if won.hand else "without showing")
            )
            what = line(f": {kind(tuple(sorted(won.hand)))}" if won.hand else "")
            winner = line((f"{coins} to {who}", "turn"))
            spare = max(len(coins) + 7, min(winner.width, room.width - what.width))
            brief.append(line(fit(winner, spare), what))
        return full if len(full) <= room.height and width_of(full) <= room.width else brief
