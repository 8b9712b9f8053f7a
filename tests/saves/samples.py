"""Small sessions to cut, spoil and forge, and disks that fail under them."""

import errno
import os
from functools import cache
from itertools import accumulate
from random import Random

import pytest

from engine.session.log import BoughtIn, Branched, Entry, Joined, Left, Recast
from engine.session.players import Player
from saves import frames
from saves.codec import encode
from saves.errors import NotSaved
from saves.saved_table import SavedTable
from tests.support import enter, open_table, saved_bytes, step

PLAYERS = [Player("Ann"), Player("Bo")]


@cache
def evening():
    """The log of a short session that holds every event that belongs to no one game."""
    table = enter(open_table("farked", ["Ann", "Bo"], target=100), "223346")
    table.undo()
    enter(table, "123346", "bank")
    for event in (Joined("Zoë", 70, None, {}), BoughtIn("Bo", 5), Recast("Bo", "casual", {})):
        table.reseat(event)
    table.reseat(Left("Ann"))
    table.session.fold(Entry((Branched(bytes(32)),)))
    table.start("barbudi", {"forfeit": "tea"})
    return tuple(enter(table, "6", "2", "banco 9", "cover 9", "1 3").session.log)


def frame_ends(log):
    """The offset at which each entry's frame ends."""
    sizes = (len(frames.frame(encode(entry), 0)) for entry in log)
    return list(accumulate(sizes, initial=len(frames.HEADING)))[1:]


def sit_down(path=None, steps=0):
    saved_table = SavedTable.new("farked", PLAYERS, {}, seed=1, path=path)
    advance(saved_table, steps)
    return saved_table


def advance(saved_table, steps=1):
    for _ in range(steps):
        step(saved_table.table, Random(saved_table.table.stamp))


def saved(path, steps=5):
    """Leave a save at the path, and give its log."""
    with sit_down(path, steps) as saved_table:
        return saved_table.table.session.log


def failing(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def fill_the_disk(patch, room):
    """Let so many more bytes be written."""
    write = os.write

    def limited(descriptor, data):
        nonlocal room
        if not room:
            failing(errno.ENOSPC)()
        written = write(descriptor, data[:room])
        room -= written
        return written

    patch.setattr(os, "write", limited)


def check_in_step(saved_table):
    assert saved_table.journal.path.read_bytes() == saved_bytes(saved_table.table.session)


def check_step_fails(saved_table, reason):
    session = saved_table.table.session
    before = (list(session.log), session.game.state, session.throws)
    with pytest.raises(NotSaved, match=reason):
        advance(saved_table)
    assert (session.log, session.game.state, session.throws) == before
