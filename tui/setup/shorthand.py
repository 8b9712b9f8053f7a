"""Typed words that stand for values: `variant=`, `character=`, `regular=on` and `purse=last`.

`files` says whether the Bones folder may be read, which is never so for a guest.
"""

from collections.abc import Collection, Mapping
from functools import partial

from engine.errors import Refused
from engine.hosting.commands import Command, Shorthand, read_command
from engine.hosting.updates import Update
from engine.options import MOST_COINS, Switch, Value, read_pairs, spell
from engine.session.players import BOT, PERSON, PURSE, Player, split_seat
from engine.text import folded, listed, quoted

VARIANT, CHARACTER, LAST = "variant", "character", "last"
REGULAR = Switch("regular", "Regular", "Brings the character and age last played with.", False)
_MOST_NAMED = 8


def read_at_table(line: str, update: Update) -> Command | None:
    """Parse a command that was typed at a table; None if the line is not one."""
    files, names = update.role.keyboard, [player.name for player in update.evening.players]
    seat = partial(expand_seat, files=files, at_table=names)
    return read_command(line, update, Shorthand(seat, partial(with_variant, files=files)))


def variant_values(game: str, name: str, *, files: bool) -> Mapping[str, Value]:
    from saves.presets import Variants

    return Variants(game, files=files).find(name.strip()).values


def with_variant(game: str, options: Mapping[str, Value], *, files: bool) -> dict[str, Value]:
    """Expand `variant=` into its options. Those that are typed beside it win."""
    typed = dict(options)
    if VARIANT not in typed:
        return typed
    return {**variant_values(game, str(typed.pop(VARIANT)), files=files), **typed}


def expand_seat(seat: str, *, files: bool, at_table: Collection[str] = ()) -> str:
    """Expand a typed seat's shorthand. `at_table` is all who have sat in this session.

    A typed pair wins over a character, and a character over a regular's own traits.
    """
    name, pairs = split_seat(seat)
    typed, meant = read_pairs(pairs), dict[str, Value]()
    is_regular = REGULAR.read(typed.pop(REGULAR.key, False))
    brings_purse = folded(str(typed.get(PURSE.key))) == LAST
    if is_regular or brings_purse:
        player = _regular(name.strip(), files, at_table)
        if is_regular:
            meant |= {BOT.key: player.bot or PERSON, **player.traits}
        if brings_purse:
            typed[PURSE.key] = min(player.purse, MOST_COINS)
    if CHARACTER in typed:
        from saves.presets import Characters

        meant |= Characters(files=files).find(str(typed.pop(CHARACTER)).strip()).values
    return ",".join([name, *as_pairs(meant | typed)])


def as_pairs(values: Mapping[str, Value]) -> list[str]:
    return [f"{key}={spell(value)}" for key, value in values.items()]


def _regular(name: str, files: bool, at_table: Collection[str]) -> Player:
    if not files:
        raise Refused("Only the host can seat a regular.")
    if folded(name) in map(folded, at_table):
        raise Refused(
            f"{quoted(name)} has sat in this session, and keeps that purse and character."
        )
    from tui.club.saved import read_club

    club = read_club()
    players, name = [each.player for each in club.members], club.book.person(name)
    if found := next((each for each in players if folded(each.name) == folded(name)), None):
        return found
    names = listed(player.name for player in players[:_MOST_NAMED])
    latest = f" The latest regulars are {names}." if names else ""
    raise Refused(f"Nobody called {quoted(name)} has played here before.{latest}")
