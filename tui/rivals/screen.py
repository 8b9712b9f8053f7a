"""The rivals' cards, side by side as far as there is room."""

from collections.abc import Collection, Sequence
from functools import partial

from engine.evening.meetings import Card
from tui.drawing.actions import Action, NextOrPrevious
from tui.drawing.layout import Size, beside, fit
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.rivals import words
from tui.rivals.saved import read_cards
from tui.rivals.voices import voice_of
from tui.widgets.pages import PageScreen
from tui.widgets.saves_reader import SavesReader

_NEXT_PERSON = NextOrPrevious(1, key="right", label="next person", shown_as="→")
_PREVIOUS_PERSON = NextOrPrevious(-1, key="left")
_NARROWEST_CARD, _GAP = 36, 3
_WIDEST_PORTRAIT = 9
_MOST_ACROSS = 3


class RivalsScreen(PageScreen):
    def __init__(self, people: Sequence[str] = (), rivals: Collection[str] = ()) -> None:
        """Begin with the cards of these `people`, and among them those of these `rivals`."""
        super().__init__("Rivals")
        self._first, self._rivals = people, rivals
        self._people: list[tuple[str, list[Card]]] = []
        self._at = 0
        self._reading = SavesReader(self, self.draw_again)

    def headline(self) -> tuple[str, Part]:
        if not self._people:
            return "Rivals", ""
        person, own = self._people[self._at]
        return f"{person}'s rivals" if person else "Rivals", (words.progress(own), "soft")

    def on_mount(self) -> None:
        self._reading.start(partial(read_cards, first=self._first), self._show)

    def actions(self) -> Sequence[Action]:
        return (*super().actions(), *([_NEXT_PERSON, _PREVIOUS_PERSON] if self._people[1:] else []))

    def perform(self, action: Action) -> None:
        if isinstance(action, NextOrPrevious):
            self._turn_to((self._at + action.by) % len(self._people))
        else:
            super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        if not self._people:
            return self._reading.draw(Size(width, 0))
        across = max(1, min(_MOST_ACROSS, (width + _GAP) // (_NARROWEST_CARD + _GAP)))
        cards = sorted(self._people[self._at][1], key=lambda c: c.rival.key not in self._rivals)
        drawn = [_draw(card, (width + _GAP) // across - _GAP) for card in cards]
        rows = (beside(drawn[at : at + across], _GAP) for at in range(0, len(drawn), across))
        return [each for row in rows for each in (BLANK, *row)][1:]

    def _show(self, found: dict[str, list[Card]]) -> None:
        self._people = list(found.items())
        self._turn_to(0)

    def _turn_to(self, at: int) -> None:
        self._at = at
        self.draw_again()
        self.redraw_bars()


def _draw(card: Card, width: int) -> list[Line]:
    rival, room = card.rival, max(1, width - _WIDEST_PORTRAIT - 1)
    ink = "gold" if card.wins else "soft"
    portrait = [fit((row, ink), _WIDEST_PORTRAIT) for row in voice_of(rival.key).portrait]
    about = [
        line((rival.name, "turn")),
        *wrapped(rival.line, room),
        *(row for each in words.standing(card) for row in wrapped((each, "soft"), room)),
    ]
    inked = zip(words.habit(card), ("gold", "soft", ""), strict=False)
    habit = list(inked) or [(words.locked(card), "soft")]
    below = [each for part in habit for each in wrapped(part, width)]
    return [fit(each, width) for each in (*beside([portrait, about]), *below)]
