"""Every command by every role: what is offered is accepted, and the rest is refused."""

from unittest.mock import Mock

import pytest

from engine.dice import Code
from engine.errors import Refused
from engine.hosting import commands as c
from engine.hosting.commands import TYPED, command_help, offers_of, read_command
from engine.hosting.roles import GAME_MASTER, KEYBOARD, SPECTATOR, role_of
from engine.moves import Move
from engine.rules import ONLOOKER
from engine.session.log import GUEST_GAME_MASTER, OWNER, SPECTATORS, Guest
from engine.session.session import Session
from engine.session.table import Table
from saves import book, library
from tests.hosting import Recorder, guest, on_a_fake_clock, shared
from tests.support import enter, open_table
from tui.host.saving import SaveAgain

SEATS = ["Ann", "Bo", "Cy", "Drax,npc=on", "Vex,bot=casual"]
ROLES = {
    "keyboard": KEYBOARD,
    "owner": role_of(OWNER),
    "steward": guest("Ann"),
    "Bo": guest("Bo"),
    "gm": GAME_MASTER,
    "spectator": SPECTATOR,
}
"""Cy is never connected, and Ed is knocking."""
OWNERS, STARTERS = "keyboard owner", "keyboard owner steward"


def choosing():
    return enter(open_table("farked", SEATS, gm=True), "2 2 3 3 4 6", "1 5 3 3 6 2")


def throwing():
    return open_table("farked", ["Drax,npc=on", "Ann", "Bo", "Cy"], seed=1, gm=True)


def padded():
    return open_table("farkle", SEATS, gm=True)


def undone():
    table = choosing()
    table.undo()
    return table


def finished():
    return enter(open_table("fifteen", SEATS, gm=True), "6 6 2 1")


def in_a_knockout():
    table = finished()
    table.knock_out(["fifteen"], {"ante": 10})
    return enter(table, "6 6 2 1")


def betting():
    return enter(open_table("sabacc", SEATS[:4], gm=True, hands=1), *["12346"] * 4)


def accused():
    return enter(betting(), "accuse Bo")


def shown_down():
    return enter(betting(), "raise 5", "fold", "fold", "fold")


def timed():
    return open_table("farked", SEATS, gm=True, clock=60)


def paused():
    table = timed()
    c.Pause().carry_out(table, c.Giver())
    return table


def taken_over():
    table = choosing()
    c.TakeOver("Vex").carry_out(table, c.Giver())
    return table


CY = Guest("seat", "Cy")
# Each command, a table, and who may give it there. The game master is a guest, and connected.
MATRIX = [
    (c.PlayMove("Bo", Move("bank")), choosing, "Bo"),
    (c.TakeAdvice(), choosing, "Bo"),
    (c.ThrowDice(), throwing, "gm"),
    (c.TypeFaces((1, 2, 3, 4, 5, 6)), undone, "keyboard gm"),
    (c.Undo(), choosing, "keyboard gm"),
    (c.Undo(), betting, "gm"),
    (c.Redo(), undone, "keyboard gm"),
    (c.Abandon(), choosing, OWNERS),
    (c.Abandon(), in_a_knockout, OWNERS),
    (c.PlayAgain(), finished, STARTERS),
    (c.PlayAgain(), choosing, ""),
    (c.StartGame("triples"), finished, STARTERS),
    (c.StartGame("triples", {}, (c.Leave("Cy"),)), finished, OWNERS),
    (c.StartGame("triples", {}, (c.Give("Cy", "Ann", 5),)), finished, OWNERS),
    (c.StartKnockout(("triples",)), finished, STARTERS),
    (c.StartKnockout(("triples",)), in_a_knockout, ""),
    (c.Join("Di"), finished, OWNERS),
    (c.Join("Di"), choosing, OWNERS),
    (c.Leave("Cy"), choosing, OWNERS),
    (c.ChooseDice(False), finished, OWNERS),
    (c.ChooseDice(False), choosing, ""),
    (c.ScoreTurn(650), padded, "keyboard gm"),
    (c.ScoreTurn(650), undone, ""),
    (c.Join("Di"), in_a_knockout, ""),
    (c.Leave("Cy"), finished, OWNERS),
    (c.ChangeSeat("Cy", "casual"), finished, OWNERS),
    (c.Reorder(("Vex", "Drax", "Cy", "Bo", "Ann")), finished, STARTERS),
    (c.BuyIn("Bo", 5), betting, f"{OWNERS} Bo"),
    (c.BuyIn("Drax", 5), finished, OWNERS),
    (c.BuyIn("Bo", 5), choosing, ""),
    (c.CashOut("Bo", 5), finished, f"{OWNERS} Bo"),
    (c.CashOut("Bo", 5), in_a_knockout, ""),
    (c.Give("Cy", "Bo", 5), finished, OWNERS),
    (c.Give("Ann", "Bo", 5), finished, STARTERS),
    (c.Wager("Bo", "a hat"), finished, f"{OWNERS} Bo"),
    (c.StepAway("bo"), choosing, f"{OWNERS} Bo"),
    (c.StepAway("Cy"), choosing, STARTERS),
    (c.StepAway("Drax"), choosing, f"{OWNERS} gm"),
    (c.Say("hello"), choosing, f"{STARTERS} Bo gm"),
    (c.Reveal(1), shown_down, OWNERS),
    (c.Reveal(1), betting, ""),
    (c.Invite(Guest("seat", "Di")), finished, OWNERS),
    (c.Uninvite(CY), finished, "keyboard"),
    (c.Uninvite(GUEST_GAME_MASTER), choosing, ""),
    (c.Recode(CY), betting, OWNERS),
    (c.Recode(GUEST_GAME_MASTER), finished, OWNERS),
    (c.Recode(GUEST_GAME_MASTER), betting, ""),
    (c.Eject(SPECTATORS), betting, OWNERS),
    (c.Knock("Flo"), choosing, "spectator"),
    (c.Admit("Ed"), finished, STARTERS),
    (c.Admit("Ed"), in_a_knockout, ""),
    (c.Decline("Ed"), choosing, STARTERS),
    (c.Note("Rain."), choosing, "gm"),
    (c.Whisper("Bo", "Run."), choosing, "gm"),
    (c.Whisper("Bo", "Run.", ("Cy",)), finished, "gm"),
    (c.WhisperToGameMaster("Help.", "Bo"), choosing, "Bo"),
    (c.RollForStory(Code(4, 2)), choosing, "gm"),
    (c.Pause(), timed, STARTERS),
    (c.Pause(), paused, ""),
    (c.Pause(), choosing, ""),
    (c.Unpause(), paused, STARTERS),
    (c.Unpause(), timed, ""),
    (c.TakeOver("Vex"), choosing, "gm"),
    (c.HandBack("Vex"), taken_over, "gm"),
    (c.MakeRuling(Move("distract", 1)), betting, "gm"),
    (c.MakeRuling(Move("dismiss")), accused, "gm"),
    (c.CloseEvening(), finished, OWNERS),
    (SaveAgain(), choosing, "keyboard"),
]
NOT_LOGGED = (SaveAgain, c.Knock, c.Decline, c.CloseEvening)
AFTER_A_CLOSING = (c.Reopen, c.RecordPayment)
ON_THE_ROAD = (c.EnterHouse, c.StakeThrow, c.BuyWare, c.Retire)
"""A run has only the keyboard: see tests/tui/road."""
SETTINGS = [
    padded,
    choosing,
    paused,
    throwing,
    undone,
    finished,
    in_a_knockout,
    betting,
    accused,
    shown_down,
]


