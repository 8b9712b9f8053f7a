"""Learning from mistakes, `bones train`, and the day's five."""

import json
from datetime import date, timedelta

import pytest

from engine.errors import Refused
from engine.evening.book import Renamed, Undid
from engine.games.farked.puzzles import LEAST_COST
from engine.hosting.roles import SPECTATOR
from engine.notation import spell_move
from engine.rules import ONLOOKER
from engine.study.replay import Replay
from engine.study.review import review
from saves import library
from saves.book import write_in_book
from saves.training import TrainingFile
from tests.hosting import guest, sitting_at
from tests.support import enter, open_table
from tests.tui.pilot import in_app, press, running, screen_text, settle
from tests.tui.typist import at_a_plain_table
from tui.learning.daily import Daily, Streaks
from tui.learning.saved import daily_puzzles
from tui.learning.screen import LearningScreen

DAY = date(2026, 3, 14)


def a_blunder():
    """Ann throws on with the game won, and wins all the same."""
    table = open_table("farked", ["Ann", "Bo"], target=1000)
    return enter(table, "1 1 1 5 3 4", "roll 5", "1 1 1 2 3", "bank")


def two_bad_folds(bos="5 5 5 5 5"):
    table = open_table("sabacc", ["Ann", "Bo"], hands=2)
    enter(table, "6 6 6 6 6", "1 2 3 4 6", "check", "raise 10", "fold")
    return enter(table, bos, "1 2 2 4 6", "check", "raise 10", "fold")


def saved(table):
    with sitting_at(table):
        pass


def best_moves(day):
    return [spell_move(p.judging(p.mistake)().best.move, ()) for p in daily_puzzles(day)]


def daily(bones, *lines, day=""):
    return bones("train", "--plain", "--daily", *filter(None, [day]), typed="\n".join(lines))


