"""A board laid out in a window, without the app."""

from functools import partial

from rich.console import Console

from tui.board.framing import BoardLayout, draw_foot, draw_tray, is_compact
from tui.board.stacking import money_line
from tui.drawing.inks import PALETTES, inks
from tui.drawing.lines import line
from tui.drawing.panel import Panel

INK_CONSOLE = Console(theme=inks(PALETTES["tavern"]))


def laid_out(board, room):
    """The panels as the seat to play has them, with one line of talk in the log."""
    prompt = (board.scene.moves and board.prompt()) or line("Somebody is playing.")
    foot = draw_foot(prompt, board.buttons(), room)
    panels = BoardLayout(
        table=Panel(board.table_alone if is_compact(room) else board.table),
        bets=Panel(board.bets),
        tray=Panel(lambda size: draw_tray(board, foot, size)),
        stock=Panel(board.stock),
        log=Panel(lambda size: [line("Bo: hello")]),
    )
    panels.arrange(board, room, foot, None)
    panels.frame(board, room, None, None, partial(money_line, board, board.scene.viewer))
    for panel in panels:
        if panel.size.height:
            panel.draw()
    return panels


def text_of(panels):
    def row(y):
        across = (panel for panel in panels if panel.holds(panel.left, y))
        return "".join(s.text for p in across for s in p.segments(y - p.top, INK_CONSOLE))

    return [row(y) for y in range(max(panel.top + panel.size.height for panel in panels))]
