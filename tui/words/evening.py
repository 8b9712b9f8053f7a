"""An evening in words: the purses, the standings, where play stands, and changes at the table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from engine import games
from engine.evening.gains import Debt
from engine.hosting.summaries import Evening, GameSummary
from engine.options import spell
from engine.records import Event
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import (
    BoughtIn,
    CameBack,
    CashedOut,
    Confided,
    DiceChosen,
    Ejected,
    Gave,
    GuestChange,
    HandedOver,
    Invited,
    Joined,
    KnockoutBegan,
    KnockoutStopped,
    Leaving,
    Left,
    Noted,
    Paused,
    RanOut,
    Rebought,
    Recast,
    Reordered,
    Revealed,
    Ruled,
    StoryRolled,
    Talked,
    TookOver,
    Uninvited,
    WentAway,
    Whispered,
)
from engine.session.players import WAGER
from engine.session.route import Retired
from engine.text import counted, listed, spaced
from tui.words.phrases import coins, currency_of

if TYPE_CHECKING:
    from engine.study.viewpoints import Viewpoint


def purses(evening: Evening) -> str:
    seated = listed(f"{player.name} {player.purse:,}" for player in evening.seated)
    text = f"Purses: {seated}." if seated else "Nobody is seated."
    if evening.staked:
        text += f" At stake: {evening.staked:,}."
    if evening.house:
        text += f" The house has taken {evening.house:,}."
    return text


def standing_lines(evening: Evening) -> list[str]:
    lines, currency = [], currency_of(evening.game.options)
    for row in evening.standings:
        change = up_or_down({**row.earlier, currency: row.gain})
        gone = "" if row.seated else ", and has left"
        purse = f"{row.purse:,}" if row.earlier else coins(row.purse, currency)
        lines.append(f"{row.name} has {purse}, {change}, {counted(row.wins, 'win')}{gone}.")
    return lines


def up_or_down(gains: Mapping[str, int]) -> str:
    """A player's gains, which are by currency: `up 20`, or `up 100 matchsticks, down 1 dollar`."""
    changes = (
        f"{'up' if gain > 0 else 'down'} "
        + (coins(abs(gain), currency) if len(gains) > 1 else f"{abs(gain):,}")
        for currency, gain in gains.items()
        if gain
    )
    return ", ".join(changes) or "even"


def outcome(game: GameSummary) -> str:
    """A game's result in words, such as `won by Ann`, or how far it has come."""
    if game.outcome is None:
        return f"in play, {game.about.chapter} {game.chapter}"
    if game.outcome.abandoned:
        return "abandoned"
    return f"won by {listed(game.names[seat] for seat in game.outcome.winners)}"


def last_game(evening: Evening) -> str:
    return f"Game {evening.game.number - 1} was won by {listed(evening.last_winners)}."


def where(evening: Evening) -> str:
    game = evening.game
    branch = " (a branch)" if evening.is_branch else ""
    if run := evening.run:
        return f"The road, {run.won} of {run.length} houses won{', over' * run.is_over}{branch}"
    return f"{game.title}, game {game.number}, {outcome(game)}{branch}"


def tell(event: Event, currency: str, names: Sequence[str] = ()) -> str:
    """The sentence for a session's event; empty for a game's own. `names` go by seat."""
    deed, by = _deed(event, currency, names), getattr(event, "by", "")
    return f"By {by}: {deed}" if deed and by else deed


