"""The rules of Bones: no files, no clock, no screen.

The names below are the public interface, for writing and measuring bots. Everything in the
submodules is internal, except for the views that docs/bots.md lists.
"""

from engine.bots import Bot, Turn
from engine.errors import IllegalMove, Refused
from engine.moves import Amounts, Move
from engine.study.simulation import Result, simulate

__all__ = ["Amounts", "Bot", "IllegalMove", "Move", "Refused", "Result", "Turn", "simulate"]