async def after(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await settle(pilot)
    return screen_text(pilot)


@in_app
async def test_a_games_mistake_is_asked_without_its_answer_and_writes_no_session():
    async with running(a_blunder()) as pilot:
        before = library.latest().read_bytes()
        asked = await after(pilot, "k")
        assert "Find Ann's best move." in asked
        assert ("Puzzle" in asked, "Bets" in asked) == (True, False)
        assert "keeps 5" not in asked
        await pilot.resize_terminal(45, 30)
        assert "Pot" not in screen_text(pilot)
        await pilot.resize_terminal(80, 24)
        assert "Set aside at least one" in await after(pilot, "space")
        assert "Try again" in await after(pilot, "4", "space")
        assert "Right! Bank 1,050" in await after(pilot, "b")
        assert "0 of 1 right at the first try" in await after(pilot, "space")
        assert "Ann wins" in await after(pilot, "space")
        assert [path.read_bytes() for path in library.sessions()] == [before]


@in_app
async def test_a_replay_leads_to_them_too():
    async with running(Replay(a_blunder().session)) as pilot:
        assert "The best: Bank 1,050" in await after(pilot, "k", "h")


def test_an_answer_is_argued_against_the_move_that_was_played():
    said = at_a_plain_table(a_blunder(), "learn", "answer")
    assert "The best: Bank 1,050. It " in said
    assert "Played in the game: Keep a 5 and throw five dice, 55.0% to win, where the" in said
    assert "Keeping a 5 risks" in said


def test_an_illegal_try_is_refused_and_not_counted():
    said = at_a_plain_table(a_blunder(), "learn", "roll 3", "steal", "bank")
    assert "Keep only dice that score" in said
    assert "You cannot steal now" in said
    assert "1 of 1 right at the first try" in said


def test_a_game_without_mistakes_says_so():
    table = enter(open_table("farked", target=1000), "1 1 1 5 3 4", "bank")
    assert "Well played" in at_a_plain_table(table, "learn")


@in_app
async def test_learning_is_offered_only_after_a_game_with_a_mistake():
    flawless = enter(open_table("farked", target=1000), "1 1 1 5 3 4", "bank")
    for table, is_offered in ((a_blunder(), True), (flawless, False)):
        async with running(table, (160, 50)) as pilot:
            assert "Ann made " in screen_text(pilot)
            assert ("learn from mistakes" in screen_text(pilot)) == is_offered


@in_app
async def test_at_one_keyboard_a_hand_is_shown_only_to_whoever_asks():
    async with running(two_bad_folds()) as pilot:
        assert "Pass to Ann" in await after(pilot, "k", "enter", "space")
        board = pilot.app.screen.board_view
        assert board.board.scene.viewer == ONLOOKER
        assert not any(board.board.view.screens)
        assert "ive 6s" in await after(pilot, "y")
        covered = await after(pilot, "h", "space", "h", "space", "space")
        assert "Pass to Bo" in covered
        assert not any(board.board.view.screens)
        assert "ive 5s" in await after(pilot, "y")
        await after(pilot, "h", "space", "h", "space")
        assert not any(board.board.view.screens)


def test_plain_mode_shows_no_hand_that_is_skipped():
    said = at_a_plain_table(two_bad_folds(), "learn", "skip", "show", "call", is_terminal=False)
    assert "5 5 5 5 5" in said
    assert "6 6 6 6 6" not in said


def test_a_guest_gets_only_their_own_and_nothing_of_another_hand():
    def positions(table):
        own = Replay(table.session, role=guest("Ann")).own_mistakes()
        [seat] = own.seats
        puzzles = own.puzzles(seat, review(table.game, seat))
        return [(each.name, each.position.scene, each.position.story) for each in puzzles]

    seen = positions(two_bad_folds())
    assert {name for name, *_ in seen} == {"Ann"}
    assert seen == positions(two_bad_folds(bos="1 1 3 4 5"))
    with pytest.raises(Refused, match="no seat"):
        Replay(two_bad_folds().session, role=SPECTATOR).own_mistakes()


@pytest.mark.slow
def test_a_past_mistake_comes_back_until_it_is_right_at_the_first_try(bones):
    saved(a_blunder())
    own = "The throw is 1 1 1 5 3 4"
    assert own in bones("train", "--plain", typed="roll 5\nbank\n").out
    assert own not in bones("train", "--plain", "--player", "bo").out
    assert own in bones("train", "--plain", typed="bank\n").out
    last = bones("train", "--plain")
    assert (last.status, own in last.out, "1 of 10" in last.out) == (0, False, True)
    assert len(library.sessions()) == 1


def test_mistakes_follow_a_rename(bones):
    saved(a_blunder())
    write_in_book(lambda book: Renamed("Ann", "Annie", is_merge=False))
    assert "The throw is 1 1 1 5 3 4" in bones("train", "--plain", "--player", "annie").out


def test_an_unknown_player_is_refused(bones):
    saved(a_blunder())
    ran = bones("train", "--plain", "--player", "Cy")
    assert (ran.status, "Try Ann or Bo" in ran.err) == (2, True)


def test_the_five_of_a_date_never_change():
    assert [each.position.scene.view.scores for each in daily_puzzles(DAY)] == [
        (7800, 6600),
        (9800, 8950),
        (5900, 1850),
        (2600, 5700),
        (9600, 9050),
    ]


@pytest.mark.parametrize("day", [date.min, DAY, DAY + timedelta(1), date.max])
def test_in_each_of_the_five_the_natural_move_is_exactly_known_to_be_wrong(day):
    verdicts = [each.judging(each.mistake)() for each in daily_puzzles(day)]
    assert len(verdicts) == 5
    assert all(each.exact and not each.is_right and each.cost >= LEAST_COST for each in verdicts)


def test_leaving_the_five_gives_no_second_try(bones):
    today = date.today()
    best = best_moves(today)
    daily(bones, best[0], "answer")
    rest = daily(bones, *best[2:]).out
    result = f"Bones daily {today}: 4/5 +-+++, streak 1 day"
    assert "Position 2" not in rest
    assert result in rest
    assert result in daily(bones, *best).out


def streaks(*people):
    return Streaks(TrainingFile(pytest.fail), people)


def finish(name, *days_ago, people=("Ann", "Bo")):
    for day in (DAY - timedelta(back) for back in days_ago):
        streaks(*people).record(name, day, day, [True] * 5)


def test_five_played_late_make_no_streak(bones):
    day = date.today() - timedelta(1)
    assert f"Bones daily {day}: 5/5 +++++\n" in daily(bones, *best_moves(day), day=day).out
    assert streaks().streak("", date.today()) == 0


def test_five_played_early_count_when_their_day_comes(bones):
    today, tomorrow = date.today(), date.today() + timedelta(1)
    assert "when their day comes" in daily(bones, *["answer"] * 5, day=tomorrow).out
    assert "streak 1 day" in daily(bones, *["answer"] * 5).out
    assert [streaks().streak("", today + timedelta(on)) for on in range(4)] == [1, 2, 2, 0]


def test_a_streak_lasts_until_a_day_is_missed():
    finish("Ann", 0, 1, 3)
    assert [streaks().streak("Ann", DAY + timedelta(on)) for on in (0, 1, 2)] == [2, 2, 0]


def test_each_person_has_their_own_five(bones):
    def five(*player):
        return bones("train", "--plain", "--daily", *player, typed="answer\n" * 5)

    saved(a_blunder())
    assert f"Bo's five of {date.today()}" in five("--player", "bo").out
    assert [streaks().streak(name, date.today()) for name in ("Ann", "Bo")] == [0, 1]
    assert "Position 1 of 5" in five().out
    assert "Position" not in five("--player", "Ann").out
    unknown = five("--player", "Cy")
    assert (unknown.status, "Try Ann or Bo" in unknown.err) == (2, True)


def test_a_released_record_goes_for_good_to_whoever_has_played_most(home):
    home.mkdir()
    days = {str(DAY - timedelta(1)): {"tries": [True] * 5, "in_streak": True}}
    days[str(DAY)] = {"tries": [False] * 5, "in_streak": False}  # Played a day early.
    (home / "training.json").write_text(json.dumps({"solved": ["a-2"], "days": days}))
    assert [streaks("Ann", "Bo").streak(name, DAY) for name in ("Ann", "Bo")] == [2, 0]
    Daily(streaks("Ann", "Bo"), "Ann", DAY, DAY)
    overtaken = streaks("Bo", "Ann")
    assert (overtaken.named(None), overtaken.streak("Ann", DAY + timedelta(1))) == ("Ann", 2)
    assert TrainingFile(pytest.fail).training.solved == {"a-2"}


def test_a_merge_joins_two_streaks_until_it_is_undone():
    finish("Anm", 1)
    finish("Ann", 0, 2)
    write_in_book(lambda book: Renamed("Anm", "Ann", is_merge=True))
    assert (streaks().names, streaks().streak("Ann", DAY)) == (["Ann"], 3)
    write_in_book(lambda book: Undid())
    assert (streaks().names, streaks().streak("Ann", DAY)) == (["Ann", "Anm"], 1)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2026-02-30", "day is out of range"),
        ("2026-13-01", "month must be"),
        ("0000-01-01", "year 0"),
        ("14/3/2026", "year, month and day"),
        ("\x1b[2J", "not a date"),
    ],
)
def test_an_impossible_date_is_refused(bones, typed, reason):
    ran = daily(bones, day=typed)
    assert (ran.status, ran.out, reason in ran.err, "\x1b" in ran.err) == (2, "", True, False)


