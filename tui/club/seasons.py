"""Choosing a season by its dates and its game, saying which it is, and writing it as CSV."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from io import StringIO
from pathlib import Path

from engine import games
from engine.errors import Refused
from engine.evening.fame import Career
from engine.evening.season import KNOCKOUT, History, Season
from engine.session.log import SECOND
from engine.text import folded, folded_digits, listed, quoted
from saves.errors import SaveError, reason, shown

_DAYS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_MONTHS = ("%Y %m", "%B %Y", "%b %Y")
_YEARS = range(1971, 3000)
_A_DAY = timedelta(days=1)

_NOT_TEXT = re.compile(
    r"[=+\-@'#.,($€£¥\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\D*\d"
)
"""How a cell starts that a spreadsheet would take for a formula, a number or a date."""


def read_days(typed: str) -> tuple[date, date]:
    """The first and the last day of a typed day, month or year. Raises Refused."""
    text, readings = " ".join(re.split(r"[-/.,\s]+", folded_digits(typed))).strip(), set()
    for form in (*_DAYS, *_MONTHS, "%Y"):
        with suppress(ValueError):
            if (first := datetime.strptime(text, form).date()).year in _YEARS:
                readings.add((first, _last_day(first, form)))
    if len(readings) > 1:
        days = [first for first, _ in sorted(readings)]
        raise Refused(
            f"{quoted(typed)} could be {listed(map(_day, days), 'or')}. Type {listed(days, 'or')}."
        )
    if not readings:
        raise Refused(
            f"{quoted(typed)} is not a date from {_YEARS[0]} on. "
            "Type one such as 2026-03-14, 14 March 2026, 2026-03 or 2026."
        )
    return readings.pop()


def _last_day(first: date, form: str) -> date:
    if form in _MONTHS:
        return (first + 31 * _A_DAY).replace(day=1) - _A_DAY
    return first if form in _DAYS else first.replace(month=12, day=31)


def between(first: date | None, last: date | None, game: str = "", currency: str = "") -> Season:
    """The season from one local day to another, both included."""
    if first and last and first > last:
        raise Refused(f"The season would end on {_day(last)}, before it starts on {_day(first)}.")
    start, end = _midnight(first) if first else 0, _midnight(last + _A_DAY) if last else None
    return Season(start, end, game, currency)


def typed_season(
    since: str | None, until: str | None, game: str = "", currency: str = ""
) -> Season:
    first = None if since is None else read_days(since)[0]
    return between(first, None if until is None else read_days(until)[1], game, currency)


def usual_periods(today: date) -> dict[str, tuple[date | None, date | None]]:
    month, year = today.replace(day=1), today.replace(month=1, day=1)
    before = month - _A_DAY
    return {
        "All time": (None, None),
        "The last 30 days": (today - 29 * _A_DAY, today),
        "This month": (month, today),
        "Last month": (before.replace(day=1), before),
        "This year": (year, today),
    }


def read_game(typed: str, history: History) -> str:
    """A typed game or variant, as a season has it. Raises Refused."""
    wanted = folded(typed).replace("-", " ")
    if wanted in (KNOCKOUT, f"{KNOCKOUT}s"):
        return KNOCKOUT
    for game, titles in history.titles.items():
        for title in titles:
            if folded(title) == wanted and title != games.title_of(game):
                return title
    return games.title_of(typed) if games.implied(typed) else games.find(typed).about.name


def period(season: Season) -> str:
    """A season's dates in words: `1 Mar 2026 to 31 Mar 2026`."""
    first = season.start and day_of(season.start)
    last = season.end and day_of(season.end - SECOND)
    if first and last:
        return f"{first} to {last}"
    return f"since {first}" if first else f"until {last}" if last else "all time"


def game_title(game: str) -> str:
    if game in games.NAMES:
        return games.title_of(game) + (" in any variant" if games.parts_of(game).title else "")
    return {"": "all games", KNOCKOUT: "knockouts"}.get(game, game)


def day_of(moment: int) -> str:
    return _day(datetime.fromtimestamp(moment // SECOND))


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time()).timestamp()) * SECOND


def as_csv(careers: Iterable[Career]) -> str:
    text = StringIO()
    text.write("name,game,title,currency,played,wins,coins\n")
    # Quoted throughout, since some spreadsheets split a line at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        (_as_text(c.name), c.game, c.title, _as_text(c.currency), c.played, c.wins, c.gain)
        for c in careers
    )
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A player's text, behind an apostrophe if a spreadsheet would not leave it as it is."""
    return f"'{cell}" if _NOT_TEXT.match(folded(cell)) else cell


def export(careers: Iterable[Career], path: Path) -> None:
    """Write a new CSV file, with the byte-order mark by which Excel knows UTF-8."""
    try:
        with path.open("x", encoding="utf-8-sig") as file:
            file.write(as_csv(careers))
    except FileExistsError:
        raise Refused(f"{shown(path)} exists, and is never overwritten. Name another.") from None
    except OSError as error:
        raise SaveError(f"Cannot write {shown(path)}: {reason(error)}.") from error
