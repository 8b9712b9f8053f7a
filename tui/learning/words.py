"""The coach in words: figures, hints and reviews."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.coach import Chances, Figure, Rated
from engine.errors import Refused
from engine.hosting.scenes import Hint
from engine.options import Options
from engine.rules import AnyRules
from engine.study.puzzles import Verdict
from engine.study.replay import Replay
from engine.study.review import Mistake, Review, Swing
from engine.text import listed, percent
from tui.client.narration import Narrator
from tui.games import wording_for
from tui.learning.verdicts import verdicts
from tui.words.phrases import currency_of, spelled_out

_MOST_HINTS = 6
_ROUNDED_FROM = 2
_LUCK = "Luck counts everyone's throws."

_HEAD_START = 0.05
"""In coins. Anything less is rounded away."""


class WordedHint(NamedTuple):
    moves: list[tuple[str, str]]
    """Best first: each move with its worth, and the reason."""
    footnote: str


def worded(hint: Hint, rules: AnyRules, view: Any) -> WordedHint:
    advice, wording, moves = hint.advice, wording_for(rules), list[tuple[str, str]]()
    for rated in advice.ranked[:_MOST_HINTS]:
        described = wording.describe(rated.move, view)
        worth = _worth(hint, rated, currency_of(rules.options))
        is_said = bool(moves) and rated.reason in moves[0][1]
        moves.append((f"{described}: {worth}.", "" if is_said else rated.reason))
    honesty = f"These figures are {'exact' if advice.exact else 'estimates'}." if moves else ""
    return WordedHint(moves, f"{advice.remark} {honesty}".strip())


def _worth(hint: Hint, rated: Rated, currency: str) -> str:
    """A move's chance of winning, or else how it compares with the best."""
    advice, best = hint.advice, hint.advice.ranked[0]
    as_good = "about as good" if rated is not best and advice.is_about_as_good(rated) else ""
    if hint.unit == "chance" and not advice.is_relative:
        return ", ".join(filter(None, (f"{chance(rated.value, advice.exact)} to win", as_good)))
    if rated is best or as_good:
        return as_good or "best"
    if hint.unit == "chance":
        return f"{chance(best.value - rated.value, advice.exact)} less likely to win"
    return f"{amount(best.value - rated.value, advice.exact)} {currency} worse"


def chance(value: float, is_exact: bool) -> str:
    """A chance, to no more digits than it has."""
    return f"{value:.1%}" if is_exact else spelled_out(f"~{percent(value)}")


def amount(coins: float, is_exact: bool) -> str:
    """A mean of coins or points, to no more digits than it has."""
    return f"{coins:,.1f}" if is_exact else f"about {coins:,.{0 if coins >= _ROUNDED_FROM else 1}f}"


def shortfall(verdict: Verdict, currency: str) -> str:
    """How a try compares with the best move."""
    exact = verdict.exact
    if verdict.unit == "coins":
        return f"{amount(verdict.cost, exact)} {currency} worse than the best"
    if verdict.is_relative:
        return f"{chance(verdict.cost, exact)} less likely to win than the best"
    tried, best = (chance(each.value, exact) for each in (verdict.tried, verdict.best))
    if tried == best:
        return f"{tried} to win, a little less than the best"
    return f"{tried} to win, where the best has {best}"


def live_odds(chances: Chances | None, names: Sequence[str]) -> str:
    """The live odds as a sentence; empty if they are off, or the viewer cannot tell."""
    if chances is None:
        return ""
    pairs = zip(names, chances.values, strict=True)
    known = listed(f"{name} {percent(value)}" for name, value in pairs if value is not None)
    return known and f"{'Chance' if chances.exact else 'Estimated chance'} {chances.of}: {known}."


def figure(each: Figure) -> str:
    if not each.exact:
        return chance(each.value, False) if each.unit == "chance" else amount(each.value, False)
    text = f"{each.value:.4%}" if each.unit == "chance" else f"{each.value:,.4f}"
    if each.unit == "chance" and 0 < each.value < 1e-5:
        text = f"1 in {1 / each.value:,.0f}" if each.value > 1e-12 else f"1 in {1 / each.value:.2e}"
    return text


def change(value: float, review: Review) -> str:
    """A gain or a loss: `+3.2%`, or in the table's money `-1.5`. A large estimate is rounded."""
    points = value * 100 if review.unit == "chance" else value
    digits = 1 if review.exact or abs(points) < _ROUNDED_FROM else 0
    return f"{points:+z,.{digits}f}{'%' if review.unit == 'chance' else ''}"


