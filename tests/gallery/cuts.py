"""Finding the numbers and buttons that a screen has cut short."""

import re

from rich.cells import cell_len, set_cell_size
from textual.widgets import Button, DataTable, Input

from tests.tui.pilot import screen_text

_NUMBER = re.compile(r"[+-]?\d[\d,.]*\d%?|[+-]\d|\d%")
_PART_OF_A_NUMBER = re.compile(r"\S*(?<![^\W\d])\d[,.]?…")
_NUMBER_LEFT_OUT = re.compile(r"\S*\s…")
"""How `tui.drawing.lines.cut` ends where a number would not fit."""


def cut_short(pilot):
    screen, text = pilot.app.screen, screen_text(pilot)
    visible = screen._compositor.visible_widgets
    found = _PART_OF_A_NUMBER.findall(text)
    if view := getattr(screen, "board_view", None):
        found += cut_in(view.panels)
        found += [] if view.overlay else missing(screen.buttons(), text)
    for widget, (region, clip) in visible.items():
        rows = text.splitlines()[max(region.y, clip.y) : min(region.bottom, clip.bottom)]
        if isinstance(widget, Button) and len(rows) == region.height:
            found += [widget.label.plain] * (widget.label.plain not in "\n".join(rows))
        elif isinstance(widget, DataTable):
            found += _cut_cells(widget)
        elif isinstance(widget, Input) and len(rows) == region.height:
            found += _cut_text(widget, widget.content_region.intersection(clip).width)
    return found


def cut_in(panels):
    """The numbers that a board's own four panels have cut short or dropped. A log is prose."""
    shown = [panel for panel in panels[:4] if panel.size.height]
    rows = [(each.plain, p.border.room_in(p.size).width) for p in shown for each in p.lines]
    return [
        row.strip()
        for row, width in rows
        if _PART_OF_A_NUMBER.search(row)
        or _NUMBER_LEFT_OUT.search(row)
        or cell_len(row.rstrip()) > width
    ]


def missing(buttons, text):
    """The buttons whose key and caption are not whole on the screen."""
    words = ((each.action.key_text, each.caption or each.action.label) for each in buttons)
    return [
        caption
        for key, caption in words
        if not re.search(f"{re.escape(key)} +{re.escape(caption)}", text)
    ]


def _cut_cells(table):
    """The cells of which only a part of a number shows, within their column or the table."""
    found, left = [], table.cell_padding - round(table.scroll_x)
    for column in table.ordered_columns:
        width = column.get_render_width(table) - 2 * table.cell_padding
        shown = max(0, min(width, table.scrollable_content_region.width - left))
        for cell in table.get_column(column.key):
            is_right = getattr(cell, "justify", None) == "right"
            plain = str(cell).rjust(width) if is_right else str(cell)
            found += [str(cell)] * _splits_a_number(plain, shown)
        left += width + 2 * table.cell_padding
    return found


def _cut_text(field, width):
    """A field's text or placeholder, if one of the field's edges falls within a number."""
    text, left = field.value or field.placeholder, round(field.scroll_x)
    return [text] * any(_splits_a_number(text, edge) for edge in (left, left + width))


def _splits_a_number(text, column):
    at = len(set_cell_size(text, column))
    return any(each.start() < at < each.end() for each in _NUMBER.finditer(text))
