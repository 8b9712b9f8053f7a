"""The hall of fame: what the digests of many sessions add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate

from engine import games
from engine.evening.digest import Digest, GameResult
from engine.evening.feats import Feat
from engine.evening.standings import Career, careers_in
from engine.records import Record
from engine.session.players import Player
from engine.text import folded


class Rivalry(Record):
    """The games that two players both sat in. One that they won together counts for neither."""

    rival: str
    together: int
    won: int
    lost: int


class RecordHeld(Record):
    """A record, and where to find it. Of equal feats, the first stands."""

    feat: Feat
    game: str
    number: int
    source: int
    """Which of the digests holds it."""


class Lifetime:
    """One player's results in every game, oldest first. Letter case in a name is ignored."""

    def __init__(
        self, player: Player, evenings: int, results: Sequence[GameResult], seats: Sequence[int]
    ) -> None:
        self.name, self.is_bot, self.evenings = player.name, bool(player.bot), evenings
        self._results, self._seats = results, seats
        self.played = len(seats)
        self.gains = (0, *accumulate([result.gains[seat] for result, seat in self._games()]))
        """The total before the first game, and after each."""
        self.gain = self.gains[-1]
        self.wins = self.streak = self.best_streak = 0
        for result, seat in self._games():
            if seat in result.winners:
                self.wins += 1
                self.streak += 1
                self.best_streak = max(self.best_streak, self.streak)
            elif result.winners:  # An abandoned game neither makes a streak nor breaks one.
                self.streak = 0

    def _games(self) -> Iterator[tuple[GameResult, int]]:
        return zip(self._results, self._seats, strict=True)

    @property
    def share(self) -> float:
        return self.wins / self.played

    @cached_property
    def marks(self) -> set[bytes]:
        return {result.mark for result in self._results}

    @cached_property
    def careers(self) -> list[Career]:
        """The player's totals for each kind of game, sorted by its title."""
        everyone = careers_in(self._results)
        return [career for career in everyone if folded(career.name) == folded(self.name)]

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        """The player's results against each rival, the most often met first."""
        names: dict[str, str] = {}
        together, won, lost = Counter[str](), Counter[str](), Counter[str]()
        endings = Counter([(result.names, result.winners, seat) for result, seat in self._games()])
        for (seated, winners, seat), times in endings.items():
            for other, name in enumerate(seated):
                if other != seat:
                    rival = names.setdefault(folded(name), name)
                    together[rival] += times
                    if (seat in winners) != (other in winners):
                        (won if seat in winners else lost)[rival] += times
        return [Rivalry(name, met, won[name], lost[name]) for name, met in together.most_common()]


class HallOfFame:
    """The players' results and records over many sessions.

    A game that saves share counts once. Sessions are taken in the order that they began.
    """

    def __init__(self, digests: Sequence[Digest]) -> None:
        self._counted: list[tuple[int, list[GameResult]]] = []
        marks: set[bytes] = set()
        results: dict[str, list[GameResult]] = defaultdict(list)
        seats: dict[str, list[int]] = defaultdict(list)
        evenings: dict[str, set[bytes]] = defaultdict(set)
        known: dict[str, Player] = {}
        key_of = cache(folded)
        # Digests come latest first, which settles the order of those begun in one second.
        began = sorted([(each.opened, each.is_branch, -at) for at, each in enumerate(digests)])
        for source in [-at for _, _, at in began]:
            digest = digests[source]
            fresh = [result for result in digest.results if result.mark not in marks]
            marks.update([result.mark for result in fresh])
            self._counted.append((source, fresh))
            for player in digest.players:
                name = player.name
                if sat_in := [result for result in fresh if name in result.names]:
                    key = key_of(name)
                    results[key] += sat_in
                    seats[key] += [result.names.index(name) for result in sat_in]
                    evenings[key].add(digest.family)
                    known[key] = player
        self.games = len(marks)
        self.evenings = len(set[bytes]().union(*evenings.values()))
        lifetimes = (
            Lifetime(known[key], len(evenings[key]), results[key], seats[key])
            for key in sorted(known)
        )
        self.players = sorted(lifetimes, key=lambda each: (-each.gain, -each.wins))
        """The greatest gainer first."""

    @property
    def careers(self) -> list[Career]:
        """The totals for each player and kind of game, sorted by player and then by game."""
        return careers_in(result for _, results in self._counted for result in results)

    @cached_property
    def records(self) -> list[RecordHeld]:
        """The best feat of each title, sorted by game and then by title."""
        best: dict[tuple[str, str], RecordHeld] = {}
        for source, results in self._counted:
            for result in results:
                for feat in result.feats:
                    key = result.game, feat.title
                    if key not in best or feat.value > best[key].feat.value:
                        best[key] = RecordHeld(feat, result.game, result.number, source)
        return sorted(best.values(), key=lambda at: (games.NAMES.index(at.game), at.feat.title))

    def records_of(self, player: Lifetime) -> list[RecordHeld]:
        return [best for best in self.records if folded(player.name) in map(folded, best.feat.who)]