def review_footnote(review: Review, options: Options) -> str:
    if None in review.luck:
        return (
            "Luck and other seats' mistakes rest on hidden dice, so this view leaves them in the "
            f"rest. Figures are in {currency_of(options)}, and a mistake's is an estimate."
        )
    if None in review.cost:
        return (
            "Other seats' skill rolls and mistakes rest on secrets, so this view leaves them in "
            f"the rest. Figures are in {currency_of(options)}, and estimates."
        )
    if review.unit == "chance":
        measure, rest = "changes in the chance of winning", "what the others' mistakes gave"
    else:
        measure, rest = f"in {currency_of(options)}", "what the others' play gave or took"
        if any(abs(start) >= _HEAD_START for start in review.worth[0]):
            rest += ", any head start"
    if review.exact:
        return f"Figures are {measure}, and exact. {_LUCK} The rest is {rest}."
    rest += ", and the estimates' error"
    return f"Figures are {measure}, and estimates. {_LUCK} The rest is {rest}."


def no_mistakes(review: Review) -> str:
    if all(cost is None for cost in review.cost):
        return "Mistakes are in each seat's own view."
    whose = "This seat made no" if None in review.cost else "Nobody made a"
    return f"{whose} mistake worth naming."


def go_to_next_mistake(replay: Replay, review: Review) -> Mistake:
    """Go to just before the next mistake, so that playing on from there tries it again."""
    if (slip := review.next_mistake(replay.step)) is None:
        raise Refused(no_mistakes(review))
    replay.seek(slip.position - 1)
    return slip


def mistake(replay: Replay, review: Review, slip: Mistake) -> str:
    wording = wording_for(replay.rules)
    played, better = (wording.describe(move, slip.view) for move in (slip.move, slip.better))
    cost = change(-slip.cost, review)
    if slip.margin:
        cost += f" +/-{change(slip.margin, review)[1:]}"
    return f"{wording.names[slip.seat]}: {played} ({cost}). Better: {better}."


def swing(replay: Replay, review: Review, point: Swing) -> str:
    step = replay.happenings(point.position)[0]
    told = [each.text for each in Narrator(replay.summary, replay.rules).tell(step)]
    # Where coins alone are known, it is the winning of a pot that turns the game.
    news = told[-2:] if None in review.luck else told[:2]
    gain = change(point.gain, review)
    return f"{' '.join(news)} That is {gain} for {replay.summary.names[point.seat]}."


def mistake_lists(replay: Replay, review: Review) -> list[tuple[str, list[Mistake]]]:
    """The viewer's own worst mistakes and then the other seats', each with its heading."""
    names, own = replay.summary.names, replay.own_seats
    others = [seat for seat in range(len(names)) if seat not in own]
    whose = f"{names[own[0]]}'s" if len(own) == 1 else "Your"
    return [
        (f"{whose} worst mistakes", review.worst(seats=own)),
        ("The others' worst mistakes" if own else "Worst mistakes", review.worst(seats=others)),
    ]


def review_lines(replay: Replay, review: Review) -> list[str]:
    game = replay.summary
    narrator = Narrator(game)
    verdict = narrator.verdict(game.outcome) if game.outcome else ""
    own, others = mistake_lists(replay, review)

    def told(heading: str, slips: Sequence[Mistake]) -> list[str]:
        steps = [f"Step {each.position}. {mistake(replay, review, each)}" for each in slips]
        return [f"{heading}:", *steps] if slips else []

    lines = [f"{narrator.title()}. {verdict}", *(each.text for each in verdicts(replay, review))]
    lines += [*told(*own), review_footnote(review, game.options)]
    for seat, name in enumerate(game.names):
        luck, cost = review.all_luck(seat), review.cost[seat]
        parts = [] if luck is None else [f"luck {change(luck, review)}"]
        if game.about.verbs and cost is not None:
            parts.append(f"mistakes {change(-cost, review)}")
        rest, result = review.as_shown(seat)
        parts += [f"the rest {change(rest, review)}"] if parts else []
        parts.append(f"in all {change(result, review)}")
        lines.append(f"{name}: {', '.join(parts)}.")
    if points := review.turning_points():
        lines.append("Turning points:")
        lines += [f"Step {each.position}. {swing(replay, review, each)}" for each in points]
    return lines + (told(*others) if review.mistakes else [no_mistakes(review)])
