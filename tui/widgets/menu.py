"""Lists and tables to choose from."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, OptionList

_J_AND_K: list[BindingType] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]


def can_page(options: OptionList) -> bool:
    """Whether a list has been laid out. Textual raises if one is paged before that."""
    return bool(options.scrollable_content_region)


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
