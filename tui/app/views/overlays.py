"""What goes on the overlays that are laid over a board."""

from engine.hosting.updates import Update
from engine.replay import Replay
from engine.review import Review
from engine.text import counted
from tui.app.views.actions import AtTable, GoToGame, GoToStep
from tui.client import coaching
from tui.client.narration import Narrator
from tui.drawing.bars import button
from tui.drawing.charts import chart
from tui.drawing.layout import Size, centred, columns, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, clickable, line, wrapped
from tui.words import evening
from tui.words.phrases import signed

_SMALLEST_CHART = 13
_TALLEST_CHART = 4
_ROOM_FOR_ALL = 64
_HIDDEN = ("hidden", "faint")


def hint(hint: coaching.WordedHint, size: Size) -> list[Line]:
    lines = []
    for rank, (move, reason) in enumerate(hint.moves):
        told = line((move, "strong" if rank else "turn"), (reason and f" {reason}", "soft"))
        lines += _hanging(("· ", "soft") if rank else ("★ ", "turn"), told, size.width)
    return lines + wrapped((hint.footnote, "soft"), size.width)


def curtain(name: str, ready: bool, size: Size) -> list[Line]:
    lines = [
        line("Pass to ", (name, "turn"), ", then press Enter."),
        line(("Everyone else, look away.", "soft")),
        line((f"Has {name} gone? ", "soft"), ("^p", "key"), (" calls a stand-in.", "soft")),
        BLANK,
        button(AtTable.LIFT_CURTAIN) if ready else line(("Hands off the keys a moment…", "soft")),
    ]
    return [BLANK, *centred(lines, Size(size.width, 0)), BLANK]


def results(update: Update, size: Size) -> list[Line]:
    """Who won and why, what each gained, and each purse over the evening."""
    game = update.evening.game
    narrator, outcome = Narrator(game), game.outcome
    assert outcome
    gains = dict(zip(game.names, outcome.gains, strict=True))
    rows = [row for row in update.evening.standings if row.seated or row.name in gains]
    cells: list[list[Part]] = [[(h, "soft") for h in ("", "This game", "Purse", "Wins", "Evening")]]
    for row in rows:
        this = _gain(gains[row.name]) if row.name in gains else ("sat out", "soft")
        cells.append([row.name, this, (f"{row.purse:,}", "gold"), str(row.wins), _gain(row.gain)])
    if size.width < _ROOM_FOR_ALL:
        table = columns([row[:3] for row in cells], "<>>", size.width, gap=2)
    else:
        table = columns(cells, "<>>>>", size.width - _SMALLEST_CHART - 2, gap=2)
    room = max(0, size.width - width_of(table) - 2)
    low, high = min(min(row.gains) for row in rows), max(max(row.gains) for row in rows)
    height = max(1, min(_TALLEST_CHART, (size.height - 16) // len(rows)))
    body = [line(table[0], (f"  Over {counted(game.number, 'game')}", "soft"))]
    for label, row in zip(table[1:], rows, strict=True):
        body += _labelled(
            label, chart(row.gains, low, high, room, height), "bad" if row.gain < 0 else "good"
        )
    house = f"The house takes {outcome.house:,}." if outcome.house else ""
    notes = [
        (narrator.verdict(outcome), "turn"),
        (narrator.forfeit(outcome), "bad"),
        (house, "soft"),
    ]
    top = [each for note in notes if note[0] for each in wrapped(note, size.width)]
    choices = line(
        button(AtTable.PLAY_AGAIN, "play again"),
        "   ",
        button(AtTable.NEXT_GAME, "another game, or other seats"),
    )
    if not update.role.owner:
        choices = line(("The table's owner starts the next game.", "soft"))
    gap = [BLANK] if len(top) + len(body) + 3 <= size.height else []
    return [*top, *gap, *body, *gap, *centred(wrapped(choices, size.width), Size(size.width, 0))]


def review(replay: Replay, review: Review, size: Size) -> list[Line]:
    """A click on a turning point or a mistake goes to just before it."""
    game, unit = replay.summary, review.unit
    cells: list[list[Part]] = [[(heading, "soft") for heading in ("", "Luck", "Mistakes")]]
    for name, luck, cost in zip(game.names, review.luck, review.cost, strict=True):
        lucky = _HIDDEN if luck is None else (coaching.change(luck, unit), _tone(luck))
        slips = _HIDDEN if cost is None else coaching.change(-cost, unit)
        cells.append([(name, "strong"), lucky, slips])
    shown = 3 if game.about.verbs else 2
    cells = [row[:shown] for row in cells]
    table = columns(cells, "<>>"[:shown], size.width - _SMALLEST_CHART - 2, gap=2)
    room = max(1, size.width - width_of(table) - 2)
    height = max(1, min(_TALLEST_CHART, (size.height - 14) // len(game.names)))
    title = "Chance of winning" if unit == "chance" else "Coins"
    lines = [line(table[0], "  ", fit((title, "soft"), room))]
    for seat, label in enumerate(table[1:]):
        rows = chart([worth[seat] for worth in review.worth], *review.bounds, room, height)
        lines += _labelled(label, rows, "good" if seat % 2 else "gold")
    lines += wrapped((coaching.honesty(review), "soft"), size.width)
    swings = [(p.position, coaching.swing(replay, review, p)) for p in review.turning_points()]
    worst = [(m.position, coaching.mistake(replay, review, m)) for m in review.worst()]
    for heading, items in (("Turning points", swings), ("Worst mistakes", worst))[: shown - 1]:
        none = "  none in this view" if None in review.cost else "  none worth naming"
        lines += [BLANK, line((heading, "turn"), ("" if items else none, "soft"))]
        for position, text in items:
            told = _hanging((f"Step {position}. ", "soft"), text, size.width)
            lines += [clickable(each, GoToStep(position - 1)) for each in told]
    return lines


def games(replay: Replay, typed: str, size: Size) -> list[Line]:
    lines = [
        line("Click a game, or type its number and press enter: ", (f" {typed}_ ", "shout.gold"))
    ]
    for game in replay.games():
        label = f"{Narrator(game).title()}, {evening.outcome(game)}"
        ink = "turn" if game.number == replay.summary.number else "strong"
        lines.append(clickable(fit((label, ink), size.width), GoToGame(game.number)))
    return lines


def _hanging(mark: Part, text: Part, width: int) -> list[Line]:
    """Wrapped, and indented past its mark."""
    indent = cells(mark)
    first, *rest = wrapped(text, width - indent)
    return [line(mark, first), *(line(" " * indent, each) for each in rest)]


def _labelled(label: Line, rows: list[str], ink: str) -> list[Line]:
    """A chart with its label beside its foot."""
    labels: list[Part] = [*[" " * label.width] * (len(rows) - 1), label]
    return [line(left, "  ", (row, ink)) for left, row in zip(labels, rows, strict=True)]


def _tone(luck: float) -> str:
    return "good" if luck >= 0 else "bad"


def _gain(coins: int) -> Part:
    return (signed(coins), "good" if coins > 0 else "bad" if coins else "soft")
