"""An evening on a guest's own screen."""

import asyncio
import gc
import re
import sys
import weakref
from itertools import groupby

import pytest

from engine import games
from engine.hosting.commands import Eject, StepAway
from engine.hosting.roles import KEYBOARD
from engine.session.log import Guest
from tests.hosting import Recorder, held_still, hosting, repeat
from tests.support import open_table
from tests.tui.games.test_sabacc_secrets import POWERS, opened, twin
from tests.tui.ssh.harness import PANELS, cells_of, in_a_loop, needs_openssh, openssh, shared, until
from tests.tui.ssh.tables import rehearsed, short_table
from tui.app.app import BonesApp
from tui.client.table import Wait
from tui.ssh.driver import GIVE_BACK


@needs_openssh
@in_a_loop
async def test_a_whole_game_is_played_on_the_full_screen_through_openssh():
    table = open_table("fifteen", ["Ann", "Vex,bot=casual"], seed=1)
    async with shared(table) as room:
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        ssh = await asyncio.create_subprocess_exec(
            *openssh(room.port, room.code("Ann"), "-tt"), **pipes
        )
        output = asyncio.create_task(ssh.stdout.read())
        while not table.game.over:
            ssh.stdin.write(b" ")
            await asyncio.sleep(0.1)
        await asyncio.sleep(0.3)
        ssh.stdin.write(b"\x03")
        assert await ssh.wait() == 0
    shown, _, after = (await output).decode().partition(GIVE_BACK)
    assert all(panel in shown for panel in PANELS)
    assert after == "You have left the table. The same line brings you back.\r\n"


@pytest.mark.parametrize("game", games.NAMES)
@in_a_loop
async def test_a_guest_sees_each_game_to_its_results(game):
    table = short_table(game)
    async with shared(table, ["Bo"]) as room:
        keyboard, bo = Recorder(room.host, KEYBOARD), await room.join_on_screen("Bo")
        await bo.sees(*PANELS)
        assert "Curtain" not in bo.screen
        for name in table.game.names:
            keyboard.send(StepAway(name))
        await bo.sees("Game 1 is over")


@in_a_loop
async def test_a_guest_has_the_rules_the_mouse_escape_and_a_window_of_any_size():
    table = open_table("fifteen", ["Ann", "Bo"], seed=1)
    async with shared(table) as room:
        ann = await room.join_on_screen("Ann")
        ann.type("?")
        await ann.sees("Rules")
        ann.type("\x1b")
        await ann.sees(*PANELS)
        ann.channel.change_terminal_size(160, 50)
        await until(lambda: (50, 160) in cells_of(ann.output))
        await ann.settles()
        row, text = next(
            each for each in enumerate(ann.screen.split("\n"), 1) if "space" in each[1]
        )
        click = f"\x1b[<0;{text.index('space') + 1};{row}"
        ann.type(f"{click}M{click}m")
        await until(table.session.steps, lambda: ann.screen)


@in_a_loop
async def test_a_guest_has_nothing_of_the_hosts(home):
    home.mkdir()
    (home / "settings.json").write_text('{"theme": "contrast"}')
    table, _ = rehearsed("fifteen")
    async with shared(table) as room:
        ann = await room.join_on_screen("Ann")
        app = room.app_of("Ann")
        assert app.theme == "tavern"
        offered = [command.title for command in app.get_system_commands(app.screen)]
        app.call_later(app.open_replay, app.screen.client.connection.replay())
        await ann.sees("eplay", "step")
        offered += [command.title for command in app.get_system_commands(app.screen)]
        assert not re.search("screenshot|branch|play on|lobby|suspend", " ".join(offered), re.I)
        app.call_later(app.change_setting, "ascii", True)
        await until(lambda: "╭" not in ann.screen)
        ann.type("\x03")
        await ann.leaves()
        assert str(home) not in ann.output
    assert (home / "settings.json").read_text() == '{"theme": "contrast"}'


