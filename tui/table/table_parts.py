"""The table screen's small parts: commands, undo, saving, and announcing a turn."""

from collections.abc import Iterator, Sequence

from engine.hosting.awaiting import NextGame
from engine.hosting.commands import TYPED, Offer, allows, offers_of
from engine.hosting.updates import Update
from engine.rules import ONLOOKER
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.widgets.actions import AtTable
from tui.widgets.base_screen import BaseScreen
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart

TYPE_A_COMMAND = Action(key=":", label="command")

_SAVED, _UNSAVED = line(("saved ✓", "soft")), line(("NOT SAVED", "shout.bad"))


class CommandsPart(TablePart):
    _listed_for: object = None
    _shortcuts: dict[Action, Offer]

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        if update is not self._listed_for:
            offers = (o for kind in TYPED if kind.has_shortcuts for o in kind.offers(update))
            keyed = (each for each in offers if each.key and allows(update, each.command))
            self._listed_for = update
            self._shortcuts = {Action(key=each.key, label=each.label): each for each in keyed}
        return (*self._shortcuts, TYPE_A_COMMAND)

    def palette_actions(self) -> tuple[Action, ...]:
        *shortcuts, typing = self.actions()
        return (*shortcuts, *dict(_without_keys(self.client.update)), typing)

    def buttons(self) -> Sequence[Button]:
        """Show the way on, while the table waits for somebody who is not there."""
        if self.client.wait is not Wait.OTHERS or self.client.has_more:
            return ()
        return [Button(each) for each in self.actions()[:-1] if self._shortcuts[each].is_way_on]

    def perform(self, action: Action) -> None:
        # Its widgets are not needed for the table's first frame.
        from tui.table import asking

        client = self.client
        if action == TYPE_A_COMMAND:
            self.screen.app.push_screen(asking.for_a_command(client))
            return
        offers = (
            [self._shortcuts[action]] if action.key else dict(_without_keys(client.update))[action]
        )
        if question := asking.before_giving(client, offers):
            self.screen.app.push_screen(question)


def _without_keys(update: Update) -> Iterator[tuple[Action, list[Offer]]]:
    """Give one entry of the palette for each command, with the offers that it chooses among."""
    for kind in (each for each in TYPED if each.label):
        if offers := [each for each in offers_of(kind, update) if not each.key]:
            label = kind.label if offers[1:] else f"{kind.label} {offers[0].label}"
            yield Action(label=label), offers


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
        is_covered = not self.screen.is_active
        notice = app.turn_notice if is_covered and self._rung_for else ""
        is_catching_up = not is_covered and self.client.wait is Wait.OTHERS
        if self._rung_for is None and _asks(latest) and not is_catching_up:
            self._rung_for = _turn_in(latest)
            notice = f"{_whose_turn(latest)}: esc goes back" if is_covered else ""
            app.ring()
        app.set_window_title("" if self._rung_for is None else f"{_whose_turn(latest)} - Bones")
        if notice != app.turn_notice:
            app.turn_notice = notice
            for screen in (each for each in app.screen_stack if isinstance(each, BaseScreen)):
                screen.header.redraw()


def _asks(update: Update) -> bool:
    return not (update.asked is None or isinstance(update.asked, NextGame))


def _turn_in(update: Update) -> tuple[int, int | None, bool]:
    """A key for the current turn, which changes only with the turn or with a stand-in."""
    turn = update.sights[ONLOOKER].scene.turn
    return update.evening.game.number, turn, turn in update.seats


def _whose_turn(update: Update) -> str:
    game, turn = update.evening.game, update.sights[ONLOOKER].scene.turn
    is_one_of_several = turn is not None and turn in update.seats and len(update.seats) > 1
    whose = f"{game.names[turn or 0]}'s" if is_one_of_several else "Your"
    return f"{whose} turn"
