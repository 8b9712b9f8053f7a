"""Twins: histories that differ only in other seats' dice, deeds and powers must look alike."""

import os
from collections import defaultdict
from functools import cache
from random import Random

import pytest

from engine.bots import TurnOf, find_bot
from engine.errors import IllegalMove
from engine.games.sabacc import events as e
from engine.games.sabacc.rules import SabaccRules
from engine.hosting import scenes
from engine.hosting.scenes import scene_at
from engine.hosting.story import story_of
from engine.hosting.summaries import summary_of
from engine.moves import Move
from engine.options import Options
from engine.records import replace, swapped
from engine.rules import ONLOOKER, REFEREE, Choose
from engine.session.session import Session
from tests.support import enter, open_table, rule_at_random, saved_bytes, step
from tui.client.narration import Narrator
from tui.drawing.layout import Size
from tui.games import board_for, wording_for
from tui.learning.words import worded

ANN = 0
# The powers of Bo, Cy, Di and Ed in each twin. Di's skifter is in all, since a catch shows it.
POWERS = (
    ("", "", "skifter=on", ""),
    ("sense=3D,prepared=on", "skifter=on", "skifter=on,sense=2D", ""),
    ("sense=3D,prepared=on,skifter=on", "", "skifter=on", "sense=9D+1,prepared=on"),
    ("prepared=on,skifter=on", "sense=4D", "skifter=on,prepared=on", "skifter=on"),
)
EVERY_POWER = 2
BUY = "Cy buys in, perhaps in the middle of a secret roll"
HIDDEN = (["1 2 4 4 4"], ["1 2 3 4 5"], ["1 1 2 2 6"], ["1 2 2 2 2"])

# Each line is one thing as the table sees it, with the different ways in which it may come about.
STORY = [
    (["2 3 5 5 6"],),
    *[HIDDEN] * 4,
    # Ann's peek fails. How Bo's Perception beat it is not for her to know.
    (["peek Bo force", "1 1 1"],),
    (["2 2 2"], ["6 1 1", "6", "3"], ["5 5 5"]),
    (["raise 5"],),
    (
        [BUY],
        ["peek Ann force", "5 5 5", BUY, "1 1 1"],
        ["peek Ann force", "6 1 1", "1", "6 6 6", "6", "2", "peek Cy prepared", BUY, "1 1 1"],
        ["peek Ann gambling", "6 6 6 6", BUY, "2"],
    ),
    (["call", "call", "call", "call", "stand"],),
    (
        ["change 1 2", "4 4 4 4", "1 2"],
        ["cheat 1 2", "5 4 4 4", "1 6"],
        ["skifter 1 2", "6 4 4 4 4", "2", "5 5", "again", "1 3", "keep 1"],
        ["change 1 2", "6 4 4 4", "2", "3 3", "keep"],
    ),
    (["stand"], ["change 1", "2 2 2 2"], ["change 1 2", "6 1 1 1", "1"]),
    # Di is caught, and Ed is accused.
    (["cheat 1", "1 6 6 6"], ["peek Ann gambling", "2 2 2 2"], ["skifter 1 2", "2 1 1 1 1"]),
    (["change 1", "1 1 1 1"], ["change 1 2", "1 2 2 2"]),
    (["ready"],),
    (["ready"], ["peek Ed prepared", "4 4 4", "ready"]),
    (["ready", "ready", "check", "raise 10", "fold", "fold", "fold"],),
    # Bo has won without showing, and the next hand begins.
    HIDDEN,
]

