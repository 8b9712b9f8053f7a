"""The table screen's list of parts, and its own small ones: commands, saving, turn, knockout."""

from collections.abc import Iterator, Sequence

from engine.hosting.awaiting import NextGame
from engine.hosting.commands import TYPED, Command, Offer, allows, offers_of
from engine.hosting.updates import Update
from engine.rules import ONLOOKER
from tui.client.table import TableClient, Wait
from tui.club.table_parts import MoneyPart
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.guests.table_parts import CautionsPart, GuestsPart, PresencePart, RecapPart, WaitingPart
from tui.learning.table_parts import HintPart, LearningPart, TutorPart
from tui.rivals.table_parts import RivalsPart
from tui.road.table_parts import RoadPart
from tui.table.clock import ClockPart
from tui.table.curtain import CurtainPart
from tui.table.ending import EndingPart
from tui.table.game_master import GameMasterPart, RulingDuePart
from tui.table.speech import SpeechPart
from tui.widgets.actions import AtTable
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart
from tui.words import knockout

TYPE_A_COMMAND = Action(key=":", label="command")

_SAVED, _UNSAVED = line(("saved ✓", "soft")), line(("NOT SAVED", "shout.bad"))


class CommandsPart(TablePart):
    _listed_for: object = None
    _offers: dict[Action, Offer | type[Command]]

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        if update is not self._listed_for:
            self._listed_for, self._offers = update, dict(_on_offer(update))
        return (*self._offers, TYPE_A_COMMAND)

    def buttons(self) -> Sequence[Button]:
        """Show the way on, while the table waits for somebody who is not there."""
        if self.client.wait is not Wait.OTHERS or self.client.has_more:
            return ()
        offers = ((action, self._offers.get(action)) for action in self.actions())
        return [Button(action) for action, to in offers if isinstance(to, Offer) and to.is_way_on]

    def perform(self, action: Action) -> None:
        # Its widgets are not needed for the table's first frame.
        from tui.table import asking

        client = self.client
        if action == TYPE_A_COMMAND:
            self.screen.app.push_screen(asking.for_a_command(client))
            return
        meant = self._offers[action]
        offers = [meant] if isinstance(meant, Offer) else offers_of(meant, client.update)
        offers = [each for each in offers if each is meant or not each.key]
        if question := asking.before_giving(client, offers):
            self.screen.app.push_screen(question)


def _on_offer(update: Update) -> Iterator[tuple[Action, Offer | type[Command]]]:
    """Give an action for each offer that has a key, and one for the rest of a command's.

    This runs for every update, so it checks no more offers than the labels need.
    """
    for kind in TYPED:
        offers = list(kind.offers(update))
        for offer in offers:
            if offer.key and allows(update, offer.command):
                yield Action(key=offer.key, label=offer.label), offer
        rest = (each for each in offers if not each.key and allows(update, each.command))
        if kind.label and (first := next(rest, None)):
            yield Action(label=kind.label if any(rest) else f"{kind.label} {first.label}"), kind


class UndoPart(TablePart):
    def notices(self, width: int) -> Sequence[Line]:
        said = self.client.taken_back
        return wrapped((said, "gold"), width) if said else ()


class SavingPart(TablePart):
    answers_the_table = True

    def status(self) -> Line:
        return _UNSAVED if self.client.update.status.unsaved else _SAVED

    def prompt(self) -> Line:
        unsaved = self.client.update.status.unsaved
        if unsaved and self.client.wait in (Wait.DISK, Wait.OTHERS):
            return line((f"That step was not made. {unsaved}", "bad"))
        return BLANK

    def actions(self) -> Sequence[Action]:
        return (AtTable.RETRY, AtTable.SAVE_ELSEWHERE) if self.client.wait is Wait.DISK else ()

    def buttons(self) -> Sequence[Button]:
        return [Button(each) for each in self.actions()]

    def perform(self, action: Action) -> None:
        if action == AtTable.RETRY:
            self.client.save_again(resend=True)
        else:
            from tui.table.asking import where_to_save

            self.screen.app.push_screen(where_to_save(self.client))


class TurnPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        # Whoever has just sat down is looking already.
        self._rung_for = _turn_in(client.update) if _asks(client.update) else None
        client.watchers.append(self._take_note)

    def begin_moment(self) -> None:
        self._announce()

    def _take_note(self, update: Update) -> None:
        """Announce a new turn as it arrives, even behind another screen or a held moment."""
        if _turn_in(update) != self._rung_for:
            self._rung_for = None
        if not self.screen.is_active or self.client.wait is not Wait.OTHERS:
            self.screen.call_later(self._announce)

    def _announce(self) -> None:
        app, latest = self.screen.app, self.client.latest
        if self.screen not in app.screen_stack:
            return
        is_catching_up = self.screen.is_active and self.client.wait is Wait.OTHERS
        if self._rung_for is None and _asks(latest) and not is_catching_up:
            self._rung_for = _turn_in(latest)
            app.ring()
        app.set_window_title("" if self._rung_for is None else _title(latest))


def _asks(update: Update) -> bool:
    return not (update.asked is None or isinstance(update.asked, NextGame))


def _turn_in(update: Update) -> tuple[int, int | None, bool]:
    """A key for the current turn, which changes only with the turn or with a stand-in."""
    turn = update.sights[ONLOOKER].scene.turn
    return update.evening.game.number, turn, turn in update.seats


def _title(update: Update) -> str:
    game, turn = update.evening.game, update.sights[ONLOOKER].scene.turn
    is_one_of_several = turn is not None and turn in update.seats and len(update.seats) > 1
    whose = f"{game.names[turn or 0]}'s" if is_one_of_several else "Your"
    return f"{whose} turn - Bones"


class KnockoutPart(TablePart):
    def status(self) -> Line:
        evening = self.client.update.evening
        if not evening.knockout or evening.knockout.winners:
            return BLANK
        slot = evening.knockout.coming
        to_come = f"next ante {slot.ante:,}" if slot else "last game"
        return line(("knockout: " if self.screen.roomy else "", "soft"), (to_come, "gold"))

    def notices(self, width: int) -> Sequence[Line]:
        out = knockout.who_is_out(self.client.update.evening)
        return wrapped((out, "bad"), width) if out else ()

    def prompt(self) -> Line:
        verdict = knockout.verdict(self.client.update.evening)
        return line((verdict, "turn")) if self.client.wait is Wait.NEXT_GAME else BLANK


PARTS: tuple[type[TablePart], ...] = (
    CurtainPart,
    UndoPart,
    RulingDuePart,
    GameMasterPart,
    HintPart,
    TutorPart,
    LearningPart,
    RecapPart,
    SpeechPart,
    ClockPart,
    KnockoutPart,
    RoadPart,
    WaitingPart,
    EndingPart,
    RivalsPart,
    CautionsPart,
    PresencePart,
    TurnPart,
    SavingPart,
    GuestsPart,
    CommandsPart,
    MoneyPart,
)
"""The table's parts. Where two want the same place on the screen, the earlier has it."""
