"""Bones as a real process on a real terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from engine.session.players import DEFAULT_PLAYERS
from saves import library
from saves.saved_table import SavedTable
from tests.tui.terminals import (
    BONES,
    ENTERED_THE_FULL_SCREEN,
    LEFT_THE_FULL_SCREEN,
    PATIENCE,
    ROOT,
    Terminal,
    eventually,
    has_ended,
    termios,
)
from tui import settings
from tui.client.curtain import QUIET_SECONDS
from tui.widgets.terminal import Terminal as Kind
from tui.widgets.textual_internals import InputReader

pytestmark = pytest.mark.slow

FARKED = ("play", "farked", "--seed", "1")
PROMPT = b"ready> "


@pytest.fixture
def terminal():
    opened = []

    def start(*command, **variables):
        opened.append(Terminal(*command, **variables))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def bash(terminal, tmp_path):
    """An interactive shell, with `bones` on its path."""
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    command = tmp_path / "bin" / "bones"
    command.parent.mkdir()
    # No `exec`: like `uv run`, it stays as Bones's parent, and is part of the job.
    command.write_text(f'#!/bin/sh\n{shlex.join(BONES)} "$@"\n')
    command.chmod(0o755)
    shell = terminal(
        *("bash", "--norc", "--noprofile", "-i"),
        controlling=True,
        PATH=f"{command.parent}:{os.environ['PATH']}",
        PYTHONPATH=str(ROOT),
        PS1=PROMPT.decode(),
        HISTFILE=os.devnull,
        INPUTRC=os.devnull,
    )
    shell.wait_for(PROMPT)
    return shell


def shell_modes(bash):
    """The terminal's modes, as the shell hands it to a command."""
    bash.type(b'echo "modes $(stty -g)" | tr m M\n')
    bash.wait_for(b"Modes ")
    return bash.wait_for(b"\n")


def throw_once(table):
    table.wait_for(b"six dice")
    table.type(b" ")
    table.wait_for(b"Player throws")
    return table


def saved_steps():
    with SavedTable.resumed(library.latest()) as saved_table:
        return saved_table.table.session.steps()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_the_save_whole_and_the_terminal_restored(terminal, name):
    table, number = throw_once(terminal(*BONES, *FARKED)), getattr(signal, name)
    table.process.send_signal(number)
    table.wait_for(LEFT_THE_FULL_SCREEN)
    assert table.process.wait(PATIENCE) == 128 + number
    assert table.is_as_found()
    assert saved_steps() == 1


def test_a_closed_terminal_ends_the_process(terminal):
    table = throw_once(terminal(*BONES, *FARKED))
    os.close(table.outer)
    table.outer = -1
    assert table.process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert saved_steps() == 1


def test_a_crash_shows_no_secret_and_fails(terminal):
    broken = (
        "import sys, tui.cli, engine.session.table\n"
        "def play(*_): raise KeyError('SEC' + 'RET')\n"
        "engine.session.table.Table.play = play\n"
        "sys.exit(tui.cli.main('play sabacc --seat A,bot=casual --seat B'.split()))"
    )
    table = terminal(sys.executable, "-c", broken)
    table.wait_for(b"verify or resume")
    assert table.process.wait(PATIENCE) == 70
    assert (b"KeyError" in table.shown, b"SECRET" in table.shown) == (True, False)


def test_bytes_that_mean_nothing_are_passed_over(terminal):
    table = terminal(*BONES, *FARKED)
    table.wait_for(b"six dice")
    table.type(b"\xff\xc3(\xed\xa0\x80")
    table.type(b" ")
    table.wait_for(b"Player throws")
    table.type(b"\x03")
    table.wait_for(b"Saved as")
    assert (table.process.wait(PATIENCE), table.is_as_found()) == (0, True)


@pytest.mark.parametrize("code", [b"\x1b[99999999u", b"\x1b[48;0;0;0;0t\x1b[<0;5;5M", b"\xe9"])
def test_the_key_after_an_impossible_code_is_read(code):
    reader = InputReader()
    reader.feed(code)
    assert reader.feed(b"k")[-1].key == "k"


def test_a_panic_inside_textual_is_a_fault(terminal):
    broken = (
        "import sys, tui.cli, tui.widgets.textual_internals as internals\n"
        "internals.InputReader.tick = None\n"
        "sys.exit(tui.cli.main([]))"
    )
    table = terminal(sys.executable, "-c", broken)
    assert b"Traceback" not in table.wait_for(b"verify or resume")
    assert (table.process.wait(PATIENCE), table.is_as_found()) == (70, True)


