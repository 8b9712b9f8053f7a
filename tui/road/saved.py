"""The runs among the saves: whose are waiting, and who is likely to want one."""

from pathlib import Path
from typing import NamedTuple

from engine.evening.runs import RunResult
from engine.names import same_name, seat_name
from engine.session.players import DEFAULT_PLAYERS
from saves.book import book_or_blank
from saves.cache import Progress
from saves.digests import DIGESTS


class WaitingRun(NamedTuple):
    path: Path
    result: RunResult


class Travellers:
    def __init__(self, progress: Progress = lambda done, total: None) -> None:
        """Read the saves, which a screen does in a thread."""
        self._called = book_or_blank()[0].person
        saves = [(each.save.path, each.value) for each in DIGESTS.every(progress) if each.value]
        # Of a run's copies the latest stands, so that an older one cannot undo a loss.
        runs = {d.id.own: WaitingRun(path, d.run) for path, d in reversed(saves) if d.run}
        standing = {run.path for run in runs.values()}
        self.waiting = [
            WaitingRun(path, digest.run)
            for path, digest in saves
            if digest.run and path in standing and not (digest.run.is_over or digest.is_branch)
        ]
        """The runs in progress, the latest first."""
        people = (player.name for _, digest in saves for player in digest.players if not player.bot)
        self._people = [*map(self._called, dict.fromkeys(people))]

    @property
    def likeliest(self) -> str:
        """Whoever has the latest run in progress, or else whoever played last."""
        travelling = (self._called(run.result.name) for run in self.waiting)
        return next(iter((*travelling, *self._people)), DEFAULT_PLAYERS[0].name)

    def named(self, typed: str) -> str:
        """A typed name, as the club spells it. Raises Refused for one that no seat may have."""
        return seat_name(self._called(seat_name(typed, self._people)), self._people)

    def run_of(self, name: str) -> Path | None:
        at = same_name(name, [self._called(run.result.name) for run in self.waiting])
        return None if at is None else self.waiting[at].path
