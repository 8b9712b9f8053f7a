"""Going over a game that has been played: replay, verification and review."""

import pytest

from engine import dice, games
from engine.errors import Impossible, Refused
from engine.moves import Move
from engine.records import replace
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import Branched, Entry
from engine.session.session import Session
from engine.session.table import Table
from engine.session.verify import face_counts, verify
from engine.study.replay import Replay
from engine.study.review import review
from engine.study.viewpoints import ALL, TABLE, Viewpoint
from tests.support import enter, open_table, play_out, read_bytes, saved_bytes

THREE_TURNS = ("1 5 3 3 6 2", "bank", "fresh", "2 2 3 3 4 4", "1 2 3 4 6 6", "bank")


def test_stepping_by_turn():
    replay = Replay(enter(open_table("farked"), *THREE_TURNS).session)
    stops = []
    for go in [replay.next_chapter] * 4 + [replay.previous_chapter] * 4:
        go()
        stops.append(replay.step)
    assert stops == [2, 4, 6, 6, 4, 2, 0, 0]


def test_a_branch_keeps_the_past_and_throws_other_dice():
    table = play_out(open_table("farked", seed=1), steps=30)
    replay = Replay(table.session)
    replay.seek(11)
    branch = Session.folded([*replay.log_so_far(), Entry((Branched(dice.seed_from(2)),))])
    assert (branch.is_branch, branch.game.states) == (True, table.game.states[:12])
    play_out(Table(branch), steps=19)
    verify(branch)
    throws = [[e.faces for e in s.game.entries[12:] if e.faces] for s in (branch, table.session)]
    assert throws[0][:3] != throws[1][:3]


def test_a_branch_starts_from_its_own_step_among_like_steps_and_steps_taken_back():
    table = enter(open_table("fifteen"), "1111", "1111", "1111", "2222")
    table.undo()
    enter(table, "1111", "6531").again()
    enter(table, "1111", "1111")
    loaded = read_bytes(saved_bytes(table.session)).session
    for game in loaded.games:
        replay = Replay(loaded, game.number)
        for step in range(replay.last + 1):
            replay.seek(step)
            branch = Session.folded(replay.log_so_far())
            assert (branch.game.number, branch.game.states) == (
                game.number,
                game.states[: step + 1],
            )


def test_an_unfinished_game_keeps_its_secrets_from_replay():
    table = play_out(open_table("sabacc", seed=1), steps=4)
    replay = Replay(table.session)
    assert replay.viewer == ONLOOKER
    for refused in (lambda: replay.view_as(REFEREE), lambda: replay.view_as(0), replay.log_so_far):
        with pytest.raises(Refused):
            refused()
    assert face_counts(table.session) == {}
    ann, bo = Viewpoint(0), Viewpoint(1)
    finished = Replay(play_out(table).session)
    assert finished.viewpoints == (TABLE, Viewpoint(ONLOOKER, revealed=True), ann, bo, ALL)
    alone = play_out(open_table("sabacc", ["Vex,bot=casual", "Ann"], seed=1, hands=1))
    assert Replay(alone.session).viewpoints == (Viewpoint(1, revealed=True), bo, TABLE, ann, ALL)


@pytest.mark.parametrize("name", games.NAMES)
def test_an_honest_session_verifies(name):
    table = play_out(open_table(name, 3, seed=2))
    verify(table.session)
    thrown = sum(len(entry.faces or ()) for entry in table.game.entries)
    assert sum(sum(count.counts) for count in face_counts(table.session).values()) == thrown


def test_verify_finds_dice_that_are_not_the_seeds():
    typed = enter(open_table("farked"), "1 1 1 1 1 1").session.log
    forged = [Entry((replace(typed[0].events[0], manual_dice=False),)), *typed[1:]]
    with pytest.raises(Impossible, match=r"step 1 of game 1 .* not the seed's"):
        verify(Session.folded(forged))


def test_verify_names_the_right_one_of_two_like_steps():
    log = play_out(open_table("fifteen", seed=1), steps=2).session.log
    forged = read_bytes(saved_bytes(Session.folded([*log, log[-2]]))).session
    with pytest.raises(Impossible, match=r"step 3 of game 1 .* not the seed's"):
        verify(forged)


def test_a_padded_score_loads_as_recorded_but_does_not_verify():
    *log, bank = enter(open_table("farked"), "1 5 3 3 6 2", "bank").session.log
    padded = Session.folded([*log, replace(bank, events=(replace(bank.events[0], score=900),))])
    assert padded.game.state.scores == (900, 0)
    with pytest.raises(Impossible, match=r"step 2 of game 1 .* another result"):
        verify(padded)


@pytest.mark.parametrize("seed", range(3))
def test_in_two_player_farked_luck_and_mistakes_explain_the_result(seed):
    game = play_out(open_table("farked", seed=seed, target=3000), seed=seed).game
    found = review(game)
    (luck, their_luck), (cost, their_cost) = found.luck, found.cost
    assert found.exact
    assert min(cost, their_cost) > 0
    explained = found.worth[0][0] + luck - their_luck - cost + their_cost
    assert explained == pytest.approx(float(game.ended.winners == (0,)), abs=1e-6)


def test_a_review_names_the_better_move():
    lines = ("1 1 1 2 3 4", "roll 1", "1 1 1 2 3", "bank")
    [slip] = review(enter(open_table("farked", target=1000), *lines).game).mistakes
    assert (slip.position, slip.move, slip.better) == (2, Move("roll", dice=(1,)), Move("bank"))


def test_an_unfinished_game_is_not_reviewed():
    with pytest.raises(Refused, match="not finished"):
        review(open_table("farked").game)
