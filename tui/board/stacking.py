"""A small window's one column of panels: who gets which rows, and the money that heads it."""

from collections.abc import Iterable

from tui.board.board import AnyBoard, Want
from tui.board.sums import in_brief, in_full
from tui.drawing.lines import BLANK, Line, cut, line

_SHORTEST_NAME = 5


def share_rows(rows: int, given: dict[str, int], wants: Iterable[Want]) -> dict[str, int]:
    """Grant each want in turn, as far as the rows last. The log has whatever is left.

    A panel that is not yet `given` any rows costs one more, for its rule.
    """
    shares = dict(given)
    spare = rows - sum(each + 1 for each in shares.values())
    for panel, most, least in wants:
        has = shares.get(panel, -1)
        granted = min(most, has + spare)
        if granted > has and granted >= (most if least is None else least):
            shares[panel], spare = granted, spare - (granted - has)
    shares["log"] += spare
    return shares


def money_line(board: AnyBoard, seat: int | None, width: int) -> Line:
    """Draw the pot and one seat's purse, abbreviating only sums that would not fit."""
    coins = board.scene.coins
    staked = 0 if board.scene.turn is None else coins.staked
    for write in (in_full, in_brief):
        drawn = line((" Pot ", "soft"), (write(staked), "turn"), " ") if staked else BLANK
        if seat is None:
            break
        before = line(drawn, ("· " if staked else " ", "faint"))
        purse = line((" has ", "soft"), (write(coins.purses[seat]), "gold"), " ")
        room = width - before.width - purse.width
        drawn = line(before, cut(board.names[seat], room), purse)
        if room >= _SHORTEST_NAME:
            break
    return drawn
