"""A shared table's dice cannot be foreseen from its save, or from any copy of that."""

import shutil
from pathlib import Path
from random import Random

import pytest

from engine import dice
from engine.errors import IllegalMove
from engine.hosting.awaiting import would_be_secret
from engine.rules import ONLOOKER, Throw
from engine.session.log import Unseeded
from engine.session.players import read_player
from engine.session.session import Session
from engine.session.verify import ThrowCount, throw_count, verify
from engine.study.replay import Replay
from saves.errors import NotSaved
from saves.invitations import folder
from saves.reading import load
from saves.saved_table import SavedTable
from tests.hosting import PaperDoor
from tests.support import enter, fill_the_disk_once, play_out, step
from tui.host.host import Host

OLD_SAVE = Path(__file__).parents[2] / "old_saves/format-1/farked-unfinished.bones"
STEPS = 40


def saved_table(game="farked", seats=("Ann", "Bo"), options=None, **way):
    return SavedTable.new(game, map(read_player, seats), options or {}, **way)


def share(saved_table):
    Host(saved_table).share(PaperDoor())
    return saved_table


def copy_of(path):
    return Path(shutil.copy(path, path.with_name(f"copy of {path.name}")))


def next_throws(saved_table):
    """Close it after a few steps, which are the same wherever the dice are."""
    with saved_table:
        table, before = saved_table.table, saved_table.table.stamp
        log = play_out(table, steps=STEPS).session.log
    return [entry.faces for entry in log[before:] if entry.faces]


def resumed_copy(live):
    return SavedTable.resumed(copy_of(live.journal.path))


def recovered_copy(live):
    return SavedTable.recovered(load(live.journal.path).session)


@pytest.mark.parametrize("copied", [resumed_copy, recovered_copy])
@pytest.mark.parametrize(
    ("is_shared", "seed", "is_foreseen"),
    [(False, None, True), (True, None, False), (True, 7, True)],
)
def test_a_copy_foresees_the_dice_only_if_unshared_or_with_a_chosen_seed(
    copied, is_shared, seed, is_foreseen
):
    live = share(saved_table(seed=seed)) if is_shared else saved_table(seed=seed)
    assert (next_throws(copied(live)) == next_throws(live)) == is_foreseen


def test_a_copy_from_before_sharing_foresees_nothing():
    live = saved_table()
    assert next_throws(resumed_copy(live)) != next_throws(share(live))


def test_the_dice_stay_fresh_when_resumed_without_guests_and_a_chosen_seed_stays_chosen():
    for seed in (None, 7):
        with share(saved_table(seed=seed)) as first:
            path = first.journal.path
        twins = SavedTable.resumed(copy_of(path)), share(SavedTable.resumed(path))
        assert (next_throws(twins[0]) == next_throws(twins[1])) == bool(seed)
        assert sum(e.events == (Unseeded(),) for e in load(path).session.log) == (not seed)


@pytest.mark.parametrize("was_shared", [False, True])
def test_an_old_save_is_known_to_have_been_shared_by_its_guest_book(was_shared, tmp_path):
    path = Path(shutil.copy(OLD_SAVE, tmp_path))
    if was_shared:
        book = folder() / load(path).session.identity / "1.json"
        book.parent.mkdir(parents=True)
        book.write_text("{}")
    twins = SavedTable.resumed(copy_of(path)), SavedTable.recovered(load(path).session)
    ahead = next_throws(SavedTable.resumed(path))
    assert [next_throws(twin) != ahead for twin in twins] == [was_shared] * 2
    assert path.read_bytes().startswith(OLD_SAVE.read_bytes())
    verify(load(path).session)


def test_a_branch_has_a_seed_of_its_own_until_it_is_shared_in_turn():
    for seed in (None, 7):
        with share(saved_table(seed=seed)) as live:
            replay = Replay(play_out(live.table, steps=9).session)
        replay.seek(5)
        branch = SavedTable.branched(replay.log_so_far())
        twin = resumed_copy(branch)
        assert not twin.table.session.has_fresh_dice
        assert next_throws(twin) != next_throws(share(branch))
        verify(twin.table.session)


