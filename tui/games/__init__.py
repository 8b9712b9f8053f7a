"""Each game's wording, board and rules page, in a folder named as in `engine.games`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from engine.games import folder
from engine.records import Record
from engine.rules import AnyRules
from tui.words.wording import AnyWording

if TYPE_CHECKING:
    from tui.board.board import AnyBoard


class Parts(Record):
    """Declares how a game is shown, each part as "module:name". It is imported when first used."""

    wording: str
    board: str
    lesson: str | None = None


@cache
def parts_of(game: str) -> Parts:
    parts: Parts = import_module(f"{__name__}.{folder(game)}").PARTS
    return parts


def has_lesson(game: str) -> bool:
    return parts_of(game).lesson is not None


@cache
def wording_of(game: str) -> type[AnyWording]:
    wording: type[AnyWording] = resolve_name(parts_of(game).wording)
    return wording


def wording_for(rules: AnyRules) -> AnyWording:
    return wording_of(rules.about.name)(rules)


def board_for(rules: AnyRules) -> "AnyBoard":
    board: AnyBoard = resolve_name(parts_of(rules.about.name).board)(rules)
    return board


def page_of(game: str) -> str:
    return (Path(__file__).parent / folder(game) / "rules.md").read_text(encoding="utf-8")
