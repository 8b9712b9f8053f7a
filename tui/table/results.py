"""A finished game's results, in which each column of gains adds up to zero, and their chart."""

from collections.abc import Sequence
from functools import partial

from engine.evening.standings import Standing
from engine.hosting.summaries import Evening, GameOutcome
from engine.hosting.updates import Update
from engine.session.players import WAGER
from engine.text import whole_number
from tui.client.narration import Narrator, Sentence
from tui.drawing.charts import Series, line_chart, named_series
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.drawing.panel import Drawing, Inset
from tui.guests.words import awaiting
from tui.road import words as road
from tui.words import knockout
from tui.words.phrases import signed

_SMALLEST_CHART, _LARGEST_CHART = Size(24, 7), Size(96, 20)
_LEAST_NAME = 12
"""Columns are dropped before a name, with its marks, is cut shorter than this."""

_WIDTH_FOR_A_CHART = 80

Cells = list[list[Part]]


def results(update: Update, width: int, verdicts: Sequence[Sentence] = ()) -> Inset:
    evening, game = update.evening, update.evening.game
    assert game.outcome
    standings = _in_order(evening, game.outcome)
    series = named_series([row.name for row in standings], [row.gains for row in standings])
    series = series if _is_one_of_several(evening) and width >= _WIDTH_FOR_A_CHART else ()
    notes = [
        (
            knockout.standing(evening) if knockout.coming(evening) else knockout.places(evening),
            "gold",
        )
    ]
    notes += [(road.news(evening.run), "gold")] if evening.run else []
    notes += [(owed, "bad") for owed in Narrator(game).owed(game.outcome)]
    wagers = ((player.name, player.traits.get(WAGER.key)) for player in evening.seated)
    notes += [(f"{name} wagers on the next game: {it}", "gold") for name, it in wagers if it]
    if waiting := awaiting(update, for_a_ruling=False):
        notes.append((waiting, "soft"))
    said = [each for note in notes if note[0] for each in wrapped(note, width - 4)]
    judged = [row for each in verdicts for row in wrapped((each.text, each.tone or ""), width - 4)]
    cells = _cells(evening, standings, game.outcome, series)
    rows = max(len(cells), _SMALLEST_CHART.height if series else 0) + len(said)
    title = f"Game {game.number} is {'abandoned' if game.outcome.abandoned else 'over'}"
    if winners := evening.knockout and evening.knockout.winners:
        title = f"★ {knockout.won_by(winners)} ★"
    return Inset(
        title,
        partial(_draw_all, partial(_draw, cells, series, said, game.number), rows, judged),
        wide=True,
        rows=rows + len(judged),
    )


def _is_one_of_several(evening: Evening) -> bool:
    """Whether the same seats have played before, as on the road they have not."""
    return evening.game.number > 1 and not evening.run


def _in_order(evening: Evening, outcome: GameOutcome) -> list[Standing]:
    """The standings, sorted by gain, by wins, and then by any numerical final score."""
    game = evening.game
    wording = Narrator(game).wording
    scores = {
        name: whole_number(wording.final(outcome.view, seat)) or 0
        for seat, name in enumerate(game.names)
    }
    return sorted(
        evening.standings, key=lambda row: (-row.gain, -row.wins, -scores.get(row.name, 0))
    )


def _cells(
    evening: Evening, standings: list[Standing], outcome: GameOutcome, series: tuple[Series, ...]
) -> Cells:
    """The results' cells: name, final score, this game, purse, wins and evening."""
    game = evening.game
    wording = Narrator(game).wording
    absent = "out" if game.in_knockout else "sat out"
    indent = "  " if outcome.winners else ""
    cells: Cells = []
    for at, row in enumerate(standings):
        final, gain = "", line((absent if row.seated else "left", "soft"))
        name = line(indent, (row.name, "" if row.seated else "soft"))
        if row.name in game.names:
            seat = game.names.index(row.name)
            final, gain = wording.final(outcome.view, seat), _gain(outcome.gains[seat])
            # The star comes first, since a long name loses its end.
            name = line((f"★ {row.name}", "turn")) if seat in outcome.winners else name
        key = line(series[at].key, " ") if series else ""
        purse = (f"{row.purse:,}", "gold")
        cells.append([line(key, name), final, gain, purse, str(row.wins), _gain(row.gain)])
    if evening.house:
        house = line("   " if series else "", indent, ("The house", "soft"))
        cells.append([house, "", _gain(outcome.house), "", "", _gain(evening.house)])
    final = wording.final_heading if any(row[1] for row in cells) else ""
    is_first = not _is_one_of_several(evening)
    headings = ("", final, "Gain" if is_first else "Game", "Purse", "Wins", "Evening")
    cells.insert(0, [(heading, "soft") for heading in headings])
    return [row[:4] for row in cells] if is_first else cells


def _draw_all(results: Drawing, rows: int, verdicts: list[Line], size: Size) -> list[Line]:
    """Put the coach's verdicts last, so that it is they that scroll and never who won."""
    lines = results(Size(size.width, max(min(rows, size.height), size.height - len(verdicts))))
    gap = [BLANK] if verdicts and len(lines) + len(verdicts) < size.height else []
    return [*lines, *gap, *centred(beside([verdicts]), Size(size.width, 0))]


def _draw(
    cells: Cells, series: tuple[Series, ...], notes: list[Line], games: int, size: Size
) -> list[Line]:
    height = size.height - len(notes)
    table = _table(cells, size.width - _SMALLEST_CHART.width - 2) if series else None
    if table is None:
        table = _table(cells, size.width) or columns(
            [[row[0], row[2]] for row in cells], "<>", size.width
        )
        return _with_notes(double_spaced(table, height), notes, size)
    room = Size(*map(min, (size.width - width_of(table) - 2, height), _LARGEST_CHART))
    bounds = min(min(each.values) for each in series), max(max(each.values) for each in series)
    caption = fit((f"Gains over {games:,} games", "soft"), room.width, "right")
    chart = [caption, *line_chart(series, bounds, Size(room.width, room.height - 1), _coins)]
    return _with_notes(beside([double_spaced(table, room.height), chart], 2), notes, size)


def _with_notes(lines: list[Line], notes: list[Line], size: Size) -> list[Line]:
    """Add notes below the lines, or above them if the end would be out of sight."""
    spare = size.height - len(lines) - len(notes)
    gap = [BLANK] if notes and spare else []
    return centred([*lines, *gap, *notes] if spare >= 0 else [*notes, *lines], size)


def _table(cells: Cells, width: int) -> list[Line] | None:
    """Lay the cells out as roomily as fits, dropping wins and then purses; else None."""
    name = min(_LEAST_NAME, width_of(line(row[0]) for row in cells))
    for dropped, gap in (((), 4), ((), 2), ((4,), 2), ((4,), 1), ((3, 4), 1)):
        kept = [[cell for at, cell in enumerate(row) if at not in dropped] for row in cells]
        figures = width_of(columns([row[1:] for row in kept], ">>>>>", 1000, gap=gap))
        if name + gap + figures <= width - (width // 3 if gap > 2 else 0):
            return columns(kept, "<>>>>>", width, gap=gap)
    return None


def _coins(value: float) -> str:
    return signed(round(value))


def _gain(coins: int) -> Line:
    return line((signed(coins), "good" if coins > 0 else "bad" if coins else "soft"))
