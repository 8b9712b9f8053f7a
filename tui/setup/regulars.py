"""Seating the club's people at a table that is being set up."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label

from engine.hosting.summaries import public_traits
from engine.options import MOST_COINS, spell
from engine.rivals import RIVALS
from engine.session.players import BOT, DEFAULT_PLAYERS, PERSON, PURSE, Player, every_trait
from engine.text import folded
from tui.club.people import Member
from tui.club.saved import read_club
from tui.drawing.actions import Action, Common, Legend
from tui.setup.draft import NAME, Draft, SeatDraft
from tui.widgets.buttons import FormButton
from tui.widgets.jobs import start_job
from tui.widgets.menu import Menu
from tui.widgets.question import BoxScreen
from tui.widgets.styles import sheets

_SAVES_A_REPORT = 20
_HELP = (
    "Enter seats one with a fresh purse, and p with their last. Each brings their character and "
    "age. Secret powers stay unseen."
)


def described(player: Player) -> str:
    """A regular's bot and public traits, in words.

    A character's name is left out, since it would tell of secret traits.
    """
    public = public_traits(player.traits)
    traits = [
        f"{trait.label} {spell(public[trait.key])}"
        for trait in every_trait()
        if public.get(trait.key, trait.default) != trait.default
    ]
    kind = "rival" if player.bot in RIVALS else f"{player.bot} bot"
    return ", ".join([kind, *traits] if player.bot else traits)


def seated_with(draft: Draft, name: str) -> str:
    """The purse that a regular has in the draft, as text; empty if they have no seat."""
    seat = _seat_called(draft, name)
    purse = draft.purses().get(seat) if seat else None
    return "" if purse is None else f"{purse:,}"


def seat_regular(draft: Draft, player: Player, *, with_purse: bool) -> None:
    """Give a regular a seat in the draft.

    Somebody who has sat in this session keeps the purse and traits that they have there.
    """
    seat = _seat_called(draft, player.name)
    if seat is None:
        seat = _unclaimed(draft) or draft.add_seat()
        seat.values = {NAME.key: player.name}
    if not (seat.staying or seat.is_guest):
        seat.values[BOT.key] = player.bot or PERSON
    if draft.known(player.name):
        return
    seat.values.update(player.traits)
    seat.values[PURSE.key] = min(player.purse, MOST_COINS) if with_purse else PURSE.default
    seat.remembered = True


def _seat_called(draft: Draft, name: str) -> SeatDraft | None:
    return next((seat for seat in draft.taken if folded(seat.name) == folded(name)), None)


def _unclaimed(draft: Draft) -> SeatDraft | None:
    """The seat that a new table offers to whoever is setting it up."""
    seat = _seat_called(draft, DEFAULT_PLAYERS[0].name)
    return None if seat is None or seat.staying else seat


class Do:
    CHOOSE = Legend(shown_as="↑↓", label="choose")
    SEAT = Action(key="enter", label="seat")
    WITH_PURSE = Action(key="p", label="last purse")
    DONE = Action(key="escape", label="done", shown_as="esc")


class ScreenLeft(Exception):
    """Raised to stop reading the saves once the screen has been left."""


class RegularsScreen(BoxScreen):
    """The list of the club's people, from which to seat one.

    The saves are read only when it opens, so that the form opens as fast however many there are.
    """

    CSS_PATH = sheets("boxes", "forms", Path(__file__).with_name("setup.tcss"))
    AUTO_FOCUS = "#regulars"

    def __init__(self, draft: Draft) -> None:
        super().__init__("The club's people")
        self._draft, self._is_left = draft, False
        self._regulars: list[Member] = []
        self._rows = Menu(id="regulars")
        self._lead = Label("Reading the saves…", classes="lead", markup=False)

    def contents(self) -> ComposeResult:
        yield from (self._lead, self._rows)
        with HorizontalGroup(classes="answers"):
            for action in (Do.SEAT, Do.WITH_PURSE, Do.DONE):
                yield self._button(action)

    def on_mount(self) -> None:
        start_job(self, "regulars", self._read)

    def on_unmount(self) -> None:
        self._is_left = True

    def actions(self) -> Sequence[Action]:
        seating = (Do.CHOOSE, Do.SEAT, Do.WITH_PURSE) if self._regulars else ()
        return (*seating, Do.DONE, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case Do.SEAT | Do.WITH_PURSE if self._regulars:
                player = self._regulars[self._rows.highlighted or 0].player
                seat_regular(self._draft, player, with_purse=action == Do.WITH_PURSE)
                self._fill()
            case Do.DONE:
                self.app.go_back()
            case Common.RULES:
                self.app.open_rules(None)

    def on_option_list_option_selected(self) -> None:
        """Seat the regular who was clicked. Enter has an action of its own."""
        self.attempt(lambda: self.perform(Do.SEAT))

    def on_key(self, event: events.Key) -> None:
        if event.key == Do.SEAT.key:
            event.stop()

    def _button(self, action: Action) -> FormButton:
        button = FormButton(action.label.capitalize(), action.label, lambda: self.perform(action))
        button.can_focus = False
        return button

    async def _read(self) -> None:
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            if self._is_left:
                raise ScreenLeft
            if done % _SAVES_A_REPORT == 0:
                text = f"Reading the saves: {done:,} of {total:,}."
                loop.call_soon_threadsafe(self.call_later, self._lead.update, text)

        found = (await asyncio.to_thread(read_club, progress)).members
        # People first, since it is they who are looked for.
        self._regulars = sorted(found, key=lambda each: bool(each.player.bot))
        self.call_later(self._lead.update, _HELP if found else "Nobody has played here yet.")
        self._fill()
        self.redraw_bars()

    def _fill(self) -> None:
        at = self._rows.highlighted
        self._rows.set_options([self._row(each.player) for each in self._regulars])
        if self._regulars:
            self._rows.highlighted = 0 if at is None else min(at + 1, len(self._regulars) - 1)

    def _row(self, player: Player) -> Content:
        purse = seated_with(self._draft, player.name)
        about = ", ".join(filter(None, (f"left with {player.purse:,}", described(player))))
        seated = (f"  seated with {purse}" if purse else "", "italic")
        return Content.assemble((player.name, "bold"), f"  {about}", seated)
