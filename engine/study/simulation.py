"""Bots playing many games, each of which depends only on the seed and its own number."""

from collections.abc import Iterable, Mapping, Sequence
from math import lcm, sqrt
from random import Random

from engine import dice
from engine.bots import Bot, TurnOf, find_bot
from engine.errors import Refused
from engine.hosting.awaiting import ChoiceDue, ForcedMove, RulingDue, SeededThrow, awaited
from engine.moves import Move, only_move
from engine.options import Value
from engine.records import MOST_SEATS, Record
from engine.session.game import Game
from engine.session.log import Opened
from engine.session.players import Player, read_player
from engine.session.table import Table

# Shares of a win are counted in whole parts, so sums are the same in whatever order they are made.
_WHOLE_WIN = lcm(*range(1, MOST_SEATS + 1))
_Z95 = 1.959964


class Result(Record):
    """How one seat did. A shared win counts as a fraction; `coins` is the mean gain a game."""

    win_share: float
    win_ci95: tuple[float, float]
    coins: float
    coins_ci95: tuple[float, float]


class Tally(Record):
    """Running sums over games, by seat."""

    games: int
    steps: int
    wins: tuple[int, ...]
    gains: tuple[int, ...]
    squared_gains: tuple[int, ...]

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.steps + other.steps,
            _sums(self.wins, other.wins),
            _sums(self.gains, other.gains),
            _sums(self.squared_gains, other.squared_gains),
        )

    def result(self, seat: int) -> Result:
        """A seat's result, with Wilson's interval for its wins and the normal one for coins."""
        games, z2 = self.games, _Z95**2
        share = self.wins[seat] / _WHOLE_WIN / games
        middle = (share + z2 / (2 * games)) / (1 + z2 / games)
        reach = _Z95 * sqrt(share * (1 - share) / games + z2 / (4 * games**2)) / (1 + z2 / games)
        coins = self.gains[seat] / games
        spread = games * self.squared_gains[seat] - self.gains[seat] ** 2
        error = _Z95 * sqrt(spread / (games**2 * max(1, games - 1)))
        wins = (max(0.0, middle - reach), min(1.0, middle + reach))
        return Result(share, wins, coins, (coins - error, coins + error))


class Simulation(Record):
    game: str
    players: tuple[Player, ...]
    options: Mapping[str, Value]
    seed: int
    own_bots: Mapping[str, Bot] = {}
    """The caller's own bots by seat name, in place of the built-in ones."""

    def run(self, numbers: Iterable[int]) -> Tally:
        """Play the games with these numbers."""
        nothing = (0,) * len(self.players)
        tally = Tally(0, 0, nothing, nothing, nothing)
        for number in numbers:
            tally += self._tally(self.play(number))
        return tally

    def table(self, number: int) -> Table:
        """A game about to start, with fresh purses and the first seat moved on `number` times."""
        first = number % max(1, len(self.players))
        opened = Opened(dice.seed_from(self.seed, number), manual_dice=False, date=0)
        table = Table.opened(opened, self.players[first:] + self.players[:first])
        table.start(self.game, self.options)
        return table

    def play(self, number: int) -> Game:
        table = self.table(number)
        return play_out(table, dice.bot_random(table.session.seed), self.own_bots)

    def _tally(self, game: Game) -> Tally:
        winners = [game.names[seat] for seat in game.winners]
        gained = dict(zip(game.names, game.gains, strict=True))
        gains = [gained.get(player.name, 0) for player in self.players]
        return tally_of(game.position, [player.name in winners for player in self.players], gains)


def tally_of(steps: int, won: Sequence[bool], gains: Sequence[int]) -> Tally:
    """The tally of one game, from whether each seat won it and what each gained."""
    wins = tuple(_WHOLE_WIN // sum(won) if each else 0 for each in won)
    return Tally(1, steps, wins, tuple(gains), tuple(gain * gain for gain in gains))


def play_out(table: Table, rng: Random, instead: Mapping[str, Bot | str]) -> Game:
    """Have bots finish the game in play. `instead` gives some seats another bot, by seat name."""
    game = table.game
    rules = game.rules
    chosen = (
        instead.get(name) or bot or "casual"
        for name, bot in zip(game.names, game.bots, strict=True)
    )
    bots = [find_bot(game.about.name, each) if isinstance(each, str) else each for each in chosen]
    known = [rules.seen_by(seat) for seat in rules.seats]
    while True:
        # A `match` statement here would take a twentieth of all the time.
        due = awaited(game)
        if type(due) is SeededThrow:
            table.throw()
        elif type(due) is ChoiceDue:
            seat, moves = due.seat, due.moves
            turn = TurnOf(known[seat], seat, rules.view(game.state, seat), moves)
            table.play(seat, only_move(moves) or bots[seat](turn, rng))
        elif type(due) is ForcedMove:
            table.play(due.seat, due.move)
        elif type(due) is RulingDue and isinstance(mildest := due.moves[0], Move):
            table.rule(mildest)
        else:
            return game


def simulate(
    game: str,
    seats: Mapping[str, str | Bot],
    *,
    games: int,
    seed: int = 0,
    options: Mapping[str, Value] | None = None,
) -> dict[str, Result]:
    """Play `games` games between bots, and say how each seat did.

    `seats` maps a seat, written as for `--seat`, to a built-in bot's name or a bot of your own.
    """
    if games < 1:
        raise Refused("A simulation plays at least 1 game.")
    players, own_bots = [], {}
    for text, bot in seats.items():
        player = read_player(f"{text},bot={bot}" if isinstance(bot, str) else text)
        players.append(player)
        if not isinstance(bot, str):
            own_bots[player.name] = bot
    tally = Simulation(game, tuple(players), options or {}, seed, own_bots).run(range(games))
    return {player.name: tally.result(seat) for seat, player in enumerate(players)}


def _sums(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    return tuple(a + b for a, b in zip(first, second, strict=True))
