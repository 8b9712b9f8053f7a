"""The verdict on a finished game: how each person played, and whether the dice were with them."""

from engine.coach import Unit
from engine.study.grades import grade_of
from engine.study.replay import Replay
from engine.study.review import Review
from engine.text import counted
from tui.client.narration import Sentence
from tui.words.phrases import currency_of

_EVEN: dict[Unit, float] = {"chance": 0.05, "coins": 1.0, "number": 1.0}
"""Luck that is smaller than this is no more than a throw or two."""


def verdicts(replay: Replay, review: Review) -> list[Sentence]:
    """Two lines for each person, the viewer's own first, as far as the review's view allows."""
    if replay.summary.about.is_pure_luck:
        return []
    own, lines = replay.own_seats, list[Sentence]()
    people = sorted(replay.people, key=lambda seat: seat not in own)
    if not replay.has_every_throw:
        # A score pad's totals do not say how much was luck.
        return [_play(replay, review, seat) for seat in people if review.decisions[seat]]
    for seat in people:
        if review.cost[seat] is not None:
            lines += [_play(replay, review, seat), _luck(replay, review, seat)]
        elif review.luck[seat] is not None:
            hidden = f"How {replay.summary.names[seat]} played is told in that seat's own view."
            lines += [Sentence(hidden), _luck(replay, review, seat)]
    if replay.people and not lines:
        return [Sentence("Verdicts would tell of hidden dice: each is in its seat's own review.")]
    return lines


def _play(replay: Replay, review: Review, seat: int) -> Sentence:
    name = replay.summary.names[seat]
    unaided = review.unaided(seat)
    helped = review.decisions[seat] - len(unaided)
    if not unaided:
        why = "had the coach's help with every choice" if helped else "had no choice to make"
        return Sentence(f"{name} {why}, so there is no grade.")
    steps = {choice.position for choice in unaided}
    slips = [slip.cost for slip in review.mistakes if slip.position in steps]
    choices = counted(len(unaided), "unaided choice" if helped else "choice")
    made = f"no mistake in {choices}"
    if slips:
        cost = _figure(replay, review, sum(slips)).lstrip("+")
        about = "" if review.exact else "about "
        made = f"{counted(len(slips), 'mistake')} in {choices}, costing {about}{cost}"
    cards = [card for card in replay.report_cards(review) if card.name == name]
    if cards and (grade := grade_of(cards)).is_given:
        return Sentence(f"{name} made {made}: {grade.word}, {grade.score:.0f} of 100.")
    return Sentence(f"{name} made {made}{': too few choices to grade' if cards else ''}.")


def _luck(replay: Replay, review: Review, seat: int) -> Sentence:
    name, luck = replay.summary.names[seat], review.all_luck(seat)
    if luck is None:
        return Sentence(f"{name}'s luck rests on dice that stay hidden until a reveal.")
    figure = f"{_figure(replay, review, luck)}, counting the rivals' throws"
    if review.unit == "chance":
        rivals = review.rivals_luck[seat]
        own, theirs = (_figure(replay, review, each) for each in (luck - rivals, rivals))
        figure = f"own throws {own}, the rivals' {theirs}"
    if abs(luck) < _EVEN[review.unit]:
        return Sentence(f"The dice took no side for {name}: {figure}.")
    side = "with" if luck > 0 else "against"
    return Sentence(f"The dice were {side} {name}: {figure}.", "good" if luck > 0 else "bad")


def _figure(replay: Replay, review: Review, value: float) -> str:
    """A gain or a loss in whole numbers, unless it is small."""
    if review.unit == "chance":
        return f"{value:+z.{0 if abs(value) >= 0.02 else 1}%}"
    return f"{value:+z,.{0 if abs(value) >= 2 else 1}f} {currency_of(replay.summary.options)}"
