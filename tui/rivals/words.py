"""What a rival's card says."""

from collections.abc import Mapping, Sequence

from engine import games
from engine.bots import habit_of
from engine.evening.meetings import Card
from engine.rivals import RIVALS
from engine.text import counted


def standing(card: Card) -> list[str]:
    """The rival's game and strength, and how the person has fared."""
    rank = list(RIVALS).index(card.rival.key) + 1
    met = f"You won {card.wins:,} of {counted(card.games, 'game')}." if card.games else "Not met."
    return [f"{games.find(card.rival.game).about.title}, strength {rank}.", met]


def habit(card: Card) -> list[str]:
    """The habit, how often the person saw it, and its answer; nothing until they have won."""
    if not card.wins:
        return []
    known = habit_of(card.rival)
    seen = known.measure.format(f"{card.shown:,}", f"{card.chances:,}")
    return [known.tell, seen if card.chances else "You have yet to see it.", known.answer]


def locked(card: Card) -> str:
    return f"Beat {card.rival.name} to learn the habit."


def progress(cards: Sequence[Card]) -> str:
    return f"{sum(card.wins > 0 for card in cards)} of {len(cards)} beaten"


def card_lines(found: Mapping[str, Sequence[Card]]) -> list[str]:
    """The first person's cards, a line each, under a heading."""
    person, cards = next(iter(found.items()))
    heading = f"{person}'s rivals: {progress(cards)}." if person else "The rivals, weakest first."
    return [heading] + [
        " ".join([f"{c.rival.name}: {c.rival.line}", *standing(c), *(habit(c) or [locked(c)])])
        for c in cards
    ]
