"""A run in brief, and each person's best."""

from collections.abc import Callable, Iterable

from engine.records import Record
from engine.session.run import Run
from engine.session.session import Session
from engine.text import folded

BEST_RUNS = 3


class RunResult(Record):
    """How a run stands, or how it ended."""

    name: str
    won: int
    length: int
    purse: int
    games: int
    """At its houses. A throw by the roadside is not one."""
    is_over: bool
    had_advice: bool
    seed_is_chosen: bool
    is_branch: bool

    @classmethod
    def of(cls, run: Run, *, seed_is_chosen: bool, is_branch: bool) -> "RunResult":
        games = sum(not each.is_roadside for each in run.tries)
        standing = run.name, run.won, run.length, run.purse, games, run.is_over
        return cls(*standing, run.had_advice, seed_is_chosen, is_branch)

    @property
    def is_cleared(self) -> bool:
        return self.won == self.length


def run_result(session: Session) -> RunResult | None:
    if session.run is None:
        return None
    is_chosen, is_branch = session.seed_is_chosen, session.is_branch
    return RunResult.of(session.run, seed_is_chosen=is_chosen, is_branch=is_branch)


def best_runs(
    results: Iterable[RunResult], called: Callable[[str], str]
) -> dict[str, list[RunResult]]:
    """Each person's best finished runs, by houses and then by purse, with the best person first.

    A run that was played on from a replay does not count. `called` gives today's names.
    """
    people: dict[str, tuple[str, list[RunResult]]] = {}
    finished = (each for each in results if each.is_over and not each.is_branch)
    for each in sorted(finished, key=lambda run: (-run.won, -run.purse, run.games)):
        name = called(each.name)
        people.setdefault(folded(name), (name, []))[1].append(each)
    return {name: runs[:BEST_RUNS] for name, runs in people.values()}
