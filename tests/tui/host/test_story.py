"""Whispers both ways, and a game master's rolls for the story."""

import asyncio

import pytest

from engine.dice import Code
from engine.errors import Refused
from engine.hosting.commands import PlayAgain, Recode, ThrowDice, Whisper, read_command
from engine.hosting.roles import GAME_MASTER, KEYBOARD, SPECTATOR
from engine.session.log import Confided, Guest, StoryRolled, Whispered
from engine.session.verify import verify
from tests.hosting import Recorder, guest, on_a_fake_clock, run_on_a_fake_clock, shared
from tests.support import open_table, play_out
from tests.tui.typist import at_a_plain_table

NAMES = ["Ann", "Bo", "Cy Young"]


def types(client, line):
    client.send(read_command(line, client.latest))


def said(client):
    return [event for _, update in client.received for event in update.said]


def replayed(client):
    replay = client.connection.replay()
    return repr([replay.happenings(step) for step in range(replay.last + 1)])


def seated(game="farked", **options):
    table = open_table(game, NAMES, gm=True, **options)
    host = shared(table, *NAMES, "gm")
    return table, [Recorder(host, r) for r in (GAME_MASTER, *map(guest, NAMES), SPECTATOR)]


@pytest.mark.parametrize("names", ["Bo, Cy Young", "bo,cy young", "Bo , Cy Young, Bo"])
@on_a_fake_clock
async def test_a_whisper_reaches_several_seats_and_no_other(names):
    _, clients = seated(seed=1)
    types(clients[0], f"whisper {names} Run, Ann, run!")
    whisper = [Whispered("Bo", "Run, Ann, run!", ("Cy Young",))]
    assert [said(each) for each in clients] == [whisper, [], whisper, whisper, []]
    assert ["run!" in replayed(each) for each in clients] == [True, False, True, True, False]


@pytest.mark.parametrize(
    ("who", "line", "reason"),
    [
        (0, "whisper Bo, Cyy hello", "Nobody at the table is called"),
        (0, "whisper Bo,", "Nobody at the table is called"),
        (0, "whisper Bo, Ann", "A whisper"),
        (1, "whisper Bo hello", "whisper gm TEXT"),
        (1, "whisper gm", "A whisper"),
        (1, "whisper gm " + "x" * 401, "400"),
        (4, "whisper gm hello", "Only a player"),
        (0, "roll 13D", "1D to 12D"),
        (0, "roll 4D+3", "1D to 12D"),
        (0, "roll 2d6", "1D to 12D"),
        (0, "roll 2D 3 4", "its own dice"),
    ],
)
@on_a_fake_clock
async def test_a_wrong_line_is_refused_and_nothing_is_said(who, line, reason):
    _, clients = seated(seed=1)
    with pytest.raises(Refused, match=reason):
        types(clients[who], line)
    assert not any(map(said, clients))


@pytest.mark.parametrize("game", ["farked", "sabacc"])
def test_nobody_else_can_tell_that_a_player_whispered_or_the_game_master_rolled(game):
    async def evening(lines):
        table, (master, ann, *others) = seated(game, seed=1, clock=60)
        await asyncio.sleep(5)
        for client, line in zip((ann, master), lines, strict=False):
            types(client, line)
        await asyncio.sleep(300)
        verify(table.session)
        streams = [
            [
                (time, u.stamp, u.said, u.status, [s.news for s in u.sights.values()])
                for time, u in c.received
            ]
            for c in others
        ]
        return said(master), said(ann), streams, [*map(replayed, others)]

    master, ann, *rest = run_on_a_fake_clock(evening(["whisper GM I cheat.", "roll 4D+2"]))
    assert ([type(each) for each in master], ann) == ([Confided, StoryRolled], master[:1])
    assert rest == [*run_on_a_fake_clock(evening([]))[2:]]


def test_story_rolls_follow_the_wild_die_and_meet_15_as_often_as_4d_plus_2_should():
    table = open_table("fifteen", seed=1, gm=True)
    for _ in range(3000):
        table.roll_for_story(Code(4, 2))
    rolls = [event for _, event in table.game.asides]
    for roll in rolls:
        *sixes, last = (roll.faces[0], *roll.again)
        assert (set(sixes) <= {6}, last < 6, len(roll.faces)) == (True, True, 4)
    assert sum(roll.total >= 15 for roll in rolls) / 3000 == pytest.approx(0.677855, abs=0.025)


def test_in_farked_with_real_dice_a_roll_is_a_move_unless_it_has_a_dice_code():
    table = open_table("farked", gm=True)
    lines = ("155236", "roll 3D+1 6 2 3 6 4", "roll 3D 6 2 3", "roll 2d", "roll 5 5", "2346")
    told = at_a_plain_table(table, *lines, is_terminal=False)
    assert "rolls 22 on 3D+1: 6 then 6 then 4 on the wild die, 2 3, plus 1." in told
    assert "one more for each 6" in told
    assert told.count("The game master rolls") == 2
    assert (table.game.position, table.game.to_play) == (3, 1)


@on_a_fake_clock
async def test_a_whisper_waits_for_a_guest_across_games_until_they_act():
    table = play_out(open_table("triples", ["Ann", "Bo"], seed=1, gm=True))
    host = shared(table, "Bo")
    master = Recorder(host, KEYBOARD)
    master.send(Whisper("Bo", "Psst."))
    master.send(PlayAgain())
    bo = Recorder(host, guest("Bo"))
    assert said(bo) == [Whispered("Bo", "Psst.")]
    bo.send(ThrowDice())
    assert said(Recorder(host, guest("Bo"))) == []


@on_a_fake_clock
async def test_a_seats_next_holder_is_given_none_of_its_whispers():
    host = shared(open_table("farked", seed=1, gm=True), "Bo")
    master, bo = Recorder(host, KEYBOARD), Recorder(host, guest("Bo"))
    types(bo, "whisper gm Psst, I cheat.")
    master.send(Whisper("Bo", "Psst, I know."))
    master.send(Recode(Guest("seat", "Bo")))
    newcomer = Recorder(host, guest("Bo"))
    assert "Psst" not in repr(newcomer.received) + replayed(newcomer)


@on_a_fake_clock
async def test_a_guest_who_sits_out_reads_a_whisper_again_in_the_replay():
    host = shared(open_table("farked", ["Ann", "Bo", "Cy,purse=0"], seed=1, gm=True), "Bo", "Cy")
    Recorder(host, KEYBOARD).send(Whisper("Cy", "Psst."))
    assert ["Psst" in replayed(Recorder(host, guest(n))) for n in ("Bo", "Cy")] == [False, True]
