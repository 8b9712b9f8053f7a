"""The line reader: by itself, and on a real terminal."""

import asyncio
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from tests.tui.pilot import WAIT_SECONDS
from tests.tui.ssh.harness import HERE, in_a_loop, log_in, sit
from tests.tui.terminals import BONES, Terminal
from tui.client.curtain import QUIET_SECONDS
from tui.plain.lines import CLOSE_PRIVATE_SCREEN, OPEN_PRIVATE_SCREEN
from tui.plain.reader import LineReader

pytestmark = pytest.mark.slow

pty = pytest.importorskip("pty")

LEFT, UP, ERASE = b"\x1b[D", b"\x1b[A", b"\x7f"


@contextmanager
def terminal(game):
    """Gives a function that types a line, and returns all that is written up to the next prompt."""
    ours, theirs = pty.openpty()
    command = f"-m tui play {game} --plain --dice manual --seat Ann --seat Bo".split()
    settings = {"TERM": "xterm", "PYTHONUTF8": "1"}
    process = subprocess.Popen(
        [sys.executable, *command],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | settings,
    )

    def answer(typed=b""):
        os.write(ours, typed)
        written = b""
        while not written.endswith(b"> "):
            assert select.select([ours], [], [], WAIT_SECONDS)[0], written
            written += os.read(ours, 4096)
        return written.decode(errors="replace")

    try:
        answer()
        yield answer
        os.write(ours, b"\x04")
        assert process.wait(WAIT_SECONDS) == 0
    finally:
        process.kill()
        process.wait(WAIT_SECONDS)
        os.close(ours)
        os.close(theirs)


def test_arrows_edit_a_line_and_recall_the_last():
    with terminal("farked") as answer:
        assert "1 to 6, not 7" in answer(b"15337" + b"2\r")
        assert "Ann throws 1 5 3 3 6 2" in answer(UP + LEFT + ERASE + b"6\r")
        assert "at most 500 characters" in answer(b"9" * 600 + b"\r")


def press_enter(table, request):
    table.wait_for(request)
    table.wait_for(b"> ")
    time.sleep(1.2 * QUIET_SECONDS)
    table.type(b"\r")


def lift_the_curtain(table, person):
    press_enter(table, b"Pass to " + person)
    table.wait_for(OPEN_PRIVATE_SCREEN.encode())


def test_secret_throws_and_hands_reach_no_scrollback_and_cannot_be_recalled():
    call = ("play", "sabacc", "--plain", "--dice", "manual", "--seat", "Ann", "--seat", "Bo")
    with closing(Terminal(*BONES, *call)) as table:
        for name, faces in ((b"Ann", b"2 3 5 5 6\r"), (b"Bo", b"1 4 4 4 6\r")):
            lift_the_curtain(table, name)
            table.wait_for(b"> ")
            table.type(faces)
            press_enter(table, b"when you have read")
        lift_the_curtain(table, b"Ann")
        assert b"you hold" in table.wait_for(b"> ")
        table.type(UP * 2 + b"table\r")
        assert b"4 4 4" not in table.wait_for(b"Purses")
        table.process.send_signal(signal.SIGTERM)
        table.wait_for(CLOSE_PRIVATE_SCREEN.encode())
        assert table.process.wait(WAIT_SECONDS) == 128 + signal.SIGTERM
        assert table.is_as_found()
    main_screen = b"".join(re.split(rb"\x1b\[\?1049[hl]", table.shown)[::2])
    assert b"Pass to Ann" in main_screen
    assert not re.search(b"5 5|4 4|you hold", main_screen)


@in_a_loop
async def test_a_host_who_listens_edits_and_keeps_a_half_typed_line_under_talk():
    seats = ("--seat", "Ann", "--seat", "Bo,remote=on", "--listen", f"{HERE}:0")
    with closing(Terminal(*BONES, "play", "farked", "--plain", *seats)) as table:
        port, code = re.search(rb"Bo: ssh -p (\d+) ([\d-]+)@", table.wait_for(b"> ")).groups()
        table.type(b"say helo")
        table.wait_for(b"helo")
        async with await log_in(int(port), code.decode()) as connection:
            bo = await sit(connection, command="plain")
            bo.type("say evening all\r")
            await asyncio.to_thread(table.wait_for, b"evening all")
            table.wait_for(b"say helo")
            table.type(LEFT + b"l\r")
            await bo.sees("hello")
        table.type(b"\x04")
        assert (table.process.wait(WAIT_SECONDS), table.is_as_found()) == (0, True)


class Fed(LineReader):
    size = 80, 24

    def __init__(self, *chunks, is_terminal=True, encoding="utf-8"):
        super().__init__(encoding, edits=is_terminal)
        self.is_terminal, self.chunks, self.shown = is_terminal, list(chunks), ""

    def send(self, text):
        self.shown += text

    complain = send

    def want_more(self):
        self.feed(self.chunks.pop(0))


@pytest.mark.parametrize(
    ("chunks", "lines"),
    [
        ([b"ab\x7fc\r"], ["ac"]),
        ([b"one\r\ntwo\nthree\x1bOM"], ["one", "two", "three"]),
        ([b"keep 1 5 \x17", b"1\r"], ["keep 1 1"]),
        ([b"one two three" + LEFT * 6 + b"\x17\r"], ["one three"]),
        ([b"a\x1b[5~\x1b[1;5C\x00\tb\x04\r"], ["a b"]),
        ([bytes([byte]) for byte in "骰子\x7f\r".encode()], ["骰"]),
    ],
)
@in_a_loop
async def test_a_line_is_edited(chunks, lines):
    reader = Fed(*chunks)
    assert [await reader.read() for _ in lines] == lines


@pytest.mark.parametrize(
    ("encoding", "chunks", "line"),
    [
        ("utf-8", [b"b\n"], "b"),
        ("utf-8", [b"\n"], ""),
        ("utf-8", [b"b", b""], "b"),
        ("latin-1", [b"Zo\xeb\n"], "Zoë"),
        ("latin-1", ["Zoë\n".encode("utf-8-sig")], "Zoë"),
        ("utf-8", [bytes([byte]) for byte in "Zoë\n".encode("utf-16")], "Zoë"),
    ],
)
@in_a_loop
async def test_a_piped_line_is_decoded_as_soon_as_it_is_whole(encoding, chunks, line):
    assert await Fed(*chunks, is_terminal=False, encoding=encoding).read() == line


@in_a_loop
async def test_erasing_words_costs_their_length_and_others_have_a_turn_meanwhile():
    class Counting(Fed):
        turns = 0

        async def take_turn(self):
            self.turns += 1

    reader = Counting(b"a" * 498 + b" " + b"b\x17" * 200 + b"\r")
    assert await reader.read() == "a" * 498
    assert reader.turns == 900 // 16 + 1
    assert len(reader.shown) < 10 * 900


@in_a_loop
async def test_a_long_page_waits_for_enter_only_on_the_private_screen(monkeypatch):
    monkeypatch.setattr("tui.plain.lines.QUIET_SECONDS", 0)
    reader, page = Fed(b"\r"), ["word " * 20] * 12
    await reader.say_in_pages(page)
    assert "Enter" not in reader.shown
    reader.open_private_screen()
    await reader.say_in_pages(page)
    assert reader.shown.partition("Press Enter for more.")[2].count("word " * 20) == 3
