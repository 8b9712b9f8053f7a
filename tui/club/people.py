"""The club's people and evenings, as the digests of its saves and its book show them."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from engine.evening.book import Book, Renamed
from engine.evening.digest import Digest
from engine.evening.runs import RunResult, best_runs
from engine.session.players import Player
from engine.text import folded
from saves.library import SaveFile


class Member(NamedTuple):
    player: Player
    """Ready to be seated: as they last played, with the purse that they left with. It may be 0."""
    evenings: int


class PastEvening(NamedTuple):
    save: SaveFile
    digest: Digest


class Club:
    def __init__(
        self,
        saves: Sequence[PastEvening],
        book: Book,
        notice: str = "",
        damaged: Sequence[SaveFile] = (),
    ) -> None:
        """`saves` come latest first. The notice says what could not be read."""
        self.saves, self.book, self.notice = saves, book, notice
        self.damaged = damaged
        """The saves that cannot be opened."""

    @cached_property
    def members(self) -> list[Member]:
        """Everyone in the saves, bots too, under the names of today; the latest first."""
        latest: dict[str, Player] = {}
        evenings: dict[str, set[bytes]] = {}
        person = cache(self.book.person)
        for digest in sorted((each.digest for each in self.saves), key=self._is_last_resort):
            for player in digest.players:
                key = folded(name := person(player.name))
                if key not in latest:
                    latest[key] = Player(name, player.purse, player.bot, player.traits)
                evenings.setdefault(key, set()).add(digest.id.origin)
        return [Member(latest[key], len(evenings[key])) for key in latest]

    @cached_property
    def people(self) -> list[str]:
        """The names of everyone who is not a bot or is on the tab, in alphabetical order."""
        seated = (each.player.name for each in self.members if not each.player.bot)
        names = {folded(name): name for name in (*seated, *self.book.people)}
        return [names[key] for key in sorted(names)]

    @cached_property
    def evenings(self) -> list[PastEvening]:
        """The sessions that people played, the latest first. Of copies, only the latest."""
        found: dict[bytes, PastEvening] = {}
        for each in self.saves:
            if each.digest.is_ranked and not all(player.bot for player in each.digest.players):
                found.setdefault(each.digest.id.own, each)
        return [*found.values()]

    @cached_property
    def best_runs(self) -> dict[str, list[RunResult]]:
        """Each person's best runs on the road. Of a run's copies, the latest stands."""
        runs = {each.digest.id.own: each.digest.run for each in reversed(self.saves)}
        return best_runs(filter(None, runs.values()), self.book.person)

    def renaming(self, old: str, new: str) -> Renamed:
        digests = [each.digest for each in self.saves]
        games = [
            *(result.names for digest in digests for result in digest.results),
            *(tuple(game.people) for digest in digests for game in digest.money),
        ]
        return self.book.renaming(old, new, self.people, set(games))

    def _is_last_resort(self, digest: Digest) -> bool:
        """Whether a save is the last place to look for somebody's purse and character."""
        is_real = digest.is_ranked and not all(player.bot for player in digest.players)
        return digest.is_branch or not is_real or self.book.skips(digest.id)