def test_nothing_is_drawn_into_a_log_of_errors(terminal, tmp_path):
    log = tmp_path / "log"
    table = throw_once(terminal("sh", "-c", f'exec "$@" 2>{log}', "sh", *BONES, *FARKED))
    table.type(b"\x03")
    table.wait_for(b"Saved as")
    assert (table.process.wait(PATIENCE), log.read_bytes()) == (0, b"")


def test_the_signals_of_timeout_leave_the_terminal_restored(terminal):
    table = throw_once(terminal(*BONES, *FARKED))
    table.process.send_signal(signal.SIGTERM)
    table.process.send_signal(signal.SIGCONT)
    table.wait_for(LEFT_THE_FULL_SCREEN)
    assert (table.process.wait(PATIENCE), table.is_as_found()) == (128 + signal.SIGTERM, True)


def test_the_terminal_is_taken_again_after_a_stop_without_warning(terminal):
    table = throw_once(terminal(*BONES, *FARKED))
    table.process.send_signal(signal.SIGSTOP)
    eventually(lambda: psutil.Process(table.process.pid).status() == psutil.STATUS_STOPPED)
    termios.tcsetattr(table.inner, termios.TCSANOW, table.modes)
    table.process.send_signal(signal.SIGCONT)
    table.wait_for(ENTERED_THE_FULL_SCREEN)
    table.wait_for(b"Player throws")
    table.type(b"\x03")
    table.wait_for(b"Saved as")
    assert (table.process.wait(PATIENCE), table.is_as_found()) == (0, True)


def suspend_a_game(bash):
    bash.type(b"bones play farked --seed 1\n")
    throw_once(bash).type(b"\x1a")
    bash.wait_for(LEFT_THE_FULL_SCREEN)
    bash.wait_for(b"Stopped")
    return psutil.Process(bash.process.pid).children(recursive=True)


@pytest.mark.parametrize("back", [b"fg\n", b"bg; sleep 0.2; fg\n"])
def test_ctrl_z_suspends_and_fg_restores(bash, back):
    modes = shell_modes(bash)
    suspend_a_game(bash)
    bash.type(back)
    bash.wait_for(ENTERED_THE_FULL_SCREEN)
    bash.wait_for(b"Player throws")
    bash.type(b"\x03")
    bash.wait_for(b"Saved as")
    assert (shell_modes(bash), bash.shown.count(ENTERED_THE_FULL_SCREEN)) == (modes, 2)


def test_a_suspended_game_can_be_killed(bash):
    job = suspend_a_game(bash)
    bash.type(b"kill %1\n")
    eventually(lambda: all(map(has_ended, job)))
    assert saved_steps() == 1


def test_a_start_in_the_background_waits_for_fg(bash):
    bash.type(b"bones play farked --seed 1 & wait; fg\n")
    assert b"Waiting in the background" in bash.wait_for(ENTERED_THE_FULL_SCREEN)
    throw_once(bash)


def test_ctrl_z_without_a_shell_goes_straight_on(terminal):
    table = throw_once(terminal(*BONES, *FARKED, controlling=True))
    table.type(b"\x1a")
    table.wait_for(ENTERED_THE_FULL_SCREEN)
    table.wait_for(b"Player throws")


@pytest.mark.parametrize("module", ["click", "tui.host.host", "textual.app", "tui.table.screen"])
def test_ctrl_c_during_the_start_is_quiet(terminal, module):
    interrupted = f"""
import signal, sys
def interrupt(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
from tui.__main__ import main
sys.exit(main())
"""
    script = '"$@"; echo "status $?."'
    table = terminal("sh", "-c", script, "sh", sys.executable, "-c", interrupted, *FARKED)
    shown = table.wait_for(b"status 130.")
    assert (b"Traceback" in shown, b"a fault" in shown, table.is_as_found()) == (False, False, True)


TRUE_COLOUR, OF_256, OF_16 = rb"[\[;][34]8;2;", rb"[\[;][34]8;5;", rb"\x1b\[(\d;)*[39][0-7][;m]"


