"""Reading the solutions that are installed beside a game's code."""

import pkgutil


def read_shipped_file(package: str, name: str) -> bytes:
    # importlib.resources would bring zipfile with it, into every table's memory.
    data = pkgutil.get_data(package, name)
    assert data is not None
    return data
