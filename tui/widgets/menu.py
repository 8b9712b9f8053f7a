"""Lists and tables to choose from."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable, OptionList

from tui.drawing.lines import wrapped

_J_AND_K: list[BindingType] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]

_WIDEST_MENU, _FRAME = 76, 4


def menu_width(window_width: int) -> int:
    """The cells across a `#menu` in its box, as boxes.tcss lays it out."""
    return min(window_width - _FRAME, _WIDEST_MENU)


def can_page(options: OptionList) -> bool:
    """Whether a list has been laid out. Textual raises if one is paged before that."""
    return bool(options.scrollable_content_region)


def with_detail(label: Content, detail: str, column: int, width: int) -> Content:
    """An entry whose detail is wrapped from `column` on: beside the label, or else beneath it."""
    new_row = "\n" + " " * column
    gap = " " * (column - label.cell_length) or new_row
    rows = (row.plain for row in wrapped(detail, max(1, width - column)))
    return Content.assemble(label, gap, new_row.join(rows)) if detail else label


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = _J_AND_K

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith("page_") or can_page(self)


class RowTable(DataTable[Text]):
    """A table of rows to choose from. Cells are `Text`, since a string would be markup."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *_J_AND_K,
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, classes="box", cursor_type="row")

    @on(DataTable.RowHighlighted)
    @on(DataTable.RowSelected)
    def _stop_unless_a_row(self, event: DataTable.RowHighlighted | DataTable.RowSelected) -> None:
        """Stop a row's message if there is no such row, as when the table is empty or loading."""
        if not self.is_valid_row_index(event.cursor_row):
            event.stop()
