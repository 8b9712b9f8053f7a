"""Twins again: whole streams of updates, with their stamps and their timing, must be alike."""

import asyncio

import pytest
from msgspec import to_builtins

from engine.games.sabacc.about import modification
from engine.games.sabacc.events import Distracted
from engine.hosting.awaiting import ChoiceDue
from engine.hosting.commands import MakeRuling, PlayMove, TypeFaces
from engine.hosting.roles import GAME_MASTER, SPECTATOR
from engine.hosting.updates import UpdateFeed
from engine.moves import Move
from engine.records import replace
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import Ruled
from engine.study.replay import Replay
from tests.hosting import Recorder, guest, hosting, now, run_on_a_fake_clock
from tests.support import enter, open_table
from tests.tui.games.test_sabacc_secrets import ANN, POWERS, leak_event, opened, twin
from tui.client.table import TableClient, Wait
from tui.learning.reviews import compute_review
from tui.learning.words import review_lines

BEAT, THOUGHT = 0.9, 0.1
ROLES = {"a seat": guest("Ann"), "a spectator": SPECTATOR}


class RecordingClient(TableClient):
    def __init__(self, connection):
        super().__init__(connection, lambda: BEAT)
        assert not self.has_more
        self.received = [(now(), self.update)]
        self.watchers.append(lambda update: self.received.append((now(), update)))


def as_data(value):
    """Rules compare by what they were set up with."""
    return to_builtins(value, enc_hook=lambda each: getattr(each, "setup", None) or dict(each))


async def streams(number, monkeypatch, thinking):
    """One twin's story, with the table's own dice, and bots who think as they play all but Ann."""
    steps = [entry for entry in twin(number).entries if entry.seat is not None]
    faces = [entry.faces for entry in steps if entry.faces]
    others = zip(("Bo", "Cy", "Di", "Ed"), POWERS[number], strict=True)
    seats = [f"{name},bot=casual,{powers}" for name, powers in others]
    table = open_table("sabacc", ["Ann,sense=3D", *seats], seed=1, passes=2, hands=1)
    monkeypatch.setattr("engine.dice.throw", lambda seed, at, sides: faces[at])

    def scripted():
        return steps[table.game.position].move

    async def think(thought):
        await asyncio.sleep(thinking)
        return scripted()

    async def watch(client, shown):
        while client.wait is not Wait.NEXT_GAME:
            if client.wait is Wait.CHOICE:
                await asyncio.sleep(5)
                client.play(scripted())
            await client.change()
            shown.append((now(), client.wait.name, client.scene, client.take_news()))

    host = hosting(table, think)
    clients = {name: RecordingClient(host.connect(role)) for name, role in ROLES.items()}
    shown = {name: [] for name in ROLES}
    await asyncio.gather(*(watch(clients[name], shown[name]) for name in ROLES))
    return {name: as_data((clients[name].received, shown[name])) for name in ROLES}


def told_apart(monkeypatch, thinking=THOUGHT):
    """The roles that could tell some twin from the first."""
    twins = (streams(number, monkeypatch, thinking) for number in range(len(POWERS)))
    first, *others = map(run_on_a_fake_clock, twins)
    assert all(len(received) > 20 for received, _ in first.values())
    return {name for name in ROLES if any(other[name] != first[name] for other in others)}


@pytest.mark.parametrize("thinking", [THOUGHT, 0.6 * BEAT, 3 * BEAT])
def test_twins_give_the_same_stream_at_the_same_times(monkeypatch, thinking):
    assert told_apart(monkeypatch, thinking) == set()


def test_thinking_that_outlasts_its_pause_is_found(monkeypatch):
    monkeypatch.setattr("tui.host.dealer._THOUGHTS_COVERED", 0)
    assert told_apart(monkeypatch, 0.6 * BEAT) == set(ROLES)


def test_a_pause_for_a_secret_step_is_found(monkeypatch):
    monkeypatch.setattr("tui.host.dealer.would_be_secret", lambda table, move: False)
    assert told_apart(monkeypatch) == set(ROLES)


def test_a_stamp_that_counts_secret_steps_is_found(monkeypatch):
    honest = UpdateFeed.update

    def update(feed, session, *others):
        found = honest(feed, session, *others)
        feed.stamp = len(session.log) if found else feed.stamp
        return found and replace(found, stamp=feed.stamp)

    monkeypatch.setattr(UpdateFeed, "update", update)
    assert told_apart(monkeypatch) == set(ROLES)


