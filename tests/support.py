"""Ways to set up and play a table, shared by the tests."""

import errno
import io
import json
import os
from functools import partial
from pathlib import Path
from random import Random

from engine import dice, games
from engine.bots import random_bot
from engine.errors import Refused
from engine.moves import Move
from engine.notation import read_faces, read_move
from engine.options import read_pairs
from engine.rules import AwaitRuling, Over, Throw
from engine.session.log import Opened
from engine.session.players import read_player
from engine.session.table import Table
from engine.session.undo import entry_to_redo, steps_to_undo
from engine.session.verify import verify
from saves import frames
from saves.codec import encode
from saves.reading import read

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"]


def open_table(game, seats=None, *, seed=None, **options):
    """A table that is not saved. `seats` is a number or `--seat` texts; no seed, typed dice."""
    seats = games.find(game).about.fewest if seats is None else seats
    seats = NAMES[:seats] if isinstance(seats, int) else seats
    opened = Opened(dice.seed_from(seed or 0), manual_dice=seed is None, date=0)
    table = Table.opened(opened, map(read_player, seats))
    table.start(game, options)
    return table


def make_forced_moves(table):
    while move := table.game.forced_move():
        table.play(table.game.pending.seat, move)


def enter(table, *lines):
    """Type throws, moves and rulings, as in plain mode with real dice. Gives the table back."""
    for text in lines:
        make_forced_moves(table)
        game = table.game
        if any(text.split()[:1] == [verb.word] for verb in game.about.rulings):
            offers = game.rules.rulings(game.state)
            table.rule(read_move(text, game.about.rulings, game.names, offers))
        elif isinstance(game.pending, Throw):
            table.throw(read_faces(text, game.pending.sides))
        else:
            turn = table.turn()
            table.play(turn.seat, read_move(text, game.about.verbs, game.names, turn.moves))
    make_forced_moves(table)
    return table


def _is_possible(find, session):
    try:
        find(session)
    except Refused:
        return False
    return True


can_undo, can_redo = partial(_is_possible, steps_to_undo), partial(_is_possible, entry_to_redo)


def rule_at_random(table, rng):
    """Make a ruling, if there is any to make. Each verb is as likely as another."""
    offers = table.game.rules.rulings(table.game.state)
    if verbs := sorted({offer.verb for offer in offers}):
        verb = rng.choice(verbs)
        offer = rng.choice([each for each in offers if each.verb == verb])
        table.rule(offer if isinstance(offer, Move) else offer.of(rng.randrange(60)))


def step(table, rng, bot=random_bot):
    pending = table.game.pending
    if isinstance(pending, AwaitRuling):
        rule_at_random(table, rng)
    elif not isinstance(pending, Throw):
        table.play(pending.seat, table.game.forced_move() or bot(table.turn(), rng))
    elif table.game.manual_dice:
        table.throw(tuple(rng.randint(1, sides) for sides in pending.sides))
    else:
        table.throw()


def play_out(table, *, steps=100_000, seed=0, bot=random_bot):
    """Play to the end of the game, or for so many steps. Gives the table back."""
    rng = Random(seed)
    for _ in range(steps):
        if isinstance(table.game.pending, Over):
            break
        step(table, rng, bot)
    return table


def framed(payloads):
    return frames.HEADING + b"".join(frames.frame(each, at) for at, each in enumerate(payloads))


def saved_bytes(session):
    return framed(map(encode, session.log))


def read_bytes(data):
    return read(io.BytesIO(data), Path("test.bones"))


def reloaded(table):
    """The session as loaded from its save, checked against the live one and verified."""
    session = read_bytes(saved_bytes(table.session)).session
    verify(session)
    assert (session.purses(), session.game.states) == (table.session.purses(), table.game.states)
    return session


def fill_the_disk_once(monkeypatch):
    """The next write fails, and those after it work."""
    write, failures = os.write, [OSError(errno.ENOSPC, "No space left on device")]

    def failing(descriptor, data):
        if failures and data:
            raise failures.pop()
        return write(descriptor, data)

    monkeypatch.setattr(os, "write", failing)


def worked_cases(game):
    """From every file of cases, whatever it is called."""
    paths = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    cases = (json.loads(each) for path in paths for each in path.read_text().splitlines())
    return [case for case in cases if case["args"][0] == game]


def open_case(case):
    game, *flags = case["args"]
    given = list(zip(flags[::2], flags[1::2], strict=True))
    options = read_pairs(value for flag, value in given if flag == "--set")
    return open_table(game, [value for flag, value in given if flag == "--seat"], **options)


def is_offered(move, legal):
    return any(
        offer == move if isinstance(offer, Move) else offer.of(move.amount or 0) == move
        for offer in legal
    )