@in_a_loop
async def test_each_guest_gets_their_own_depth_of_colour_whatever_the_hosts(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    kinds = {
        "16": {"term": "xterm"},
        "true": {"env": {"COLORTERM": "truecolor"}},
        "none": {"env": {"NO_COLOR": "1"}},
        "256": {},
    }
    async with shared(open_table("farked", 2, seed=1)) as room:
        found = {}
        for kind, options in kinds.items():
            watcher = await room.join_on_screen("watch", **options)
            await watcher.settles()
            styles = {style for _, style in cells_of(watcher.output).values()}
            codes = re.findall(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+", ";".join(styles))
            found[kind] = {
                {2: "256", 4: "true"}.get(code.count(";"), "16")
                for code in codes
                if re.fullmatch(r".*;.*|(3|4|9|10)[0-7]", code)
            }
    assert found == {"16": {"16"}, "true": {"true"}, "none": set(), "256": {"256"}}


@in_a_loop
async def test_a_guests_settings_are_their_own_and_outlast_a_rejoin():
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        for who in ("Ann", "watch"):
            guest = await room.join_on_screen(who)
            app = room.app_of(who)
            app.call_later(app.change_setting, "theme", "contrast")
            await until(lambda app=app: app.theme == "contrast")
            guest.type("\x03")
            await guest.leaves()
        themes = {}
        for who in ("Ann", "Bo", "watch"):
            await room.join_on_screen(who)
            themes[who] = room.app_of(who).theme
    assert themes == {"Ann": "contrast", "Bo": "tavern", "watch": "tavern"}


@in_a_loop
async def test_the_newest_connection_wins_even_from_behind_the_rules():
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        old = await room.join_on_screen("Ann")
        old.type("?")
        await old.sees("Rules")
        new = await room.join_on_screen("Ann")
        status, last = await old.leaves()
        assert (status, "newer connection" in last, new.has_left) == (1, True, False)


@in_a_loop
async def test_a_guest_who_is_sent_away_or_left_behind_is_told_why():
    async with shared(open_table("fifteen", 3, seed=1), ["Bo", "Cy"]) as room:
        bo, cy = await room.join_on_screen("Bo"), await room.join("Cy", term=None)
        await cy.sees("Type help")
        code = room.code("Bo")
        Recorder(room.host, KEYBOARD).send(Eject(Guest("seat", "Bo")))
        assert await bo.leaves() == (1, "The table's owner has sent you away.")
        assert room.access.recognise(code) is None
        room.host.close()
        assert await cy.leaves() == (1, "The host has closed the table.")


@in_a_loop
async def test_a_guest_may_drop_at_any_moment_of_joining_and_leaves_nothing_behind():
    printing = sys.stdout, sys.stderr
    async with shared(open_table("sabacc", 2, seed=1)) as room:
        apps = []
        for turns in (0, 1, 3, 10, 30, 100):
            guest = await room.join("Ann")
            apps.append(weakref.ref(room.app_of("Ann")))
            for _ in range(turns):
                await asyncio.sleep(0)
            guest.connection.abort()
            await until(lambda: not room.access.guest_sessions)
        await until(
            lambda: (
                not (room.access._tasks or room.access.ssh_server.logins.open or room.host._lines)
            )
        )
        await until(lambda: gc.collect() >= 0 and not any(app() for app in apps))
    assert (sys.stdout, sys.stderr) == printing


async def screens_of_twin(number):
    """Every screen on which Ann, who is there throughout, comes to rest."""
    table, screens = opened(number), []
    host = held_still(table)
    async with shared(table, ["Ann"], host=host) as room:
        await room.join_on_screen("Ann")
        screen = room.app_of("Ann").screen
        for entry in twin(number).entries[len(table.game.entries) :]:
            repeat(host, entry)
            while screen.client.has_more:
                if screen.client.wait is Wait.READING:
                    screen.client.done_reading()
                await asyncio.sleep(0)
            await until(lambda: all(w.is_finished or w.group != "odds" for w in screen.workers))
            screens.append(screen._compositor.render_strips())
    return [each for each, _ in groupby(screens)]


@in_a_loop
async def test_twins_give_a_guest_the_same_screen_at_every_step(monkeypatch):
    monkeypatch.setattr("tui.widgets.board_screen._ODDS_DELAY", 0)
    first, *others = [await screens_of_twin(number) for number in range(len(POWERS))]
    assert len(first) > 20
    assert all(other == first for other in others)


async def shown_of_twin(number):
    """What guests get: every byte in plain mode, and the screen at the end."""
    table, shown = opened(number), {}
    host = held_still(table)
    async with shared(table, ["Ann", "Bo"], host=host) as room:
        piped = {who: await room.join(who, term=None) for who in ("Ann", "Bo", "watch")}
        for guest in piped.values():
            await guest.sees("Type help")
        for entry in twin(number).entries[len(table.game.entries) :]:
            repeat(host, entry)
            await asyncio.sleep(0.005)
        for who, guest in piped.items():
            await guest.settles()
            shown[who, "plain"] = guest.out, guest.err
        for who in ("Ann", "watch"):
            guest = await room.join_on_screen(who, size=(140, 45))
            await guest.sees("Dice tray")
            await guest.settles()
            shown[who, "screen"] = cells_of(guest.output.rpartition("\x1b[?1049h")[2])
    return shown


@pytest.mark.slow
@in_a_loop
async def test_twins_give_a_guest_the_same_bytes_and_the_same_screens():
    first, *others = await asyncio.gather(*map(shown_of_twin, range(len(POWERS))))
    assert len(first["Ann", "plain"][0]) > 1000
    assert first["Ann", "screen"] != first["watch", "screen"]
    for other in others:
        # Bo's own dice differ, which shows that a difference would be found.
        assert {what for what in first if other[what] != first[what]} == {("Bo", "plain")}


@in_a_loop
async def test_a_table_that_is_on_the_hosts_screen_can_be_opened():
    table = open_table("fifteen", ["Ann", "Bo"], seed=1)
    app = BonesApp(hosting(table))
    async with app.run_test() as pilot, shared(table, ["Ann"], host=app.host) as room:
        ann = await room.join_on_screen("Ann")
        await pilot.press("space")
        assert table.session.steps() == 0
        ann.type(" ")
        await until(table.session.steps)
        await pilot.press("q", "y")
        assert await ann.leaves() == (1, "The host has closed the table.")
