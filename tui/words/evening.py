"""A session in words: the purses, the standings and where play stands."""

from engine.game import Game
from engine.log import BoughtIn, Joined, Left, RosterEvent
from engine.options import spell
from engine.rules import ONLOOKER, REFEREE
from engine.session import Session
from engine.standings import standings
from engine.text import counted, listed
from tui.words.phrases import coins


def purses(session: Session) -> str:
    held = session.purses()
    seated = listed(f"{player.name} {held[player.name]:,}" for player in session.roster.seated)
    text = f"Purses: {seated}." if seated else "Nobody is seated."
    if session.in_play and (staked := session.game.coins().staked):
        text += f" At stake: {staked:,}."
    if house := session.takings():
        text += f" The house has taken {house:,}."
    return text


def standing_lines(session: Session) -> list[str]:
    lines = []
    for row in standings(session):
        change = f"{'up' if row.gain > 0 else 'down'} {abs(row.gain):,}" if row.gain else "even"
        gone = "" if row.seated else ", and has left"
        lines.append(
            f"{row.name} has {coins(row.purse)}, {change}, {counted(row.wins, 'win')}{gone}."
        )
    return lines


def outcome(game: Game) -> str:
    """`won by Ann`, or how far the game has come."""
    if game.ended:
        return f"won by {listed(game.names[seat] for seat in game.ended.winners)}"
    return f"in play, {game.about.chapter} {game.rules.chapter(game.state)}"


def where(session: Session) -> str:
    game = session.game
    branch = " (a branch)" if session.is_branch else ""
    return f"{game.about.title}, game {game.number}, {outcome(game)}{branch}"


def reseating(event: RosterEvent) -> str:
    match event:
        case Joined():
            return f"{event.name} joins the table, bringing {coins(event.purse)}."
        case Left():
            return f"{event.name} leaves the table."
        case BoughtIn():
            return f"{event.name} buys in for {coins(event.coins)}."
    traits = "".join(f", {key} {spell(value)}" for key, value in event.traits.items())
    return f"{event.name} is now {f'a bot, {event.bot}' if event.bot else 'a person'}{traits}."


def viewpoint(game: Game, viewer: int) -> str:
    if viewer == REFEREE:
        return "everything revealed"
    return "as the table saw it" if viewer == ONLOOKER else f"as {game.names[viewer]} saw it"
