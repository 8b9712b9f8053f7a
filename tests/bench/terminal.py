"""A program on a pseudo-terminal, timed by what it writes. POSIX only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
PATIENCE = 30

# Told that the terminal can hold a frame back until it is whole, Textual marks each frame's end.
_ASKS_ABOUT_FRAMES, _TAKES_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
_FRAME_END = b"\x1b[?2026l"
_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_KEYS = {"space": " ", "enter": "\r", "tab": "\t", "escape": "\x1b"} | {
    name: f"\x1b[{code}"
    for name, code in zip(("up", "down", "right", "left", "home", "end"), "ABCDHF", strict=True)
}


class Terminal:
    """Runs `python -m MODULE ARGUMENTS` until the `with` block ends."""

    def __init__(self, module, *arguments, home, size, checkout=ROOT, bytecode=""):
        """`bytecode` is a folder for compiled modules, if they are not to go beside the source."""
        self._master, slave = pty.openpty()
        columns, rows = size
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = {
            "BONES_HOME": str(home),
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "PYTHONPYCACHEPREFIX": str(bytecode),
            "TERM": "xterm-256color",
        }
        self.output = b""
        """What has been written since the latest key."""
        self._since = time.perf_counter()
        self._child = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=checkout,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)
        self._process = psutil.Process(self._child.pid)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._child.kill()
        self._child.wait()
        os.close(self._master)

    @property
    def text(self):
        return _ESCAPES.sub(b"", self.output).decode(errors="replace")

    def wait_for(self, *texts):
        """Milliseconds from the start, or the latest key, until all the texts have been written."""
        arrived = time.perf_counter()
        while not all(text in self.text for text in texts):
            if not self._read(PATIENCE):
                raise TimeoutError(f"{texts} did not appear after: {self.text[-2000:]}")
            arrived = time.perf_counter()
        return (arrived - self._since) * 1000

    def press(self, key):
        while self._read(0):
            pass
        self.output = b""
        self._since = time.perf_counter()
        os.write(self._master, _KEYS.get(key, key).encode())

    def settle(self, quiet=0.025):
        """Wait until it is silent and asleep. Gives the end of each frame, in ms from the key."""
        ends, deadline = [], time.perf_counter() + PATIENCE
        while self._read(quiet) or self._process.status() != psutil.STATUS_SLEEPING:
            now = (time.perf_counter() - self._since) * 1000
            ends += [now] * (self.output.count(_FRAME_END) - len(ends))
            if time.perf_counter() > deadline:
                raise TimeoutError(f"The program never came to rest: {self.text[-2000:]}")
        return ends

    def megabytes(self):
        return self._process.memory_info().rss / 1e6

    def cpu_seconds(self):
        return sum(self._process.cpu_times()[:2])

    def _read(self, seconds):
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            data = b""
        if not data:
            raise ChildProcessError(f"The program ended after: {self.text[-2000:]}")
        self.output += data
        if _ASKS_ABOUT_FRAMES in self.output[-len(data) - len(_ASKS_ABOUT_FRAMES) + 1 :]:
            os.write(self._master, _TAKES_FRAMES)
        return True
