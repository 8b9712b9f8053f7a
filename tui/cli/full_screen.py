"""Starting the full-screen app, with a way to open its tables to guests."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.app.app import Opening
    from tui.app.doorway import TableOpener


def launch(opening: "Opening") -> None:
    from tui.app import launch

    launch.launch(opening, opener=_opener)


def _opener() -> "TableOpener":
    from tui.ssh.doorway import SshTableOpener

    return SshTableOpener()