@pytest.mark.parametrize(
    ("variables", "colours", "is_ascii"),
    [
        ({"COLORTERM": "truecolor"}, TRUE_COLOUR, False),
        ({"NO_COLOR": ""}, OF_256, False),
        ({"TERM": "linux"}, OF_16, True),
        ({"NO_COLOR": "1", "LC_ALL": "C"}, None, True),
    ],
)
def test_a_terminal_is_sent_only_what_it_can_show(terminal, variables, colours, is_ascii):
    table = throw_once(terminal(*BONES, *FARKED, **variables))
    table.type(b"\x10")
    table.wait_for(b"Theme")
    used = [kind for kind in (TRUE_COLOUR, OF_256, OF_16) if re.search(kind, table.shown)]
    assert (used, table.shown.isascii()) == ([colours] if colours else [], is_ascii)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("xterm", Kind("standard")),
        ("tmux-256color", Kind("256")),
        ("vte-256color", Kind("256")),
        ("vt100", Kind("standard", ascii_only=True)),
    ],
)
def test_what_a_terminals_name_says(name, kind):
    assert Kind.described_by({"TERM": name}) == kind


@pytest.mark.parametrize("wanted", [True, False])
def test_the_bell_and_the_title(terminal, wanted):
    settings.remember("settings", {"bell": wanted})
    calling = """
import sys, tui.cli, tui.app.app
def on_ready(app):
    app.ring()
    app.set_window_title("Ann\\x07\\x1b[2J\\x9c")
    app.exit()
tui.app.app.BonesApp.on_ready = on_ready
tui.cli.main([])
print("Over.")
"""
    shown = terminal(sys.executable, "-c", calling).wait_for(b"Over.")
    # Textual's code for the mouse pointer's shape ends with the bell's byte too.
    shown = re.sub(rb"\x1b\]22;[^\a]*\a", b"", shown)
    codes = (b"\a\x1b[22;2t", b"\x1b]2;Ann\\x07\\x1b[2J\\x9c\a", b"\x1b[23;2t", b"\a")
    assert [code in shown for code in codes] == [wanted] * len(codes)


def test_completion_in_bash(bash, tmp_path):
    with SavedTable.new("farked", DEFAULT_PLAYERS, {}):
        pass
    library.rename(library.latest(), "Friday: Bo's night")
    (tmp_path / "my saves").mkdir()
    (tmp_path / "my saves" / "old.bones").touch()
    script = f'cd {tmp_path}; eval "$(_BONES_COMPLETE=bash_source bones)"; mkdir saves\n'
    bash.type(script.encode())
    for typed, words in {
        "sav\tX": "saves|X",
        "play farke\t--set tar\t5": "play|farked|--set|target=5",
        "play farked --set hints=of\t--set=odds=of\t": "play|farked|--set|hints=off|--set=odds=off",
        "resume Fr\t": "resume|Friday: Bo's night",
        "resume Friday:\t": "resume|Friday: Bo's night",
        'show "Friday: B\t': "show|Friday: Bo's night",
        "show my\to\t": "show|my saves/old.bones",
    }.items():
        # Ctrl+a goes back, to have the words printed and not run.
        bash.type(f"bones {typed}\x01printf '%s|' \x05; echo $((6 * 7))\n".encode())
        assert f"bones|{words}|42".encode() in bash.wait_for(b"|42")


def test_plain_mode_has_a_curtain_on_a_terminal(terminal):
    table = terminal(*BONES, "play", "sabacc", "--seat", "Ann", "--seat", "Bo", "--plain")
    table.wait_for(b"Pass to Ann")
    time.sleep(3 * QUIET_SECONDS)
    table.type(b"\ncheck\n\n")
    assert b"you hold" in table.wait_for(LEFT_THE_FULL_SCREEN)
    assert b"you hold" not in table.wait_for(b"Pass to Bo")
    # The doubled Enter does not lift it.
    assert b"you hold" not in table.wait_for(b"Pass to Bo")


def test_plain_mode_never_imports_textual():
    check = (
        "import sys, tui.cli; tui.cli.main('play farked --plain'.split());"
        "sys.exit(any(name in sys.modules for name in ('textual', 'numpy')))"
    )
    ran = subprocess.run(
        (sys.executable, "-c", check), input=b"hint\n", capture_output=True, cwd=ROOT
    )
    assert (ran.returncode, ran.stderr, b"to win" in ran.stdout) == (0, b"", True)
