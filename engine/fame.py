"""The hall of fame: what the digests of many sessions add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, groupby

from engine import games
from engine.digest import Digest, GameResult
from engine.feats import Feat
from engine.records import Record
from engine.standings import Career, careers_in
from engine.text import folded


class Rivalry(Record):
    """The games that two players both sat in. One that they won together counts for neither."""

    rival: str
    together: int
    won: int
    lost: int


class Best(Record):
    """A record, and where to find it. Of equal feats, the first stands."""

    feat: Feat
    game: str
    number: int
    source: int
    """Which of the digests holds it."""


class Lifetime:
    """One player's every game, oldest first. A name is one player in any letter case."""

    def __init__(
        self, name: str, is_bot: bool, evenings: int, seats: Sequence[tuple[GameResult, int]]
    ) -> None:
        self.name, self.is_bot, self.evenings = name, is_bot, evenings
        self._seats = seats
        self.played = len(seats)
        self.gains = (0, *accumulate([result.gains[seat] for result, seat in seats]))
        """The total before the first game, and after each."""
        self.gain = self.gains[-1]
        # An abandoned game neither makes a streak nor breaks one.
        won = [seat in result.winners for result, seat in seats if result.winners]
        runs = [sum(run) for _, run in groupby(won)]
        self.wins = sum(runs)
        self.streak = runs[-1] if runs else 0
        self.best_streak = max(runs, default=0)

    @property
    def share(self) -> float:
        return self.wins / self.played

    @cached_property
    def marks(self) -> set[bytes]:
        return {result.mark for result, _ in self._seats}

    @cached_property
    def careers(self) -> list[Career]:
        """By the game's title."""
        everyone = careers_in(result for result, _ in self._seats)
        return [career for career in everyone if folded(career.name) == folded(self.name)]

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        """The most often met first."""
        names: dict[str, str] = {}
        together, won, lost = Counter[str](), Counter[str](), Counter[str]()
        endings = Counter([(result.names, result.winners, seat) for result, seat in self._seats])
        for (seated, winners, seat), times in endings.items():
            for other, name in enumerate(seated):
                if other != seat:
                    rival = names.setdefault(folded(name), name)
                    together[rival] += times
                    if (seat in winners) != (other in winners):
                        (won if seat in winners else lost)[rival] += times
        return [Rivalry(name, met, won[name], lost[name]) for name, met in together.most_common()]


class Hall:
    """A game that saves share counts once. Sessions are taken in the order that they began."""

    def __init__(self, digests: Sequence[Digest]) -> None:
        self._results: list[tuple[int, GameResult]] = []
        counted: set[bytes] = set()
        seats: dict[str, list[tuple[GameResult, int]]] = defaultdict(list)
        evenings: dict[str, set[bytes]] = defaultdict(set)
        known: dict[str, tuple[str, bool]] = {}
        # Digests come latest first, which settles the order of those begun in one second.
        began = sorted((each.opened, each.is_branch, -at) for at, each in enumerate(digests))
        for source in [-at for _, _, at in began]:
            digest = digests[source]
            keys = {player.name: folded(player.name) for player in digest.players}
            known.update({keys[p.name]: (p.name, bool(p.bot)) for p in digest.players})
            for result in digest.results:
                if result.mark not in counted:
                    counted.add(result.mark)
                    self._results.append((source, result))
                    for seat, name in enumerate(result.names):
                        seats[keys[name]].append((result, seat))
                        evenings[keys[name]].add(digest.family)
        self.games = len(counted)
        self.evenings = len(set[bytes]().union(*evenings.values()))
        lifetimes = (Lifetime(*known[key], len(evenings[key]), seats[key]) for key in sorted(seats))
        self.players = sorted(lifetimes, key=lambda each: (-each.gain, -each.wins))
        """The greatest gainer first."""

    @property
    def careers(self) -> list[Career]:
        """By player, then by game."""
        return careers_in(result for _, result in self._results)

    @cached_property
    def records(self) -> list[Best]:
        """By game, then by title."""
        best: dict[tuple[str, str], Best] = {}
        for source, result in self._results:
            for feat in result.feats:
                key = result.game, feat.title
                if key not in best or feat.value > best[key].feat.value:
                    best[key] = Best(feat, result.game, result.number, source)
        return sorted(best.values(), key=lambda at: (games.NAMES.index(at.game), at.feat.title))

    def records_of(self, player: Lifetime) -> list[Best]:
        return [best for best in self.records if folded(player.name) in map(folded, best.feat.who)]
