"""What the coach tells a player in play, from that player's view alone."""

from typing import Any

from engine.bots import Turn
from engine.coach import Advice, Chances, Unit, find_coach
from engine.errors import Refused
from engine.options import HINTS, ODDS
from engine.records import Record
from engine.rules import AnyRules


class Hint(Record):
    advice: Advice
    unit: Unit


def hint_for(turn: Turn) -> Hint:
    """Work out the hint for a turn, which may take a moment. Raises Refused if hints are off."""
    if not turn.rules.options.on(HINTS.key):
        raise Refused("Hints are off at this table.")
    coach = find_coach(turn.rules)
    if coach is None:
        raise Refused("This game has no coach.")
    return Hint(coach.advise(turn), coach.unit)


def live_chances(rules: AnyRules, view: Any) -> Chances | None:
    """The live odds for a view; None if they are off, or the viewer cannot tell."""
    coach = find_coach(rules) if rules.options.on(ODDS.key) else None
    return coach.chances(view) if coach else None
