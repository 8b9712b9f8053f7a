"""Barbudi in words."""

from collections.abc import Iterable, Mapping, Sequence

from engine.games.barbudi.bets import SIDES, Book, excess, total
from engine.games.barbudi.events import (
    EVERY_THROW,
    Backed,
    Called,
    Covered,
    Passed,
    Result,
    RoundBegan,
    SetBanco,
    Settled,
    Threw,
    ThrewForRank,
    Tied,
    ToppedUp,
    Uncovered,
    Unmatched,
    WentBroke,
    deciding,
    result_of,
)
from engine.games.barbudi.rules import BarbudiRules
from engine.games.barbudi.state import State
from engine.moves import Amounts, Move
from engine.records import Event
from engine.text import counted, listed
from tui.words.phrases import markdown_table
from tui.words.wording import Shout, Upset, Wording

RESULTS: tuple[Result, Result] = ("wins", "loses")


def pair(faces: Iterable[int]) -> str:
    """Write a throw as the rules name it, with the high die first: `6-5`."""
    return "-".join(map(str, sorted(faces, reverse=True)))


def on_offer(book: Book) -> str:
    """The side bets that nobody has matched yet: "20 on the fader"."""
    spare = ((excess(book.side_bets, side), side) for side in SIDES)
    return "".join(f"{amount:,} on the {side}" for amount, side in spare if amount)


