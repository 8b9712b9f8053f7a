"""A run in plain mode."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.hosting.commands import BuyWare, EnterHouse, StakeThrow, allows
from engine.session.route import House
from engine.session.run import Run
from engine.text import listed
from tui.client.table import TableClient
from tui.learning.plain import compute_review_with_progress
from tui.plain.lines import LineIO
from tui.replay.plain import PlainReplay
from tui.road import words
from tui.road.costliest import NO_MISTAKE, costliest_decision


class PlainRoad:
    """What a run adds to a plain table. At any other table it adds nothing."""

    HELP = (
        "road: Hear the whole way, and what is on offer.",
        "costliest: Replay the costliest decision of the games that are over.",
    )

    def __init__(self, client: TableClient, lines: LineIO) -> None:
        self._client, self._lines = client, lines
        self._told: Run | None = None

    def looks(self) -> dict[str, Callable[[], Awaitable[None]]]:
        run = self._client.update.evening.run
        if run is None:
            return {}
        return {"road": partial(self._show, run), "costliest": partial(self._costliest, run)}

    def greet(self) -> None:
        """Say where the game in play is, to somebody who has just sat down."""
        run = self._client.update.evening.run
        if run and run.current and run.is_in_play:
            house = run.current.house
            self._lines.say(
                "" if run.tries else f"{run.name} takes the road. {words.HOW_IT_GOES}",
                f"{house.name}, {words.place(run)}. {house.line} {_terms(house)}",
                *words.regulars(house),
                "Type road to hear the whole way.",
            )

    def question(self, run: Run) -> str:
        """Tell what is new since the last question between games, and give the next."""
        told, self._told = self._told, run
        if run.is_over:
            if told != run:
                self._lines.say_all(words.recap(self._client.update.evening))
            return "Type costliest for your costliest decision, or quit. bones road starts anew."
        if told and told.bought != run.bought:
            self._lines.say(f"{words.carried(run)} That leaves {words.coins(run.purse)}.")
        elif told != run:
            short = f"You are {run.shortfall:,} short of the door." if run.shortfall else ""
            self._lines.say(words.news(run), short)
            if not told or told.won != run.won:
                self._lines.say_all(self._offers(run, in_full=not (told and told.won)))
        offers = (
            offer.line
            for kind in (EnterHouse, StakeThrow, BuyWare)
            for offer in kind.offers(self._client.update)
            if allows(self._client.update, offer.command)
        )
        return f"Type {listed((*offers, 'road', 'quit'), 'or')}."

    def _offers(self, run: Run, *, in_full: bool) -> list[str]:
        """Tell the stage's houses and what else is on offer, explaining the wares if `in_full`."""
        lines = [f"The way to {words.place(run)}:"]
        for number, house in enumerate(run.stage.houses, 1):
            about = f"{number}. {house.name}. {house.line} {_terms(house)}"
            lines += [f"{about} {words.shut_out(run, house)}".strip(), *words.regulars(house)]
        wares = [words.ware_on_offer(run, ware) for ware in run.for_sale]
        if wares and not in_full:
            wares = [listed(f"{ware.title} for {run.price(ware):,}" for ware in run.for_sale) + "."]
        for_sale = (f"For sale: {each}" for each in wares)
        return [*dict.fromkeys(lines), words.throw_on_offer(run), *for_sale, words.carried(run)]

    async def _show(self, run: Run) -> None:
        self._lines.say_all(words.way(run))
        if run.is_over:
            self._lines.say(words.ending(run))
        elif not run.is_in_play:
            purse = f"Your purse holds {words.coins(run.purse)}."
            self._lines.say(purse, *self._offers(run, in_full=True))
        else:
            self._lines.say(f"You are at {words.place(run)}.", words.carried(run))

    async def _costliest(self, run: Run) -> None:
        connection = self._client.connection
        review = partial(compute_review_with_progress, lines=self._lines, think=connection.think)
        decision = await costliest_decision(run, connection.replay(), review)
        if decision is None:
            self._lines.say(NO_MISTAKE)
            return
        self._lines.say(decision.sentence)
        await PlainReplay(decision.replay, self._lines, can_branch=False).run()


def _terms(house: House) -> str:
    parts = (f"{words.matchup(house)}.", words.house_rules(house), words.stakes(house))
    return " ".join(filter(None, parts))
