"""The rivals' talk and cards, and choosing one in the form."""

import re
from string import Formatter
from typing import get_args

import pytest

from engine.bots import find_bot
from engine.games.sabacc.events import Dealt
from engine.hosting.roles import SPECTATOR
from engine.rivals import RIVALS
from engine.session.log import LONGEST_TALK
from engine.session.players import BOT
from saves import library
from tests.hosting import guest, held_still, repeat, run_on_a_fake_clock
from tests.support import enter, open_table, play_out
from tests.tui.games.test_sabacc_secrets import POWERS, leak_event, twin
from tests.tui.typist import at_a_plain_table
from tui import settings
from tui.client.table import TableClient
from tui.rivals.banter import Banter
from tui.rivals.voices import Cue, voice_of
from tui.setup.draft import Draft

SAID = re.compile(r'^(\w+) says, "(.*)"', re.MULTILINE)


@pytest.mark.parametrize("key", RIVALS)
def test_a_rival_has_a_portrait_and_something_to_say_at_every_cue(key):
    voice = voice_of(key)
    assert len(voice.portrait) == 4
    assert all(row.isascii() and len(row) <= 9 for row in voice.portrait)
    assert set(voice.says) == set(get_args(Cue))
    for saying in (each for sayings in voice.says.values() for each in sayings):
        assert {blank for _, blank, _, _ in Formatter().parse(saying)} <= {None, "name", "sum"}
        assert saying.isascii()
        assert len(saying.format(name="N" * 16, sum=f"{2**53:,}")) <= LONGEST_TALK


def heard(table, entries, role=SPECTATOR):
    """What the rivals say as these steps are made."""

    async def listen():
        host = held_still(table)
        client = TableClient(host.connect(role), lambda: 0.0, holds=False)
        banter, said = Banter(client), []
        for entry in entries:
            repeat(host, entry)
            client.catch_up()
            said += filter(None, [banter.remark()])
        return [(each.speaker, each.text) for each in said]

    return run_on_a_fake_clock(listen())


@pytest.mark.parametrize("game", ["farked", "barbudi", "cattle-baron", "sabacc"])
def test_rivals_talk_a_little_and_never_repeat_themselves_even_on_resuming(game):
    def opened():
        options = {"target": 4000} if game == "farked" else {}
        return open_table(game, ["Vex,bot=vex", "Mott,bot=mott", "{x},bot=juno"], seed=2, **options)

    def played(steps):
        return play_out(opened(), steps=steps, bot=find_bot(game, "casual"))

    steps = played(1000).game.entries[1:]
    said, half = heard(opened(), steps), len(steps) // 2
    assert 3 <= len(said) == len(set(said)) <= 2 + len(steps) / 20
    later = heard(played(half), steps[half:])
    assert 0 < len(later) < len(said)
    assert later == said[-len(later) :]


def twins_hear(role):
    found = []
    for number, powers in enumerate(POWERS):
        others = zip(("Bo", "Cy", "Di", "Ed"), ("pike", "nyx", "vex", "juno"), powers, strict=True)
        seats = [f"{name},bot={bot},{own}" for name, bot, own in others]
        table = open_table("sabacc", ["Ann,sense=3D", *seats], passes=2)
        found.append(tuple(heard(table, twin(number).entries[1:], role)))
    assert all(found)
    return set(found)


def test_twins_hear_the_same_talk_in_every_view(monkeypatch):
    monkeypatch.setattr("tui.rivals.banter._QUIET_STEPS", 0)
    assert len(twins_hear(SPECTATOR) | twins_hear(guest("Ann")) | twins_hear(guest("Bo"))) == 1
    leak_event(monkeypatch, Dealt)
    assert len(twins_hear(SPECTATOR)) > 1


def a_steal_is_tried():
    table = open_table("farked", ["Ann", "Vex,bot=vex"], target=500)
    return enter(table, "2 2 2 3 4 6", "bank", "steal")


def test_plain_mode_talks_on_a_terminal_until_it_is_told_not_to():
    ((speaker, text),) = SAID.findall(at_a_plain_table(a_steal_is_tried(), "1 2 3"))
    assert speaker == "Vex"
    assert text in [each.format(name="Ann", sum=200) for each in voice_of("vex").says["gains"]]
    assert not SAID.search(at_a_plain_table(a_steal_is_tried(), "1 2 3", is_terminal=False))
    assert not SAID.search(at_a_plain_table(a_steal_is_tried(), "banter off", "1 2 3"))
    assert not settings.load_settings()[0].on("banter")
    assert not SAID.search(at_a_plain_table(a_steal_is_tried(), "1 2 3"))


def test_a_habit_is_on_the_card_of_whoever_beat_the_rival(bones):
    assert "Beat Vex to learn the habit." in bones("rivals").out
    said = at_a_plain_table(a_steal_is_tried(), "2 3 4", "1 1 1 2 3 4", "bank", "rivals")
    assert "Type rivals to hear how to beat Vex again." in said
    assert "Ann's rivals: 1 of 10 beaten." in said
    lost = open_table("farked", ["Vex,bot=vex", "Bo"], target=500)
    library.create(enter(lost, "1 1 1 2 3 4", "bank").session.log, "lost")
    anns, bos = (bones("rivals", "--name", name).out for name in (" ann", "Bo"))
    assert "You won 1 of 1 game. Cannot leave a steal alone" in anns
    assert "Tried 1 of 1 steals." in anns
    assert "You won 0 of 1 game. Beat Vex to learn the habit." in bos
    refused = bones("rivals", "--name", "Cy")
    assert refused.status == 2
    assert 'Nobody called "Cy" has finished a game with a rival. Try ' in refused.err


def test_the_form_seats_rivals_under_their_own_names():
    draft = Draft.remembered()
    draft.add_seat()
    for seat, bot in zip(draft.seats, ("tarn", "sable", "juno", "casual"), strict=True):
        seat.values[BOT.key] = bot
        draft.recast(seat)
    seated = [(player.name, player.bot) for player in map(draft.player, draft.seats)]
    assert seated == [("Player", "tarn"), ("Sable", "sable"), ("Mott", "juno"), ("Juno", "casual")]
