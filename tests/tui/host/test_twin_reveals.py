"""Twins across a reveal: the same dice, and other whispers, peeks, skill rolls and powers."""

import pytest

from engine.evening.ledger import ledger
from engine.games.sabacc import events as e
from engine.games.sabacc.rules import SabaccRules
from engine.hosting.roles import KEYBOARD, SPECTATOR
from engine.records import replace
from engine.session.log import Invited, Revealed, Whispered
from engine.study.replay import Replay
from engine.study.review import appraise
from engine.study.viewpoints import ALL
from tests.hosting import guest
from tests.support import enter, open_table, saved_bytes
from tests.tui.games.test_sabacc_secrets import leak_event, leak_power
from tests.tui.host.test_twin_streams import as_data
from tui.client.narration import Narrator
from tui.drawing.layout import Size
from tui.games import board_for
from tui.learning.words import review_lines

GUESTS = {"a seat": guest("Ann"), "a spectator": SPECTATOR}
POWERS = ("", ",sense=4D,prepared=on,skifter=on", ",skifter=on")
# Each line is one thing as the table sees it, with the ways in which it comes about in the twins.
STORY = [
    (["2 3 5 5 6", "1 2 4 4 4", "1 1 3 3 6", "raise 5"],),
    ([], ["peek Ann force", "5 5 5 5", "1 1 1"], ["modify Bo +2", "distract Cy"]),
    (["call", "call", "change 2 3", "5 5 5 5", "1 5"],),
    (
        ["change 1 2", "5 5 5 5", "3 6"],
        ["skifter 1 2", "6 4 4 4 4", "2", "5 5", "again", "3 6", "keep 2"],
        ["cheat 1 2", "5 5 5 4", "6 3"],
    ),
    (["stand"], ["change 6", "2 2 2 2"], ["change 1 1", "2 1 1 1"]),
    (["ready"],),
    (["ready"], ["peek Cy prepared", "4 4 4", "ready"]),
    (["ready"],),
]


def twin(number, *, others="", revealed=True):
    seats = ["Ann,sense=3D", f"Bo{POWERS[number]}{others}", f"Cy{others}"]
    table = open_table("sabacc", seats, hands=1, gm=True)
    for _ in range(number):
        table.aside(Whispered("Bo", f"The password is {number}."))
    for ways in STORY:
        enter(table, *ways[number % len(ways)])
    if revealed:
        table.aside(Revealed(1))
    return table.session


def shown(replay):
    """All that a replay gives in its present view, as data, in words and as drawn."""
    narrator, board, steps = Narrator(replay.summary, replay.rules), board_for(replay.rules), []
    for step in range(replay.last + 1):
        replay.seek(step)
        board.show(scene := replay.scene())
        drawn = [panel(Size(110, 24)) for panel in (board.table, board.tray, board.stock)]
        told = narrator.transcript(replay.happenings(step)), narrator.wording.table(scene.view)
        steps.append((as_data((scene, replay.happenings(step), replay.rules)), told, drawn))
    work = replay.reviewing()
    review = work.so_far([found for batch in work.batches() for found in appraise(batch)])
    return steps, review, review_lines(replay, review)


def every_view(session, role):
    replay, views = Replay(session, role=role), []
    for viewpoint in replay.viewpoints:
        replay.view_as(*viewpoint)
        views.append(shown(replay))
    return views, ledger(session)


def alike(sight):
    first, *others = map(sight, range(len(POWERS)))
    return all(other == first for other in others)


@pytest.mark.parametrize("role", GUESTS)
def test_twins_look_alike_to_a_guest_after_a_reveal(role):
    assert alike(lambda number: every_view(twin(number), GUESTS[role]))


