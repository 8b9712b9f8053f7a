"""Setting out on a run, and bots' runs, each of which depends only on the seed and its number."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from engine import dice
from engine.errors import Refused
from engine.records import Record
from engine.road.houses import STARTING_PURSE, route_for
from engine.session.log import Opened
from engine.session.players import Player
from engine.session.route import HouseChosen, RunEvent, ThrowStaked, WareBought
from engine.session.run import Run
from engine.session.session import Session
from engine.session.table import Table
from engine.study.simulation import Tally, play_out, tally_of

_TRIES_IN_HAND = 2
"""A bot rigs the last room only with this many tries at the stage's dearest house left over."""
_ROOM = "room"


def traveller(name: str) -> Player:
    return Player(name, STARTING_PURSE)


def set_out(table: Table) -> None:
    """Begin a run for the one person at a new table, and its first game."""
    session = table.session
    table.travel(route_for(session.seed, session.roster.players[0].name))
    table.travel(HouseChosen(0))


class RoadSimulation(Record):
    bot: str
    seed: int

    def run(self, numbers: Iterable[int]) -> Tally:
        """Play the runs with these numbers. One that clears the road counts as a win."""
        tally = Tally(0, 0, (0,), (0,), (0,))
        for session in map(self.play, numbers):
            assert session.run
            steps, gain = sum(g.position for g in session.games), session.run.purse - STARTING_PURSE
            tally += tally_of(steps, [session.run.is_cleared], [gain])
        return tally

    def play(self, number: int) -> Session:
        opened = Opened(dice.seed_from(self.seed, number), manual_dice=False, date=0)
        table = Table.opened(opened, [traveller("Player")])
        session, rng = table.session, dice.bot_random(opened.seed)
        set_out(table)
        while session.run and not session.run.is_over:
            if session.in_play:
                play_out(table, rng, {session.run.name: self.bot})
            else:
                table.travel((_any_choice if self.bot == "random" else _choice)(session.run, rng))
        return session


def _choice(run: Run, rng: Random) -> RunEvent:
    """Choose as every bot but `random` does, so that their runs differ only by their play."""
    if run.shortfall:
        return ThrowStaked(run.shortfall)
    spare = run.purse - _TRIES_IN_HAND * max(house.needs for house in run.stage.houses)
    houses = list(enumerate(run.stage.houses))
    if run.won == run.length - 1:
        if any(ware.key == _ROOM and run.price(ware) <= spare for ware in run.for_sale):
            return WareBought(_ROOM)
        # A peek pays at the standard deal, where all the dice are there to see before the bets.
        houses.sort(key=lambda each: ("deal" in each[1].options) == bool(run.bought))
    else:
        rng.shuffle(houses)
    return _allowed(run, (HouseChosen(at) for at, _ in houses))[0]


def _any_choice(run: Run, rng: Random) -> RunEvent:
    houses = map(HouseChosen, range(len(run.stage.houses)))
    wares = (WareBought(ware.key) for ware in run.for_sale)
    return rng.choice(_allowed(run, [*houses, *wares, ThrowStaked(rng.randint(1, run.purse))]))


def _allowed(run: Run, choices: Iterable[RunEvent]) -> list[RunEvent]:
    allowed = []
    for choice in choices:
        with suppress(Refused):
            run.after(choice)
            allowed.append(choice)
    return allowed