class BarbudiWording(Wording[BarbudiRules, State]):
    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        rows = [
            (
                result.capitalize(),
                ", ".join(map(pair, deciding(result, True))),
                f"{sum(result_of(f, True) == result for f in EVERY_THROW)} in {len(EVERY_THROW)}",
            )
            for result in RESULTS
        ]
        return {"throws": markdown_table(("The thrower", "On", "Chance"), rows)}

    def headline(self) -> str:
        fee = f", {self.rules.fee}% fee" if self.rules.fee else ""
        return f"Barbudi, {counted(self.rules.rounds, 'round')}{fee}"

    def tell(self, event: Event) -> str:
        names = self.names
        match event:
            case ThrewForRank(seat, face):
                return f"{names[seat]} throws {face} for rank."
            case Tied(seats):
                return f"{self.who(seats)} are tied, and throw again."
            case RoundBegan(1, queue):
                return (
                    f"Round 1: {names[queue[0]]} is the shooter, who throws first, and "
                    f"{names[queue[1]]} the fader, who sets the stake, or banco."
                )
            case RoundBegan(number, queue):
                return f"Round {number:,}: {names[queue[0]]} shoots and {names[queue[1]]} fades."
            case SetBanco(seat, amount):
                return f"{names[seat]} sets a banco of {amount:,}."
            case Covered(seat, amount, uncovered):
                rest = f"{uncovered:,} still open" if uncovered else "the banco is met"
                return f"{names[seat]} covers {amount:,}: {rest}."
            case Backed(seat, side, amount):
                return f"{names[seat]} offers {amount:,} on the {side}."
            case Passed(seat):
                return f"{names[seat]} passes."
            case Uncovered(seat, amount):
                return f"{names[seat]} takes back {amount:,}, uncovered."
            case Unmatched(seat, amount):
                return f"{names[seat]} takes back {amount:,}, unmatched."
            case Called(seat, mixed):
                return f"{names[seat]} calls: 6-5 and 2-1 {'count' if mixed else 'are ignored'}."
            case Threw(seat, faces, result):
                return f"{names[seat]} throws {pair(faces)}{f' and {result}!' if result else '.'}"
            case Settled():
                return self._payout(event)
            case WentBroke(seat):
                return f"{names[seat]} is broke, and leaves the queue."
            case ToppedUp(seat, bought):
                return f"{names[seat]} cannot bet the new {bought:,} until another round starts."
        return ""

    def upset(self, event: Event) -> Upset | None:
        if isinstance(event, Settled) and (most := max(event.gains)) > 0:
            return Upset(event.gains.index(most), event.gains.index(min(event.gains)), most)
        return None

    def shout(self, event: Event) -> Shout | None:
        if isinstance(event, Settled):
            return Shout(f"THE {event.side.upper()} WINS!", "gold", hold=True)
        return None

    def ask(self, view: State, seat: int) -> str:
        name, round_ = self.names[seat], view.round
        offer = self.rules.moves(view)[0]
        if not isinstance(offer, Amounts):
            return f"{name}, do 6-5 and 2-1 decide this round? Type count or ignore."
        amount = f"an amount, {offer.span()}"
        shooter, fader = self.names[round_.shooter], self.names[round_.fader]
        if view.phase == "banco":
            return (
                f"{name}, as the fader, set the stake against {shooter}. Type banco and {amount}."
            )
        if view.phase == "cover":
            opened = f"{round_.book.uncovered:,} of {fader}'s banco is open"
            or_pass = "" if seat == round_.shooter else ", or pass"
            return f"{name}, {opened}. Type cover and {amount}{or_pass}."
        offered = f" Unmatched so far: {spare}." if (spare := on_offer(round_.book)) else ""
        return (
            f"{name}, a side bet? {shooter} shoots and {fader} fades.{offered} "
            f"Type back shooter or back fader and {amount}, or pass."
        )

    def explain(self, view: State, seat: int) -> Sequence[str]:
        covering = "What you cover, or match, is a bet that the shooter wins."
        return [covering] if view.phase == "cover" else []

    def why_forced(self, view: State, seat: int) -> str:
        name = self.names[seat]
        if view.purses[seat] == 1:
            return f"{name} has only {self.coins(1)}, and a thrower must stake at least that."
        return f"The banco is only 1, and {name}, the shooter, must cover at least that."

    def table(self, view: State) -> Sequence[str]:
        if view.phase == "rank":
            faces = zip(self.names, view.ranking.faces, strict=True)
            thrown = listed(
                f"{name} {' then '.join(map(str, each))}" for name, each in faces if each
            )
            return [f"Throwing for rank{f': {thrown}' if thrown else ''}."]
        round_ = view.round
        lines = [f"Round {round_.number:,} of {self.rules.rounds:,}."]
        if view.phase != "over":
            waiting = f" Next in the queue: {self.who(round_.others)}." if round_.others else ""
            shooter, fader = self.names[round_.shooter], self.names[round_.fader]
            lines[0] += f" {shooter} shoots and {fader} fades.{waiting}"
            lines += self._bets(round_.book)
            wins, loses = (listed(map(pair, deciding(r, round_.mixed)), "or") for r in RESULTS)
            lines.append(f"The thrower wins on {wins}, and loses on {loses}.")
        lines += [
            f"{name} has {self.coins(waiting)} set aside until another round starts."
            for name, waiting in zip(self.names, view.reserve, strict=True)
            if waiting
        ]
        if self.rules.fee:
            lines.append(
                f"The fee is {self.rules.fee}%, and the house has {self.coins(view.house)}."
            )
        return lines

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        gain = self.rules.gain_so_far(view, winners[0])
        wins, each = ("wins", "") if len(winners) == 1 else ("share the win", " each")
        standing = (
            f"{self.coins(abs(gain))} {'up' if gain > 0 else 'down'}{each}" if gain else "level"
        )
        rounds = counted(view.round.number, "round")
        cut_short = view.round.number < self.rules.rounds
        early = ", with nobody left to play against" if cut_short else ""
        return f"{self.who(winners)} {wins}, {standing} after {rounds}{early}."

    def describe(self, move: Move, view: State) -> str:
        if move.amount is None:
            return "Pass" if move.verb == "pass" else f"{move.verb.capitalize()} 6-5 and 2-1"
        if move.verb == "back":
            return f"Back the {move.words[0]} with {move.amount:,}"
        return f"{move.verb.capitalize()} {move.amount:,}"

    def _payout(self, event: Settled) -> str:
        gains = list(zip(self.names, event.gains, strict=True))
        won = _all_who("wins", [(name, gain) for name, gain in gains if gain > 0])
        lost = _all_who("loses", [(name, -gain) for name, gain in gains if gain < 0])
        house = f" The house takes {sum(event.fees):,}." if any(event.fees) else ""
        return f"{'; '.join(filter(None, (won, lost)))}.{house}"

    def _bets(self, book: Book) -> list[str]:
        lines = []
        for side in SIDES:
            main = "as banco" if side == "fader" else "in cover"
            bets = [
                f"{self.names[bet.seat]} {bet.amount:,} {kind}"
                for kind, made in ((main, book.main), ("as a side bet", book.side_bets))
                for bet in made
                if bet.side == side
            ]
            if total(book.main + book.side_bets, side):
                lines.append(f"On the {side}: {listed(bets)}.")
        if book.uncovered:
            lines.append(f"Still open: {book.uncovered:,} of the banco.")
        if spare := on_offer(book):
            lines.append(f"Still open: {spare}.")
        return lines


def _all_who(verb: str, sums: Sequence[tuple[str, int]]) -> str:
    """List several people's amounts after one verb: `Ann wins 30, Cy 15 and Di 5`."""
    return listed(
        f"{name} {amount:,}" if at else f"{name} {verb} {amount:,}"
        for at, (name, amount) in enumerate(sums)
    )
