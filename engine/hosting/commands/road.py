"""Commands between the games of a run: a house, a throw, a purchase, and giving up."""

from collections.abc import Iterable, Sequence

from engine.errors import Refused
from engine.hosting.commands.base import Command, Giver, Offer, Typed, check_owner
from engine.hosting.updates import Update
from engine.session.route import HouseChosen, Retired, RunEvent, ThrowStaked, WareBought
from engine.session.run import ONE_PURSE, Run
from engine.session.table import Table
from engine.text import folded, listed, quoted, whole_number


class RoadChoice(Command):
    """A command that is one event of a run. Its word means nothing at any other table."""

    why_not_in_a_run = ""
    timely = True

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        return (cls.word,) if update.evening.run else ()

    @classmethod
    def offers(cls, update: Update) -> Iterable[Offer]:
        return cls.offers_in(update.evening.run) if update.evening.run else ()

    @classmethod
    def offers_in(cls, run: Run) -> Iterable[Offer]:
        raise NotImplementedError

    @property
    def event(self) -> RunEvent:
        raise NotImplementedError

    def check(self, update: Update) -> None:
        check_owner(update, "choose the way")
        _run_of(update).after(self.event)

    def carry_out(self, table: Table, giver: Giver) -> None:
        table.travel(self.event)


class EnterHouse(RoadChoice):
    word, help = "enter", "Play at that house, by its number or its name."

    house: int

    @classmethod
    def words(cls, update: Update) -> Sequence[str]:
        return (cls.word, "again") if update.evening.run else ()

    @classmethod
    def read(cls, typed: Typed) -> Command:
        run = _run_of(typed.update)
        houses = run.stage.houses
        if typed.word != cls.word and not typed.text:
            tried = [each.house for each in run.tries if each.house in houses]
            if tried:
                return cls(houses.index(tried[-1]))
        found = [
            at
            for at, house in enumerate(houses)
            if whole_number(typed.text) == at + 1 or folded(typed.text) in folded(house.name)
        ]
        if len(found) != 1:
            ways = (f"enter {at} for {house.name}" for at, house in enumerate(houses, 1))
            raise Refused(f"Type {listed(ways, 'or')}.")
        return cls(found[0])

    @classmethod
    def offers_in(cls, run: Run) -> Iterable[Offer]:
        return (Offer(cls(at), str(at + 1)) for at in range(len(run.stage.houses)))

    @property
    def event(self) -> RunEvent:
        return HouseChosen(self.house)


class StakeThrow(RoadChoice):
    word, help = "stake", "Double that much or lose it, on one throw by the roadside."
    needs_text = True

    coins: int

    @classmethod
    def read(cls, typed: Typed) -> Command:
        return cls(_run_of(typed.update).purse if folded(typed.text) == "all" else typed.amount())

    @classmethod
    def offers_in(cls, run: Run) -> Iterable[Offer]:
        coins = run.shortfall or min(run.purse, run.stage.houses[0].needs)
        return (Offer(cls(coins), str(coins)),)

    @property
    def event(self) -> RunEvent:
        return ThrowStaked(self.coins)


class BuyWare(RoadChoice):
    word, help = "buy", "Spend coins on an edge at Sabacc."
    needs_text = True

    ware: str

    @classmethod
    def read(cls, typed: Typed) -> Command:
        run, wanted = _run_of(typed.update), folded(typed.text)
        for ware in run.route.wares:
            if ware.key in wanted.split() or wanted == folded(ware.title):
                return cls(ware.key)
        if whole_number(wanted.split()[-1]) is not None:
            raise Refused(ONE_PURSE)
        for_sale = listed((ware.key for ware in run.for_sale), "or") or "nothing more"
        raise Refused(f"Nobody sells {quoted(typed.text)}. You can buy {for_sale}.")

    @classmethod
    def offers_in(cls, run: Run) -> Iterable[Offer]:
        return (Offer(cls(ware.key), ware.key) for ware in run.for_sale)

    @property
    def event(self) -> RunEvent:
        return WareBought(self.ware)


class Retire(RoadChoice):
    word, help = "retire", "End the run here for good, so that you can start another."

    @classmethod
    def offers_in(cls, run: Run) -> Iterable[Offer]:
        return (Offer(cls()),)

    @property
    def event(self) -> RunEvent:
        return Retired()


def _run_of(update: Update) -> Run:
    if update.evening.run is None:
        raise Refused("This table is not on the road. For a run: bones road")
    return update.evening.run
