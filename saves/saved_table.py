"""A table whose every step goes to a save."""

import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from engine import dice
from engine.options import Value
from engine.session.log import SECOND, Branched, Dated, Entry, Invited, Opened, SeedChosen
from engine.session.players import Player
from engine.session.session import Session
from engine.session.table import Table
from saves import library
from saves.errors import SaveError
from saves.invitations import unlogged_guests
from saves.journal import Journal

_BETWEEN_DATES = 60 * SECOND


class SavedTable:
    def __init__(self, session: Session, journal: Journal, notice: str = "") -> None:
        self.journal = journal
        self.table = Table(session, self._save, _new_seed)
        self.notice = notice
        """Something to tell the players as they sit down."""
        self._moved = False
        self._needs_a_date = False
        """Whether the next entry is dated however recent the last date is."""

    @classmethod
    def new(
        cls,
        game: str,
        players: Iterable[Player],
        options: Mapping[str, Value],
        *,
        seed: int | None = None,
        manual_dice: bool = False,
        path: Path | None = None,
    ) -> Self:
        """A new session with its first game started. If that is refused, no file is made."""
        table = _opened(players, seed, manual_dice=manual_dice)
        table.start(game, options)
        return cls(table.session, library.create(table.session.log, table.game.about.name, path))

    @classmethod
    def new_knockout(
        cls,
        games: Sequence[str],
        players: Iterable[Player],
        options: Mapping[str, Value],
        *,
        seed: int | None = None,
        manual_dice: bool = False,
        path: Path | None = None,
    ) -> Self:
        """As `new`, with a knockout over these games."""
        table = _opened(players, seed, manual_dice=manual_dice)
        table.knock_out(games, options)
        return cls(table.session, library.create(table.session.log, "knockout", path))

    @classmethod
    def new_run(cls, name: str, *, seed: int | None = None) -> Self:
        """As `new`, with one person's run on the road."""
        # Kept off the way to any other table.
        from engine.road.runs import set_out, traveller

        table = _opened([traveller(name)], seed, manual_dice=False)
        set_out(table)
        return cls(table.session, library.create(table.session.log, "road"))

    @classmethod
    def resumed(cls, path: Path) -> Self:
        journal, loaded = Journal.resume(path)
        library.remember(path)
        saved_table = cls(loaded.session, journal, loaded.notice)
        saved_table._needs_a_date = True
        return saved_table._with_its_guest_book()

    @classmethod
    def branched(cls, log: Iterable[Entry]) -> Self:
        """A new session that goes on from the end of this log, with a seed of its own."""
        session = Session.folded([*log, Entry((Branched(_new_seed()),)), _now()])
        return cls(session, library.create(session.log, f"{session.game.about.name}-branch"))

    @classmethod
    def recovered(cls, good: Session, path: Path | None = None) -> Self:
        """A new save that holds the good part of a damaged one."""
        journal = _copy(good, f"{good.game.about.name}-recovered", path)
        return cls(good, journal)._with_its_guest_book()

    @property
    def name(self) -> str:
        return library.name_of(self.journal.path)

    @property
    def resume_command(self) -> str:
        """What to type, in any folder, to go on with this session, whichever is the latest."""
        return f"bones resume {library.argument_for(self.journal.file.path)}"

    def is_saved(self) -> bool:
        """Whether `resume_command` would find every step, as it may not if the file has moved."""
        return self.journal.file.is_at_its_path()

    def move_to(self, path: Path) -> None:
        """Carry on in a new file, which gets the whole session so far."""
        journal = _copy(self.table.session, "", path)
        self.journal.close()
        self.journal, self._moved = journal, True

    def close(self) -> None:
        if self._moved:
            # What stopped the save may have stopped the note of its new place, and be over now.
            library.remember(self.journal.file.path)
            self._moved = False
        self.journal.close()

    def _save(self, entry: Entry) -> None:
        """Append an entry, after the date if one is due."""
        session = self.table.session
        if self._needs_a_date or abs(clock() - session.date) >= _BETWEEN_DATES:
            dated = _now()
            self.journal.append(dated)
            session.fold(dated)
            self._needs_a_date = False
        self.journal.append(entry)

    def _with_its_guest_book(self) -> Self:
        """Log that the session was shared, and with whom, if only its guest book says so."""
        try:
            if (guests := unlogged_guests(self.table.session)) is not None:
                for guest in sorted(guests):
                    self.table.aside(Invited(guest.kind, guest.name, ""))
                self.table.unseed()
        except SaveError:
            self.close()
            raise
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _opened(players: Iterable[Player], seed: int | None, *, manual_dice: bool) -> Table:
    secret = _new_seed() if seed is None else dice.seed_from(seed)
    table = Table.opened(Opened(secret, manual_dice, clock() // SECOND), players)
    table.session.fold(_now())
    if seed is not None:
        table.session.fold(Entry((SeedChosen(),)))
    return table


def _copy(session: Session, label: str, path: Path | None) -> Journal:
    """Save a session afresh, with today's date, so that it comes before the save that it leaves."""
    dated = _now()
    journal = library.create([*session.log, dated], label, path)
    session.fold(dated)
    return journal


def clock() -> int:
    """Microseconds since 1970."""
    return time.time_ns() // 1000


def _now() -> Entry:
    return Entry((Dated(clock()),))


def _new_seed() -> bytes:
    return secrets.token_bytes(dice.SEED_BYTES)