def test_rules_that_hold_the_others_powers_are_found(monkeypatch):
    monkeypatch.setattr("engine.rules.Rules.seen_by", lambda rules, viewer: rules)
    assert told_apart(monkeypatch) == set(ROLES)


async def ruled_streams(number):
    """The twin with a game master, by real dice. Each thing that Ann sees comes on the minute."""
    game, table = twin(number, ruled=True), opened(number, gm=True)
    host = hosting(table)
    watchers = {name: Recorder(host, role) for name, role in ROLES.items()}
    master = Recorder(host, GAME_MASTER)
    players = [watchers["a seat"], *(Recorder(host, guest(name)) for name in game.names[1:])]
    for position, entry in enumerate(game.entries[1:], 1):
        await asyncio.sleep(60 - now() % 60 if game.seen(position, ANN) else 1)
        if isinstance(asked := entry.interjection, Ruled):
            master.send(MakeRuling(asked.ruling))
        elif entry.faces:
            master.send(TypeFaces(entry.faces))
        elif table.game.position < position:
            players[entry.seat].send(PlayMove(game.names[entry.seat], entry.move))
    assert table.game.entries == game.entries
    # A forced keep is made as soon as the throw before it, so times are told to the minute.
    return {n: as_data([(at // 60, u) for at, u in w.received]) for n, w in watchers.items()}


def rulings_tell_twins_apart():
    first, *others = (run_on_a_fake_clock(ruled_streams(n)) for n in range(len(POWERS)))
    assert all(len(received) > 20 for received in first.values())
    return {name for name in ROLES if any(other[name] != first[name] for other in others)}


def test_rulings_give_twins_the_same_stream():
    assert rulings_tell_twins_apart() == set()


def test_a_distraction_that_everyone_hears_of_is_found(monkeypatch):
    leak_event(monkeypatch, Distracted)
    assert rulings_tell_twins_apart() == set(ROLES)


@pytest.mark.parametrize("secret", [Move("distract", 1), modification(1, 5)])
def test_a_secret_ruling_does_not_put_off_a_bots_step(secret):
    async def stream(ruling):
        host = hosting(open_table("sabacc", ["A,bot=casual", "B,bot=casual"], seed=1, gm=True))
        watcher, master = Recorder(host, SPECTATOR, BEAT), Recorder(host, GAME_MASTER, BEAT)
        await asyncio.sleep(BEAT / 4)
        if ruling:
            master.send(MakeRuling(ruling))
        await asyncio.sleep(2 * BEAT)
        assert len(watcher.received) > 3
        return as_data(watcher.received)

    assert run_on_a_fake_clock(stream(secret)) == run_on_a_fake_clock(stream(None))


def test_another_persons_secret_step_brings_no_update():
    async def updates():
        table = open_table("sabacc", ["Ann,sense=9D", "Bo"], seed=1)
        host = hosting(table)
        ann, bo = Recorder(host, guest("Ann")), Recorder(host, guest("Bo"))
        await asyncio.sleep(1)
        before = len(ann.received), len(bo.received)
        ann.send(PlayMove("Ann", next(m for m in ann.latest.asked.moves if "force" in repr(m))))
        await asyncio.sleep(1)
        assert isinstance(ann.latest.asked, ChoiceDue)
        return len(ann.received) - before[0], len(bo.received) - before[1]

    anns, bos = run_on_a_fake_clock(updates())
    assert (anns >= 3, bos) == (True, 0)


def reviewed(number, viewer):
    others = zip(("Bo", "Cy", "Di", "Ed"), POWERS[number], strict=True)
    table = open_table("sabacc", ["Ann,sense=3D", *map(",".join, others)], passes=2, hands=1)
    for entry in twin(number).entries[1:]:
        if not table.game.over:
            table.repeat(entry)
    replay = Replay(enter(table).session)
    replay.view_as(viewer)
    review = asyncio.run(compute_review(replay.reviewing()))
    assert len(review.worth) == replay.last + 1
    return review, review_lines(replay, review)


@pytest.mark.parametrize("viewer", [ANN, ONLOOKER, REFEREE])
def test_a_review_keeps_to_its_view(viewer):
    first, *others = (reviewed(number, viewer) for number in range(len(POWERS)))
    assert all(other == first for other in others) == (viewer != REFEREE)
