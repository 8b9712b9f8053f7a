"""Keeps what the solvers find, since they may not touch files.

A player's own solutions are cached. The files that are shipped with a game are rebuilt by

    python -m saves.solutions GAME [FOLDER]
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from engine import games
from saves import library, side_files
from saves.cache_file import CacheFile
from saves.errors import SaveError, shown
from saves.report_cards import REPORT_CARDS

_FOLDER = "solutions"


def recall(name: str) -> bytes | None:
    """Give the solution that is kept under a name, if a sound one is."""
    return _file(name).read()


def keep(game: str, name: str, solution: bytes) -> None:
    """Keep a solution, and forget that game's grades, which may rest on estimates.

    Raises SaveError if it cannot be kept.
    """
    _file(name).write(solution)
    if recall(name) != solution:
        folder = shown(library.home() / _FOLDER)
        raise SaveError(f"The solution cannot be kept in {folder}. Is the disk full or read-only?")
    if graded := REPORT_CARDS.read():
        others = (mark for mark, cards in graded.items() if all(c.game != game for c in cards))
        REPORT_CARDS.write({mark: graded[mark] for mark in others})


def _file(name: str) -> CacheFile[bytes]:
    return CacheFile(f"{_FOLDER}/{name}", name, bytes)


def main(arguments: Sequence[str] | None = None) -> None:
    solvers = {name: solver for name in games.NAMES if (solver := games.parts_of(name).solver)}
    parser = ArgumentParser("python -m saves.solutions", description="Solve a game afresh.")
    parser.add_argument("game", choices=solvers)
    parser.add_argument("folder", type=Path, nargs="?", help="by default, the game's own")
    given = parser.parse_args(arguments)
    folder = given.folder or Path(games.__file__).with_name(games.folder(given.game))
    for name, data in resolve_name(solvers[given.game])():
        side_files.write(folder / name, data)
        print(f"Wrote {folder / name}, of {len(data):,} bytes.")


if __name__ == "__main__":
    main()
