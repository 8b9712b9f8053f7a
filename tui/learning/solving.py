"""Solving a table's own rules, so that its coach is exact from then on."""

import asyncio
import threading

from engine.coach import Problem, Progress, find_coach
from engine.errors import Refused
from engine.rules import AnyRules
from saves import solutions
from tui.client.table import TableClient

SOLVED = "Solved: odds, hints and reviews under these rules are now exact."


class _Stopped(Exception):
    """Ends the solver's thread."""


def problem_at(client: TableClient) -> Problem:
    """What solving this table would take. Raises Refused, with the reason, if it cannot be done."""
    coach = find_coach(client.rules)
    if coach is None or coach.exact:
        raise Refused("There is no estimate here to make exact.")
    problem = coach.problem()
    if not client.update.role.keyboard:
        raise Refused("Solving runs on the host's machine, so only the host can start it.")
    return problem


def can_solve(client: TableClient) -> bool:
    try:
        problem_at(client)
    except Refused:
        return False
    return True


def solve(rules: AnyRules, problem: Problem, progress: Progress) -> None:
    """Solve a problem and keep the solution. Raises SaveError if it cannot be kept."""
    solutions.keep(rules.about.name, problem.name, problem.solve(progress))


async def solve_table(client: TableClient, progress: Progress) -> None:
    """Solve a table in a thread, which ends if this is cancelled. `progress` runs on the loop."""
    loop, stopped = asyncio.get_running_loop(), threading.Event()

    def tell(done: float) -> None:
        if not stopped.is_set():
            progress(done)

    def report(done: float) -> None:
        if stopped.is_set():
            raise _Stopped
        loop.call_soon_threadsafe(tell, done)

    try:
        await asyncio.to_thread(solve, client.rules, problem_at(client), report)
    finally:
        stopped.set()
