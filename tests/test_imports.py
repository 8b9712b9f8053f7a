"""Imports run one way among files too, and the contract that guards secrets can fail."""

import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
LINT = "from importlinter.cli import lint_imports_command as lint; lint()"


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("engine", "saves", "tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tui.table.screen") < order.index("tui.app.app")


def test_a_screen_that_imports_the_full_state_breaks_the_contract_wherever_it_is(tmp_path):
    for package in ("engine", "saves", "tui"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "tui/brand_new").mkdir()
    (tmp_path / "tui/brand_new/__init__.py").touch()
    leaks = {"tui.app.leak": "engine.session.session", "tui.brand_new.screen": "saves.reading"}
    for module, secret in leaks.items():
        (tmp_path / f"{module.replace('.', '/')}.py").write_text(f"import {secret}\n")

    command = (sys.executable, "-c", LINT, "--contract", "full-state", "--no-cache")
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert ran.returncode == 1
    assert dict(re.findall(r"(\S+) -> (\S+)", ran.stdout)) == leaks


def test_the_first_frame_of_a_table_waits_for_nothing_that_it_does_not_show():
    script = """
import asyncio, sys
import tui.table.cli
from engine.session.players import DEFAULT_PLAYERS
from saves.saved_table import SavedTable
from tui.app.app import BonesApp
from tui.host.host import Host

async def look():
    host = Host(SavedTable.new("farked", DEFAULT_PLAYERS, {"odds": False}))
    async with BonesApp(host).run_test():
        print(*sys.modules, file=sys.__stdout__)

asyncio.run(look())
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    loaded = ran.stdout.split()
    assert "tui.table.screen" in loaded, ran.stderr
    later = (
        *("engine.evening.book", "engine.road", "engine.session.verify", "engine.study.replay"),
        *("tui.guests.words", "tui.replay", "tui.road", "tui.setup", "tui.table.results"),
        *("asyncssh", "numpy"),
    )
    assert [name for name in loaded if name.startswith(later)] == []
