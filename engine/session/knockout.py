"""A knockout: a list of games played in turn, at rising antes, until one seat is left."""

from collections.abc import Iterable, Mapping, Sequence

from engine import games
from engine.errors import Refused
from engine.games import expected_minutes
from engine.options import ANTE, MOST_COINS, Value, resolve
from engine.records import Record
from engine.session.game import Game
from engine.session.log import MOST_KNOCKOUT_GAMES, KnockoutBegan
from engine.session.players import Player
from engine.session.roster import Roster
from engine.text import folded, listed, quoted

TAVERN_NIGHT = ("high-rolls", "fifteen", "ship-captain-crew", "triples")
READY_MADE = "tavern-night"
"""The name for those games, played at an ante that suits the purses."""
SHORT_NIGHT = "short-night"
ANTE_PERCENTS = {READY_MADE: 3, SHORT_NIGHT: 12}
"""The first ante as a percent of a purse. Four times the ante is two passes fewer."""

_ANTES_A_SEAT = 4
"""The antes' worth of coins at a table that keep one seat in, fitted to games between bots."""


class ScheduledGame(Record):
    """One game in a knockout's endlessly repeated list."""

    number: int
    """Its place in the sequence, from 0."""
    game: str
    ante: int
    """What a seat must have to play, even in a game that charges none."""


