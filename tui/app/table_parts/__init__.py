"""The parts of the table screen. A new one is a file here, and a line in `PARTS`."""

from tui.app.table_parts.commands import CommandsPart
from tui.app.table_parts.curtain import CurtainPart
from tui.app.table_parts.ending import EndingPart
from tui.app.table_parts.game_master import GameMasterPart, RulingDuePart
from tui.app.table_parts.guests import GuestsPart
from tui.app.table_parts.hint import HintPart
from tui.app.table_parts.knockout import KnockoutPart
from tui.app.table_parts.learning import LearningPart
from tui.app.table_parts.money import MoneyPart
from tui.app.table_parts.part import TablePart
from tui.app.table_parts.presence import PresencePart
from tui.app.table_parts.recap import RecapPart
from tui.app.table_parts.saving import SavingPart
from tui.app.table_parts.turn import TurnPart
from tui.app.table_parts.tutor import TutorPart
from tui.app.table_parts.waiting import WaitingPart

PARTS: tuple[type[TablePart], ...] = (
    CurtainPart,
    RulingDuePart,
    GameMasterPart,
    HintPart,
    TutorPart,
    LearningPart,
    RecapPart,
    KnockoutPart,
    WaitingPart,
    EndingPart,
    PresencePart,
    TurnPart,
    SavingPart,
    GuestsPart,
    CommandsPart,
    MoneyPart,
)
"""The table's parts. Where two want the same place or the same key, the earlier has it."""
