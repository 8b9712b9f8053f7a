"""A table's thinking gets done, whatever becomes of its workers."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from tests.tui.terminals import PATIENCE, ROOT
from tui.host import workers
from tui.host.workers import Workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and limits")

SCRIPT = """
import asyncio, os, resource, signal, sys
from contextlib import closing
from tui.host.workers import Workers

async def main():
    with closing(Workers(2)) as think:
        {before}
        jobs = asyncio.gather(*(think(os.getpid) for _ in range(3)))
        await asyncio.sleep(0)
        {meanwhile}
        print("elsewhere" if os.getpid() not in await jobs else "here")

if __name__ == "__main__":
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, lambda *_: None)
    asyncio.run(main())
"""


@pytest.fixture
def thinks(tmp_path):
    """Runs a program in the folder `work`, and gives where it thought and what it complained of."""
    (tmp_path / "work").mkdir()

    def run(before="", meanwhile=""):
        script = tmp_path / "script.py"
        script.write_text(SCRIPT.format(before=before, meanwhile=meanwhile))
        ran = subprocess.run(
            (sys.executable, script),
            cwd=tmp_path / "work",
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            start_new_session=True,
        )
        return ran.stdout.strip(), ran.stderr

    return run


@pytest.mark.parametrize(
    "before", ["resource.setrlimit(resource.RLIMIT_NOFILE, (14, 14))", "os.rmdir(os.getcwd())"]
)
def test_where_no_worker_can_start_it_thinks_in_a_thread(thinks, before):
    assert thinks(before) == ("here", "")


def test_a_worker_imports_nothing_from_the_current_folder(thinks, tmp_path):
    (tmp_path / "work" / "signal.py").write_text("raise SystemExit('It was run.')")
    assert thinks() == ("elsewhere", "")


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_to_the_group_does_not_disturb_workers_as_they_start(thinks, name):
    pestering = f"for _ in range(10): os.killpg(0, signal.{name}); await asyncio.sleep(0.02)"
    assert thinks(meanwhile=pestering) == ("elsewhere", "")


def test_one_killed_worker_starts_one_new_pool_however_many_jobs_wait(monkeypatch):
    pools, real = [], workers.ProcessPoolExecutor
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda *how: pools.append(1) or real(*how))

    async def main():
        with closing(Workers()) as think:
            worker = await think(os.getpid)
            busy = asyncio.ensure_future(think(partial(time.sleep, 0.2)))
            waiting = asyncio.gather(*(think(os.getpid) for _ in range(8)))
            await asyncio.sleep(0)
            os.kill(worker, signal.SIGKILL)
            await busy
            return set(await waiting) - {worker, os.getpid()}

    assert (len(asyncio.run(main())), len(pools)) == (1, 2)


def test_an_error_in_a_thought_is_its_own_and_costs_no_worker(tmp_path):
    async def main():
        with closing(Workers()) as think:
            worker = await think(os.getpid)
            with pytest.raises(FileNotFoundError):
                await think(partial(os.stat, tmp_path / "missing"))
            return worker == await think(os.getpid) != os.getpid()

    assert asyncio.run(main())
