"""Around the games: cashing, gifts, wagers, settling up and knockouts."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine import games
from engine.bots import find_bot
from engine.errors import Refused
from engine.evening.gains import Debt
from engine.evening.ledger import ledger
from engine.hosting.summaries import evening_of
from engine.session.knockout import TAVERN_NIGHT
from engine.session.log import BoughtIn, CashedOut, Gave, Joined, Left
from engine.session.verify import verify
from tests.support import NAMES, enter, open_table, play_out, read_bytes, saved_bytes

SHORT = {"farked": {"target": 1000}, "barbudi": {"rounds": 3, "fee": 7}, "sabacc": {"hands": 2}}


def won_by_ann(*seats, **options):
    return enter(open_table("fifteen", seats or ["Ann", "Bo", "Cy"], **options), "6 6 2 1")


def random_evening(seed):
    rng = Random(seed)
    table = play_out(open_table("barbudi", 4, seed=seed, **SHORT["barbudi"]))
    for _ in range(6):
        for _ in range(4):
            one, other = rng.sample(NAMES[:6], 2)
            coins = rng.choice([1, 7, 100, 600])
            changes = [Joined(one, coins, None, {}), Left(one), BoughtIn(one, coins)]
            with suppress(Refused):
                table.reseat(rng.choice([*changes, CashedOut(one, coins), Gave(one, other, coins)]))
            yield table
        with suppress(Refused):
            game = rng.choice(games.NAMES)
            table.start(game, SHORT.get(game, {}))
            play_out(table, steps=rng.randrange(30), seed=seed)
            with suppress(Refused):
                table.buy_in(rng.choice(table.game.names), 50)
            yield table
            table.abandon() if rng.random() < 0.3 else play_out(table, seed=seed)


@pytest.mark.parametrize("seed", range(25))
def test_payments_clear_every_balance_and_coins_are_conserved(seed):
    for table in random_evening(seed):
        accounts = ledger(table.session)
        balances = Counter({each.name: each.gain for each in accounts.accounts})
        assert dict(balances) == {row.name: row.gain for row in evening_of(table.session).standings}
        balances[None] = accounts.house
        parties = sum(map(bool, balances.values()))
        assert len(accounts.payments) <= max(0, parties - 1)
        for payer, payee, coins in ((p.payer, p.payee, p.coins) for p in accounts.payments):
            assert coins > 0
            balances.update({payer: coins, payee: -coins})
        assert not any(balances.values())
        put_in = sum(each.brought - each.cashed for each in accounts.accounts)
        assert put_in == sum(each.purse for each in accounts.accounts) + accounts.house
    verify(read_bytes(saved_bytes(table.session)).session)


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (CashedOut("Bo", 491), "Bo can cash 1 to 490, not 491"),
        (Gave("Bo", "Ann", 0), "Bo can give 1 to 490, not 0"),
        (Gave("Bo", "bo", 5), "somebody else"),
        (Gave("Bo", "Zed", 5), "Nobody at the table"),
    ],
)
def test_more_than_a_purse_is_refused(event, reason):
    table = won_by_ann()
    log = list(table.session.log)
    with pytest.raises(Refused, match=reason):
        table.reseat(event)
    assert table.session.log == log


def test_a_wager_is_owed_by_a_loser_and_lasts_one_game_that_somebody_wins():
    table = open_table("fifteen", ["Ann,wager=a hat", "Bo,wager=his ship"], forfeit="tea")
    table.abandon()
    table.again()
    enter(table, "1 1 1 1", "6 6 2 1").again()
    assert ledger(table.session).debts == (
        Debt(2, ("Bo",), ("Ann",), "tea", False),
        Debt(2, ("Bo",), ("Ann",), "his ship", True),
    )
    assert table.game.wagers == ("", "")


def knocked_out(names, seats, seed, **options):
    table = play_out(open_table("fifteen", seats, seed=seed, ante=0))
    table.knock_out(names, options)
    while True:
        play_out(table, bot=find_bot(table.game.about.name, "casual"), seed=seed)
        if not table.session.next_in_knockout():
            return table
        assert len(table.session.games) < 200
        table.again()


@pytest.mark.parametrize("names", [*([name] for name in games.NAMES), TAVERN_NIGHT, ["farkle"]])
def test_every_knockout_among_bots_ends(names):
    for seed in range(3):
        table = knocked_out(names, 4, seed, **SHORT.get(games.find(names[0]).about.name, {}))
        session = read_bytes(saved_bytes(table.session)).session
        verify(session)
        purses, standing = session.purses(), evening_of(session).knockout
        assert {purses[name] for name in standing.winners} == {max(purses.values())}


def test_the_ante_doubles_a_short_seat_is_out_even_of_barbudi_and_a_game_is_skipped():
    table = won_by_ann("Ann,purse=100", "Bo,purse=100", "Cy,purse=35")
    table.knock_out(["fifteen", "cattle-baron", "barbudi"], {"ante": 20})
    enter(table, "6 6 2 1")
    standing = evening_of(table.session).knockout
    assert (standing.out, standing.coming.game, standing.coming.ante) == (("Cy",), "barbudi", 20)
    table.again()
    assert (table.game.sitting_out, table.game.price) == (("Cy",), 20)
    for refused in (lambda: table.buy_in("Ann", 5), lambda: table.buy_in("Cy", 5)):
        with pytest.raises(Refused, match="In a knockout"):
            refused()
    table.abandon()
    with pytest.raises(Refused, match="Fifteen is next, for 40"):
        table.start("triples", {})
    table.again()
    assert table.game.options["ante"] == 40


@pytest.mark.parametrize(
    ("names", "options", "reason"),
    [
        (["fifteen"], {"ante": 0}, "never end"),
        (["fifteen"], {"ante": 500}, "needs 2 seats that can pay 500, not 1"),
        (["fifteen", "chess"], {}, "There is no game"),
        (["fifteen"], {"target": 1}, "None of these games has"),
        (["fifteen", "cattle-baron"], {"colours": 2}, "colour"),
        ([], {}, "1 to 16 games"),
    ],
)
def test_a_knockout_that_cannot_be_run_is_refused_and_nothing_changes(names, options, reason):
    table = won_by_ann()
    log = list(table.session.log)
    with pytest.raises(Refused, match=reason):
        table.knock_out(names, options)
    assert table.session.log == log