# With a game master, whose open rulings fall in the middle of secret steps in some twins only.
RULED_STORY = [
    (["2 3 5 5 6"],),
    *[HIDDEN] * 4,
    ([], ["modify Bo +5"], ["distract Cy", "modify Cy -3"], ["modify Ed +30"]),
    (["modify Ann -2"],),
    (["raise 5"],),
    (
        ["accuse Cy for Ann", "fine 7"],
        ["peek Ann force", "5 5 5", "accuse Cy for Ann", "modify Bo -1", "fine 7", "1 1 1"],
        ["peek Cy prepared", "accuse Cy for Ann", "fine 7", "4 4 4"],
        ["peek Ann gambling", "6 6 6 6", "accuse Cy for Ann", "fine 7", "2"],
    ),
    # A fine leaves Bo nothing to bet, and the turn passes.
    ([], ["peek Ed force"], ["peek Ed force", "1 1 1"], ["peek Ed prepared", "6 1 1"]),
    (["accuse Bo", "fine all", "call", "call", "call"],),
    # Ann does not know that she is distracted, and her change fails.
    ([], ["distract Ann"]),
    (["change 2 3", "2 2 2 2"],),
    # A wild 1 stops play, whether or not Bo was honest.
    (
        ["change 1", "1 5 5 5", "dismiss", "3"],
        ["distract Bo", "cheat 1", "1 5 5 5", "dismiss", "2", "6"],
        ["skifter 1", "1 5 5 5 5", "distract Bo", "dismiss", "4", "1"],
        ["change 1", "1 6 6 6", "dismiss", "5"],
    ),
    # Di is caught while Cy is to play.
    (["accuse Di", "catch"], ["change 1", "6 5 5 5", "accuse Di", "catch", "1"]),
    (["accuse Cy", "dismiss", "accuse Ed", "dismiss"],),
]


def opened(number, **options):
    others = zip(("Bo", "Cy", "Di", "Ed"), POWERS[number], strict=True)
    seats = [f"{name},{powers}" if powers else name for name, powers in others]
    return open_table("sabacc", ["Ann,sense=3D", *seats], passes=2, **options)


@cache
def twin(number, ruled=False):
    table = opened(number, gm=ruled)
    for ways in RULED_STORY if ruled else STORY:
        for line in ways[number % len(ways)]:
            if line == BUY:
                table.buy_in("Cy", 200)
            else:
                enter(table, line)
    return table.game


def twins(ruled=False):
    return [twin(number, ruled) for number in range(len(HIDDEN))]


def moments(viewer, ruled=False):
    """Every position of every twin, gathered by how much of the story the viewer has seen."""
    gathered = defaultdict(list)
    for game in twins(ruled):
        visible = set(game.positions(viewer))
        for position in range(game.position + 1):
            gathered[sum(at <= position for at in visible)].append((game, position))
    return gathered.values()


def asked(game, position, viewer):
    state = game.states[position]
    pending = game.rules.pending(state)
    is_asked = isinstance(pending, Choose) and pending.seat == viewer
    return TurnOf.at(game.rules, state, viewer) if is_asked else None


def setup(game, position, viewer):
    rules = game.rules.seen_by(viewer)
    return rules.setup, rules.characters, rules.start()


def given_to_a_bot(game, position, viewer):
    turn = asked(game, position, viewer)
    return turn and (turn.rules.setup, turn.view, turn.moves)


def scene(game, position, viewer):
    return scene_at(game, position, viewer, playing=True)


def log(game, position, viewer):
    narrator = Narrator(summary_of(game), game.rules.seen_by(viewer))
    seen = story_of(game, viewer)[: sum(at <= position for at in game.positions(viewer))][-2:]
    told = [(each, narrator.tell(each), narrator.shout(each.events)) for each in seen]
    return told, narrator.wording.table(game.rules.view(game.states[position], viewer))


def drawing(game, position, viewer):
    board = board_for(game.rules.seen_by(viewer))
    board.show(scene(game, position, viewer))
    panels = (board.table, board.tray, board.stock, board.bets)
    roomy_table = board.table(Size(110, 24))
    drawn = [panel(Size(76, 9)) for panel in panels], roomy_table
    return drawn, board.prompt(), board.actions(), board.offered_actions()


def live_chances(game, position, viewer):
    return scenes.live_chances(game.rules.seen_by(viewer), scene(game, position, viewer).view)


def hints_and_bots(game, position, viewer):
    if not (turn := asked(game, position, viewer)):
        return None
    moves = [find_bot("sabacc", name)(turn, Random(1)) for name in ("random", "casual", "expert")]
    hint = worded(scenes.hint_for(turn), turn.rules, turn.view)
    return hint, wording_for(turn.rules).ask(turn.view, viewer), moves


