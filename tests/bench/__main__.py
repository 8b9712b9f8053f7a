"""Bones's speed and memory, each figure beside the one that it is held to.

    python -m tests.bench [MEASURE]... [--beside CHECKOUT]

The peers are the `bench` extra. The exit status is 1 if a target is missed.
"""

import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from tests.bench.rows import Row, Skipped
from tests.bench.solving import solving
from tests.bench.steps import steps

# Each is a function of that name in the module, and runs the app on a pseudo-terminal.
ON_A_TERMINAL = {
    "start": "opening",
    "keys": "playing",
    "idle": "opening",
    "resume": "opening",
    "linear": "opening",
    "seek": "playing",
    "lobby": "library",
    "fame": "library",
    "disk": "opening",
    "coach": "playing",
    "reviews": "reviewing",
    "sharing": "sharing",
    "slow": "slow_line",
}
MEASURES = [*ON_A_TERMINAL, "steps", "solving"]
BESIDE_A_CHECKOUT = ["start", "keys", "solving"]
SIZES = {"80x24": (80, 24), "140x45": (140, 45), "160x50": (160, 50)}


def measured(name, folder, size, beside):
    if name == "steps":
        return list(steps())
    if os.name != "posix":
        return [Skipped(name, "this system has no pseudo-terminals")]
    if name == "solving":
        return list(solving(beside)) if beside else [Skipped(name, "it needs --beside")]
    if not find_spec("psutil"):
        return [Skipped(name, "psutil is not installed")]
    from tests.bench.stage import Stage

    module, others = ("beside", [beside]) if beside else (ON_A_TERMINAL[name], [])
    measure = getattr(import_module(f"tests.bench.{module}"), name)
    with TemporaryDirectory(prefix="bones-bench-", dir=folder) as scratch:
        return list(measure(Stage(Path(scratch), size), *others))


def cells(row):
    if isinstance(row, Skipped):
        return row.measure, "", row.why, "", "", "", "[yellow]skipped"
    ours, theirs = (
        f"{value:,.{0 if value >= 100 else 1}f} {row.unit}" for value in (row.ours, row.theirs)
    )
    ratio = f"{row.ratio:.{2 if row.ratio >= 0.1 else 3}f}x"
    figures = (row.measure, ours, row.beside, theirs, ratio)
    if row.limit is None:
        return figures
    target = f"{'>=' if row.at_least else '<='} {row.limit:g}x"
    return *figures, target, "[green]holds" if row.holds else "[bold red]MISSED"


@click.command(help=__doc__.splitlines()[0])
@click.argument("measures", nargs=-1, type=click.Choice(MEASURES))
@click.option("--size", type=click.Choice(list(SIZES)), default="80x24", show_default=True)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False),
    help="Where to write the saves, if the temporary folder is not on a real disk.",
)
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout of Bones, to hold start and keys to.",
)
def main(measures, size, folder, beside):
    if beside and not (beside / "tui" / "__main__.py").is_file():
        raise click.UsageError(f"{beside} is not a checkout of Bones.")
    if beside and not set(measures) <= set(BESIDE_A_CHECKOUT):
        raise click.UsageError("Only start and keys can be measured beside another checkout.")
    console = Console()
    if not console.is_terminal:
        console.width = 120
    ours, theirs, ratio = (Column(title, justify="right") for title in ("Bones", "", "Ratio"))
    table = Table("Measure", ours, "Beside", theirs, ratio, "Target", "", box=box.SIMPLE_HEAD)
    table.caption = f"At {size}. Keys and seeks are 95th percentiles; starts and rates are medians."
    if hasattr(os, "getloadavg"):
        # A busy machine slows the peer's quick repaints most, which flatters the ratios.
        table.caption += f" Load at the start: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores."
    missed = False
    try:
        for name in measures or (BESIDE_A_CHECKOUT if beside else MEASURES):
            with console.status(f"Measuring {name}"):
                rows = measured(name, folder, SIZES[size], beside)
            for row in rows:
                table.add_row(*cells(row))
            missed |= any(isinstance(row, Row) and not row.holds for row in rows)
    finally:
        console.print(table)
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
