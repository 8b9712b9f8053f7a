"""Starting a host for a new, resumed, recovered or branched session."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from engine.options import Value
from engine.session.players import Player
from engine.study.replay import Replay
from saves.errors import Damaged
from saves.saved_table import SavedTable
from tui.host.host import Host


def new_table(
    game: str,
    players: Iterable[Player],
    options: Mapping[str, Value],
    *,
    manual_dice: bool,
    path: Path | None = None,
) -> Host:
    return Host(SavedTable.new(game, players, options, manual_dice=manual_dice, path=path))


def new_knockout(
    games: Sequence[str],
    players: Iterable[Player],
    options: Mapping[str, Value],
    *,
    manual_dice: bool,
    path: Path | None = None,
) -> Host:
    return Host(
        SavedTable.new_knockout(games, players, options, manual_dice=manual_dice, path=path)
    )


def new_run(name: str) -> Host:
    return Host(SavedTable.new_run(name))


def resumed_table(path: Path) -> Host:
    return Host(SavedTable.resumed(path))


def recovered_table(damage: Damaged) -> Host:
    """Open a table on a copy of the good part of a damaged save."""
    if damage.good is None:
        raise damage
    return Host(SavedTable.recovered(damage.good))


def branched_table(replay: Replay) -> Host:
    return Host(SavedTable.branched(replay.log_so_far()))
