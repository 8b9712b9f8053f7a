"""Running the full-screen app, and leaving the terminal as it was found."""

import os
import signal
import sys
import threading

from engine.replay import Replay
from tui.app.app import BonesApp
from tui.host.host import Host

_GRACE_SECONDS = 2.0


def launch(opening: Host | Replay | None) -> None:
    app = BonesApp(opening)

    def stop(number: int, frame: object) -> None:
        # A terminal that has gone can block the goodbye for ever. Every step is saved already.
        watchdog = threading.Timer(_GRACE_SECONDS, os._exit, (128 + number,))
        watchdog.daemon = True
        watchdog.start()
        app.stop_soon(128 + number)

    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    app.run()
    if app.fault:
        raise app.fault
    if app.return_code:
        sys.exit(app.return_code)
    if app.host:
        print(app.host.farewell)