@pytest.mark.parametrize("role", GUESTS)
def test_a_reveal_shows_a_guest_the_dice_and_their_luck(role):
    for revealed in (False, True):
        steps, review, _ = shown(Replay(twin(1, revealed=revealed), role=GUESTS[role]))
        told = [line for _, (lines, _), _ in steps for line in lines]
        assert ("Bo throws 1 2 4 4 4 behind a screen." in told) == revealed
        assert ("Bo now holds 3 4 4 4 6: three 4s." in told) == revealed
        assert all(review.luck) == revealed
        assert review.cost[1:] == (None, None)


def test_a_move_is_weighed_on_what_its_seat_knew_whatever_is_revealed():
    table = enter(open_table("sabacc", hands=1), "66662", "55555", "raise 5", "raise 5", "fold")
    hidden = shown(Replay(table.session, role=GUESTS["a seat"]))[1]
    table.aside(Revealed(1))
    revealed = shown(Replay(table.session, role=GUESTS["a seat"]))[1]
    assert hidden.mistakes
    assert (revealed.mistakes, revealed.cost) == (hidden.mistakes, hidden.cost)


def test_the_view_of_all_at_the_keyboard_tells_twins_apart():
    def all_of(number):
        replay = Replay(twin(number), role=KEYBOARD)
        replay.view_as(*ALL)
        return shown(replay)

    assert not alike(all_of)


def with_its_faces(record, **changes):
    return record if "faces" in changes else replace(record, **changes)


@pytest.mark.parametrize(
    "plant",
    [
        lambda patch: leak_event(patch, e.Rethrew),
        lambda patch: leak_power(patch, "skifter"),
        lambda patch: (
            patch.setattr(SabaccRules, "as_known", lambda rules, state, viewer: state)
            or patch.setattr("engine.study.review.replace", with_its_faces)
        ),
    ],
    ids=["a throw", "a power", "a review of the whole state"],
)
def test_a_planted_leak_is_found(monkeypatch, plant):
    plant(monkeypatch)
    assert not alike(lambda number: every_view(twin(number), GUESTS["a seat"]))


COMMANDS = [
    ("show",),
    ("show", "--json"),
    ("show", "--json", "--game", 1),
    ("show", "--markdown"),
    ("show", "--markdown", "--game", 1, "--view", "revealed"),
    ("review",),
    ("review", "--json"),
    ("replay", "--plain"),
    ("settle", "--json"),
]


@pytest.mark.parametrize("others", ["", ",bot=casual"], ids=["people", "one person among bots"])
def test_with_no_view_the_commands_print_the_dice_and_nobody_elses_secret(bones, tmp_path, others):
    def printed(number):
        save = tmp_path / "twin.bones"
        save.write_bytes(saved_bytes(twin(number, others=others, revealed=not others)))
        return [bones(command, save, *flags) for command, *flags in COMMANDS]

    runs = printed(1)
    assert {run.status for run in runs} == {0}
    for run in (runs[0], runs[-2]):
        assert "Bo throws 1 2 4 4 4" in run.out
        assert ("Sense 3D" in run.out) == bool(others)
    assert alike(printed)


def test_a_person_is_not_alone_if_another_has_sat_at_the_table():
    table = open_table("sabacc", ["Ann,sense=3D", "Bo,bot=casual", "Cy,purse=0"], hands=1)
    replay = Replay(enter(table, "66612", "22345", "raise 5", "fold").session)
    assert "Sense" not in str(shown(replay)[0][0][1])
    replay.view_as(0)
    assert "Sense" in str(shown(replay)[0][0][1])


def test_a_guest_among_bots_keeps_their_powers_from_the_hosts_commands(bones, tmp_path):
    table = open_table("sabacc", ["Ann,sense=3D", "Bo,bot=casual"], hands=1)
    table.aside(Invited("seat", "Ann", ""))
    save = tmp_path / "guest.bones"
    save.write_bytes(saved_bytes(enter(table, "66612", "22345", "raise 5", "fold").session))
    assert "Sense" in bones("show", save, "--view", "all").out
    assert "Sense" not in bones("show", save).out + bones("replay", save, "--plain").out
    assert "no seat in this game" in bones("replay", save, "--plain", typed="learn\n").err
