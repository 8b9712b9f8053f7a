"""What holds for the boards and wording of all four tavern games."""

import re
from functools import cache

import pytest

from engine.hosting.scenes import scene_at
from engine.records import replace
from engine.rules import ONLOOKER
from engine.text import spaced
from tests.hosting import told_to
from tests.support import NAMES, enter, open_table, play_out
from tests.tavern import panels, thrown
from tests.tui.pilot import SMALL, click_on, in_app, picture, press, running, screen_text, settle
from tui.client.table import Wait
from tui.drawing.layout import Size, width_of
from tui.games import board_for, wording_for

SMALLEST, MIDDLING, NARROW, LARGE = Size(80, 22), Size(100, 28), Size(80, 40), Size(140, 43)
GAMES = ["high-rolls", "fifteen", "ship-captain-crew", "triples"]
TABLES = [
    ("high-rolls", 2, ()),
    ("high-rolls", 5, (("dice", "20d100"),)),
    ("high-rolls", 7, (("dice", "2d6+1d8+3d20"), ("forfeit", "the washing-up"))),
    ("high-rolls", 12, (("dice", "20d100"), ("best_of_three", True))),
    ("high-rolls", 12, (("dice", "1d2"), ("odds", False))),
    ("fifteen", 2, ()),
    ("fifteen", 12, ()),
    ("ship-captain-crew", 2, ()),
    ("ship-captain-crew", 6, ()),
    ("ship-captain-crew", 8, ()),
    ("triples", 2, ()),
    ("triples", 6, ()),
    ("triples", 8, ()),
]
every_table = pytest.mark.parametrize("table", TABLES, ids=str)


@cache
def played(name, seats, options, names=tuple(NAMES)):
    seated = [f"{each},bot=casual" for each in names[:seats]]
    return play_out(open_table(name, seated, seed=4, **dict(options))).game


def some_positions(game):
    return {*range(0, game.position, 1 + game.position // 6), game.position}


@every_table
@pytest.mark.parametrize("room", [SMALLEST, MIDDLING, NARROW, LARGE], ids=str)
def test_every_panel_fits_and_every_seat_is_in_view(table, room):
    game = played(*table)
    for position in some_positions(game):
        drawn = panels(game, room, position)
        for lines, size in drawn.values():
            assert len(lines) <= size.height
            assert width_of(lines) <= size.width
        for panel in ("table", "bets"):
            text = " ".join(each.plain for each in drawn[panel].lines)
            assert set(game.names) <= set(text.split())
            assert "…" not in text


@every_table
@pytest.mark.parametrize("name", ["Bartholomew-No{:02}", "東京都千代田区丸の内一丁目の{:02}"])
def test_long_names_give_way_to_the_figures(table, name):
    game = played(*table, names=tuple(map(name.format, range(12))))
    for position in some_positions(game):
        drawn = panels(game, SMALLEST, position)
        for panel in ("table", "tray", "stock"):
            lines, size = drawn[panel]
            assert len(lines) <= size.height
            assert width_of(lines) <= size.width
        chances = "".join(each.plain for each in drawn["table"].lines).count("%")
        assert chances == len(game.names) * game.options["odds"] * (position < game.position)


@every_table
def test_sentences_are_whole_and_in_ascii(table):
    game = played(*table)
    wording = wording_for(game.rules)
    for told, state in zip(told_to(ONLOOKER, game), game.states, strict=True):
        assert told
        for sentence in (*told, *wording.table(state)):
            assert re.fullmatch(r"[A-Z0-9][ -~]*[.!]", sentence)


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("high-rolls", "33 / 66", "33 / 12"),
        ("fifteen", "3516", "1111"),
        ("ship-captain-crew", "61111 / 5666", "61111 / 1111"),
        ("triples", "123", "124"),
        ("triples", "456", "666"),
    ],
)
def test_dice_in_the_air_give_nothing_away(name, one, other):
    def tray(script, tumble):
        game = thrown(name, 3, script)
        board = board_for(game.rules)
        board.show(replace(scene_at(game, game.position, ONLOOKER), tumble=tumble))
        return board.tray(Size(76, 6))

    assert tray(one, 2) == tray(other, 2)
    assert tray(one, 0) != tray(other, 0)


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("high-rolls", "63"),
        ("fifteen", "1111"),
        ("ship-captain-crew", "65444 / 111 / 111"),
        ("triples", "444 / 124 / 124"),
    ],
)
@pytest.mark.parametrize("odds", [True, False])
def test_a_table_without_odds_shows_none(name, script, odds):
    game = thrown(name, 2, script, odds=odds)
    for panel in ("table", "stock"):
        assert any("%" in each.plain for each in panels(game, LARGE)[panel].lines) == odds


@pytest.mark.parametrize("name", GAMES)
@in_app
async def test_one_key_plays_a_whole_game(name):
    table = open_table(name, ["Ann", "Vex,bot=casual"], seed=3)
    async with running(table) as pilot:
        while not table.game.ended:
            await press(pilot, "space")
        await settle(pilot)
        assert told_to(ONLOOKER, table.game)[-1][-1] in screen_text(pilot)


@in_app
async def test_a_tie_entered_by_mouse_waits_to_be_read():
    table = enter(open_table("high-rolls", dice="d6"), "4")
    async with running(table) as pilot:
        await click_on(pilot, "4  5  6")
        await click_on(pilot, "enter  done")
        assert pilot.app.screen.client.wait is Wait.READING
        assert "A TIE!" in screen_text(pilot)


@pytest.mark.parametrize(
    ("name", "seats", "options", "script", "size"),
    [
        pytest.param("high-rolls", 2, {}, ["63"], SMALL, id="to-beat"),
        pytest.param(
            "high-rolls",
            12,
            {"dice": "20d100", "best_of_three": True},
            [spaced(range(81, 101)), spaced(range(1, 100, 5))],
            SMALL,
            id="twelve-seats-twenty-dice",
        ),
        pytest.param("fifteen", 3, {}, ["3546", "2264"], (140, 45), id="fifteen-large"),
        pytest.param(
            "ship-captain-crew", 3, {}, ["62431", "2254", "462", "11655"], SMALL, id="crew"
        ),
        pytest.param("triples", 3, {}, ["225", "444", "163", "555", "645"], SMALL, id="out"),
    ],
)
def test_picture(snap_compare, name, seats, options, script, size):
    assert picture(snap_compare, enter(open_table(name, seats, **options), *script), size=size)
