"""What guests are told about how far the host must be trusted, in both modes."""

import pytest

from engine.hosting.commands import Abandon, StartGame
from engine.hosting.roles import KEYBOARD
from engine.session.players import read_player
from saves.saved_table import SavedTable
from tests.hosting import Recorder
from tests.support import open_table
from tests.tui.ssh.harness import PANELS, in_a_loop, shared, until
from tui.guests.words import CHOSEN_SEED, LIVE_HANDS, Cautions
from tui.host.host import Host


@pytest.mark.parametrize("who", ["Bo", "watch"])
@in_a_loop
async def test_a_plain_guest_is_told_of_live_hands_once_and_only_when_there_are_any(who):
    async with shared(open_table("fifteen", seed=1), ["Bo"]) as room:
        owner, visitor = Recorder(room.host, KEYBOARD), await room.join(who, term=None)
        await until(lambda: "onnected" in visitor.output)
        assert LIVE_HANDS not in visitor.output
        for number in (2, 3):
            owner.send(Abandon())
            owner.send(StartGame("sabacc", {}))
            await until(lambda n=number: f"Game {n}" in visitor.output, lambda: visitor.output)
        await visitor.settles()
        assert visitor.output.count(LIVE_HANDS) == 1
        assert Cautions().take_new(owner.latest) == []


@in_a_loop
async def test_a_guest_on_the_full_screen_is_given_each_caution_beside_the_board():
    async with shared(open_table("sabacc", seed=1), ["Bo"]) as room:
        bo = await room.join_on_screen("Bo")
        await bo.sees("The host chose", "check", *PANELS)
        bo.type("x")
        await bo.sees("The host's machine holds", "check", *PANELS)


@pytest.mark.parametrize("seed", [None, 0])
@in_a_loop
async def test_every_guest_is_told_of_a_chosen_seed_whenever_they_join_even_after_resuming(seed):
    with SavedTable.new("farked", map(read_player, ("Ann", "Bo")), {}, seed=seed) as first:
        path = first.journal.path
    async with shared(None, ["Bo"], host=Host(SavedTable.resumed(path))) as room:
        for who in ("Bo", "watch", "Bo"):
            visitor = await room.join(who, term=None)
            await until(lambda visitor=visitor: "onnected" in visitor.output)
            assert visitor.output.count(CHOSEN_SEED) == (seed is not None)
        if seed is not None:
            await (await room.join_on_screen("Bo")).sees("The host chose")
