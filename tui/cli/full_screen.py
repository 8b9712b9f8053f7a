"""Starting the full-screen app, with a way to open its tables to guests."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.replay import Replay
    from tui.app.doorway import Doorway
    from tui.host.host import Host


def launch(opening: "Host | Replay | None") -> None:
    from tui.app import launch

    launch.launch(opening, doorway=_doorway)


def _doorway() -> "Doorway":
    from tui.ssh.doorway import SshDoorway

    return SshDoorway()