def refusals(game, position, viewer):
    if not asked(game, position, viewer):
        return None
    tries = [Move("peek", seat, (way,)) for seat in range(5) for way in ("force", "prepared")]
    tries += [Move("change", dice=(1, 2)), Move("raise", amount=99), Move("keep"), Move("fold")]
    tries.append(Move("skifter", dice=(2,)))
    answers = []
    for move in tries:
        try:
            answers.append(game.rules.decide(game.states[position], move))
        except IllegalMove as reason:
            answers.append(str(reason))
    return answers


SIGHTS = [setup, given_to_a_bot, scene, log, drawing, live_chances, hints_and_bots, refusals]


def tells_twins_apart(sight, viewer):
    for alike in (*moments(viewer), *moments(viewer, ruled=True)):
        first, *others = (sight(game, position, viewer) for game, position in alike)
        if any(other != first for other in others):
            return True
    return False


@pytest.mark.parametrize("ruled", [False, True])
def test_the_twins_do_differ(ruled):
    games = twins(ruled)
    assert len({game.position for game in games}) > 2
    assert len({game.state.screens for game in games}) == len(games)
    assert len({game.rules.characters for game in games}) == len(games)
    assert tells_twins_apart(log, REFEREE)


@pytest.mark.parametrize("viewer", [ANN, ONLOOKER], ids=["a seat", "an onlooker"])
@pytest.mark.parametrize("sight", SIGHTS)
def test_twins_look_alike(sight, viewer):
    assert not tells_twins_apart(sight, viewer)


@pytest.mark.parametrize(
    ("viewer", "introduction"),
    [
        (ONLOOKER, "Bo: Gambling 5D, Perception 3D. Hand 1"),
        (
            ANN,
            "Ann: Gambling 4D, Perception 3D; in secret, Sense 4D and prepared. "
            "Bo: Gambling 5D, Perception 3D. Hand 1",
        ),
        (
            REFEREE,
            "Ann: Gambling 4D, Perception 3D; in secret, Sense 4D and prepared. "
            "Bo: Gambling 5D, Perception 3D; in secret, skifter. Hand 1",
        ),
    ],
    ids=["an onlooker", "a seat", "the referee"],
)
def test_a_power_is_introduced_only_to_its_seat_and_the_referee(viewer, introduction):
    game = open_table("sabacc", ["Ann,sense=4D,prepared=on", "Bo,gambling=5D,skifter=on"]).game
    (began,) = game.seen(0, viewer)
    assert wording_for(game.rules.seen_by(viewer)).tell(began).startswith(introduction)


@pytest.mark.parametrize("skifter", [False, True])
def test_a_catch_tells_the_table_of_a_skifter_even_if_it_was_not_used(skifter):
    table = open_table("sabacc", ["Ann,skifter=on" if skifter else "Ann", "Bo"])
    game = enter(table, "2 3 5 5 6", "1 4 4 4 6", "peek Bo gambling", "2 2 2 2").game
    caught, *_ = game.seen(game.position, ONLOOKER)
    assert ("skifter" in wording_for(game.rules.seen_by(ONLOOKER)).tell(caught)) == skifter
    assert game.rules.view(game.state, ONLOOKER).felt.lost_skifter == (skifter, False)


def printed(bones, home, game, position, powers):
    """What the commands say of a session left here. Without `powers`, only deeds set it apart."""
    table = opened(twins().index(game) if powers else EVERY_POWER)
    path = home / "twin.bones"
    home.mkdir(exist_ok=True)
    path.write_bytes(
        saved_bytes(Session.folded(table.session.log + game.entries[1 : position + 1]))
    )
    os.utime(path, (0, 0))
    runs = [
        bones("show", path),
        bones("show", path, "--json"),
        bones("saves"),
        bones("saves", "--json"),
        bones("replay", path, "--plain", typed="view all\nview Bo\nplay\ntable\n"),
    ]
    assert [run.status for run in runs] == [0] * len(runs)
    return runs


def commands_tell_twins_apart(bones, home, powers=False):
    """Each twin is left at the deepest point of its secret steps, and at the end."""
    *middle, end = moments(ONLOOKER)
    for alike in (end, *sorted(middle, key=len)[-2:]):
        latest = dict(alike)
        first, *others = (printed(bones, home, game, at, powers) for game, at in latest.items())
        if any(other != first for other in others):
            return True
    return False


