"""A game master's scene from start to finish, with three guests and real dice."""

import asyncio

import pytest

from engine.errors import Refused
from engine.games.sabacc import events as e
from engine.hosting.awaiting import TypedThrow
from engine.hosting.commands import MakeRuling, PlayMove, TypeFaces, read_command
from engine.hosting.roles import KEYBOARD, SPECTATOR
from engine.moves import Move
from engine.notation import read_faces, read_move
from engine.rules import ONLOOKER, REFEREE
from engine.study.replay import Replay
from tests.hosting import Recorder, guest, on_a_fake_clock, run_on_a_fake_clock, shared
from tests.support import open_table, reloaded
from tui.client.narration import Narrator

GUESTS = ("Ann", "Bo", "Cy")
SEATS = ["Baron Drax,gambling=6D,wager=the Corsair", *GUESTS, "Vex,sense=4D"]
BARON = 0
MASTER = "the game master"

SCRIPT = [
    (MASTER, "note The Baron lays the deed to his ship on the table."),
    *((MASTER, hand) for hand in ("26666", "33555", "12246", "11345", "12346")),
    (MASTER, "raise 6000"),
    ("Ann", "call"),
    ("Bo", "call"),
    ("Cy", "call"),
    (MASTER, "peek Ann force"),
    (MASTER, "5554"),
    (MASTER, "223"),
    (MASTER, "peek Bo force"),
    (MASTER, "5554"),
    (MASTER, "551"),
    (MASTER, "peek Cy force"),
    (MASTER, "5554"),
    (MASTER, "314"),
    (MASTER, "fold"),
    (MASTER, "whisper Cy The Baron glances at the dancer."),
    (MASTER, "distract Baron Drax"),
    (MASTER, "change 2"),
    (MASTER, "433332"),
    (MASTER, "3"),
    (MASTER, "1"),
    ("Ann", "stand"),
    ("Bo", "stand"),
    ("Cy", "stand"),
    (MASTER, "ready"),
    ("Ann", "ready"),
    ("Bo", "ready"),
    ("Cy", "ready"),
]


def casino():
    seats = [f"{seat},purse=10000" for seat in SEATS]
    return open_table("sabacc", seats, gm=True, hands=1, ante=500, limit=6000, currency="credits")


def command_for(line, update):
    asked, game = update.asked, update.evening.game
    if order := read_command(line, update):
        return order
    if isinstance(asked, TypedThrow):
        return TypeFaces(read_faces(line, asked.throw.sides))
    return PlayMove(
        game.names[asked.seat], read_move(line, game.about.verbs, game.names, asked.moves)
    )


async def played():
    table = casino()
    host = shared(table, *GUESTS)
    clients = {name: Recorder(host, guest(name)) for name in GUESTS}
    clients[MASTER] = Recorder(host, KEYBOARD)
    for who, line in SCRIPT:
        clients[who].send(command_for(line, clients[who].latest))
        await asyncio.sleep(1)
    return table, clients


def news(client, viewer):
    return [each for _, update in client.received for each in update.sights[viewer].news]


def test_the_distracted_villain_loses_6500_credits_and_his_ship():
    table, clients = run_on_a_fake_clock(played())
    assert table.game.gains == (-6500, 20000, -6500, -6500, -500)
    assert table.game.state.felt.shown[BARON] == (1, 2, 6, 6, 6)
    update = clients["Bo"].latest
    told = " ".join(Narrator(update.evening.game).transcript(news(clients["Bo"], ONLOOKER)))
    assert "Baron Drax loses 6,500" in told
    assert "the Corsair" in told.partition("Ann wins the game, up 20,000 credits.")[2]


def test_each_side_replays_what_it_saw_and_no_more():
    table, clients = run_on_a_fake_clock(played())
    saved, secrets = reloaded(table), (e.TriedPeek, e.Resisted, e.Peeked, e.Distracted, e.Fumbled)
    for who, client in clients.items():
        viewer = REFEREE if who == MASTER else table.game.names.index(who)
        replay = Replay(saved, role=client.latest.role)
        replay.view_as(viewer)
        story = [each for step in range(replay.last + 1) for each in replay.happenings(step)]
        assert story == news(client, viewer)
        kinds = {type(event) for each in story for event in each.events}
        assert kinds & set(secrets) == (set(secrets) if who == MASTER else set())
        told = " ".join(Narrator(replay.summary, replay.rules).transcript(story))
        assert "the deed to his ship" in told
        assert ("the dancer" in told) == (who in ("Cy", MASTER))
        assert ("Vex sees that Ann holds 3 3 5 5 5" in told) == (who == MASTER)
        assert ("Sense" in told) == (who == MASTER)


@pytest.mark.parametrize("role", [guest("Ann"), SPECTATOR])
@on_a_fake_clock
async def test_a_ruling_from_anyone_else_is_refused(role):
    table = casino()
    client, stamp = Recorder(shared(table, *GUESTS), role), table.stamp
    assert client.latest.rulings == ()
    with pytest.raises(Refused, match="Only the game master"):
        client.send(MakeRuling(Move("accuse", BARON)))
    assert table.stamp == stamp
