"""The tutor, in both modes."""

from contextlib import closing

import pytest

from engine.hosting.roles import GAME_MASTER, SPECTATOR
from engine.moves import Move
from engine.session.log import Advised
from tests.hosting import Recorder, guest, on_a_fake_clock, shared
from tests.support import enter, open_table
from tests.tui.pilot import in_app, press, running, screen_text, settle
from tests.tui.typist import at_a_plain_table
from tui import settings
from tui.client.table import TableClient
from tui.learning.tutor import Tutor

STOPPED = "Not played yet"


def a_win_in_hand(**options):
    """To do anything but bank is a large mistake."""
    return enter(open_table("farked", target=1000, **options), "1 1 1 5 3 4")


async def after(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await settle(pilot)
    return screen_text(pilot)


@pytest.mark.parametrize("insisting", ["!", "space"])
@in_app
async def test_a_large_mistake_is_stopped_and_can_be_played_anyway(insisting):
    async with running(a_win_in_hand(), tutor=True) as pilot:
        warned = await after(pilot, "4", "space")
        assert STOPPED in warned
        assert "Keeping" in warned
        assert pilot.app.screen.client.story[-1].step == 1
        assert "Ann keeps 5" in await after(pilot, insisting)


@in_app
async def test_a_good_move_goes_through_and_an_illegal_one_is_refused_by_the_rules():
    async with running(a_win_in_hand(), tutor=True) as pilot:
        assert "Set aside at least one" in await after(pilot, "space")
        assert "Ann wins" in await after(pilot, "4", "space", "b")


@pytest.mark.parametrize(("options", "chosen"), [({}, {}), ({"hints": False}, {"tutor": True})])
@in_app
async def test_it_is_off_by_default_and_where_hints_are(options, chosen):
    async with running(a_win_in_hand(**options), **chosen) as pilot:
        assert "Ann keeps 5" in await after(pilot, "4", "space")


def test_plain_mode_remembers_the_tutor_but_a_pipe_is_never_stopped():
    said = at_a_plain_table(a_win_in_hand(), "tutor on", "roll 5", "roll 5")
    assert said.index(STOPPED) < said.index("Ann keeps 5")
    assert settings.load_settings()[0].on("tutor")
    assert "Ann keeps 5" not in at_a_plain_table(a_win_in_hand(), "roll 5")
    assert "Ann keeps 5" in at_a_plain_table(a_win_in_hand(), "roll 5", is_terminal=False)


@on_a_fake_clock
async def test_a_warning_tells_other_seats_nothing():
    table = enter(open_table("sabacc"), "6 6 6 6 6", "1 2 3 4 6", "raise 10", "raise 10")
    with closing(shared(table, "Ann", "Bo")) as host:
        client, rival = (
            TableClient(host.connect(guest("Ann")), lambda: 0),
            Recorder(host, guest("Bo")),
        )
        client.catch_up()
        heard = len(rival.received)
        assert "worse than the best" in await Tutor(client).weigh(Move("fold"))
        assert len(rival.received) == heard
        assert table.session.log[-1].events == (Advised("Ann"),)
        assert not await Tutor(client).weigh(Move("call"))
        assert len(rival.received) > heard


@on_a_fake_clock
async def test_a_hint_is_logged_once_and_is_news_to_nobody():
    table = enter(open_table("sabacc", gm=True, clock=60), "6 6 6 6 6", "1 2 3 4 6")
    with closing(shared(table, "Ann", "Bo", "gm")) as host:
        roles = guest("Ann"), guest("Bo"), GAME_MASTER, SPECTATOR
        clients = [Recorder(host, role) for role in roles]
        heard = [len(each.received) for each in clients]
        for _ in range(2):
            await clients[0].connection.hint()
        assert [each.events for each in table.session.log].count((Advised("Ann"),)) == 1
        assert [len(each.received) for each in clients] == heard
