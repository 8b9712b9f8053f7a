"""Bones as a process without a terminal: its streams, its home and its workers."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.tui.terminals import BONES, PATIENCE, ROOT, eventually, has_ended, kill_family
from tui import settings
from tui.cli import main
from tui.cli.errors import OutputLost
from tui.host import workers

pytestmark = pytest.mark.slow

BOTS = ("farked", "--seat", "A,bot=random", "--seat", "B,bot=random")
WAYS_TO_PRINT = [("--help",), ("rules",), ("odds", "fifteen"), ("play", *BOTS, "--plain")]


def redirected(redirection, *arguments):
    command = ("sh", "-c", f'exec "$@" {redirection}', "sh", *BONES, *arguments)
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=PATIENCE)


@pytest.mark.parametrize("arguments", WAYS_TO_PRINT)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(
        (*BONES, *arguments), stdout=writer, stderr=subprocess.PIPE, cwd=ROOT, timeout=PATIENCE
    )
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", WAYS_TO_PRINT)
def test_a_full_output_is_named(arguments):
    ran = redirected(">/dev/full", *arguments)
    said = "bones: The output cannot be written: no space left on device.\n"
    assert (ran.returncode, ran.stderr) == (1, said)


@pytest.mark.parametrize(
    ("redirection", "cause"), [(">&-", "it is closed"), ("1</dev/null", "bad file descriptor")]
)
def test_a_closed_output_is_named(redirection, cause):
    ran = redirected(redirection, "rules")
    assert (ran.returncode, ran.stderr) == (1, f"bones: The output cannot be written: {cause}.\n")


@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null"])
def test_a_lost_complaint_keeps_its_status(redirection):
    ran = redirected(redirection, "play", "chess")
    assert (ran.returncode, ran.stdout) == (2, "")


def test_a_closed_input_is_an_empty_one():
    ran = redirected("<&- 2>&-", "play", "farked", "--plain")
    assert (ran.returncode, "Saved as" in ran.stdout) == (0, True)


@pytest.mark.parametrize(("platform", "unwanted"), [("win32", True), ("linux", False)])
def test_windows_has_its_own_error_for_a_closed_pipe(monkeypatch, platform, unwanted):
    monkeypatch.setattr(sys, "platform", platform)
    assert OutputLost(OSError(errno.EINVAL, "Invalid argument")).unwanted == unwanted


def test_no_argument_is_a_pattern_on_windows(monkeypatch, capsys):
    class Windows:
        name = "nt"
        environ = os.environ

    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("click.core.os", Windows)
    monkeypatch.setattr(sys, "argv", ["bones", "rules", "README.*"])
    assert (main(), '"README.*"' in capsys.readouterr().err) == (2, True)


@pytest.fixture(params=["chosen", "usual"])
def homeless(request, monkeypatch):
    def unknown(_):
        raise KeyError

    if request.param == "chosen":
        monkeypatch.setenv("BONES_HOME", "~nobody-at-all/bones")
        return
    for variable in ("BONES_HOME", "HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("pwd.getpwuid", unknown)


@pytest.mark.usefixtures("homeless")
def test_without_a_home_only_the_library_is_missed(bones, tmp_path):
    said = "bones: There is no home folder to keep sessions in. Set BONES_HOME to a folder.\n"
    for arguments in (("play", *BOTS, "--plain"), ("saves",), ("resume", "--plain")):
        assert bones(*arguments) == (1, "", said)
    save = tmp_path / "mine.bones"
    assert bones("play", *BOTS, "--plain", "--save", save).status == 0
    assert bones("verify", save).status == 0
    assert settings.load_settings() == (settings.default_settings(), "")
    assert not settings.keep_settings(settings.default_settings())


@pytest.mark.parametrize(
    ("wrong", "named"),
    [({"theme": "neon"}, '"neon"'), ({"ascii": [1]}, "ascii"), ({"\x1b": 1}, r'"\x1b"')],
)
def test_a_wrong_setting_loses_only_itself(wrong, named):
    settings.remember("settings", wrong | {"pace": "slow"})
    chosen, notice = settings.load_settings()
    assert (chosen, named in notice) == (settings.default_settings() | {"pace": "slow"}, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" " * 2**16 + "{}", "over the limit"), ("[" * 50_000, "nested too deeply")],
    ids=["huge", "nested"],
)
def test_huge_or_deeply_nested_settings_are_named_and_left_alone(home, text, cause):
    home.mkdir()
    (home / "settings.json").write_text(text)
    chosen, notice = settings.load_settings()
    assert (chosen, "settings.json" in notice, cause in notice) == (
        settings.default_settings(),
        True,
        True,
    )
    assert (settings.keep_settings(chosen), (home / "settings.json").read_text()) == (False, text)


@pytest.mark.parametrize("depth", range(700, 1000, 50))
def test_a_nested_setting_is_named(home, depth):
    home.mkdir()
    (home / "settings.json").write_text('{"theme": ' + "[" * depth + "]" * depth + "}")
    assert "settings.json" in settings.load_settings()[1]


@pytest.fixture
def simulation():
    """A long one, with its two workers."""
    command = (*BONES, "simulate", *BOTS, "--games", "10000000", "--cores", "2")
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, cwd=ROOT, start_new_session=True
    ) as process:

        def both():
            family = psutil.Process(process.pid).children()
            found = [each for each in family if "--multiprocessing-fork" in each.cmdline()]
            return found if len(found) == 2 else None

        try:
            yield process, eventually(both)
        finally:
            kill_family(process)


def test_a_killed_worker_ends_a_simulation(simulation):
    process, both = simulation
    both[0].kill()
    (said,) = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert (process.returncode, "worker process was killed" in said) == (71, True)
    eventually(lambda: all(map(has_ended, both)))


@pytest.mark.parametrize(
    ("name", "send"), [("SIGTERM", os.kill), ("SIGINT", os.killpg), ("SIGHUP", os.killpg)]
)
def test_a_signal_ends_a_simulation_and_its_workers(simulation, name, send):
    (process, both), number = simulation, getattr(signal, name)
    send(process.pid, number)
    said = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, said.strip()) == (128 + number, "")
    eventually(lambda: all(map(has_ended, both)))


def test_workers_end_with_a_parent_that_is_killed_outright(simulation):
    process, both = simulation
    eventually(lambda: all(worker.num_threads() > 1 for worker in both))
    process.kill()
    eventually(lambda: all(map(has_ended, both)))


def test_windows_is_asked_for_no_more_workers_than_it_takes(monkeypatch):
    def pool(count, *_):
        raise LookupError(count)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(LookupError, match="61"), workers.spread([int] * 400, 256):
        pass