def seated(table, who, *, with_game_master=True):
    """Connect a role at a copy of the table, which is headless for the owner and the steward."""
    table = Table(Session.folded(table.session.log))
    book.path().unlink(missing_ok=True)
    host = shared(table, "Ann", "Bo", "Cy", "gm", headless=who != "keyboard")
    host._dealer.go_on = lambda: None
    host.knock(Mock(), "Ed")
    others = ["steward", "Bo", *["gm"] * with_game_master]
    clients = {name: Recorder(host, ROLES[name]) for name in dict.fromkeys([*others, who])}
    return host, clients[who]


def test_every_command_is_in_the_matrix():
    declared = {*TYPED, c.PlayMove, c.TakeAdvice, c.ThrowDice, c.TypeFaces, SaveAgain}
    assert declared - {type(command) for command, _, _ in MATRIX} == {
        c.ComeBack,
        *AFTER_A_CLOSING,
        *ON_THE_ROAD,
    }


@pytest.mark.parametrize(("command", "setting", "allowed"), MATRIX)
@on_a_fake_clock
async def test_a_command_from_the_wrong_role_is_refused_and_changes_nothing(
    command, setting, allowed
):
    table = setting()
    for who in ROLES:
        host, client = seated(table, who)
        log, saved = list(host._session.log), library.latest().read_bytes()
        told = len(client.received)
        if who in allowed.split():
            client.send(command)
            assert host._session.log != log or isinstance(command, NOT_LOGGED)
        else:
            with pytest.raises(Refused, match="Only|do not play|no keyboard" if allowed else None):
                client.send(command)
            assert (host._session.log, library.latest().read_bytes()) == (log, saved)
            assert len(client.received) == told
        host.close()


@on_a_fake_clock
async def test_only_its_own_player_or_the_owner_takes_a_seat_back():
    for who in ROLES:
        host, client = seated(finished(), who)
        host.make(lambda host=host: host._table.away("Bo"))
        may = who in ("keyboard", "owner", "Bo")
        assert c.allows(client.latest, c.ComeBack("Bo")) == may
        if may:
            client.send(c.ComeBack("Bo"))
        assert bool(host._session.roster.named("Bo").stand_in) != may


@on_a_fake_clock
async def test_a_ruling_that_an_absent_game_master_left_due_may_be_dismissed_and_no_more():
    for who in set(ROLES) - {"gm"}:
        _, client = seated(accused(), who, with_game_master=False)
        may = who in STARTERS.split()
        assert any(line.startswith("dismiss:") for line in command_help(client.latest)) == may
        with pytest.raises(Refused, match="Only the game master"):
            client.send(c.MakeRuling(Move("catch")))
        if may:
            client.send(read_command("dismiss", client.latest))
            assert client.latest.sights[ONLOOKER].news[0].events[0].by


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("who", ROLES)
@on_a_fake_clock
async def test_whatever_is_offered_is_accepted_as_it_would_be_typed(setting, who):
    table = setting()
    update = seated(table, who)[1].latest
    offers = [offer for kind in TYPED for offer in offers_of(kind, update)]
    assert offers
    for offer in offers:
        host, client = seated(table, who)
        assert offer.command.has_shortcuts or not offer.key
        assert read_command(offer.line, client.latest) == offer.command
        before = len(host._session.log)
        client.send(offer.command)
        assert len(host._session.log) > before or isinstance(offer.command, NOT_LOGGED), offer.line
        host.close()
