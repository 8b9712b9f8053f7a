"""The `bones` command. Each subcommand is declared by its feature, and listed here."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import resolve_name

import click

from engine.errors import Refused
from engine.text import escape_controls
from saves.errors import SaveError
from tui.cli import streams
from tui.cli.errors import OutputLost, WorkerLost, crash_report

BAD_FILE, WRONG_CALL, FAULT, WORKER_LOST, INTERRUPTED = 1, 2, 70, 71, 130

_EXAMPLES = """\b
Examples:
  bones                                   the lobby
  bones road                              seven houses on one purse
  bones play farked                       you against two bots
  bones play sabacc --seat Ann --seat Bo  two people at one keyboard
  bones resume --plain                    the latest session, as lines of text
"""
_COMMANDS = {
    "characters": "tui.setup.cli:characters",
    "club": "tui.club.cli:club",
    "invitations": "tui.guests.cli:invitations",
    "knockout": "tui.table.cli:knockout",
    "odds": "tui.learning.cli:odds",
    "play": "tui.table.cli:play",
    "recover": "tui.sessions.cli:recover",
    "replay": "tui.replay.cli:replay",
    "restore": "tui.sessions.cli:restore",
    "resume": "tui.table.cli:resume",
    "review": "tui.replay.cli:review",
    "rivals": "tui.rivals.cli:rivals",
    "road": "tui.road.cli:road",
    "rules": "tui.learning.cli:rules",
    "saves": "tui.sessions.cli:list_saves",
    "settle": "tui.club.cli:settle",
    "show": "tui.sessions.cli:show",
    "simulate": "tui.cli.simulate:simulate",
    "solve": "tui.learning.cli:solve",
    "stats": "tui.club.stats_cli:stats",
    "train": "tui.learning.cli:train",
    "variants": "tui.setup.cli:variants",
    "verify": "tui.sessions.cli:verify",
}
"""Where each subcommand is. Only the one that is run is imported."""


class _Bones(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None


@click.group(
    cls=_Bones,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="bones", message="%(prog)s %(version)s")
@click.pass_context
def bones(context: click.Context) -> None:
    """A dice table for the terminal. With no command, it opens the lobby."""
    if context.invoked_subcommand is None:
        from tui.cli.full_screen import lobby

        lobby()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    if "_BONES_COMPLETE" in os.environ:
        import_module(f"{__name__}.completion")
    with streams.watched_errors():
        return _run(arguments)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        with streams.watched_output():
            # On Windows, Click would take a name such as "Who?" for a pattern of files.
            status = bones.main(
                arguments, "bones", standalone_mode=False, windows_expand_args=False
            )
        return status or 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "bones"
        problem = " ".join(map(escape_controls, error.format_message().split()))
        return _fail(f"{problem}\nSee `{command} --help`.", WRONG_CALL)
    except Refused as error:
        return _fail(error, WRONG_CALL)
    except SaveError as error:
        return _fail(error, BAD_FILE)
    except OutputLost as error:
        return 0 if error.unwanted else _fail(error, BAD_FILE)
    except WorkerLost as error:
        return _fail(f"{error} Try fewer --cores.", WORKER_LOST)
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except Exception as error:
        return _fail(crash_report(error), FAULT)


def _fail(reason: object, status: int) -> int:
    print(f"bones: {reason}", file=sys.stderr)
    return status
