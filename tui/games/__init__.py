"""Each game's wording, board and rules page, in a folder named as in `engine.games`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from engine.games import folder
from engine.rules import AnyRules
from tui.words.wording import AnyWording

if TYPE_CHECKING:
    from tui.board.board import AnyBoard


def wording_of(game: str) -> type[AnyWording]:
    wording: type[AnyWording] = import_module(f"{__name__}.{folder(game)}.wording").WORDING
    return wording


def wording_for(rules: AnyRules) -> AnyWording:
    return wording_of(rules.about.name)(rules)


def board_for(rules: AnyRules) -> "AnyBoard":
    board: AnyBoard = import_module(f"{__name__}.{folder(rules.about.name)}.board").BOARD(rules)
    return board


def page_of(game: str) -> str:
    return (Path(__file__).parent / folder(game) / "rules.md").read_text(encoding="utf-8")
