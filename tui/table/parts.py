"""The parts of the table's screen, and which tables have them."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from engine.hosting.updates import Update
from engine.options import CLOCK
from tui.client.table import TableClient
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart


def _always(update: Update) -> bool:
    return True


def _with_guests(update: Update) -> bool:
    return update.status.company is not None


def _with_a_game_master(update: Update) -> bool:
    return update.evening.game.has_game_master


PARTS: dict[str, Callable[[Update], object]] = {
    "tui.table.curtain:CurtainPart": _always,
    "tui.table.clock:ClockPart": lambda update: update.evening.game.options.number(CLOCK.key),
    "tui.table.table_parts:UndoPart": _always,
    "tui.table.game_master:RulingDuePart": _with_a_game_master,
    "tui.table.game_master:GameMasterPart": _with_a_game_master,
    "tui.learning.table_parts:HintPart": _always,
    "tui.learning.table_parts:TutorPart": _always,
    "tui.learning.table_parts:LearningPart": _always,
    "tui.guests.company_parts:RecapPart": _with_guests,
    "tui.table.speech:SpeechPart": _always,
    "tui.table.knockout:KnockoutPart": lambda update: update.evening.knockout,
    "tui.road.table_parts:RoadPart": lambda update: update.evening.run,
    "tui.guests.company_parts:WaitingPart": _with_guests,
    "tui.table.ending:EndingPart": _always,
    "tui.rivals.table_parts:RivalsPart": _always,
    "tui.guests.company_parts:CautionsPart": _with_guests,
    "tui.guests.company_parts:PresencePart": _with_guests,
    "tui.table.table_parts:TurnPart": _always,
    "tui.table.table_parts:SavingPart": _always,
    "tui.guests.table_parts:GuestsPart": _always,
    "tui.table.table_parts:CommandsPart": _always,
    "tui.club.table_parts:MoneyPart": _always,
}
"""Each part, and when it is needed. Where two want one place on the screen, the earlier has it."""


class Parts:
    """One table's parts, in order. Each is imported and made once an update needs it, and stays."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        self._screen, self._client = screen, client
        self._made: dict[str, TablePart] = {}
        self._add_for(client.update)
        client.watchers.append(self._add_for)

    def __iter__(self) -> Iterator[TablePart]:
        return iter(self._made.values())

    def _add_for(self, update: Update) -> None:
        self._made = {
            name: self._made.get(name) or resolve_name(name)(self._screen, self._client)
            for name, is_needed in PARTS.items()
            if name in self._made or is_needed(update)
        }
