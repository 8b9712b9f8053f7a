"""One evening at one table, as folded from its log."""

from collections.abc import Callable, Iterable
from functools import partial
from hashlib import blake2b
from typing import Any

from engine.errors import Impossible, Refused
from engine.records import Event, replace
from engine.rules import ONLOOKER, REFEREE, Choose, Pending
from engine.session.game import Game
from engine.session.knockout import Knockout, ScheduledGame, placed
from engine.session.log import (
    SECOND,
    Advised,
    Aside,
    BoughtIn,
    Branched,
    CashedOut,
    Dated,
    DiceChosen,
    Entry,
    GameStarted,
    Gave,
    Guest,
    HandedOver,
    Interjection,
    Invited,
    Joined,
    KnockoutBegan,
    KnockoutStopped,
    Left,
    Opened,
    Paused,
    RanOut,
    Recoded,
    Revealed,
    RosterEvent,
    SeedChosen,
    StoryRolled,
    TookBack,
    Uninvited,
    Unseeded,
)
from engine.session.roster import Roster
from engine.session.route import RunBegan, RunEvent
from engine.session.run import Run, check_suits_a_run
from engine.session.undone import Undone


class Session:
    """A session, built entry by entry in playing and loading alike, so they cannot disagree."""

    def __init__(self, opened: Opened) -> None:
        self.opened = opened
        self.date = opened.date * SECOND
        """When it was last played, to the minute, in microseconds since 1970."""
        self.seed = opened.seed
        self.seed_is_chosen = False
        self.has_fresh_dice = False
        """Whether the seed has been given up, so that nothing in the log foretells a throw."""
        self.manual_dice = opened.manual_dice
        """Whether the next game's dice are real."""
        self.is_branch = False
        self.log = [Entry((opened,))]
        self.games: list[Game] = []
        self.roster = Roster()
        self.house = 0
        self.throws = 0
        self.reseated = True
        """Whether the seats have changed since the latest game, which closes it for good."""
        self.knockout: Knockout | None = None
        """The knockout under way; or just decided, until anything else changes at the table."""
        self.run: Run | None = None
        """The run on the road, if that is what the session is."""
        self.revealed: set[int] = set()
        """The games whose secrets the owner has opened to all, by number."""
        self.guests: frozenset[Guest] = frozenset()
        """The seats that guests play, and the game master's chair if a guest has it."""
        self.unused_codes: frozenset[str] = frozenset()
        """The seats whose guest stayed on when the code was replaced."""
        self.is_paused = False
        """Whether the turn clock is stopped."""
        self.story_rolls = 0
        self.undone = Undone()
        """What `redo` can repeat. It stays empty with seeded dice."""

    @classmethod
    def folded(cls, log: Iterable[Entry]) -> "Session":
        entries = iter(log)
        session = cls.opened_by(next(entries))
        for entry in entries:
            session.fold(entry)
        return session

    @classmethod
    def opened_by(cls, entry: Entry) -> "Session":
        match entry:
            case Entry((Opened() as opened,), None, None, None):
                return cls(opened)
        raise Impossible("it does not open a session")

    @property
    def game(self) -> Game:
        """The latest game, finished or not."""
        return self.games[-1]

    @property
    def identity(self) -> str:
        """Tells this session from any other, and from its branches, without giving away the seed.

        Two tables opened with one `--seed` in the same second are alike in this too.
        """
        opened = b"%d %d" % (self.opened.date, self.opened.manual_dice)
        return blake2b(opened, key=self.seed, digest_size=16, person=b"bones identity").hexdigest()

    @property
    def in_play(self) -> bool:
        return bool(self.games) and not self.game.over

    def numbered(self, number: int | None) -> Game:
        """The game with that number, from 1; the latest for None."""
        if number is None:
            return self.game
        if not 1 <= number <= len(self.games):
            have = "only game 1" if len(self.games) == 1 else f"games 1 to {len(self.games)}"
            raise Refused(f"There is no game {number}: this session has {have}.")
        return self.games[number - 1]

    def seat_of(self, name: str) -> int | None:
        """That player's seat in the game in play; None between games, or if they sit it out."""
        name = self.roster.named(name).name
        return self.game.names.index(name) if self.in_play and name in self.game.names else None

    def purses(self) -> dict[str, int]:
        """Everyone's coins, leaving out those at stake."""
        purses = {player.name: player.purse for player in self.roster.players}
        if self.in_play:
            purses.update(zip(self.game.names, self.game.coins().purses, strict=True))
        return purses

    def takings(self) -> int:
        """What the house has taken, in the game in play too."""
        return self.house + (self.game.coins().house if self.in_play else 0)

    def steps(self) -> int:
        """How many steps stand, not counting the secret ones of a game in play."""
        return sum(game.steps(REFEREE if game.over else ONLOOKER) for game in self.games)

    def places(self) -> list[list[int]]:
        """By game and position, where in the log each entry stands."""
        games: list[list[int]] = []
        for at, entry in enumerate(self.log):
            match entry:
                case Entry(seat=int()) | Entry((Interjection(), *_)):
                    games[-1].append(at)
                case Entry((GameStarted(), *_)):
                    games.append([at])
                case Entry((TookBack(steps),)):
                    del games[-1][-steps:]
        return games

    def fold(self, entry: Entry) -> None:
        """Add a saved entry, or raise Impossible and stay as before."""
        if entry.seat is not None and self.games:
            state, pending = self.games[-1].fold(entry)
            self.step(entry, state, pending)
            return
        try:
            self.prepare(entry)()
        except Refused as error:
            raise Impossible(str(error).rstrip(".")) from error

    def next_in_knockout(self) -> ScheduledGame | None:
        """The knockout's next game, if one is under way.

        In play, it is as if the purses ended as they began.
        """
        return self.knockout.next_game(self.roster) if self.knockout else None

    def knockout_places(self) -> dict[str, int]:
        """Give everyone's place in a knockout that the latest game decided; else nothing."""
        if not (self.knockout and self.game.knockout_winners):
            return {}
        played = self.games[self.knockout.games_before :]
        return placed(played, self.roster, self.game.knockout_winners)

    def check_no_knockout(self) -> None:
        """Raise Refused during a knockout, in which coins may move only by play."""
        if self.knockout and (self.in_play or self.next_in_knockout()):
            raise Refused("In a knockout nobody joins, and purses change only by play.")

    def next_roster(self) -> Roster:
        """Who would sit down to the next game."""
        return self.run.roster_for_the_game(self.roster) if self.run else self.roster

    def next_game(self, started: GameStarted) -> Game:
        """The game that would start; it is not part of the session yet."""
        if self.in_play:
            raise Refused("A game is still being played.")
        if self.run:
            self.run.check_start(started)
        roster = self.next_roster()
        roster.named(started.first)
        return Game(started, roster, len(self.games) + 1)

    def start(self, game: Game, entry: Entry, state: Any, pending: Pending) -> None:
        if self.knockout and (slot := self.next_in_knockout()):
            self.knockout, game.price = replace(self.knockout, slot=slot.number + 1), slot.ante
            game.in_knockout = True
        else:
            self.knockout = None
        self.roster = game.roster
        game.date = self.date
        game.manual_dice = self.manual_dice
        self.games.append(game)
        self.reseated, self.undone = False, Undone()
        self.step(entry, state, pending)

    def step(self, entry: Entry, state: Any, pending: Pending) -> None:
        """Add an entry of the game in play, whose outcome has been worked out."""
        game = self.games[-1]
        game.extend(entry, state, pending)
        self.log.append(entry)
        if entry.faces is not None:
            self.throws += 1
        if self.undone.taken:
            self.undone.replace(game)
        if game.over:
            coins = game.coins()
            self.roster = self.roster.after_game(game.names, coins.purses, game.gains, game.winners)
            self.house += coins.house
            game.knockout_winners = self.knockout.winners(self.roster) if self.knockout else ()
        if self.run:
            self.run = self.run.during(game)
            self.roster = self.run.roster_between_games(self.roster) if game.over else self.roster

    def prepare(self, entry: Entry) -> Callable[[], None]:
        """Check an entry that is not a step. The result adds it, and cannot fail."""
        if self.run and entry.events:
            check_suits_a_run(entry.events[0])
        match entry:
            case Entry((RunBegan() as route,), None, None, None) if not (self.run or self.games):
                if self.manual_dice or self.knockout:
                    raise Refused("A run has a table of its own.")
                return partial(self._travel, entry, Run.begun(route, self.roster))
            case Entry((event,), None, None, None) if self.run and isinstance(event, RunEvent):
                return partial(self._travel, entry, self.run.after(event))
            case Entry((GameStarted() as started, *_), None, None, None):
                game = self.next_game(started)
                return partial(self.start, game, entry, *game.fold(entry))
            case Entry((Interjection(), *_), None, None, None) if self.games:
                return partial(self.step, entry, *self.game.fold(entry))
            case Entry((Revealed(number) as aside,), None, None, None):
                if not self.numbered(number).over:
                    raise Refused("A game's secrets are kept until it is over.")
                if number in self.revealed:
                    raise Refused(f"Game {number} has been revealed already.")
                return partial(self._note, entry, aside, self.roster)
            case Entry((Advised(name),), None, None, None):
                pending = self.game.pending if self.games else None
                if not (isinstance(pending, Choose) and self.game.names[pending.seat] == name):
                    raise Refused("No choice of theirs is due.")
                return partial(self._advise, entry)
            case Entry((RanOut(name),), None, None, None) if not self._is_to_play(name):
                raise Refused("It is not their turn.")
            case Entry((Aside() as aside,), None, None, None):
                return partial(self._note, entry, aside, self.roster.after_aside(aside))
            case Entry((KnockoutBegan() as began,), None, None, None):
                if self.in_play or self.next_in_knockout():
                    raise Refused("A knockout starts between games, and one at a time.")
                knockout = Knockout(began, games_before=len(self.games))
                if knockout.next_game(self.roster) is None:
                    raise Refused("None of the knockout's games can be played by these seats.")
                return partial(self._knock_out, entry, knockout)
            case Entry((KnockoutStopped(),), None, None, None):
                if self.in_play or not self.next_in_knockout():
                    raise Refused("No game is being played.")
                return partial(self._knock_out, entry, None)
            case Entry((TookBack(steps),), None, None, None):
                if self.reseated or steps > self.game.position:
                    raise Refused("There are not that many steps to take back.")
                return partial(self._take_back, entry, steps)
            case Entry((Branched(seed),), None, None, None):
                return partial(self._branch, entry, seed)
            case Entry((SeedChosen(),), None, None, None) if not self.games:
                return partial(self._keep_seed, entry)
            case Entry((Dated(date),), None, None, None):
                return partial(self._set_date, entry, date)
            case Entry((Unseeded(),), None, None, None):
                return partial(self._unseed, entry)
            case Entry((event,), None, None, None) if isinstance(event, RosterEvent):
                if isinstance(event, Joined | BoughtIn | CashedOut | Gave):
                    self.check_no_knockout()
                if not self.in_play:
                    return partial(self._reseat, entry, event, self.roster.after(event))
                if isinstance(event, Joined) or (
                    isinstance(event, BoughtIn | Left) and self.seat_of(event.name) is None
                ):
                    return partial(self._note, entry, event, self.roster.after(event))
                raise Refused("The seats can change only between games.")
        raise Impossible("it is neither a step nor a change at the table")

    def _is_to_play(self, name: str) -> bool:
        return self.in_play and self.seat_of(name) == self.game.to_play

    def _take_back(self, entry: Entry, steps: int) -> None:
        game = self.game
        if game.over:
            self.roster = self.roster.before_game(game.names, game.roster)
            self.house -= game.coins().house
            self.revealed.discard(game.number)
            game.knockout_winners = ()
        for _ in range(steps):
            if game.manual_dice:
                self.undone.take(game)
            self.throws -= game.retract().faces is not None
        self.log.append(entry)

    def _branch(self, entry: Entry, seed: bytes) -> None:
        self.seed, self.is_branch, self.undone = seed, True, Undone()
        self.seed_is_chosen = self.has_fresh_dice = False
        self.guests = frozenset()
        if self.in_play:
            self.game.retried = True
        self.log.append(entry)

    def _advise(self, entry: Entry) -> None:
        """Note advice outside the game's asides, so that it is in nobody's story."""
        self.game.note_advice()
        self.log.append(entry)

    def _set_date(self, entry: Entry, date: int) -> None:
        self.date = date
        self.log.append(entry)

    def _keep_seed(self, entry: Entry) -> None:
        self.seed_is_chosen = True
        self.log.append(entry)

    def _unseed(self, entry: Entry) -> None:
        self.seed_is_chosen, self.has_fresh_dice = False, True
        self.log.append(entry)

    def _knock_out(self, entry: Entry, knockout: Knockout | None) -> None:
        self._reseat(entry, entry.events[0], self.roster)
        self.knockout = knockout

    def _travel(self, entry: Entry, run: Run) -> None:
        self.run = run
        self._reseat(entry, entry.events[0], run.roster_between_games(self.roster))

    def _reseat(self, entry: Entry, event: Event, roster: Roster) -> None:
        if not self.next_in_knockout():
            self.knockout = None
        self.reseated = True
        self._note(entry, event, roster)

    def _note(self, entry: Entry, event: Event, roster: Roster) -> None:
        self.roster = roster
        match event:
            case Revealed(number):
                self.revealed.add(number)
            case Paused(stopped):
                self.is_paused = stopped
            case StoryRolled():
                self.story_rolls += 1
            case DiceChosen(manual):
                self.manual_dice = manual
            case Invited():
                self.guests |= {event.guest}
            case Uninvited():
                self.guests -= {event.guest}
            case Recoded(name=name, stays=True):
                self.unused_codes |= {name}
            case HandedOver(name):
                self.unused_codes -= {name}
                for game in self.games:
                    game.hand_over(name)
        if self.games:
            self.game.note(event, roster)
        self.log.append(entry)
