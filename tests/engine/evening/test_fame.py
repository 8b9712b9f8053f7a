"""Feats, and what many sessions add up to."""

from collections import Counter

import pytest

from engine import dice, games
from engine.evening.digest import digest_of
from engine.evening.fame import HallOfFame, Rivalry
from engine.evening.feats import BIGGEST_POT, Feat, feats_of
from engine.rules import ONLOOKER
from engine.session.log import Branched, Entry
from engine.session.session import Session
from tests.evenings import evening
from tests.support import enter, open_table

WIN, MISS = "6 6 2 1", "1 1 1 1"


def won_by(*winners, seats=("Ann", "Bo", "Cy")):
    """An evening of Fifteen. None abandons a game."""
    table = open_table("fifteen", list(seats))
    for at, winner in enumerate(winners):
        if at:
            table.again()
        if winner:
            enter(table, *[MISS] * table.game.names.index(winner), WIN)
        else:
            table.abandon()
    return table.session


def hall_of(*sessions):
    """They are given oldest first."""
    return HallOfFame([digest_of(session) for session in reversed(sessions)])


def test_farked_keeps_the_best_of_each_feat_with_its_step():
    table = open_table("farked", target=1000)
    enter(table, "1 5 3 3 6 2", "bank", "steal", "1 2 3 4")
    assert feats_of(table.game) == ()
    enter(table, "roll 1", "2 3 4", "1 1 1 2 3 4", "bank")
    assert set(feats_of(table.game)) == {
        Feat("Biggest steal", ("Bo",), 150, "Bo stole 150 from Ann.", 4),
        Feat("Worst fark", ("Bo",), 250, "Bo farked away 250.", 6),
        Feat("Biggest bank", ("Ann",), 1000, "Ann banked 1,000 in one turn.", 8),
        Feat(BIGGEST_POT, ("Ann",), 20, "Ann took a pot of 20.", 8),
    }


@pytest.mark.parametrize("game", games.NAMES)
def test_every_game_declares_feats_at_steps_that_the_table_saw(game):
    titles = set()
    for seed in range(6):
        played = evening(seed, [game]).game
        for feat in feats_of(played):
            titles.add(feat.title)
            seen = played.seen(played.positions(ONLOOKER)[feat.step], ONLOOKER)
            assert seen
            assert feat.sentence.startswith(feat.who[0])
            if game == "sabacc":
                shown = [getattr(event, name, 0) for event in seen for name in ("by", "fine")]
                assert feat.value in shown + [sum(getattr(event, "shares", ())) for event in seen]
    assert titles - {BIGGEST_POT}


def test_streaks_run_across_evenings_and_past_an_abandoned_game():
    hall = hall_of(won_by("Bo", "Bo", "Ann"), won_by("Ann", None, "Ann"))
    ann, bo, cy = hall.players
    assert (ann.name, ann.played, ann.wins, ann.streak, ann.best_streak) == ("Ann", 6, 3, 3, 3)
    assert (bo.streak, bo.best_streak, cy.best_streak) == (0, 2, 0)
    assert ann.gains == (0, -10, -20, 0, 20, 20, 40)
    assert ann.rivalries == [Rivalry("Bo", 6, 3, 2), Rivalry("Cy", 6, 3, 0)]


def test_a_name_is_one_player_in_any_case():
    hall = hall_of(won_by("Ann"), won_by("ANN", seats=("ANN", "bo")))
    assert [(each.name, each.wins) for each in hall.players] == [("ANN", 2), ("Cy", 0), ("bo", 0)]
    assert [rivalry.together for rivalry in hall.players[0].rivalries] == [2, 1]


def test_copies_and_branches_add_nothing_and_hold_no_record():
    session = evening(1, ["triples", "farked"]).session
    log = [*session.log, Entry((Branched(dice.seed_from(2)),))]
    hall = hall_of(session, Session.folded(session.log), Session.folded(log))
    assert (hall.games, hall.evenings, hall.careers) == (2, 1, hall_of(session).careers)
    assert {best.source for best in hall.records} == {2}


def test_the_hall_agrees_with_the_sessions():
    sessions = [evening(number).session for number in range(15)]
    hall, gains, wins = hall_of(*sessions), Counter(), Counter()
    for player in (player for session in sessions for player in session.roster.players):
        gains.update({player.name: player.gain})
        wins.update({player.name: player.wins})
    assert {p.name: (p.gain, p.wins) for p in hall.players} == {
        n: (gains[n], wins[n]) for n in wins
    }
    met = {(p.name, each.rival): each for p in hall.players for each in p.rivalries}
    assert all(each.won == met[rival, name].lost for (name, rival), each in met.items())
    played = [game for session in sessions for game in session.games]
    for best in hall.records:
        feats = (f for game in played if game.about.name == best.game for f in feats_of(game))
        assert best.feat.value == max(f.value for f in feats if f.title == best.feat.title)
