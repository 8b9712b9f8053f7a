"""What the club knows from every save: its people, its season, and any one evening."""

from pathlib import Path

from engine.evening.fame import HallOfFame, RecordHeld
from engine.evening.ledger import Ledger, ledger
from engine.evening.money import Rate
from engine.evening.recap import Recap, recap_of
from engine.evening.season import History, Season
from engine.hosting.commands import CloseEvening, Reopen
from engine.study.replay import Replay
from saves.book import book_or_blank, write_in_book
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.library import name_of
from saves.reading import load
from tui.club.fame import left_out
from tui.club.people import Club, PastEvening


class Fame:
    """What the club's seasons are made from."""

    def __init__(self, club: Club) -> None:
        self.history = History([each.digest for each in club.saves], club.book)
        self.saves = [each.save for each in club.saves]
        """A record's `source` is a place in this list."""
        damaged = left_out([save.name for save in club.damaged]) if club.damaged else ""
        self.notice = f"{club.notice} {damaged}".strip()

    def hall(self, season: Season) -> HallOfFame:
        return HallOfFame(self.history, season)

    def replay_of(self, best: RecordHeld) -> Replay:
        """A replay from just before a record, as the table saw it."""
        replay = Replay(load(self.saves[best.source].path).session, best.result.number)
        replay.lead_up_to(best.feat.step)
        return replay


def read_club(progress: Progress = lambda done, total: None) -> Club:
    """The club as it stands. The first call reads every save, so a screen makes it in a thread."""
    every, (book, notice) = DIGESTS.every(progress), book_or_blank()
    sound = [PastEvening(each.save, each.value) for each in every if each.value]
    return Club(sound, book, notice, [each.save for each in every if each.error])


class SavedEvening:
    """A session as its save has it, for the screen of one evening."""

    is_at_table, may_close = False, True

    def __init__(self, path: Path) -> None:
        self._session, self._label = load(path).session, name_of(path)

    def ledger(self) -> Ledger:
        return ledger(self._session)

    def recap(self) -> Recap:
        return recap_of(self._session, book_or_blank()[0])

    def replay(self) -> Replay:
        return Replay(self._session)

    def close(self, rate: Rate | None) -> None:
        write_in_book(lambda book: CloseEvening(rate).entry(book, self._session, self._label))

    def reopen(self) -> None:
        write_in_book(lambda book: Reopen().entry(book, self._session, self._label))
