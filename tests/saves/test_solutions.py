"""A game's solver yields its shipped files, and they are written outside the engine."""

import zlib
from functools import partial

from msgspec import msgpack

from engine.games.sabacc import strategy
from engine.games.sabacc.solver import solve
from saves import solutions


def test_what_a_solver_yields_is_written_as_play_reads_it(tmp_path, monkeypatch):
    def shipped(name, *how):
        return strategy.load(name)

    # Even one round of solving takes seconds, so the shipped strategies stand in.
    monkeypatch.setattr(solve, "solve", partial(shipped, strategy.EQUILIBRIUM))
    monkeypatch.setattr(solve, "lean", partial(shipped, strategy.EXPERT))
    monkeypatch.setattr(solve.casual, "bets", lambda: None)
    solutions.main(["sabacc", str(tmp_path)])
    for name in strategy.EQUILIBRIUM, strategy.EXPERT:
        packed = zlib.decompress((tmp_path / name).read_bytes())
        assert msgpack.decode(packed, type=strategy.Strategy) == strategy.load(name)
