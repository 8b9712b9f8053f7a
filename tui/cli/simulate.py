"""The `simulate` command, which spreads its games over every core."""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import add
from typing import NamedTuple

import click

from engine.errors import Refused
from engine.options import read_pairs
from engine.session.players import Player, read_player
from engine.study.simulation import Simulation, Tally
from engine.text import counted, folded, listed
from saves.errors import reason
from tui.cli import common
from tui.cli.errors import WorkerLost

MOST_GAMES = 10_000_000
_BATCHES = 400


class _Plan(NamedTuple):
    run: Callable[[range], Tally]
    title: str
    unit: str
    remark: str


@click.command(
    epilog="Example: bones simulate farked --seat A,bot=expert --seat B,bot=casual --games 1000"
)
@common.game_argument
@common.seat_option
@common.set_option
@common.variant_option
@click.option(
    "--games",
    "number",
    type=click.IntRange(1, MOST_GAMES),
    required=True,
    metavar="N",
    help="How many games to play.",
)
@common.seed_option
@click.option("--cores", type=click.IntRange(1, 256), metavar="N", help="All, if not given.")
@common.json_option
@common.lists_option
def simulate(
    game: str,
    seats: tuple[str, ...],
    settings: tuple[str, ...],
    number: int,
    seed: int | None,
    cores: int | None,
    as_json: bool,
) -> None:
    """Play many games between bots, and print how each seat did.

    With road for GAME, and one seat, it plays that bot's runs. A run that is cleared is a win.
    """
    players = tuple(map(read_player, seats))
    if people := [player.name for player in players if not player.bot]:
        raise Refused(f"A simulation is for bots only: add ,bot=casual to {listed(people)}.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    plan = (_runs if folded(game) == "road" else _games)(game, players, settings, seed)
    started = time.perf_counter()
    with common.progress("Playing", number) as advance:
        tally = _play(plan.run, number, cores or os.cpu_count() or 1, advance)
    seconds = time.perf_counter() - started
    results = {player.name: tally.result(seat) for seat, player in enumerate(players)}
    if as_json:
        totals = {"games": number, "steps": tally.steps, "seconds": round(seconds, 3), "seed": seed}
        fields = ("win_share", "win_ci95", "coins", "coins_ci95")
        by_seat = {name: {key: getattr(r, key) for key in fields} for name, r in results.items()}
        common.print_json({**totals, "seats": by_seat})
        return
    title = f"{plan.title}: {counted(number, plan.unit)}, seed {seed}"
    headings = ("Seat", "Bot", "Wins", "95% interval", f"Coins a {plan.unit}", "95% interval")
    rows = []
    for player, result in zip(players, results.values(), strict=True):
        wins = "{:.1%} to {:.1%}".format(*result.win_ci95)
        coins = "{:+,.2f} to {:+,.2f}".format(*result.coins_ci95)
        share, mean = f"{result.win_share:.1%}", f"{result.coins:+,.2f}"
        rows.append((player.name, str(player.bot), share, wins, mean, coins))
    common.print_table(title, headings, rows, words=2)
    print(f"{counted(tally.steps, 'step')} in {seconds:.1f} seconds.")
    if plan.remark:
        print(plan.remark)


def _games(game: str, players: tuple[Player, ...], settings: Sequence[str], seed: int) -> _Plan:
    from tui.games import pages

    simulation = Simulation(game, players, read_pairs(settings), seed)
    played = simulation.table(0).game
    return _Plan(simulation.run, played.title, "game", pages.no_skill(played.about))


def _runs(game: str, players: tuple[Player, ...], settings: Sequence[str], seed: int) -> _Plan:
    from engine.road.runs import RoadSimulation

    if len(players) != 1:
        raise Refused("A run is for one seat, as in: --seat A,bot=casual")
    (player,) = players
    if settings or player != Player(player.name, bot=player.bot):
        raise Refused("The road has its own purse and house rules. Give only a name and a bot.")
    return _Plan(RoadSimulation(str(player.bot), seed).run, "The road", "run", "")


def _play(
    run: Callable[[range], Tally], games: int, cores: int, advance: Callable[[int], None]
) -> Tally:
    from concurrent.futures import BrokenExecutor

    from tui.host.workers import CannotStart, spread

    size = -(-games // _BATCHES)
    batches = [range(first, min(games, first + size)) for first in range(0, games, size)]

    def counting(tally: Tally) -> Tally:
        advance(tally.games)
        return tally

    try:
        with spread([partial(run, batch) for batch in batches], cores) as tallies:
            return reduce(add, map(counting, tallies))
    except BrokenExecutor as error:
        raise WorkerLost("A worker process was killed, perhaps for want of memory.") from error
    except CannotStart as error:
        raise WorkerLost(f"A worker process cannot be started: {reason(error)}.") from error
