"""The commands that list and save named variants and characters."""

import sys
from collections.abc import Callable
from typing import Any

import click

from engine import games
from engine.errors import Refused
from engine.options import read_pairs
from saves.errors import shown
from saves.presets import Characters, NameTaken, PresetStore, StoredPreset, Variants
from tui.cli import common
from tui.setup.shorthand import as_pairs


def _saving_options(command: Callable[..., None]) -> Callable[..., None]:
    name = click.option("--save", "name", metavar="NAME", help="Save what is --set under a name.")
    about = click.option("--about", default="", metavar="TEXT", help="With --save: what it is.")
    replace = click.option("--replace", is_flag=True, help="With --save: the name may be taken.")
    return name(about(replace(common.json_option(command))))


@click.command(
    epilog="""\b
Examples:
  bones variants farked
  bones variants farked --save Friday --variant "Classic Farkle" --set target=5000
  bones play farked --variant Friday
"""
)
@common.optional_game_argument
@common.set_option
@common.variant_option
@_saving_options
def variants(game: str | None, **asked: Any) -> None:
    """List the named variants of a game, or of all; or save one."""
    if asked["name"] is not None and game is None:
        raise Refused("A variant is of one game: bones variants GAME --save NAME --set KEY=VALUE")
    if asked["name"] is not None and game:
        asked["settings"] = (*as_pairs(games.implied(game)), *asked["settings"])
    _list_or_save(Variants(game or "", files=True), **asked)


@click.command(
    epilog="""\b
Examples:
  bones characters --save Lando --set gambling=8D --set skifter=on
  bones play sabacc --seat Ann,character=Lando --seat Vex,bot=casual,character=Cheat
"""
)
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="With --save: one of its traits."
)
@_saving_options
def characters(**asked: Any) -> None:
    """List the named characters, or save one."""
    _list_or_save(Characters(files=True), **asked)


def _list_or_save(
    preset_store: PresetStore,
    settings: tuple[str, ...],
    name: str | None,
    about: str,
    replace: bool,
    as_json: bool,
) -> None:
    if name is None:
        if settings or about or replace:
            raise Refused(f"To save a {preset_store.kind}, name it with --save NAME.")
        _list(preset_store, as_json)
        return
    try:
        path = preset_store.save(name, read_pairs(settings), about, replace=replace)
    except NameTaken as taken:
        raise Refused(f"{taken} Add --replace to replace it.") from taken
    if as_json:
        common.print_json({"file": str(path)})
    else:
        print(f"Saved as {shown(path)}")


def _list(preset_store: PresetStore, as_json: bool) -> None:
    for fault in preset_store.faults:
        print(f"Left out: {fault}", file=sys.stderr)
    if as_json:
        common.print_json(
            {f"{preset_store.kind}s": [_described(each) for each in preset_store.every]}
        )
        return
    for each in sorted(preset_store.every, key=lambda each: each.game):
        game = f" ({each.game})" if each.game and not preset_store.game else ""
        print(f"{each.preset.name}{game}: {each.preset.help}")
        details = (" ".join(as_pairs(each.preset.values)), each.path and shown(each.path))
        for detail in filter(None, details):
            print(f"    {detail}")
    print(f"\nThis table's own {preset_store.kind}s are the files in {shown(preset_store.folder)}")


def _described(named: StoredPreset) -> dict[str, object]:
    return {
        "name": named.preset.name,
        "game": named.game or None,
        "about": named.preset.help,
        "values": dict(named.preset.values),
        "file": named.path and str(named.path),
    }
