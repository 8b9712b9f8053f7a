"""How long a screen may stay behind its table."""

import asyncio
from itertools import pairwise

from engine.hosting.awaiting import ChoiceDue
from engine.hosting.commands import ThrowDice
from engine.hosting.roles import KEYBOARD, SPECTATOR
from engine.moves import Move
from tests.hosting import guest, hosting, now, on_a_fake_clock, shared
from tests.support import open_table
from tui.client.table import TableClient, Wait

BOTS = ["Vex,bot=casual", "Mott,bot=casual"]


async def play_until_a_round_is_held(client):
    while client.wait is not Wait.READING:
        if client.wait is Wait.THROW:
            client.send(ThrowDice())
        elif client.wait is Wait.CHOICE and isinstance(client.update.asked, ChoiceDue):
            offer = client.scene.moves[0]
            client.play(offer if isinstance(offer, Move) else offer.of(1))
        await client.change()


async def follow(client):
    while True:
        await client.change()


async def left_alone(host, role):
    """What a screen waits for, a minute after a round has ended and no key has been pressed."""
    client = TableClient(host.connect(role), lambda: 0.9)
    await play_until_a_round_is_held(client)
    following = asyncio.create_task(follow(client))
    await asyncio.sleep(4)
    assert client.wait is Wait.READING
    await asyncio.sleep(60)
    following.cancel()
    return client.wait


@on_a_fake_clock
async def test_a_guest_who_presses_nothing_after_a_round_is_brought_to_their_turn():
    host = shared(open_table("barbudi", ["Ann", *BOTS], seed=1), "Ann")
    assert await left_alone(host, guest("Ann")) is Wait.CHOICE


@on_a_fake_clock
async def test_somebody_for_whom_nobody_waits_reads_for_as_long_as_they_like():
    host = hosting(open_table("barbudi", ["Ann", *BOTS], seed=1))
    assert await left_alone(host, KEYBOARD) is Wait.READING


@on_a_fake_clock
async def test_a_spectator_has_time_for_each_showdown_and_still_keeps_up():
    table = open_table("sabacc", [*BOTS, "Sable,bot=casual"], seed=1, hands=8)
    client = TableClient(shared(table, headless=True).connect(SPECTATOR), lambda: 1.0)
    shown, ended = [], []
    client.watchers.append(lambda update: update.evening.game.outcome and ended.append(now()))
    while not client.game.outcome:
        await client.change()
        shown.append((now(), bool(client.shout and client.shout.hold)))
    held = [then - since for (since, is_showdown), (then, _) in pairwise(shown) if is_showdown]
    assert len(held) == 7
    assert min(held) > 4.9
    assert now() - ended[0] <= 6
