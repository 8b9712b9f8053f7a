"""What goes on the overlays that are laid over a board."""

from engine.replay import Replay
from engine.review import Review
from engine.session import Session
from engine.standings import standings
from engine.text import counted
from tui.app.views.actions import AtTable, GoToGame, GoToPosition
from tui.client import coaching
from tui.client.narration import Narrator
from tui.drawing.bars import button
from tui.drawing.charts import bounds, chart
from tui.drawing.layout import Size, centred, columns, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, clickable, line, wrapped
from tui.words import evening
from tui.words.phrases import signed

_SMALLEST_CHART = 13
_TALLEST_CHART = 4
_ROOM_FOR_ALL = 64


def hint(hint: coaching.Hint, size: Size) -> list[Line]:
    lines = []
    for rank, (move, reason) in enumerate(hint.moves):
        told = line((move, "strong" if rank else "turn"), (reason and f" {reason}", "soft"))
        lines += _hanging(("· ", "soft") if rank else ("★ ", "turn"), told, size.width)
    return lines + wrapped((hint.footnote, "soft"), size.width)


def curtain(name: str, ready: bool, size: Size) -> list[Line]:
    lines = [
        line("Pass to ", (name, "turn"), ", then press Enter."),
        line(("Everyone else, look away.", "soft")),
        BLANK,
        button(AtTable.LIFT_CURTAIN) if ready else line(("Hands off the keys a moment…", "soft")),
    ]
    return [BLANK, *centred(lines, Size(size.width, 0)), BLANK]


def results(session: Session, narrator: Narrator, size: Size) -> list[Line]:
    """Who won and why, what each gained, and each purse over the evening."""
    game = narrator.game
    gains = dict(zip(game.names, game.gains, strict=True))
    rows = [row for row in standings(session) if row.seated or row.name in gains]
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
    body = [line(table[0], (f"  Over {counted(len(session.games), 'game')}", "soft"))]
    for label, row in zip(table[1:], rows, strict=True):
        body += _labelled(
            label, chart(row.gains, low, high, room, height), "bad" if row.gain < 0 else "good"
        )
    house = f"The house takes {game.ended.house:,}." if game.ended and game.ended.house else ""
    notes = [(narrator.verdict(), "turn"), (narrator.forfeit(), "bad"), (house, "soft")]
    top = [each for note in notes if note[0] for each in wrapped(note, size.width)]
    choices = line(
        button(AtTable.PLAY_AGAIN, "play again"),
        "   ",
        button(AtTable.NEXT_GAME, "another game, or other seats"),
    )
    gap = [BLANK] if len(top) + len(body) + 3 <= size.height else []
    return [*top, *gap, *body, *gap, *centred(wrapped(choices, size.width), Size(size.width, 0))]


def review(narrator: Narrator, review: Review, size: Size) -> list[Line]:
    """A click on a turning point or a mistake goes to just before it."""
    game, unit = narrator.game, review.unit
    cells: list[list[Part]] = [[(heading, "soft") for heading in ("", "Luck", "Mistakes")]]
    for name, luck, cost in zip(game.names, review.luck, review.cost, strict=True):
        lucky = (coaching.change(luck, unit), "good" if luck >= 0 else "bad")
        cells.append([(name, "strong"), lucky, coaching.change(-cost, unit)])
    shown = 3 if game.about.verbs else 2
    cells = [row[:shown] for row in cells]
    table = columns(cells, "<>>"[:shown], size.width - _SMALLEST_CHART - 2, gap=2)
    room = max(1, size.width - width_of(table) - 2)
    height = max(1, min(_TALLEST_CHART, (size.height - 14) // len(game.names)))
    title = "Chance of winning" if unit == "chance" else "Coins"
    lines = [line(table[0], "  ", fit((title, "soft"), room))]
    for seat, label in enumerate(table[1:]):
        rows = chart([worth[seat] for worth in review.worth], *bounds(review), room, height)
        lines += _labelled(label, rows, "good" if seat % 2 else "gold")
    lines += wrapped((coaching.honesty(review), "soft"), size.width)
    swings = [(p.position, coaching.swing(game, review, p)) for p in review.turning_points()]
    slips = [(m.position, coaching.mistake(game, review, m)) for m in review.worst()]
    for heading, items in (("Turning points", swings), ("Worst mistakes", slips))[: shown - 1]:
        lines += [BLANK, line((heading, "turn"), ("" if items else "  none worth naming", "soft"))]
        for position, text in items:
            told = _hanging((f"Step {position}. ", "soft"), text, size.width)
            lines += [clickable(each, GoToPosition(position - 1)) for each in told]
    return lines


def games(replay: Replay, typed: str, size: Size) -> list[Line]:
    lines = [
        line("Click a game, or type its number and press enter: ", (f" {typed}_ ", "shout.gold"))
    ]
    for game in replay.session.games:
        label = f"{Narrator(game).title()}, {evening.outcome(game)}"
        ink = "turn" if game is replay.game else "strong"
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


def _gain(coins: int) -> Part:
    return (signed(coins), "good" if coins > 0 else "bad" if coins else "soft")
