"""Feats, and what many sessions add up to."""

from collections import Counter

import pytest

from engine import dice, games
from engine.bots import find_bot
from engine.evening.book import Book, Renamed, Skipped
from engine.evening.digest import digest_of
from engine.evening.fame import HallOfFame, Rivalry
from engine.evening.feats import BIGGEST_POT, Feat, feats_of, house_rules, moments
from engine.evening.gains import session_id
from engine.evening.season import History, Season
from engine.records import replace
from engine.rules import ONLOOKER
from engine.session.log import Branched, Entry
from engine.session.session import Session
from engine.session.table import Table
from tests.evenings import MISS, WIN, evening, won_by
from tests.support import enter, open_table, play_out


def hall_of(*tables, book=(), **season):
    """They are given oldest first."""
    digests = [digest_of(table.session) for table in reversed(tables)]
    return HallOfFame(History(digests, Book(list(book))), Season(**season))


def figures(hall):
    return {(p.name, p.currency): (p.played, p.wins, p.gain) for p in hall.players}


def branch_of(log):
    return Table(Session.folded([*log, Entry((Branched(dice.seed_from(2)),))]))


def knocked_out(table):
    while play_out(table).session.next_in_knockout():
        table.again()
    return table


def test_farked_keeps_the_best_of_each_feat_with_its_step():
    table = open_table("farked", target=1000)
    enter(table, "1 5 3 3 6 2", "bank", "steal", "1 2 3 4")
    assert feats_of(table.game) == ()
    enter(table, "roll 1", "2 3 4", "1 1 1 2 3 4", "bank")
    assert {replace(feat, is_dull=False) for feat in feats_of(table.game)} == {
        Feat("Biggest steal", ("Bo",), 150, "Bo stole 150 from Ann.", 4),
        Feat("Worst fark", ("Bo",), 250, "Bo farked away 250.", 6),
        Feat("Biggest bank", ("Ann",), 1000, "Ann banked 1,000 in one turn.", 8),
        Feat(BIGGEST_POT, ("Ann",), 20, "Ann took a pot of 20.", 8, in_coins=True),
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
    assert (ann.name, ann.played, ann.wins, ann.streak, ann.best_streak) == ("Ann", 5, 3, 3, 3)
    assert (bo.streak, bo.best_streak, cy.best_streak) == (0, 2, 0)
    assert ann.gains == (0, -10, -20, 0, 20, 40)
    assert ann.rivalries == [Rivalry("Bo", 5, 3, 2), Rivalry("Cy", 5, 3, 0)]


def test_names_that_look_alike_are_one_player():
    hall = hall_of(won_by("Ann"), won_by("ANN", seats=("ANN", "b\u200do")))
    assert [(each.name, each.wins) for each in hall.players] == [
        ("ANN", 2),
        ("Cy", 0),
        ("b\u200do", 0),
    ]
    assert [rivalry.together for rivalry in hall.players[0].rivalries] == [2, 1]


def test_copies_and_branches_add_nothing_and_hold_no_record():
    table = evening(1, ["triples", "farked"])
    log = table.session.log
    hall = hall_of(Table(Session.folded(log[:-1])), table, branch_of(log))
    (ranking,) = hall.rankings
    assert (ranking.contests, ranking.evenings, figures(hall)) == (2, 1, figures(hall_of(table)))
    assert {best.source for best in hall.records} == {1}


def test_a_game_that_ended_otherwise_after_a_rescue_counts_as_it_did_there():
    stale = won_by("Ann")
    rescued = Table(Session.folded(stale.session.log))
    rescued.undo()
    assert hall_of(stale, rescued).players == []
    assert figures(hall_of(stale, enter(rescued, MISS, WIN)))["Ann", "coins"] == (1, 0, -10)


def test_currencies_are_never_added_and_have_their_own_pots():
    table = won_by("Ann", seats=("Ann", "Bo"), ante=100, currency="matchsticks")
    table.start("fifteen", {"ante": 1, "currency": "dollars"})
    hall = hall_of(enter(table, WIN), won_by("Bo", seats=("Ann", "Bo"), ante=2, currency="DOLLARS"))
    assert [(p.name, p.currency, p.gain) for p in hall.players] == [
        *[("Bo", "DOLLARS", 3), ("Ann", "DOLLARS", -3)],
        *[("Ann", "matchsticks", 100), ("Bo", "matchsticks", -100)],
    ]
    assert [best.feat.value for best in hall.records if best.feat.in_coins] == [4, 200]
    assert [moment.feat.value for moment in moments(table.session.games)] == [200, 2]


def test_a_knockout_is_one_contest_once_it_is_decided():
    table = open_table("fifteen", 4, seed=1)
    table.abandon()
    champions = []
    for decided in range(2):
        table.knock_out(["fifteen", "triples"], {"ante": 50})
        before = list(play_out(table).session.log)
        assert {player.played for player in hall_of(table).players} == {decided}
        champions += knocked_out(table).game.knockout_winners
        for player in table.session.roster.players:
            table.buy_in(player.name, 500)
    what_if = branch_of(before)
    what_if.again()
    hall = hall_of(table, knocked_out(what_if))
    assert len(table.session.games) > 8
    assert (
        figures(hall)
        == figures(hall_of(table, game="knockout"))
        == {
            (p.name, "coins"): (2, champions.count(p.name), p.gain)
            for p in table.session.roster.players
        }
    )
    assert all(player.knockouts == player.wins for player in hall.players)


def test_an_abandoned_game_is_no_contest_though_its_finished_rounds_were_paid():
    assert hall_of(won_by(None)).players == []
    table = play_out(
        open_table("barbudi", seed=1, rounds=50), steps=30, bot=find_bot("barbudi", "casual")
    )
    table.abandon()
    assert any(table.game.gains)
    assert figures(hall_of(table)) == {
        (name, "coins"): (0, 0, gain)
        for name, gain in zip(table.game.names, table.game.gains, strict=True)
    }


def test_a_stand_ins_throws_are_nobodys_records():
    table = open_table("high-rolls")
    table.away("Ann")
    enter(table, "6 6").here("Ann")
    assert [feat.sentence for feat in feats_of(enter(table, "1 2").game)] == [
        "Bo threw 3 with 2 dice."
    ]


def test_one_game_does_not_put_somebody_second():
    lucky = won_by("Di", seats=("Di", "Cy"), ante=15)
    (ranking,) = hall_of(won_by("Ann", "Ann", "Bo"), lucky).rankings
    for figure in (lambda player: player.gain, lambda player: player.share):
        places = [(place, player.name) for place, player in ranking.placed(figure)]
        assert places == [(1, "Ann"), (2, "Bo"), (3, "Cy"), (None, "Di")]


def test_renames_and_skips_are_honoured():
    tables = won_by("Ann"), won_by("An", seats=("An", "Bo"), ante=50), won_by("Bo", ante=99)
    skipped = tables[2].session
    book = Renamed("An", "Ann", True), Skipped(session_id(skipped).own, "test")
    hall = hall_of(*tables, branch_of(skipped.log), book=book)
    assert figures(hall)["Ann", "coins"] == (2, 2, 70)
    assert [(best.feat.who, best.feat.sentence) for best in hall.records] == [
        (("Ann",), "Ann took a pot of 100.")
    ]


def test_two_names_of_one_person_in_one_game_are_one_seat():
    hall = hall_of(won_by("Bo"), book=[Renamed("Bo", "Ann", True)])
    assert figures(hall) == {("Ann", "coins"): (1, 1, 10), ("Cy", "coins"): (1, 0, -10)}


def test_unusual_dice_have_records_of_their_own():
    tables = (
        play_out(open_table("high-rolls", seed=at, dice=pool))
        for at, pool in enumerate(("20d100", "2d6"))
    )
    best = [each for each in hall_of(*tables).records if each.feat.title == "Highest throw"]
    assert [(each.result.house_rules, each.feat.value > 12) for each in best] == [
        ("", False),
        ("dice 20d100", True),
    ]


@pytest.mark.parametrize(
    ("game", "options", "title", "rules"),
    [
        ("farkle", {"ante": 5}, "Classic Farkle", ""),
        ("farkle", {"three_farks": 500}, "Classic Farkle", "three farks 500"),
        ("farked", {"hot_dice": True}, "Farked", "Hot dice"),
        ("sabacc", {"hands": 2}, "Sabacc dice", ""),
        ("sabacc", {"passes": 3, "corellian": True}, "Smuggler's Corellian Sabacc", ""),
    ],
)
def test_a_game_goes_by_its_variant(game, options, title, rules):
    played = open_table(game, **options).game
    assert (played.title, house_rules(played)) == (title, rules)


@pytest.mark.parametrize(("face", "is_told"), [(2, False), (6, True)])
def test_a_best_moment_is_one_worth_telling(face, is_told):
    table = enter(open_table("triples", ante=0), f"{face} {face} {face}")
    table.abandon()
    assert (len(feats_of(table.game)), bool(moments([table.game]))) == (1, is_told)


def test_the_hall_agrees_with_the_sessions():
    tables = [evening(number) for number in range(15)]
    sessions = [table.session for table in tables]
    hall, gains, wins = hall_of(*tables), Counter(), Counter()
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
        feats = (
            f for game in played if game.about.name == best.result.game for f in feats_of(game)
        )
        assert best.feat.value == max(f.value for f in feats if f.title == best.feat.title)