class Knockout(Record):
    began: KnockoutBegan
    slot: int = 0
    """The number of the first slot that has not been played or skipped."""
    games_before: int = 0
    """How many games the session had when it began."""

    def ante_at(self, slot: int) -> int:
        return int(self.began.ante * 2 ** (slot // len(self.began.games)))

    def next_game(self, roster: Roster) -> ScheduledGame | None:
        """The next game that can be played; None once the knockout is decided.

        Antes only rise, so one pass of the list settles that.
        """
        names = self.began.games
        for number in range(self.slot, self.slot + len(names)):
            game, ante = names[number % len(names)], self.ante_at(number)
            if ante <= MOST_COINS and len(still_in(roster, ante)) >= games.find(game).about.fewest:
                return ScheduledGame(number, game, ante)
        return None

    def winners(self, roster: Roster) -> tuple[str, ...]:
        """The players with the largest purse, once the knockout is decided."""
        if self.next_game(roster):
            return ()
        most = max((player.purse for player in roster.seated), default=0)
        return tuple(player.name for player in roster.seated if player.purse == most)

    def starting(
        self, slot: ScheduledGame, game: str, given: Mapping[str, Value]
    ) -> dict[str, Value]:
        """The options for the next game. Raises Refused if another was asked for."""
        options = {**games.implied(slot.game), **self._options_for(slot), **given}
        due = games.find(slot.game)
        if games.find(game) is not due or ANTE.read(options.get(ANTE.key, slot.ante)) != slot.ante:
            title = games.title_of(slot.game, self._options_for(slot))
            raise Refused(
                f"A knockout is under way, and {title} is next, for {slot.ante:,}. "
                "Play that, or abandon the knockout."
            )
        return options

    def _options_for(self, slot: ScheduledGame) -> dict[str, Value]:
        keys = {option.key for option in games.find(slot.game).about.all_options}
        given = {**self.began.options, ANTE.key: slot.ante}
        return {key: value for key, value in given.items() if key in keys}


def placed(played: Sequence[Game], roster: Roster, winners: Sequence[str]) -> dict[str, int]:
    """Place everyone in a decided knockout, best first. Those who tie share a place.

    After the winners, it goes by how long each lasted, and then by what they had at the start of
    their last game.
    """
    merit = {player.name: (0, player.purse) for player in roster.seated}
    for lasted, game in enumerate(played, 1):
        purses = zip(game.names, game.rules.setup.purses, strict=True)
        merit |= {name: (lasted, purse) for name, purse in purses}
    merit |= dict.fromkeys(winners, (len(played) + 1, 0))
    ranked = sorted(merit, key=merit.__getitem__, reverse=True)
    return {name: 1 + sum(other > merit[name] for other in merit.values()) for name in ranked}


def still_in(roster: Roster, ante: int) -> list[Player]:
    return [player for player in roster.seated if player.purse >= ante]


def tavern_ante(purses: Iterable[int], night: str = READY_MADE) -> int:
    """A Tavern night's first ante. It goes by the middle purse, so one rich seat changes little."""
    ordered = sorted(purse for purse in purses if purse) or [0]
    return max(1, ordered[(len(ordered) - 1) // 2] * ANTE_PERCENTS[night] // 100)


def needs_nobody(seated: Iterable[Player], *, manual_dice: bool) -> bool:
    """Whether a knockout goes from game to game unasked, there being nobody to ask."""
    return not manual_dice and all(player.bot for player in seated)


def planned(names: Sequence[str], given: Mapping[str, Value], roster: Roster) -> KnockoutBegan:
    """The event that begins a knockout of these games. Raises Refused if it cannot be run.

    Each option goes to those of the games that have it.
    """
    if len(names) == 1 and (night := folded(names[0])) in ANTE_PERCENTS:
        names, purses = TAVERN_NIGHT, (player.purse for player in roster.seated)
        given = {ANTE.key: tavern_ante(purses, night), **given}
    if not 1 <= len(names) <= MOST_KNOCKOUT_GAMES:
        raise Refused(f"A knockout has 1 to {MOST_KNOCKOUT_GAMES} games, not {len(names)}.")
    abouts = [games.find(name).about for name in names]
    ante = int(ANTE.read(given.get(ANTE.key, ANTE.default)))
    if not ante:
        raise Refused("A knockout needs an ante of at least 1, or it would never end.")
    options = {key: value for key, value in given.items() if key != ANTE.key}
    known = dict.fromkeys(option.key for about in abouts for option in about.all_options)
    if unknown := [key for key in options if key not in known]:
        raise Refused(f"None of these games has {quoted(unknown[0])}. They have {listed(known)}.")
    began = KnockoutBegan(tuple(map(_standard_name, names)), ante, options)
    seats, fewest = len(still_in(roster, ante)), min(about.fewest for about in abouts)
    if seats < fewest:
        raise Refused(f"This knockout needs {fewest} seats that can pay {ante:,}, not {seats}.")
    for name, about in zip(began.games, abouts, strict=True):
        # Seats only drop out, so a game that can be dealt now never fails later.
        chosen = Knockout(began).starting(ScheduledGame(0, name, ante), name, {})
        resolve(about.all_options, chosen, about.title)
        if seats >= about.fewest:
            Game(roster.deal_in(name, chosen, None, ante), roster, 0)
    return began


def _standard_name(typed: str) -> str:
    """A game's name in its standard form. A named preset keeps its name, and so is played so."""
    meant = games.find(typed), games.implied(typed)
    return next(n for n in games.PLAYABLE if (games.find(n), games.implied(n)) == meant)


def knockout_minutes(
    names: Sequence[str], given: Mapping[str, Value], ante: int, purses: Sequence[int]
) -> float:
    """Estimate how many minutes a knockout takes, at an ante of at least 1.

    Each option goes to those of the games that have it.
    """
    paying = [purse for purse in purses if purse >= ante]
    minutes, seats = 0.0, float(len(paying))
    while seats > 1:
        # With fewer than two seats expected, the knockout may or may not get this far.
        likely = min(1.0, seats - 1)
        minutes += likely * sum(_minutes(name, given, max(2, round(seats))) for name in names)
        ante *= 2
        seats = min(seats, sum(paying) / (_ANTES_A_SEAT * ante))
    return minutes


def _minutes(name: str, given: Mapping[str, Value], seats: int) -> float:
    about = games.find(name).about
    own = {each.key: given[each.key] for each in about.options if each.key in given}
    options = resolve(about.all_options, {**games.implied(name), **own}, about.title)
    return (expected_minutes(about.name, options, seats) or 0) if seats >= about.fewest else 0
