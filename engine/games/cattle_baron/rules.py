"""The rules of Cattle Baron: what a seat may do and what comes of it, its length and feats."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from engine.errors import IllegalMove
from engine.evening.feats import Feat, PublicGame
from engine.games.cattle_baron.about import ABOUT, colours_in_play
from engine.games.cattle_baron.cows import (
    INITIALS,
    Cows,
    colour_of,
    coloured,
    colours_in,
    cow_of,
    face_of,
    pips,
)
from engine.games.cattle_baron.events import (
    EVENTS,
    ChoseStud,
    Claimed,
    HerdThrown,
    Kept,
    LinedUp,
    Passed,
    RoundedUp,
    Sheltered,
    Swapped,
    Switched,
    Threw,
    ThrewLast,
    Took,
)
from engine.games.cattle_baron.state import State, booked, opening
from engine.moves import Move
from engine.options import Options
from engine.pots import AnteRules, leaders
from engine.records import Event
from engine.rules import Choose, Over, Pending, Setup, Throw
from engine.text import listed

PASS = Move("pass")
KEEP = Move("keep")
"""The move that keeps a 6 when the herd has no die left to be the stud."""

_FACES_FOR = {"take": (1, 2, 5), "switch": (3,), "swiss": (3,), "swap": (4,), "keep": (6,)}


def legal_moves(state: State) -> tuple[Move, ...]:
    """The legal moves, in the order in which their dice stand. Like dice are one choice."""
    if state.phase == "colour":
        return _each("colour", state.unclaimed)
    if state.phase == "stud":
        return _each("stud", coloured(state.herd, state.claims[state.seat]))
    return (*_actions(state), PASS)


def _actions(state: State) -> Iterator[Move]:
    herd, stock, face = state.herd, state.stocks[state.seat], face_of(state.stud)
    if face in (1, 2):
        own = coloured(herd, colour_of(state.stud))
        if face == 2:
            pairs = sorted(dict.fromkeys(combinations(own, 2)), key=pips, reverse=True)
            yield from (Move("take", words=pair) for pair in pairs)
        yield from _each("take", own)
    elif face == 3 and herd:
        others = (seat for seat in range(len(state.stocks)) if seat != state.seat)
        yield from (Move("switch", seat) for seat in others)
        yield from _each("swiss", colours_in(stock))
    elif face == 4:
        yield from _each("swap", herd, "herd")
        yield from _each("swap", stock, "stock")
    elif face == 5:
        yield from _each("take", herd)
    elif face == 6:
        yield from _each("keep", herd) if herd else (KEEP,)


def _each(verb: str, words: Iterable[str], *before: str) -> tuple[Move, ...]:
    return tuple(Move(verb, words=(*before, word)) for word in dict.fromkeys(words))


def objection(state: State, move: Move) -> str | None:
    """The reason against a move that is not legal, if there is more to say than that."""
    match state.phase, move.verb, move.words:
        case "colour", "colour", (colour,):
            free = listed(state.unclaimed, "or")
            fault = "is taken" if colour in state.claims else "is not in this game"
            return f"{colour.capitalize()} {fault}. You can have {free}."
        case "stud", "stud", cows:
            if len(cows) != 1:
                return "Your stud is one die."
            return _wrong_colour(cows, state.claims[state.seat]) or _missing(state, cows, "herd")
        case "act", verb, _ if verb in _FACES_FOR:
            return _against_action(state, move)
    return None


def _against_action(state: State, move: Move) -> str | None:
    face, needed = face_of(state.stud), _FACES_FOR[move.verb]
    if face not in needed:
        verbs = listed(dict.fromkeys(each.verb for each in legal_moves(state)), "or")
        return f"{move.verb} needs a {listed(needed, 'or')}, and you threw a {face}: {verbs}."
    match move.verb, move.words:
        case "swap", ("stock", cow):
            return _missing(state, (cow,), "stock")
        case "swap", (_, _, _, *_):
            return "A 4 swaps your stud with one die."
        case "keep", _ if not state.herd:
            return "The herd is empty, so there is no new stud to name. Just keep, or pass."
        case _ if not state.herd:
            can = "may only swap with your stock" if face == 4 else "does nothing"
            return f"The herd is empty, so a {face} {can}."
        case "switch", () if move.seat == state.seat:
            return "You cannot switch stocks with yourself."
        case "swiss", (colour,):
            return f"You have no {colour} dice in your stock."
        case "swap", ("herd", cow):
            return _missing(state, (cow,), "herd")
        case "keep", cows:
            if len(cows) != 1:
                return f"Name one herd die to be your new stud, as in: keep {state.herd[0]}"
            return _missing(state, cows, "herd")
        case "take", cows:
            if not 1 <= len(cows) <= (2 if face == 2 else 1):
                return f"A {face} takes {'one or two dice' if face == 2 else 'one die'}."
            wrong = _wrong_colour(cows, colour_of(state.stud)) if face != 5 else None
            return wrong or _missing(state, cows, "herd")
    return None


def _wrong_colour(cows: Cows, colour: str) -> str | None:
    strays = [cow for cow in cows if cow[0] != INITIALS[colour]]
    return f"{strays[0]} is the wrong colour: yours is {colour}." if strays else None


def _missing(state: State, cows: Cows, place: str) -> str | None:
    there = state.herd if place == "herd" else state.stocks[state.seat]
    where = "the herd" if place == "herd" else "your stock"
    for cow in cows:
        if cow in there:
            if cows.count(cow) > there.count(cow):
                return f"There is only one {cow} in {where}."
        elif any(cow in swiss for swiss in state.swiss):
            return f"There is no {cow} in {where}: it is in a Swiss stock, which nothing can touch."
        else:
            return f"There is no {cow} in {where}."
    return None


class CattleBaronRules(AnteRules[State]):
    about = ABOUT
    events = EVENTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        options = setup.options
        self.colours = colours_in_play(options, len(self.seats))
        self.per_colour = options.number("per_colour")
        self.ages = tuple(traits.number("age") for traits in setup.traits)
        self.youngest_first = tuple(sorted(self.seats, key=self.ages.__getitem__))

    def start(self) -> State:
        return opening(len(self.seats), self.colours)

    def pending(self, state: State) -> Pending:
        match state.phase:
            case "over":
                return Over(leaders(state.scores))
            case "herd":
                colour = state.unthrown[0]
                thrower = state.claims.index(colour) if colour in state.claims else state.seat
                return Throw(thrower, (6,) * self.per_colour, f"the {colour} herd", dealt=True)
            case "throw" | "last":
                stud = f"{self.names[state.seat]}'s {colour_of(state.stud)} stud"
                return Throw(state.seat, (6,), stud + ", one last time" * (state.phase == "last"))
        return Choose(state.seat)

    def moves(self, state: State) -> tuple[Move, ...]:
        return legal_moves(state)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        if move not in legal_moves(state):
            reason = objection(state, move)
            raise IllegalMove(reason) if reason else self.not_now(state, move)
        return (outcome(state, move),)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        if state.phase == "herd":
            return (HerdThrown(tuple(cow_of(state.unthrown[0], face) for face in faces)),)
        seat, stud = state.seat, cow_of(colour_of(state.stud), faces[0])
        if state.phase == "last":
            return (ThrewLast(seat, stud, state.scores[seat] + faces[0]),)
        return (Threw(seat, stud),)

    def consequences(self, state: State) -> Sequence[Event]:
        if state.phase != "throw":
            return ()
        if not state.herd or state.turns_left <= 0:
            return (RoundedUp(stalled=bool(state.herd)),)
        if state.waiting:
            return ()
        return (LinedUp(tuple(sorted(self.youngest_first, key=state.faces.__getitem__))),)

    def apply(self, state: State, event: Event) -> State:
        return booked(state, event)

    def chapter(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores


def outcome(state: State, move: Move) -> Event:
    """What a legal move does."""
    seat, words = state.seat, move.words
    stock = state.stocks[seat]
    match move.verb:
        case "colour":
            return Claimed(seat, words[0])
        case "stud":
            return ChoseStud(seat, words[0])
        case "take":
            return Took(seat, words)
        case "switch" if move.seat is not None:
            return Switched(seat, move.seat, pips(stock), pips(state.stocks[move.seat]))
        case "swiss":
            return Sheltered(seat, coloured(stock, words[0]))
        case "swap":
            return Swapped(seat, "herd" if words[0] == "herd" else "stock", state.stud, words[1])
        case "keep":
            return Kept(seat, state.stud, words[0] if words else None)
    return Passed(seat)


def after(state: State, move: Move) -> State:
    """Where a legal move leaves the dice."""
    return booked(state, outcome(state, move))


def steps(options: Options, seats: int) -> float:
    colours = seats if options["colours"] == "auto" else options.number("colours")
    return 3.2 * colours * options.number("per_colour")


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, switch in table.saw(Switched):
        did = f"switched a stock of {switch.gave} for {table.names[switch.other]}'s {switch.got}"
        gained = switch.got - switch.gave
        yield table.feat("Best switch", (switch.seat,), gained, did, step, told_from=14)
    for step, take in table.saw(Took):
        worth = pips(take.cows)
        did = f"took cows worth {worth}"
        yield table.feat("Biggest take", (take.seat,), worth, did, step, told_from=11)
    for step, last in table.saw(ThrewLast):
        did = f"finished on {last.score}"
        yield table.feat("Highest score", (last.seat,), last.score, did, step, told_from=25)
