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