def test_a_damaged_record_is_set_aside_and_never_overwritten(bones, home):
    home.mkdir()
    damaged = [b"", b'{"solved": [1]}', b'{"solved": ["\xff"]}', b'{"new": 1}']
    damaged.append(b'{"owner": "\\u001b[2J"}')
    for number, data in enumerate(damaged, 1):
        (home / "training.json").write_bytes(data)
        ran = daily(bones, "answer", day=DAY)
        assert (ran.status, f"training-damaged-{number}.json" in ran.err) == (0, True)
    assert [path.read_bytes() for path in sorted(home.glob("*damaged*"))] == damaged
    assert json.loads((home / "training.json").read_bytes())["days"][str(DAY)]["tries"] == [False]


def test_training_goes_on_where_the_record_cannot_be_kept(bones, home):
    (home / "training.json").mkdir(parents=True)
    ran = daily(bones, *["answer"] * 5, day=DAY)
    assert (ran.status, ran.err.count("cannot be kept"), "0/5" in ran.out) == (0, 1, True)


@in_app
async def test_the_menu_leads_to_the_five_and_to_each_persons_mistakes():
    saved(a_blunder())
    async with running(LearningScreen) as pilot:
        assert "1 of 5" in await after(pilot, "home", "enter")
        assert "1 of 5 tried" in await after(pilot, "h", "q")
        assert "From a past game." in await after(pilot, "down", "enter")
        bos = await after(pilot, "q", "tab")
        assert ("Bo's mistakes" in bos, "One try each" in bos) == (True, True)
