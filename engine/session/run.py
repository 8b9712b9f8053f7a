"""A run: one person's way through a route of houses, on one purse. It adds no rule to any game."""

from engine import games
from engine.errors import Refused
from engine.options import ANTE, MOST_COINS, Value, resolve
from engine.records import Event, Record, replace
from engine.session.game import Game
from engine.session.log import (
    GameStarted,
    GuestChange,
    Interjection,
    KnockoutBegan,
    Leaving,
    RanOut,
    RosterEvent,
    TookBack,
    WentAway,
)
from engine.session.players import Player, checked_traits, saved_bot
from engine.session.roster import Roster
from engine.session.route import (
    House,
    HouseChosen,
    Retired,
    RunBegan,
    RunEvent,
    Stage,
    ThrowStaked,
    Ware,
    WareBought,
)
from engine.text import capitalised, caseless, checked_name, listed, quoted

ONE_PURSE = "A run has one purse and its own rivals: nobody buys in, and the seats do not change."
NO_WAY_ROUND = "In a run you play each game yourself, to its end, and every move stands."
PLAYED_ALONE = "A run is played alone, at this keyboard."
NOT_FOR_THE_TAB = "A run is played for nobody's money, so it is not settled or put on the tab."
ONLY_ITS_GAMES = "A run plays only its houses' games, with the table's own dice."


class Try(Record):
    """One game of a run."""

    stage: int
    house: House
    is_roadside: bool
    is_won: bool = False


