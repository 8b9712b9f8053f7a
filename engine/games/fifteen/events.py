"""What can happen in Fifteen."""

from engine.tavern.events import NewRound, Thrown, Total, Won


class Threw(Thrown, tag="threw"):
    total: Total


class AllMissed(NewRound, tag="all_missed"):
    pass


EVENTS = (Threw, AllMissed, Won)