@pytest.mark.parametrize("stands_in", [False, True])
def test_bots_and_stand_ins_have_fresh_whims(stands_in):
    def whims(table):
        # The generator is the thought's last argument.
        return {table.bot_thought().args[-1].random() for _ in range(3)}

    with saved_table(
        seats=("Ann" if stands_in else "Ann,bot=random", "Bo"), manual_dice=True
    ) as live:
        table = enter(live.table, "155234")
        if stands_in:
            table.away("Ann", "random")
        seeded = whims(table)
        share(live)
        assert (len(seeded), len(whims(table) - seeded)) == (1, 3)


def test_undo_and_redo_with_real_dice_pass_over_the_sharing():
    with saved_table(manual_dice=True) as live:
        table = enter(live.table, "155234")
        share(live)
        table.undo()
        table.redo()
    assert (table.session.has_fresh_dice, table.game.entries[-1].faces) == (
        True,
        (1, 5, 5, 2, 3, 4),
    )
    assert throw_count(table.session) == ThrowCount(seeded=0, fresh=0, typed=1)


def test_fresh_dice_cannot_be_typed_or_thrown_again_by_filling_the_disk(monkeypatch):
    with share(saved_table()) as live:
        table = live.table
        coming = table.coming_faces()
        with pytest.raises(IllegalMove, match="its own dice"):
            table.throw((1,) * 6)
        fill_the_disk_once(monkeypatch)
        with pytest.raises(NotSaved):
            table.throw()
        table.throw()
    assert table.game.entries[-1].faces == coming


def test_a_table_that_cannot_save_its_fresh_dice_is_not_shared(monkeypatch):
    with saved_table() as live:
        host = Host(live)
        fill_the_disk_once(monkeypatch)
        with pytest.raises(NotSaved):
            host.share(PaperDoor())
    assert (host.is_shared, live.table.session.has_fresh_dice) == (False, False)


def test_whether_a_fresh_throw_is_secret_is_known_before_it_is_made(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)
    seats = [f"{name},skifter=on,prepared=on" for name in ("Ann", "Bo", "Cy")]
    with share(saved_table("sabacc", seats, {"hands": 4})) as live:
        table, rng, answers = live.table, Random(1), []
        while not table.game.over:
            expected = isinstance(table.game.pending, Throw) and (would_be_secret(table, None),)
            step(table, rng)
            if expected:
                answers.append((*expected, not table.game.seen(table.game.position, ONLOOKER)))
    assert set(answers) == {(True, True), (False, False)}


def test_verify_says_which_throws_it_checked(bones):
    with saved_table() as live:
        seeded = play_out(live.table, steps=9).session.throws
        assert "the dice are the seed's" in bones("verify").out
        fresh = play_out(share(live).table, steps=STEPS).session.throws - seeded
    ran = bones("verify")
    assert (ran.status, "the seed's" in ran.out) == (0, False)
    assert f"Checked against the seed: {seeded} throws." in ran.out
    assert f"so not checked: {fresh} throws." in ran.out
    report, session = bones("verify", "--json").json, live.table.session
    assert report["throws"] == {"seeded": seeded, "fresh": fresh, "typed": 0}
    assert sum(report["faces"]["6"]) == sum(len(entry.faces or ()) for entry in session.log)
    assert report["steps"] == session.steps()


def test_verify_still_checks_the_throws_from_before_sharing(bones, monkeypatch):
    with saved_table() as live:
        with monkeypatch.context() as rigged:
            coming = live.table.coming_faces()
            rigged.setattr(dice, "throw", lambda *_: tuple(face % 6 + 1 for face in coming))
            live.table.throw()
        play_out(share(live).table, steps=9)
    ran = bones("verify")
    assert ran.status != 0
    assert "its dice are not the seed's" in ran.err


def test_verify_counts_no_throw_of_a_hidden_hand():
    with share(saved_table("sabacc")) as live:
        log = play_out(live.table, steps=4).session.log
    assert throw_count(Session.folded(log)) == ThrowCount(0, 0, 0)


def test_a_table_that_the_first_release_shared_is_fresh_from_its_next_resuming(home):
    shutil.copytree(OLD_SAVE.parents[1] / "homes/1.0.0/home", home)
    (path,) = home.glob("*.bones")
    assert not load(path).session.has_fresh_dice
    SavedTable.resumed(path).close()
    assert load(path).session.has_fresh_dice
