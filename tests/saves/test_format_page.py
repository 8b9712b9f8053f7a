"""docs/save-format.md is true, and enough to read a save by."""

import re

import pytest

from engine import dice, games
from engine.moves import Move
from engine.rules import Throw
from engine.session.log import SESSION_EVENTS, Branched, Entry, Interjection
from engine.session.table import Table
from saves import codec, frames
from saves.errors import SaveError
from tests.old_saves.add import interrupted
from tests.saves import event_tables, outside_reader
from tests.saves.samples import evening, frame_ends
from tests.support import enter, framed, open_table, play_out, read_bytes, saved_bytes

PAGE = event_tables.PAGE.read_text(encoding="utf-8")
DATA = framed(map(codec.encode, evening()))


def test_the_page_lists_every_event_as_the_code_has_it():
    listed = PAGE.split(event_tables.HEADING)[1]
    assert listed == event_tables.tables(), "run: python -m tests.saves.event_tables"


def test_the_page_explains_every_event_of_a_session_and_names_the_interjections():
    explained = PAGE.split("## The session\n")[1].split("\n## ")[0]
    [interjections] = re.findall(r"^\| \*\*Interjection.*", PAGE, re.MULTILINE)
    for event in SESSION_EVENTS:
        tag, interjects = event.__struct_config__.tag, issubclass(event, Interjection)
        assert f"`{tag}`" in explained
        assert (f"`{tag}`" in interjections.split("|")[2]) == interjects
        assert outside_reader.takes_a_position({"events": [[tag]]}) == interjects


def test_the_page_gives_the_real_limits_and_move_fields():
    assert f"| A file | {frames.LARGEST_FILE // 2**20} MiB |" in PAGE
    assert f"| A payload | {frames.LARGEST_FRAME // 2**10} KiB |" in PAGE
    assert f"| An array or a map | {codec.MOST_ITEMS} items |" in PAGE
    assert f"`[{', '.join(Move.__struct_fields__)}]`" in PAGE


def test_the_example_frame_is_a_real_one():
    log = enter(open_table("farked"), "5 2 2 4 6 3").session.log
    example = re.findall(r"^    ((?:[0-9a-f]{2} )+) ", PAGE, re.MULTILINE)
    assert bytes.fromhex("".join(example)) == frames.frame(codec.encode(log[4]), 4)


def test_the_example_dice_are_the_real_ones():
    seed = dice.seed_from(1)
    assert outside_reader.seed_for(1) == seed
    assert f"starts `{seed[:4].hex(' ')}`" in PAGE
    assert f"is `{' '.join(map(str, dice.throw(seed, 0, (6,) * 6)))}`" in PAGE


@pytest.mark.parametrize("game", games.NAMES)
def test_an_outside_reader_finds_the_same_standings_and_dice(game):
    table = play_out(open_table(game, 3, seed=4), steps=3)
    table.session.fold(Entry((Branched(bytes(32)),)))
    session, data = play_out(table).session, saved_bytes(table.session)
    assert outside_reader.standings(data) == (session.purses(), session.house)
    due = map(table.game.rules.pending, table.game.states)
    thrown = [pending.sides for pending in due if isinstance(pending, Throw)]
    for (seed, number, saved), sides in zip(outside_reader.throws(data), thrown, strict=True):
        assert outside_reader.faces(seed, number, sides) == saved


def test_an_outside_reader_follows_undo_and_changes_of_seat():
    session = read_bytes(DATA).session
    purses = {player.name: player.purse for player in session.roster.players}
    assert outside_reader.standings(DATA) == (purses, 0)
    assert len(list(outside_reader.throws(DATA))) == session.throws


@pytest.mark.parametrize("game", ["barbudi", "sabacc"])
def test_an_outside_reader_follows_buy_ins_and_abandoned_games(game):
    table = Table(interrupted(game))
    table.buy_in("Ann", 7)
    table.abandon()
    table.undo()
    table.undo()
    table.abandon()
    session, data = table.session, saved_bytes(table.session)
    assert outside_reader.standings(data) == (session.purses(), session.house)
    assert len(list(outside_reader.throws(data))) == session.throws


def test_an_outside_reader_tells_torn_from_damaged_as_bones_does():
    for at in range(frame_ends(evening())[-3], len(DATA)):
        for torn in (DATA[:at], DATA[:at] + bytes(99)):
            assert len(list(outside_reader.entries(torn))) == len(read_bytes(torn).session.log)
        spoiled = DATA[:at] + bytes([DATA[at] ^ 4]) + DATA[at + 1 :]
        with pytest.raises(SaveError):
            read_bytes(spoiled)
        with pytest.raises(ValueError, match="damaged"):
            list(outside_reader.entries(spoiled))
