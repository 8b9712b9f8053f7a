"""What must have a picture: every screen, overlay and kind of wait, as found in the source."""

import ast
import pkgutil
from importlib import import_module
from pathlib import Path

from textual.screen import Screen

import tui
from tui.client.table import Wait


def shown_by(screen):
    """The subjects that are on this screen now."""
    shown = [each.__name__ for each in type(screen).__mro__ if _is_ours(each, Screen)]
    if overlay := getattr(screen, "overlay", lambda: None)():
        shown.append(f"overlay {overlay.drawing.func.__name__}")
    if client := getattr(screen, "client", None):
        shown.append(str(client.wait))
    return shown


def every_subject():
    modules = [import_module(m.name) for m in pkgutil.walk_packages(tui.__path__, "tui.")]
    screens = {
        each.__name__
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and _is_ours(each, Screen)
    }
    sources = (Path(module.__file__).read_text(encoding="utf-8") for module in modules)
    overlays = {f"overlay {name}" for source in sources for name in overlays_in(source)}
    return screens | overlays | {str(wait) for wait in Wait}


def overlays_in(source):
    """An overlay goes by the name of the function that draws it: `Overlay(..., partial(name))`."""
    names = set()
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef) and (overlays := _calls(function, "Overlay")):
            drawings = _calls(function, "partial")
            assert len(drawings) == len(overlays), f"{function.name}: one partial for each overlay"
            names |= {ast.unparse(call.args[0]).rpartition(".")[2] for call in drawings}
    return names


def _calls(tree, name):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) == name]


def _is_ours(kind, base):
    return issubclass(kind, base) and kind.__module__.startswith("tui.")
