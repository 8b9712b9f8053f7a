"""Everyone who has sat at the table, and who is dealt in to the next game."""

from collections.abc import Mapping, Sequence

from engine import games
from engine.errors import Refused
from engine.names import seat_name, typed_seat
from engine.options import MOST_COINS, ChoiceOption, Value, resolve
from engine.records import MOST_SEATS, Record, replace, swapped
from engine.session.log import (
    Aside,
    BoughtIn,
    CameBack,
    CashedOut,
    Confided,
    DiceChosen,
    GameStarted,
    Gave,
    Joined,
    Leaving,
    Left,
    RanOut,
    Recast,
    Reordered,
    RosterEvent,
    TookOver,
    WentAway,
    Whispered,
)
from engine.session.players import (
    BOTS,
    PURSE,
    WAGER,
    Player,
    checked_traits,
    read_bot,
    saved_bot,
    with_character,
)
from engine.text import caseless, checked_name, listed, quoted

MOST_PLAYERS = 100
STAND_IN = ChoiceOption(
    "bot", "Stand-in", "The bot that plays for somebody who is away.", "casual", BOTS
)


class Roster(Record):
    """The players in the order in which they sit, with their purses between games."""

    players: tuple[Player, ...] = ()
    reordered: bool = False
    """Whether the order has changed since the last game, so that the next starts from the top."""

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.seated)

    def place(self, name: str) -> int | None:
        return typed_seat(name, [player.name for player in self.players])

    def admitted(self, event: RosterEvent) -> RosterEvent:
        """A new change, with its name and bot checked and a rival's character filled in.

        One that is read from a save is taken as it is.
        """
        if not isinstance(event, Joined | Recast):
            return event
        if isinstance(event, Joined):
            event = replace(event, name=seat_name(event.name, [p.name for p in self.players]))
        at, bot = self.place(event.name), event.bot and read_bot(event.bot)
        was = None if at is None else self.players[at].bot
        return replace(event, bot=bot, traits=with_character(event.traits, bot, was))

    def named(self, name: str) -> Player:
        """The seated player of that name, in any letter case."""
        at = self.place(name)
        if at is None or not self.players[at].seated:
            raise self.nobody_called(name)
        return self.players[at]

    def nobody_called(self, name: str) -> Refused:
        names = listed(player.name for player in self.seated) or "none"
        return Refused(f"Nobody at the table is called {quoted(name)}. The seats are {names}.")

    def after(self, event: RosterEvent) -> "Roster":
        if isinstance(event, Joined):
            return self._joined(event)
        if isinstance(event, DiceChosen):
            return self
        if isinstance(event, Reordered):
            return self._reordered(event.names)
        player = self.named(event.name)
        match event:
            case Left():
                return self._with(replace(player, seated=False, stand_in=None, taken_over=False))
            case BoughtIn(coins=coins):
                return self._with(
                    replace(player, purse=topped_up(player.name, player.purse, coins))
                )
            case CashedOut(coins=coins):
                return self._with(_poorer(player, coins, "cash"))
            case Gave(to=to, coins=coins):
                friend = self.named(to)
                if friend is player:
                    raise Refused("A gift goes to somebody else.")
                roster = self._with(_poorer(player, coins, "give"))
                return roster._with(replace(friend, purse=friend.purse + coins))
            case Recast():
                return self._with(_cast(player, event))

    def after_aside(self, event: Aside) -> "Roster":
        match event:
            case WentAway(name, bot):
                player = self._person(name)
                if player.stand_in:
                    raise Refused(f"{player.name} is already away.")
                return self._with(
                    replace(player, stand_in=str(STAND_IN.read(bot)), timed_out=False)
                )
            case CameBack(name):
                player = self._person(name)
                if not player.stand_in:
                    raise Refused(f"{player.name} is not away.")
                return self._with(replace(player, stand_in=None, timed_out=False, is_leaving=False))
            case Leaving(name):
                player = self.named(name)
                if player.is_leaving:
                    raise Refused(f"{player.name} is leaving already.")
                stand_in = None if player.bot else player.stand_in or str(STAND_IN.default)
                return self._with(
                    replace(player, stand_in=stand_in, timed_out=False, is_leaving=True)
                )
            case RanOut(name, away):
                player = self._person(name)
                if player.stand_in:
                    raise Refused(f"{player.name} is already away.")
                if away:
                    return self._with(
                        replace(player, stand_in=str(STAND_IN.default), timed_out=True)
                    )
            case TookOver(name, playing):
                player = self.named(name)
                if not player.bot:
                    raise Refused(f"{player.name} is not a bot. Only a bot's seat is taken over.")
                if playing == player.taken_over:
                    how = "already" if playing else "not"
                    raise Refused(f"The game master is {how} playing {player.name}.")
                return self._with(replace(player, taken_over=playing))
            case Whispered():
                for name in event.names:
                    self.named(name)
            case Confided(name):
                self.named(name)
        return self

    def after_game(
        self,
        names: Sequence[str],
        purses: Sequence[int],
        gains: Sequence[int],
        winners: Sequence[int],
    ) -> "Roster":
        def settled(player: Player) -> Player:
            seat = names.index(player.name)
            wins, gain = player.wins + (seat in winners), player.gain + gains[seat]
            # A wager was for this game, unless nobody won it.
            traits = player.traits
            if winners and WAGER.key in traits:
                traits = {key: value for key, value in traits.items() if key != WAGER.key}
            player = replace(player, seated=not player.is_leaving)
            return replace(player, purse=purses[seat], wins=wins, gain=gain, traits=traits)

        return Roster(tuple(settled(p) if p.name in names else p for p in self.players))

    def before_game(self, names: Sequence[str], then: "Roster") -> "Roster":
        """With a game's result taken back, and all else that has happened since `then` kept."""

        def unsettled(now: Player) -> Player:
            was = then.named(now.name)
            return replace(
                now, purse=was.purse, wins=was.wins, gain=was.gain, traits=was.traits, seated=True
            )

        return Roster(tuple(unsettled(p) if p.name in names else p for p in self.players))

    def in_order_after(self, last_first: str | None) -> list[Player]:
        previous = None if last_first is None or self.reordered else self.place(last_first)
        start = 0 if previous is None else previous + 1
        return [p for p in self.players[start:] + self.players[:start] if p.seated]

    def deal_in(
        self, game: str, given: Mapping[str, Value], last_first: str | None, least: int = 0
    ) -> GameStarted:
        """The start of a game, whose first seat is the next one after `last_first`.

        A seat needs the game's price, and at least `least`.
        """
        rules = games.find(game)
        about = rules.about
        options = resolve(about.all_options, {**games.implied(game), **given}, about.title)
        order = self.in_order_after(last_first)
        price = max(least, rules.price(options))
        playing = [player for player in order if player.purse >= price]
        if not about.fewest <= len(playing) <= about.most:
            problem = (
                f"{about.title} takes {about.fewest} to {about.most} seats, not {len(playing)}"
            )
            if broke := [player.name for player in order if player.purse < price]:
                problem += f": {listed(broke)} cannot pay {price:,}"
            raise Refused(f"{problem}.")
        # In a knockout the turn to be first passes over those who are out.
        first = playing[0] if least else order[0]
        traits = tuple(
            {trait.key: player.traits.get(trait.key, trait.default) for trait in about.traits}
            for player in playing
        )
        names = tuple(player.name for player in playing)
        return GameStarted(about.name, dict(options), first.name, names, traits)

    def _joined(self, event: Joined) -> "Roster":
        name = checked_name(event.name)
        purse = int(PURSE.read(event.purse))
        # Stricter than `place`, since an older save may hold two names that look alike.
        at = next(
            (at for at, p in enumerate(self.players) if caseless(p.name) == caseless(name)), None
        )
        if at is not None and self.players[at].seated:
            raise Refused(f"Two seats are called {name}. Names must differ by more than case.")
        if len(self.seated) == MOST_SEATS:
            raise Refused(f"A table has at most {MOST_SEATS} seats.")
        if at is not None:
            back = self.players[at]
            purse = topped_up(back.name, back.purse, purse, least=0)
            return self._with(
                _cast(Player(back.name, purse, wins=back.wins, gain=back.gain), event)
            )
        if len(self.players) == MOST_PLAYERS:
            raise Refused(f"A session has at most {MOST_PLAYERS} players. Start a new table.")
        return replace(self, players=(*self.players, _cast(Player(name, purse), event)))

    def _reordered(self, names: Sequence[str]) -> "Roster":
        order = tuple(map(self.named, names))
        if sorted(player.name for player in order) != sorted(p.name for p in self.seated):
            raise Refused("A new order names everyone at the table, once each.")
        return Roster((*order, *(p for p in self.players if not p.seated)), reordered=True)

    def _person(self, name: str) -> Player:
        player = self.named(name)
        if player.bot:
            raise Refused(f"{player.name} is a bot, and never leaves the table.")
        return player

    def _with(self, player: Player) -> "Roster":
        at = [each.name for each in self.players].index(player.name)
        return replace(self, players=swapped(self.players, at, player))


def _cast(player: Player, event: Joined | Recast) -> Player:
    bot = saved_bot(event.bot)
    stand_in = None if bot else player.stand_in
    traits, taken_over = checked_traits(event.traits), player.taken_over and bool(bot)
    return replace(player, bot=bot, traits=traits, stand_in=stand_in, taken_over=taken_over)


def _poorer(player: Player, coins: int, verb: str) -> Player:
    if not player.purse:
        raise Refused(f"{player.name} has nothing to {verb}.")
    if not 1 <= coins <= player.purse:
        raise Refused(f"{player.name} can {verb} 1 to {player.purse:,}, not {coins:,}.")
    return replace(player, purse=player.purse - coins)


def topped_up(name: str, purse: int, coins: int, *, least: int = 1) -> int:
    """The purse after a buy-in. Raises Refused for too few coins or too many."""
    room = max(0, MOST_COINS - purse)
    if room < least:
        raise Refused(f"{name} cannot buy in: a purse is filled to {MOST_COINS:,} at most.")
    if not least <= coins <= room:
        raise Refused(f"{name} can buy in for {least} to {room:,}, not {coins:,}.")
    return purse + coins