def _deed(event: Event, currency: str, names: Sequence[str]) -> str:
    match event:
        case Joined(name, purse, waits=True):
            return f"{name} brings {coins(purse, currency)}, and is dealt into the next game."
        case Leaving(name):
            return f"{name} leaves when this game ends, and a bot finishes it."
        case DiceChosen(manual):
            dice = "real, and their faces typed" if manual else "the table's own"
            return f"From the next game on, the dice are {dice}."
        case Joined(name, purse):
            return f"{name} joins the table, bringing {coins(purse, currency)}."
        case Left(name):
            return f"{name} leaves the table."
        case BoughtIn(name, amount):
            return f"{name} buys in for {coins(amount, currency)}."
        case Rebought(seat, amount):
            return f"{names[seat]} buys in for {coins(amount, currency)}."
        case Recast():
            return _recast(event)
        case CashedOut(name, amount):
            return f"{name} cashes {coins(amount, currency)}."
        case Gave(name, to, amount, by) if by:
            return f"{name}'s purse pays {to} {coins(amount, currency)}."
        case Gave(name, to, amount):
            return f"{name} gives {to} {coins(amount, currency)}."
        case KnockoutBegan(chosen, ante):
            titles = listed(games.title_of(name) for name in chosen)
            return f"A knockout begins: {titles}, from an ante of {ante:,}."
        case KnockoutStopped():
            return "The knockout is given up."
        case Retired():
            return "The run is given up."
        case Reordered(order):
            return f"The seats are now in this order: {listed(order)}."
        case WentAway(name, bot):
            return f"{name} is away, and the {bot} bot stands in."
        case CameBack(name):
            return f"{name} is back."
        case Talked(speaker, text):
            return f'{speaker} says, "{text}"'
        case Noted(text):
            return f"Game master: {text}"
        case Whispered(_, text):
            return f"Game master, to {listed(event.names)} alone: {text}"
        case Confided(name, text):
            return f"{name}, to the game master alone: {text}"
        case StoryRolled():
            return _story_roll(event)
        case RanOut(name, away=False):
            return f"{name}'s time is up, so a stand-in makes this turn."
        case RanOut(name):
            return f"{name}'s time is up again, so {name} is away. To come back: here {name}"
        case Paused(stopped):
            return "The turn clock is paused." if stopped else "The turn clock runs again."
        case TookOver(name, playing):
            return f"The game master {'takes over' if playing else 'hands back'} {name}'s seat."
        case Ruled(ruling, by) if by:
            return f"{ruling.verb.capitalize()}, since the game master is not connected."
        case GuestChange():
            return _guest_change(event)
        case HandedOver(name, in_hand=True):
            return f"{name}'s seat is changing hands, so a stand-in finishes this hand unseen."
        case Revealed(number):
            return f"The dice of game {number} are now open to all, in its replay."
    return ""


def owed(debt: Debt) -> str:
    """The sentence for a debt. It ends with the player's own words, and no full stop."""
    owe = f"{listed(debt.debtors)} {'owe' if debt.debtors[1:] else 'owes'}"
    what = f"{listed(debt.winners)} the wager" if debt.is_wager else "the forfeit"
    return f"{owe} {what}: {debt.what}"


def _story_roll(roll: StoryRolled) -> str:
    wild, *others = roll.faces
    parts = (
        " then ".join(map(str, (wild, *roll.again))) + " on the wild die",
        spaced(others),
        f"plus {roll.pips}" if roll.pips else "",
    )
    return f"The game master rolls {roll.total} on {roll.code}: {', '.join(filter(None, parts))}."


def _guest_change(event: GuestChange) -> str:
    title, is_many = event.guest.title, event.kind == "watch"
    match event:
        case Invited():
            return f"{title} is a guest." if event.by else ""
        case Uninvited():
            return f"{title} is at the host's keyboard from now on."
        case Ejected():
            return f"{title} {'are' if is_many else 'is'} sent away, and the code is replaced."
    return f"{title} {'have' if is_many else 'has'} a new code."


def _recast(event: Recast) -> str:
    traits = dict(event.traits)
    wager = traits.pop(WAGER.key, None)
    told = "".join(f", {key} {spell(value)}" for key, value in traits.items())
    who = f"a bot, {event.bot}{told}" if event.bot else f"a person{told}"
    if wager is None:
        return f"{event.name} is now {who}."
    name = f"{event.name} ({who})" if event.bot or traits else event.name
    return f"{name} wagers on the next game: {wager}" if wager else f"{name} wagers nothing."


def viewpoint(names: Sequence[str], view: "Viewpoint") -> str:
    if view.viewer == REFEREE:
        return "everything revealed"
    who = "the table" if view.viewer == ONLOOKER else names[view.viewer]
    return f"as {who} saw it{', with the dice revealed' if view.revealed else ''}"
