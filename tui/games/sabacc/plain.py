"""Sabacc's questions as plain mode asks them."""

from collections.abc import Iterator

from engine.games.sabacc import pots
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Amounts, Move
from engine.text import listed, percent, spaced
from tui.games.sabacc import naming
from tui.games.sabacc.naming import named
from tui.words.phrases import dice

_CHEATS = {
    "cheat": "A cheat picks among any extra throws.",
    "skifter": "The skifter is a cheat with one more skill die.",
}


def explanations(rules: SabaccRules, view: View, seat: int) -> list[str]:
    """Say what a peek risks, and what each way of changing dice means, when they are on offer."""
    if view.stage:
        return []
    peek = _peek_offer(rules, view, seat)
    if view.felt.phase != "change":
        return peek
    is_ruled, accused = rules.judge.has_game_master, percent(naming.ACCUSED)
    stakes = "and the game master rules" if is_ruled else "at no cost"
    unless = ", unless a wild 1 gets you accused" if is_ruled else ""
    return [
        *peek,
        f"A change is honest, though {accused} of the time you are accused, {stakes}.",
        f"A cheat that is not caught works{unless}.",
        *(_CHEATS[way] for way in rules.change_ways(view.felt, seat) if way in _CHEATS),
    ]


def question(rules: SabaccRules, view: View, seat: int) -> str:
    hand = view.screen(seat).dice
    if view.stage:
        return _which_throw(rules, view, seat)
    holding = f"{rules.names[seat]}, you hold {spaced(hand)}: {named(hand)}."
    parts = (holding, *peeks_seen(rules, view, seat), _choice(rules, view, seat))
    peek = "Or peek first." if rules.peeks(view.felt, view.screen(seat)) else ""
    return " ".join(filter(None, (*parts, peek)))


def _choice(rules: SabaccRules, view: View, seat: int) -> str:
    felt = view.felt
    if felt.phase == "ready":
        return "Type ready to go on."
    if felt.phase != "change":
        bets = [
            f"raise {offer.span()}" if isinstance(offer, Amounts) else offer.verb
            for offer in rules.bets(felt)
        ]
        owed = f", and a call costs {felt.owed(seat):,}" if felt.owed(seat) else ""
        if (prize := pots.to_win(felt, seat)) < felt.pot:
            owed += f"{' and' if owed else ', but you'} can win only {prize:,} of it"
        return f"The pot is {felt.pot:,}{owed}. Type {listed(bets, 'or')}."
    ways = rules.change_ways(felt, seat)
    hand, modifier = view.screen(seat).dice, view.screen(seat).modifier
    lines = [
        f"Type stand to keep them, or {listed(ways, 'or')} and the faces to throw again, "
        f"like change {hand[0]} {hand[1]}."
    ]
    for way in ways:
        risks = [
            rules.risk(seat, Move(way, dice=hand[: at + 1]), modifier) for at in range(len(hand))
        ]
        if way == "change":
            chances = ", ".join(percent(risk.success) for risk in risks)
            lines.append(f"For one to {dice(len(hand))}, change works {chances}.")
        else:
            chances = ", ".join(percent(risk.caught) for risk in risks)
            lines.append(f"A {way} is caught {chances}.")
    return " ".join(lines)


def _peek_offer(rules: SabaccRules, view: View, seat: int) -> list[str]:
    peeks = rules.peeks(view.felt, view.screen(seat))
    by_odds: dict[tuple[str, str], list[str]] = {}
    for move in peeks:
        odds = naming.odds(rules.risk(seat, move, view.screen(seat).modifier), move.words[0])
        by_odds.setdefault((move.words[0], odds), []).append(rules.names[move.seat or 0])
    offers = []
    for (way, odds), (name, *others) in by_odds.items():
        alike = f"; the same for {listed(others)}" if others else ""
        offers.append(f"peek {name} {way} ({odds}{alike})")
    return [f"Before a move you may {listed(offers, 'or')}."] if offers else []


def _which_throw(rules: SabaccRules, view: View, seat: int) -> str:
    screen = view.screen(seat)
    attempt = screen.attempt
    assert attempt
    options = [
        f"keep {at + 1} for {named(screen.after(throw))}" for at, throw in enumerate(attempt.throws)
    ]
    if attempt.way == "change":
        options = [f"keep for {named(screen.after(attempt.throws[-1]))}"]
    if attempt.throws_left:
        gone = ", and give this throw up" if attempt.way == "change" else ""
        options.append(f"again to throw once more{gone}")
    return f"{rules.names[seat]}, type {'; or '.join(options)}."


def peeks_seen(rules: SabaccRules, view: View, seat: int) -> Iterator[str]:
    for peek in view.screen(seat).peeks:
        if peek.hand and peek.target in view.felt.live:
            stale = ", but that is stale" if peek.is_stale(view.felt) else ""
            saw = f"{rules.names[seat]} saw {rules.names[peek.target]} with {spaced(peek.hand)}"
            yield f"{saw}{stale}."
