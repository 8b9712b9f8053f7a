"""The rankings and the records of a season."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from engine import games
from engine.evening.digest import GameResult
from engine.evening.feats import Feat
from engine.evening.season import KNOCKOUT, Counted, History, Season
from engine.records import Record, replace
from engine.text import folded

_MOST_NEEDED = 5
"""The contests that earn a place in any ranking."""

Seated = tuple[GameResult, int]
"""A contest, and one player's seat in it."""


class Career(Record):
    """One player's results in one game and currency. A shared win is a win."""

    name: str
    game: str
    title: str
    currency: str
    played: int
    wins: int
    gain: int


class Rivalry(Record):
    """The games that two players both sat in. One that they won together counts for neither."""

    rival: str
    together: int
    won: int
    lost: int


class RecordHeld(Record):
    """A record, and where to find it. Of equal feats, the first stands."""

    feat: Feat
    result: GameResult
    source: int
    """Which of the digests holds it."""


class Lifetime:
    """One player's results in one currency, oldest first."""

    def __init__(self, seated: Sequence[Seated], currency: str, evenings: int, *, is_bot: bool):
        latest, seat = seated[-1]
        self.name, self.currency = latest.names[seat], currency
        self.is_bot, self.evenings, self._seated = is_bot, evenings, seated
        self.gains = (0, *accumulate([result.gains[seat] for result, seat in seated]))
        """The total before the first game, and after each."""
        self.gain = self.gains[-1]
        self.played = self.wins = self.knockouts = self.streak = self.best_streak = 0
        for result, seat in seated:
            if seat in result.winners:
                self.played += 1
                self.wins += 1
                self.knockouts += result.game == KNOCKOUT
                self.streak += 1
                self.best_streak = max(self.best_streak, self.streak)
            elif result.winners:
                self.played += 1
                self.streak = 0

    @property
    def share(self) -> float:
        return self.wins / max(1, self.played)

    def careers(self, *, by_variant: bool = True) -> list[Career]:
        """The player's totals for each game, sorted by its title."""
        kinds: dict[tuple[str, str], list[Seated]] = defaultdict(list)
        for result, seat in self._seated:
            as_played = by_variant or result.game == KNOCKOUT
            title = result.title if as_played else games.title_of(result.game)
            kinds[title, result.game].append((result, seat))
        careers = []
        for (title, game), seated in sorted(kinds.items()):
            own = Lifetime(seated, self.currency, 0, is_bot=self.is_bot)
            figures = own.played, own.wins, own.gain
            careers.append(Career(self.name, game, title, self.currency, *figures))
        return careers

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        """The player's results against each rival, the most often met first."""
        names: dict[str, str] = {}
        together, won, lost = Counter[str](), Counter[str](), Counter[str]()
        endings = Counter([(result.names, result.winners, seat) for result, seat in self._seated])
        for (seated, winners, seat), times in endings.items():
            for other, name in enumerate(seated):
                if winners and other != seat:
                    rival = names.setdefault(folded(name), name)
                    together[rival] += times
                    if (seat in winners) != (other in winners):
                        (won if seat in winners else lost)[rival] += times
        return [Rivalry(name, met, won[name], lost[name]) for name, met in together.most_common()]


class Ranking:
    """Everyone's results in the contests of one currency."""

    def __init__(self, contests: Sequence[Counted], history: History) -> None:
        self.currency = contests[-1].result.currency
        self.contests = sum(bool(each.result.winners) for each in contests)
        seated: dict[str, list[Seated]] = defaultdict(list)
        sources: dict[str, list[int]] = defaultdict(list)
        for result, source in contests:
            for seat, key in enumerate(map(folded, result.names)):
                seated[key].append((result, seat))
                sources[key].append(source)
        origins = [digest.id.origin for digest in history.digests]
        self.evenings = len({origins[each.source] for each in contests})
        lifetimes = []
        for key in sorted(seated):
            latest = history.digests[sources[key][-1]].players
            is_bot = any(each.bot for each in latest if folded(history.person(each.name)) == key)
            evenings = len({origins[source] for source in sources[key]})
            lifetimes.append(Lifetime(seated[key], self.currency, evenings, is_bot=is_bot))
        self.needed = min(_MOST_NEEDED, max(each.played for each in lifetimes) // 2 + 1)
        """The contests that earn a place: over half of the most that anyone has played."""
        self.players = sorted(lifetimes, key=lambda each: (-each.gain, -each.wins))

    def placed(self, figure: Callable[[Lifetime], float]) -> list[tuple[int | None, Lifetime]]:
        """The players with their places, which equals share. Those who have none come last."""
        ordered = sorted(self.players, key=figure, reverse=True)
        figures = [figure(each) for each in ordered if each.played >= self.needed]
        places = [
            (figures.index(figure(each)) + 1 if each.played >= self.needed else None, each)
            for each in ordered
        ]
        return sorted(places, key=lambda each: each[0] is None)


class HallOfFame:
    def __init__(self, history: History, season: Season) -> None:
        self._history, self.season = history, season
        by_currency: dict[str, list[Counted]] = defaultdict(list)
        for each in history.contests:
            if season.holds(each.result):
                by_currency[folded(each.result.currency)].append(each)
        rankings = (Ranking(by_currency[key], history) for key in sorted(by_currency))
        self.rankings = sorted(rankings, key=lambda each: -each.contests)
        """One for each currency, the most played first."""
        self.players = [player for ranking in self.rankings for player in ranking.players]

    @cached_property
    def games(self) -> list[Counted]:
        """The season's games, with those inside a knockout one by one."""
        season = self.season
        if season.game != KNOCKOUT:
            return [each for each in self._history.games if season.holds(each.result)]
        in_knockouts = (each for each in self._history.games if each.result.champions is not None)
        return [each for each in in_knockouts if replace(season, game="").holds(each.result)]

    @cached_property
    def records(self) -> list[RecordHeld]:
        """The best feat of each kind. Only games under like rules compete, and like coins."""
        best: dict[tuple[object, ...], RecordHeld] = {}
        for result, source in self.games:
            rules = games.NAMES.index(result.game), bool(result.house_rules), result.title
            for feat in result.feats:
                currency = folded(result.currency) if feat.in_coins else ""
                key = *rules, result.house_rules, feat.title, currency
                if key not in best or feat.value > best[key].feat.value:
                    best[key] = RecordHeld(feat, result, source)
        return [self._renamed(best[key]) for key in sorted(best)]

    def records_of(self, player: Lifetime) -> list[RecordHeld]:
        return [best for best in self.records if folded(player.name) in map(folded, best.feat.who)]

    def is_player(self, saved_name: str, player: Lifetime) -> bool:
        return folded(self._history.person(saved_name)) == folded(player.name)

    def _renamed(self, best: RecordHeld) -> RecordHeld:
        person, feat = self._history.person, best.feat
        longest_first = sorted(best.result.names, key=len, reverse=True)
        any_name = rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)"
        sentence = re.sub(any_name, lambda found: person(found[0]), feat.sentence)
        return replace(
            best, feat=replace(feat, who=tuple(map(person, feat.who)), sentence=sentence)
        )


def careers_of(players: Iterable[Lifetime], *, by_variant: bool) -> list[Career]:
    """These players' totals, sorted by player, game and currency."""
    careers = (career for player in players for career in player.careers(by_variant=by_variant))
    return sorted(careers, key=lambda each: (folded(each.name), each.title, each.currency))
