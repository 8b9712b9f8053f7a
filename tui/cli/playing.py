"""The commands that sit down at a table: the lobby, `play`, `resume` and `replay`."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine import games
from engine.errors import Refused
from engine.options import read_pairs
from engine.players import REGULARS, read_player
from engine.replay import Replay
from saves import library
from saves.sitting import Sitting
from tui.cli import common

if TYPE_CHECKING:
    from tui.host.host import Host


def lobby() -> None:
    _ready_terminal("bones play farked --plain")
    _full_screen(None)


@click.command(
    epilog="""\b
Examples:
  bones play farked --set target=2500
  bones play barbudi --seat Ann,purse=200 --seat Bo --seat Vex,bot=casual
  bones play farked --seat Ann --seat Bo --dice manual --plain
"""
)
@common.game_argument
@common.seat_option
@common.set_option
@common.seed_option
@click.option(
    "--dice",
    type=click.Choice(["seeded", "manual"], case_sensitive=False),
    default="seeded",
    help="With manual, you throw real dice and type their faces.",
)
@common.new_file_option
@common.plain_option
def play(
    game: str,
    seats: tuple[str, ...],
    settings: tuple[str, ...],
    seed: int | None,
    dice: str,
    path: Path | None,
    plain: bool,
) -> None:
    """Start a new session; with no seats, you against bots."""
    players = [read_player(seat) for seat in seats] or REGULARS
    options = read_pairs(settings)
    games.find(game)
    if not plain:
        _ready_terminal("--plain")
    manual = dice == "manual"
    _sit(Sitting.new(game, players, options, seed=seed, manual_dice=manual, path=path), plain)


@click.command(epilog="Example: bones resume 2026-03-14-farked --plain")
@common.save_argument
@common.plain_option
def resume(save: str | None, plain: bool) -> None:
    """Go on from the exact step; by default, in the latest session."""
    path = library.find(save)
    if not plain:
        _ready_terminal("--plain")
    _sit(Sitting.resumed(path), plain)


@click.command(epilog="Example: bones replay --game 1")
@common.save_argument
@common.number_option
@common.plain_option
def replay(save: str | None, number: int | None, plain: bool) -> None:
    """Step through a game, forward and back."""
    replaying = Replay(common.read_session(save), number)
    if not plain:
        _ready_terminal("--plain")
        _full_screen(replaying)
        return
    from tui.plain.launch import replay_plainly

    replay_plainly(replaying)


def _sit(sitting: Sitting, plain: bool) -> None:
    from tui.host.host import Host

    with sitting, common.suspecting(sitting.table.session):
        if plain:
            from tui.plain.launch import play_plainly

            play_plainly(Host(sitting))
        else:
            _full_screen(Host(sitting))


def _full_screen(opening: "Host | Replay | None") -> None:
    from tui.app.launch import launch

    launch(opening)


def _ready_terminal(instead: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused(f"The full screen needs a terminal. For lines of text, use {instead}.")
    # Starting up makes much that lasts and little garbage. The app turns the collector back on.
    gc.disable()


COMMANDS = (play, resume, replay)
