"""The host's own lines at a shared table."""

import atexit

from tui.plain.standard import StandardLines


class KeyboardLines(StandardLines):
    """Gives the terminal back as the process ends."""

    def __init__(self) -> None:
        super().__init__()
        atexit.register(self.__exit__)
