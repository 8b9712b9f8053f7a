"""What must hold for every registered game, under every option and seat count."""

from random import Random

import msgspec.inspect
import pytest

from engine import bots, dice, games
from engine.errors import IllegalMove
from engine.moves import Amounts, Move
from engine.notation import read_move, spell_move
from engine.records import replace
from engine.rules import Choose, Over
from engine.session.log import SESSION_EVENTS
from engine.session.verify import verify
from tests.support import (
    is_offered,
    open_table,
    play_out,
    read_bytes,
    rule_at_random,
    saved_bytes,
    step,
)
from tests.tables import tables

every_game = pytest.mark.parametrize("name", games.NAMES)
MOST_STEPS = 50_000


def check_offers(table, rng):
    game, turn = table.game, table.turn()
    assert len(set(turn.moves)) == len(turn.moves) > 0
    for offer in rng.sample(list(turn.moves), min(4, len(turn.moves))):
        ends = (
            [offer.of(offer.low), offer.of(offer.high)] if isinstance(offer, Amounts) else [offer]
        )
        for move in ends:
            assert game.rules.decide(game.state, move)
            typed = spell_move(move, game.names)
            assert read_move(typed, game.about.verbs, game.names, turn.moves) == move


def check_refusals(table, rng, met):
    """Try moves that were legal at other times, amounts just out of range, and the wrong seat."""
    turn, stamp, state = table.turn(), table.stamp, table.game.state
    legal = bots.random_bot(turn, rng)
    met.append(legal)
    wrong = [Move("juggle"), Move(legal.verb), *rng.sample(met, min(3, len(met)))]
    wrong += [replace(legal, amount=7), replace(legal, seat=0), replace(legal, dice=(1, 2))]
    for offer in turn.moves:
        if isinstance(offer, Amounts):
            wrong += [replace(offer.move, amount=n) for n in (offer.low - 1, offer.high + 1)]
    tries = [(turn.seat, move, stamp) for move in wrong if not is_offered(move, turn.moves)]
    tries += [
        ((turn.seat + 1) % len(table.game.names), legal, stamp),
        (turn.seat, legal, stamp - 1),
    ]
    for seat, move, made_at in tries:
        with pytest.raises(IllegalMove):
            table.play(seat, move, made_at)
    assert (table.stamp, table.game.state) == (stamp, state)


def check_rulings(table, rng, met):
    """Whatever is offered can be ruled, and nothing else: not even what could be at other times."""
    rules, state = table.game.rules, table.game.state
    offers = rules.rulings(state)
    assert len(set(offers)) == len(offers)
    for offer in rng.sample(offers, min(4, len(offers))):
        ends = (offer.low - 1, offer.low, offer.high, offer.high + 1) if is_range(offer) else ()
        met += [replace(offer.move, amount=amount) for amount in ends] or [offer]
    for ruling in (Move("juggle", 0), *met[-8:], *rng.sample(met, min(4, len(met)))):
        if is_offered(ruling, offers):
            assert rules.rule(state, ruling)
        else:
            with pytest.raises(IllegalMove):
                rules.rule(state, ruling)


def is_range(offer):
    return isinstance(offer, Amounts)


def never(*arguments):
    raise AssertionError("loading must not throw dice, ask a bot or judge a step")


@pytest.mark.slow
@every_game
def test_random_play(name, monkeypatch):
    rng, met, ruled = Random(1), [], []
    for table in tables(name):
        game, session = table.game, table.session
        total = sum(player.purse for player in session.roster.players)
        while not isinstance(game.pending, Over):
            assert game.position < MOST_STEPS
            if isinstance(game.pending, Choose) and (game.position < 60 or rng.random() < 0.05):
                check_offers(table, rng)
                check_refusals(table, rng, met)
            if game.has_game_master and rng.random() < 0.15:
                check_rulings(table, rng, ruled)
                rule_at_random(table, rng)
            else:
                step(table, rng)
            purses, staked = session.purses().values(), game.coins().staked
            assert min(*purses, staked) >= 0
            assert sum(purses) + staked + session.takings() == total
        assert game.ended.winners
        assert game.coins().staked == 0

        with monkeypatch.context() as patch:
            patch.setattr(dice, "throw", never)
            patch.setattr(dice, "bot_random", never)
            for judge in ("decide", "thrown", "rule", "consequences"):
                patch.setattr(type(game.rules), judge, never)
            loaded = read_bytes(saved_bytes(session)).session
        assert loaded.log == session.log
        assert loaded.game.states == game.states
        assert (loaded.roster, loaded.house) == (session.roster, session.house)
        assert loaded.throws == session.throws
        if game.has_game_master:
            verify(loaded)


@every_game
@pytest.mark.parametrize("bot", ["casual", "expert"])
def test_bots_finish_a_game_with_legal_moves(name, bot):
    table = play_out(open_table(name, 3, seed=5), bot=bots.find_bot(name, bot))
    assert table.game.ended


def unbounded(kind):
    """The parts of a type that would let a save hold any number or any text."""
    inspect = msgspec.inspect
    if isinstance(kind, inspect.IntType):
        return [kind] if kind.ge is None or (kind.le, kind.lt) == (None, None) else []
    if isinstance(kind, inspect.StrType):
        return [] if kind.pattern else [kind]
    parts = [field.type for field in getattr(kind, "fields", ())]
    parts += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    parts += [kind.item_type] if hasattr(kind, "item_type") else []
    return [found for part in parts for found in unbounded(part)]


@every_game
def test_events_have_their_own_tags_and_bounded_fields(name):
    events = games.find(name).events
    tags = [kind.__struct_config__.tag for kind in events + SESSION_EVENTS]
    assert None not in tags
    assert len(set(tags)) == len(tags)
    for kind in events:
        assert not unbounded(msgspec.inspect.type_info(kind)), kind
