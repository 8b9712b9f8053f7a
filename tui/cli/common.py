"""Arguments and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import Impossible, Refused
from engine.session.session import Session
from saves import library
from saves.errors import SaveError
from saves.reading import load
from tui.cli.errors import OutputLost
from tui.words.phrases import row_as_a_sentence

if TYPE_CHECKING:
    from rich.console import Console

_AS_LISTS = "bones.as_lists"
_TOLD_EVERY = 200


def _completing(what: str) -> Callable[[click.Context, click.Parameter, str], Any]:
    """A completer from `tui.cli.completion`, imported only when a shell's Tab asks for it."""
    return lambda context, _, typed: getattr(import_module("tui.cli.completion"), what)(
        context, typed
    )


def _written_out(context: click.Context, _: click.Parameter, seats: Sequence[str]) -> Sequence[str]:
    if not seats or context.resilient_parsing:
        return seats
    from tui.setup.shorthand import expand_seat

    return tuple(expand_seat(seat, files=True) for seat in seats)


game_argument = click.argument("game", shell_complete=_completing("game_names"))
optional_game_argument = click.argument(
    "game", required=False, shell_complete=_completing("game_names")
)
complete_saves = _completing("saves")
save_argument = click.argument("save", required=False, shell_complete=complete_saves)
seat_option = click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="SEAT",
    callback=_written_out,
    shell_complete=_completing("characters"),
    help="A name, then any pairs: Ann,purse=200 or Vex,bot=expert. Give one for each seat.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    shell_complete=_completing("options"),
    help="An option of the game; `bones rules GAME` lists them.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Fixes the dice and the bots.")
new_file_option = click.option(
    "--save",
    "path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Save to this new file, and not among the other sessions.",
)
number_option = click.option(
    "--game",
    "number",
    type=int,
    metavar="N",
    help="Which of the session's games; the last if not given.",
)
view_option = click.option(
    "--view",
    metavar="table|revealed|all|NAME",
    help="Whose secrets to show. By default nobody's; for one person among bots, revealed.",
)
plain_option = click.option("--plain", is_flag=True, help="Lines of text, and no full screen.")
lists_option = click.option(
    "--plain",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _, plain: context.meta.update({_AS_LISTS: plain}),
    help="Tables as lists, for a screen reader.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def variant_option(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--variant` to a command, putting the variants' values before its `settings`."""

    @wraps(command)
    def with_variants(variant: Sequence[str], **given: Any) -> None:
        if variant:
            from tui.setup.shorthand import as_pairs, variant_values

            if given["game"] is None:
                raise Refused("--variant needs the name of a game.")
            named = (variant_values(given["game"], name, files=True) for name in variant)
            pairs = [pair for values in named for pair in as_pairs(values)]
            given["settings"] = (*pairs, *given["settings"])
        command(**given)

    return click.option(
        "--variant",
        multiple=True,
        metavar="NAME|FILE",
        shell_complete=_completing("variants"),
        help="A named set of options, or a .toml file of one; `bones variants` lists them.",
    )(with_variants)


def read_session(save: str | None) -> Session:
    loaded = load(library.find(save))
    if loaded.notice:
        print(loaded.notice, file=sys.stderr)
    return click.get_current_context().with_resource(blaming_the_save(loaded.session))


@contextmanager
def blaming_the_save(session: Session) -> Iterator[Session]:
    """Blame a fault on the save, if the save turns out to break the rules.

    Loading does not judge a save's steps, so a forged one can trip up what comes after.
    """
    try:
        yield session
    except (Refused, SaveError, OutputLost, OSError):
        raise
    except Exception:
        check_rules(session)
        raise


def check_rules(session: Session) -> None:
    from engine.session.verify import verify

    try:
        verify(session)
    except Impossible as error:
        raise SaveError(f"The save's checksums are sound, but {error}.") from error


def reading_progress(done: int, total: int) -> None:
    """Say now and then, on a terminal, how far the first reading of the saves has come."""
    if done and not done % _TOLD_EVERY and sys.stderr.isatty():
        print(f"Read {done:,} of {total:,} saves.", file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """A Rich console without markup, since names pass through it. A pipe gets a wide one."""
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    width = 120 if piped else None
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar on a terminal's standard error, and give a way to advance it."""
    from rich.progress import Progress

    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


def wants_lists() -> bool:
    """Whether the command was given the `--plain` of `lists_option`."""
    return bool(click.get_current_context().meta.get(_AS_LISTS))


def print_table(
    title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], *, words: int = 1
) -> None:
    """Print a table whose first `words` columns are words, and the rest figures.

    Under `--plain`, each row is a line that names its own columns.
    """
    if wants_lists():
        print(f"{title}.", *(row_as_a_sentence(headings, row) for row in rows), "", sep="\n")
        return
    from rich import box
    from rich.table import Table

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, min_width=len(title))
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="left" if at < words else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console().print(table)
