"""A knockout in words: what is to come, who is out, and who has won."""

from collections.abc import Sequence

from engine import games
from engine.hosting.summaries import Evening
from engine.session.knockout import ScheduledGame
from engine.text import listed
from tui.words.phrases import coins, currency_of


def coming(evening: Evening) -> ScheduledGame | None:
    return evening.knockout.coming if evening.knockout else None


def title_of(slot: ScheduledGame) -> str:
    return games.title_of(slot.game)


def standing(evening: Evening) -> str:
    """How a knockout stands, in words; empty at a table that has none."""
    if won := verdict(evening):
        return f"{won} {places(evening)}"
    return " ".join(filter(None, (what_is_next(evening), who_is_out(evening))))


def what_is_next(evening: Evening) -> str:
    if slot := coming(evening):
        return f"Next in the knockout: {title_of(slot)}, ante {slot.ante:,}."
    return "This is the knockout's last game." if evening.knockout else ""


def who_is_out(evening: Evening) -> str:
    """The sentence for who is out. It names the others instead, if that is much shorter."""
    out = evening.knockout.out if evening.knockout else ()
    others = [player.name for player in evening.seated if player.name not in out]
    if len(out) > len(others) + 2:
        return f"Out: all but {listed(others)}."
    return f"Out: {listed(out)}." if out else ""


def places(evening: Evening) -> str:
    """The sentence for everyone's place; empty until the knockout is decided."""
    placed = evening.knockout.places if evening.knockout else {}
    return f"Places: {', '.join(f'{at}. {name}' for name, at in placed.items())}." if placed else ""


def won_by(winners: Sequence[str]) -> str:
    return f"{listed(winners)} {'share' if winners[1:] else 'wins'} the knockout"


def verdict(evening: Evening) -> str:
    """The sentence for who has won the knockout; empty until it is decided."""
    winners = evening.knockout.winners if evening.knockout else ()
    if not winners:
        return ""
    purse = coins(max(p.purse for p in evening.seated), currency_of(evening.game.options))
    return f"{won_by(winners)}, with {purse}{' each' if winners[1:] else ''}!"