class Run(Record):
    route: RunBegan
    name: str
    purse: int
    """Between games. In play, as the game began."""
    tries: tuple[Try, ...] = ()
    """The games that are over."""
    current: Try | None = None
    """The game that has been chosen, or is in play."""
    is_in_play: bool = False
    bought: tuple[Ware, ...] = ()
    has_retired: bool = False
    had_advice: bool = False

    @classmethod
    def begun(cls, route: RunBegan, roster: Roster) -> "Run":
        if len(roster.players) != 1 or roster.players[0].bot:
            raise Refused("A run is for one person.")
        _check_route(route)
        return cls(route, roster.players[0].name, roster.players[0].purse)

    @property
    def won(self) -> int:
        """How many houses have been won."""
        return sum(each.is_won and not each.is_roadside for each in self.tries)

    @property
    def length(self) -> int:
        return len(self.route.stages)

    @property
    def is_cleared(self) -> bool:
        return self.won == self.length

    @property
    def stage(self) -> Stage:
        """The stage that is to be won next; once the road is cleared, the last."""
        return self.route.stages[min(self.won, self.length - 1)]

    @property
    def roadside(self) -> House | None:
        """The stage's one throw, until it has been made."""
        is_made = any(each.is_roadside and each.stage == self.won for each in self.tries)
        return None if is_made else self.stage.roadside

    @property
    def shortfall(self) -> int:
        """What the purse lacks for the stage's cheapest house."""
        return max(0, min(house.needs for house in self.stage.houses) - self.purse)

    @property
    def is_broke(self) -> bool:
        """Whether no house will let it in, even after a throw that doubles the purse."""
        is_short = self.shortfall > (self.purse if self.roadside else 0)
        return is_short and not (self.is_in_play or self.is_cleared)

    @property
    def is_over(self) -> bool:
        return self.is_cleared or self.is_broke or self.has_retired

    @property
    def for_sale(self) -> tuple[Ware, ...]:
        return tuple(ware for ware in self.route.wares if ware not in self.bought)

    def price(self, ware: Ware) -> int:
        return ware.price + ware.rise * self.won

    def after(self, event: RunEvent) -> "Run":
        """The run after a choice between games. Raises Refused if that may not be made."""
        if self.is_in_play:
            raise Refused("That must wait until this game is over.")
        if self.is_over:
            raise Refused("This run is over. For another: bones road")
        match event:
            case HouseChosen(number):
                return replace(self, current=Try(self.won, self._house(number), False))
            case ThrowStaked(coins):
                return replace(self, current=Try(self.won, self._throw(coins), True))
            case WareBought(key):
                return self._buying(key)
            case Retired():
                return replace(self, has_retired=True, current=None)
        raise Refused("A run is under way already.")

    def roster_between_games(self, roster: Roster) -> Roster:
        """The roster with the run's purse, which a prize or a purchase may have changed."""
        own = roster.named(self.name)
        return Roster(
            tuple(replace(p, purse=self.purse) if p is own else p for p in roster.players)
        )

    def roster_for_the_game(self, roster: Roster) -> Roster:
        """The person, with the door paid and what they have bought, and the house's regulars."""
        if self.current is None:
            raise Refused(ONLY_ITS_GAMES)
        house, traits = self.current.house, dict[str, Value]()
        for ware in self.bought:
            if self.won == self.length - 1 or not ware.is_for_the_last_table:
                traits |= ware.traits
        person = replace(roster.named(self.name), purse=self.purse - house.door, traits=traits)
        regulars = (Player(r.name, house.stack, saved_bot(r.bot), r.traits) for r in house.regulars)
        return Roster((person, *regulars), reordered=True)

    def check_start(self, started: GameStarted) -> None:
        house = self.current and self.current.house
        if (
            not house
            or started.game != house.game
            or house.options.items() - started.options.items()
        ):
            raise Refused(ONLY_ITS_GAMES)
        if self.name not in started.names:
            raise Refused(ONE_PURSE)

    def during(self, game: Game) -> "Run":
        """The run once a step of its game is made."""
        if not game.over:
            return self if self.is_in_play else replace(self, is_in_play=True)
        assert self.current
        seat = game.names.index(self.name)
        is_won = seat in game.winners
        return replace(
            self,
            purse=game.coins().purses[seat] + (self.current.house.prize if is_won else 0),
            tries=(*self.tries, replace(self.current, is_won=is_won)),
            current=None,
            is_in_play=False,
            had_advice=self.had_advice or game.had_advice,
        )

    def _house(self, number: int) -> House:
        houses = self.stage.houses
        if number >= len(houses):
            raise Refused(f"The way leads to {listed((each.name for each in houses), 'or')}.")
        house = houses[number]
        if self.purse < house.needs:
            raise Refused(f"{house.name} takes {house.needs:,}, and you have {self.purse:,}.")
        return house

    def _throw(self, coins: int) -> House:
        if not (house := self.roadside):
            raise Refused("There is one throw between two houses. Win this one for the next.")
        if not 1 <= coins <= (most := min(self.purse, MOST_COINS)):
            raise Refused(f"You can stake 1 to {most:,}, not {coins:,}.")
        return replace(house, options={**house.options, ANTE.key: coins}, stack=coins)

    def _buying(self, key: str) -> "Run":
        ware = next((each for each in self.route.wares if each.key == key), None)
        if ware is None:
            raise Refused(f"Nobody sells {quoted(key)}.")
        if ware in self.bought:
            raise Refused(f"You have bought {ware.title} already.")
        cost = f"{capitalised(ware.title)} costs {self.price(ware):,}"
        if self.price(ware) > self.purse:
            raise Refused(f"{cost}, and you have {self.purse:,}.")
        bought = (*self.bought, ware)
        run = replace(self, purse=self.purse - self.price(ware), bought=bought, current=None)
        if run.shortfall:
            raise Refused(f"{cost}, which would leave you {run.shortfall:,} short at the door.")
        return run


def check_suits_a_run(event: Event) -> None:
    """Raise Refused for anything that would get round a run's one purse, or a loss."""
    if isinstance(event, RosterEvent | Leaving):
        raise Refused(ONE_PURSE)
    if isinstance(event, Interjection | TookBack | WentAway | RanOut):
        raise Refused(NO_WAY_ROUND)
    if isinstance(event, KnockoutBegan):
        raise Refused(ONLY_ITS_GAMES)
    if isinstance(event, GuestChange):
        raise Refused(PLAYED_ALONE)


def _check_route(route: RunBegan) -> None:
    """Refuse a route that could not be shown or played, so that none fails half way."""
    for ware in route.wares:
        checked_traits(ware.traits)
    for stage in route.stages:
        for house in filter(None, (*stage.houses, stage.roadside)):
            about = games.find(house.game).about
            resolve(about.all_options, house.options, about.title)
            names = {caseless(checked_name(each.name)) for each in house.regulars}
            if house.door > house.needs or len(names) < len(house.regulars):
                raise Refused(f"{house.name} cannot be played")
            for regular in house.regulars:
                saved_bot(regular.bot)
                checked_traits(regular.traits)
