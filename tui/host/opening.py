"""The ways to a running table, and to the saves that a lobby lists."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.hosting.summaries import Evening, evening_of
from engine.options import Value
from engine.players import Player
from engine.replay import Replay
from engine.standings import Career, careers
from saves.errors import Damaged
from saves.reading import load
from saves.sitting import Sitting
from tui.host.host import Host


class Listing(NamedTuple):
    path: Path
    name: str
    played: datetime
    evening: Evening | None
    """None if the save cannot be opened."""


def new_table(
    game: str,
    players: Iterable[Player],
    options: Mapping[str, Value],
    *,
    manual_dice: bool,
    path: Path | None = None,
) -> Host:
    return Host(Sitting.new(game, players, options, manual_dice=manual_dice, path=path))


def new_knockout(
    games: Sequence[str],
    players: Iterable[Player],
    options: Mapping[str, Value],
    *,
    manual_dice: bool,
    path: Path | None = None,
) -> Host:
    return Host(Sitting.new_knockout(games, players, options, manual_dice=manual_dice, path=path))


def resumed_table(path: Path) -> Host:
    return Host(Sitting.resumed(path))


def recovered_table(damage: Damaged) -> Host:
    """In a copy of the good part."""
    if damage.good is None:
        raise damage
    return Host(Sitting.recovered(damage.good))


def branched_table(replay: Replay) -> Host:
    return Host(Sitting.branched(replay.log_so_far()))


def saved_replay(path: Path) -> tuple[Replay, str]:
    """Of the last game, with a notice if the save's tail was torn."""
    loaded = load(path)
    return Replay(loaded.session), loaded.notice


def listing(path: Path) -> Listing:
    from saves.summaries import summarise

    summary = summarise(path)
    evening = evening_of(summary.session) if summary.session else None
    return Listing(path, summary.name, summary.played, evening)


def all_careers() -> list[Career]:
    from saves.summaries import sound_sessions

    return careers(sound_sessions())
