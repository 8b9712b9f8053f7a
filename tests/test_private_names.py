"""Each library's private names are used in one file, so that an upgrade breaks only that."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
NAMED_TUPLES = {"_replace", "_asdict", "_fields", "_make"}


def foreign_private_names(source):
    """Those that are imported from the two libraries, or reached for and not defined here."""
    used, defined = set(), NAMED_TUPLES | {"_exit"}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module)) if module.startswith(("textual", "asyncssh")):
                used |= {*module.split("."), *(each.name for each in node.names)}
            case ast.Attribute(value=ast.Name(id="self" | "cls")):
                defined.add(node.attr)
            case ast.Attribute():
                used.add(node.attr)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                defined.add(node.name)
    return {name for name in used - defined if name.startswith("_") and not name.endswith("__")}


def test_private_names_are_used_only_in_the_files_for_them():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "tui").rglob("*.py")}
    users = [path.name for path, source in sources.items() if foreign_private_names(source)]
    assert sorted(users) == ["asyncssh_internals.py", "textual_internals.py"]