def test_the_commands_print_the_same_for_twins(bones, home):
    assert not commands_tell_twins_apart(bones, home)


def test_the_commands_print_the_same_whatever_the_powers(bones, home):
    assert not commands_tell_twins_apart(bones, home, powers=True)


def leak_from_view(monkeypatch, field):
    honest = SabaccRules.view

    def view(rules, state, viewer):
        return replace(honest(rules, state, viewer), **{field: getattr(state, field)})

    monkeypatch.setattr(SabaccRules, "view", view)


def leak_event(monkeypatch, kind):
    honest = SabaccRules.redact

    def redact(rules, event, viewer):
        return event if isinstance(event, kind) else honest(rules, event, viewer)

    monkeypatch.setattr(SabaccRules, "redact", redact)


def leak_power(monkeypatch, power):
    honest = SabaccRules.seen_by

    def seen_by(rules, viewer):
        setup = honest(rules, viewer).setup
        pairs = zip(setup.traits, rules.setup.traits, strict=True)
        traits = tuple(Options(seen | {power: real[power]}) for seen, real in pairs)
        return SabaccRules(replace(setup, traits=traits))

    monkeypatch.setattr(SabaccRules, "seen_by", seen_by)


@pytest.mark.parametrize(
    ("field", "sight"),
    [("screens", drawing), ("screens", live_chances), ("stage", scene), ("resisting", scene)],
)
def test_a_leak_planted_in_the_view_is_found(monkeypatch, field, sight):
    leak_from_view(monkeypatch, field)
    assert tells_twins_apart(sight, ANN)


def test_a_distraction_left_in_the_seats_own_view_is_found(monkeypatch):
    honest = SabaccRules.view

    def view(rules, state, viewer):
        seen = honest(rules, state, viewer)
        return replace(seen, screens=swapped(seen.screens, ANN, state.screens[ANN]))

    monkeypatch.setattr(SabaccRules, "view", view)
    assert tells_twins_apart(given_to_a_bot, ANN)


@pytest.mark.parametrize("kind", [*e.PRIVATE, e.Resisted, e.Distracted])
def test_a_leak_planted_in_the_log_is_found(monkeypatch, kind):
    leak_event(monkeypatch, kind)
    assert tells_twins_apart(log, ANN)


@pytest.mark.parametrize("power", ["sense", "skifter", "prepared"])
@pytest.mark.parametrize("sight", [setup, given_to_a_bot, log, drawing])
def test_a_power_left_in_the_rules_is_found(monkeypatch, power, sight):
    leak_power(monkeypatch, power)
    assert tells_twins_apart(sight, ANN)


def test_a_planted_power_is_found_in_what_the_commands_print(monkeypatch, bones, home):
    leak_power(monkeypatch, "skifter")
    assert commands_tell_twins_apart(bones, home, powers=True)


def test_a_planted_leak_is_found_in_what_the_commands_print(monkeypatch, bones, home):
    leak_event(monkeypatch, e.TriedPeek)
    assert commands_tell_twins_apart(bones, home)


@pytest.mark.parametrize("gm", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"passes": 3, "change_difficulty": 20, "change_step": 2, "fine": 3},
        {"deal": "senate", "corellian": True, "first_bet": True},
    ],
)
def test_in_random_play_a_step_changes_a_view_only_if_it_is_seen(options, gm):
    seats = [f"{name},gambling=9D,sense=3D,prepared=on,skifter=on" for name in ("Ann", "Bo", "Cy")]
    table, rng = open_table("sabacc", seats, seed=3, hands=20, gm=gm, **options), Random(0)
    game = table.game
    while not game.over:
        (rule_at_random if gm and rng.random() < 0.1 else step)(table, rng)
    for viewer in (ONLOOKER, *game.rules.seats):
        views = [game.rules.view(state, viewer) for state in game.states]
        changing = [at for at in range(1, len(views)) if views[at] != views[at - 1]]
        # A modifier of 0 is told, and changes nothing.
        assert changing == [at for at in game.positions(viewer)[1:] if not is_idle(game, at)]


def is_idle(game, position):
    return any(
        isinstance(each, e.Modified) and not each.by for each in game.entries[position].events
    )
