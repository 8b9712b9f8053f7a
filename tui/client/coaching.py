"""The coach in words: figures, hints and reviews."""

from typing import NamedTuple

from engine.bots import Turn
from engine.coach import Figure, Unit, find_coach
from engine.errors import Refused
from engine.game import Game
from engine.options import HINTS, ODDS
from engine.review import Mistake, Review, Swing
from engine.rules import REFEREE
from engine.text import listed, percent
from tui.client.narration import Narrator
from tui.games import wording_for

_MOST_HINTS = 6


class Hint(NamedTuple):
    moves: list[tuple[str, str]]
    """Best first: each move with its worth, and the reason."""
    footnote: str


def hint(turn: Turn) -> Hint:
    """May take a moment's thought."""
    if not turn.rules.options.on(HINTS.key):
        raise Refused("Hints are off at this table.")
    coach = find_coach(turn.rules)
    if coach is None:
        raise Refused("This game has no coach.")
    advice, wording = coach.advise(turn), wording_for(turn.rules)
    moves = []
    for rated in advice.ranked[:_MOST_HINTS]:
        worth = (
            f"{rated.value:.1%} to win"
            if coach.unit == "chance"
            else change(rated.value, coach.unit)
        )
        moves.append((f"{wording.describe(rated.move, turn.view)}: {worth}.", rated.reason))
    honesty = f"These figures are {'exact' if advice.exact else 'estimates'}." if moves else ""
    return Hint(moves, f"{advice.remark} {honesty}".strip())


def live_odds(game: Game, position: int, viewer: int) -> str:
    """Empty where the table has them off, or the viewer cannot tell."""
    coach = find_coach(game.rules) if game.options.on(ODDS.key) else None
    chances = coach.chances(game.rules.view(game.states[position], viewer)) if coach else None
    if chances is None:
        return ""
    pairs = zip(game.names, chances.values, strict=True)
    known = listed(f"{name} {percent(value)}" for name, value in pairs if value is not None)
    return known and f"{'Chance' if chances.exact else 'Estimated chance'} {chances.of}: {known}."


def figure(each: Figure) -> str:
    text = f"{each.value:.4%}" if each.unit == "chance" else f"{each.value:,.4f}"
    if each.unit == "chance" and 0 < each.value < 1e-5:
        text = f"1 in {1 / each.value:,.0f}" if each.value > 1e-12 else f"1 in {1 / each.value:.2e}"
    return text if each.exact else f"about {text}"


def change(value: float, unit: Unit) -> str:
    """A gain or a loss: `+3.2%`, `-1.5 coins`."""
    return f"{value:+z.1%}" if unit == "chance" else f"{value:+z,.1f} coins"


def honesty(review: Review) -> str:
    measure = "the chance of winning" if review.unit == "chance" else "coins"
    return f"Figures are changes in {measure}, and are {'exact' if review.exact else 'estimates'}."


def mistake(game: Game, review: Review, slip: Mistake) -> str:
    wording = wording_for(game.rules)
    view = game.rules.view(game.states[slip.position - 1], slip.seat)
    played, better = (wording.describe(move, view) for move in (slip.move, slip.better))
    cost = change(-slip.cost, review.unit)
    return f"{game.names[slip.seat]}: {played} ({cost}). Better: {better}."


def swing(game: Game, review: Review, point: Swing) -> str:
    told = " ".join(each.text for each in Narrator(game).step(point.position, REFEREE)[:2])
    return f"{told} That is {change(point.gain, review.unit)} for {game.names[point.seat]}."


def review_lines(game: Game, review: Review) -> list[str]:
    narrator = Narrator(game)
    lines = [f"{narrator.title()}. {narrator.verdict()}", honesty(review)]
    for seat, name in enumerate(game.names):
        luck, cost = change(review.luck[seat], review.unit), change(-review.cost[seat], review.unit)
        lines.append(f"{name}: luck {luck}{f', mistakes {cost}' * bool(game.about.verbs)}.")
    if points := review.turning_points():
        lines.append("Turning points:")
        lines += [f"Step {each.position}. {swing(game, review, each)}" for each in points]
    lines.append("Worst mistakes:" if review.mistakes else "Nobody made a mistake worth naming.")
    return lines + [
        f"Step {each.position}. {mistake(game, review, each)}" for each in review.worst()
    ]
