"""Sabacc's board: the seats, your hand, what you know, and the pots."""

from collections.abc import Iterator, Sequence

from engine.bots import TurnOf
from engine.games.sabacc import pots
from engine.games.sabacc.attempts import skill_name
from engine.games.sabacc.hands import KINDS, kind
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import Screen, View
from engine.moves import Move
from engine.rules import REFEREE
from engine.text import capitalised, spaced
from tui.board.board import ROOMY, Board, Shape, Titles, Want
from tui.board.sums import Sum, gain_in, in_brief, in_full
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.dice import LARGE, SMALL, inline_die
from tui.drawing.layout import Size, beside, columns, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, joined, line, wrapped
from tui.games.sabacc import naming
from tui.games.sabacc.asking import Do, Question
from tui.games.sabacc.game_master import draw, harder
from tui.games.sabacc.questions import BetQuestion, Changing, Keeping, asked
from tui.games.sabacc.seats import Seats, SeatView
from tui.games.sabacc.tray import WIDE_ENOUGH_FOR_NOTES, Tray, focus, roll_dice, score
from tui.words.phrases import spelled_out

_NOTES_WIDTH = 32
_IN_BRIEF = "five > four > full house > straight > three > two-pair > pair > high die"


class SabaccBoard(Board[SabaccRules, View]):
    hint_may_hide_stock = True
    question: Question | None

    def reset(self) -> None:
        scene = self.scene
        turn = TurnOf(self.rules, scene.viewer, scene.view, scene.moves)
        self.question = asked(turn) if scene.moves else None

    def shape(self, room: Size) -> Shape:
        seats = len(self.names)
        side = max(30, room.width * 3 // 10)
        if room.height >= ROOMY:
            low = 12 if room.height >= ROOMY + 10 else 8
            tray = max(14, min(18, room.height - low - 3 * seats - 4))
            return Shape(room.height - low - tray, tray, side, room.width * 11 // 20)
        top = 2 * seats + 3 if 2 * seats + 18 <= room.height else max(seats + 3, room.height - 18)
        return Shape(top, min(10, room.height - top - 5), side, side)

    def wants(self, width: int) -> Sequence[Want]:
        return (
            Want("tray", SMALL.height + 1, 1),
            Want("table", len(self.names) + 1, 1),
            Want("log", 2, 1),
            Want("stock", 2, 1),
            Want("tray", LARGE.height + (1 if width >= WIDE_ENOUGH_FOR_NOTES else 4), 1),
            Want("stock", 3),
        )

    def titles(self) -> Titles:
        viewer, view = self.scene.viewer, self.view
        own = "your hand" if viewer in view.felt.order and view.screen(viewer).dice else "the hands"
        return Titles(
            table="hands are secret" if self._is_game_masters else "",
            bets="purse, bet, gain",
            stock="secrets" if self._is_game_masters else own,
        )

    def odds_legend(self) -> str:
        """A legend for the referee only, since a seat's own chance is spelled out in Stock."""
        return super().odds_legend() if self.scene.viewer == REFEREE else ""

    def buttons(self) -> Sequence[Button]:
        """The moves' buttons. The first is always the passive choice, and the last throws dice."""
        if self.question and (own := self.question.buttons()):
            return own
        felt, keeping = self.view.felt, isinstance(self.question, Keeping)
        quiet = {"change": Do.STAND, "ready": Do.READY}.get(felt.phase, Do.CHECK)
        owed = self.question.owed if isinstance(self.question, BetQuestion) else 0
        dearest = self.rules.limit * (len(self.names) - 1)
        return (
            Button(Do.KEEP if keeping else quiet, width=len(Do.CHECK.label)),
            Button(Do.CALL, f"call {owed:,}" if owed else "", len(f"call {dearest:,}")),
            Button(Do.RAISE),
            Button(Do.FOLD),
            Button(Do.PEEK),
            Button(Do.THROW_AGAIN if keeping else Do.ROLL, width=len(Do.ROLL.label)),
        )

    def table(self, size: Size) -> Sequence[Line]:
        return self._seats().draw(size)

    def table_alone(self, size: Size) -> Sequence[Line]:
        for write in (in_full, in_brief):
            money = [(self._purse(at, write), self._gain(at, write)) for at in self.rules.seats]
            if width_of(line(*each) for each in money) <= size.width // 3:
                break
        return self._seats().draw_with(money, size)

    def tray(self, size: Size) -> Sequence[Line]:
        return Tray(self.rules, self.scene, self.question).draw(size)

    def stock(self, size: Size) -> Sequence[Line]:
        """Draw what the viewer holds and knows. What does not fit is in Table or the log too."""
        viewer, felt = self.scene.viewer, self.view.felt
        if self._is_game_masters:
            return draw(self.rules, self.view, size)
        seat = focus(self.scene)
        screen = self.view.screens[seat] if seat in felt.order else None
        if not screen or not screen.dice:
            return _every_rank(size)
        ranks = _ranks(kind(screen.dice))
        room = size.width - width_of(ranks) - 1
        side_by_side = len(ranks) <= size.height and room >= _NOTES_WIDTH
        whose = [line((self.names[seat], "soft"))] if seat != viewer else []
        lines = [*whose]
        if screen.modifier and not felt.won:
            lines.append(line((f"Next roll {harder(screen.modifier)}", "gold")))
        if (chance := line(self.chance(seat)).plain.strip()) and seat in felt.live and not felt.won:
            about, of = capitalised(spelled_out(chance)), self.scene.chances
            meaning = (f" {of.of if of else ''}", "soft")
            fits = cells(about) + cells(meaning) <= (room if side_by_side else size.width)
            lines += wrapped(line((about if fits else chance, "turn"), meaning), size.width)
        peeks, roll = (
            list(self._peeks(screen)),
            list(self._roll(screen, room if side_by_side else size.width)),
        )
        lines += peeks + roll[: 1 if len(lines) + len(peeks) + len(roll) > size.height else None]
        if side_by_side:
            notes = double_spaced(lines[: size.height], size.height)
            return beside([[fit(each, room) for each in notes], double_spaced(ranks, size.height)])
        reference = [BLANK, *ranks]
        roomy = len(lines) + len(reference) <= size.height
        lines = (lines + (reference if roomy else _neighbours(kind(screen.dice))))[: size.height]
        return [fit(each, size.width) for each in lines]

    def bets(self, size: Size) -> Sequence[Line]:
        felt = self.view.felt
        if self.is_abandoned:
            purses = self.purses(Size(size.width, size.height - 1))
            return double_spaced(
                [line(("Abandoned: stakes go back", "soft")), *purses], size.height
            )
        seats = self._stakes(size.width)
        lines = self._pots(Size(size.width, size.height - len(seats)))
        forfeit = self.rules.options.text("forfeit")
        if forfeit and len(lines) + len(seats) < size.height and not felt.won:
            lines.append(fit(line(("Forfeit ", "soft"), forfeit), size.width))
        return double_spaced(lines + seats, size.height)

    def prompt(self) -> Line | None:
        return self.question.prompt() if self.question else None

    def actions(self) -> Sequence[Action]:
        return self.question.actions() if self.question else ()

    def is_offered(self, action: Action) -> bool:
        return self.question is not None and self.question.is_offered(action)

    def perform(self, action: Action) -> Move | None:
        answer = self.question.perform(action) if self.question else None
        if isinstance(answer, Question):
            self.question = answer
            return None
        return answer

    def suggest(self, move: Move) -> Action | None:
        self.reset()
        question = self.question
        if isinstance(question, Changing) and move.dice:
            question.select(move)
            return Do.ROLL
        if isinstance(question, Keeping) and move.verb == "keep":
            question.chosen = move.amount - 1 if move.amount else question.chosen
            return Do.KEEP
        return super().suggest(move)

    def seat(self, seat: int) -> Line:
        felt = self.view.felt
        if felt.won and not self.scene.winners:
            won = any(seat in pot.winners for pot in felt.won)
            return line((f"★ {self.names[seat]}", "turn") if won else f"  {self.names[seat]}")
        if seat not in felt.live and seat not in self.scene.winners:
            return line((f"✗ {self.names[seat]}", "soft"))
        return super().seat(seat)

    @property
    def _is_game_masters(self) -> bool:
        """Whether this is the game master's view. While they play a seat, it is that seat's."""
        return self.scene.viewer == REFEREE and self.rules.judge.has_game_master

    def _seats(self) -> Seats:
        places = [self._place(seat) for seat in self.rules.seats]
        return Seats(self.rules, self.view.felt, places, abandoned=self.is_abandoned)

    def _place(self, seat: int) -> SeatView:
        view, viewer = self.view, self.scene.viewer
        hand, source = view.felt.shown[seat] or view.screen(seat).dice, ""
        peek = view.screen(viewer).peek_at(seat) if viewer in self.rules.seats else None
        if peek and peek.hand and not hand and seat in view.felt.live:
            hand, source = peek.hand, "stale" if peek.is_stale(view.felt) else "seen"
        chance = self.chance(seat) if viewer == REFEREE and not view.felt.won else ""
        return SeatView(
            seat, self.seat(seat), hand, source, chance, self.bot(seat), self.scene.is_away(seat)
        )

    def _peeks(self, screen: Screen) -> Iterator[Line]:
        felt = self.view.felt
        for peek in reversed(screen.peeks):
            if peek.hand and peek.target in felt.live and not felt.won:
                stale = peek.is_stale(felt)
                yield line(
                    ("Stale " if stale else "Seen ", "bad" if stale else "good"),
                    (spaced(peek.hand), "soft" if stale else "strong"),
                    f" {self.names[peek.target]}",
                )

    def _roll(self, screen: Screen, width: int) -> Iterator[Line]:
        attempt = screen.attempt
        if attempt and attempt.roll:
            yield line((f"{skill_name(attempt.way)} ", "soft"), score(attempt))
            dice = joined(map(inline_die, roll_dice(attempt.roll)), "")
            if dice.width <= width:
                yield dice

    def _pots(self, size: Size) -> list[Line]:
        """Each pot on a line with those who may win it, or all of them on one."""
        felt, viewer = self.view.felt, self.scene.viewer
        every = [pots.Pot(sum(won.shares), won.winners) for won in felt.won]
        every = every or pots.pots(felt, felt.paid)
        betting = viewer in felt.live and felt.phase in ("bet", "close") and felt.owed(viewer)
        owes = line(("You owe ", "soft"), (f"{felt.owed(viewer):,}", "bad")) if betting else BLANK
        debt = [owes] if betting else []
        if 1 < len(every) <= size.height - len(debt):
            rows = [
                (
                    (f"Side {number}" if number else "Main", "soft"),
                    (f"{pot.coins:,}", "turn"),
                    (self._claimants(pot), "soft"),
                )
                for number, pot in enumerate(every)
            ]
            return columns(rows, "<><", size.width, shrink=2) + debt
        amounts = "+".join(f"{pot.coins:,}" for pot in every)
        pot = line(("Pots " if every[1:] else "Pot ", "soft"), (amounts, "turn"))
        if pot.width > size.width:
            pot = line(("Pots ", "soft"), (f"{sum(each.coins for each in every):,}", "turn"))
        if pot.width + owes.width < size.width:
            return [line(pot, fit(owes, size.width - pot.width, "right"))]
        return [pot, owes][: max(1, size.height) if betting else 1]

    def _claimants(self, pot: pots.Pot) -> str:
        felt = self.view.felt
        if pot.claimants == felt.live and not felt.won:
            return "open to all"
        return ", ".join(self.names[seat] for seat in pot.claimants)

    def _stakes(self, width: int) -> list[Line]:
        """Each purse, the seat's stake or what the hand brought it, and its gain in the game."""
        felt, seats = self.view.felt, self.rules.seats
        for write, with_stakes in ((in_full, True), (in_full, False), (in_brief, False)):
            rows: list[Sequence[Part]] = [
                (
                    self.names[seat],
                    self._purse(seat, write),
                    self._stake(seat) if with_stakes else "",
                    self._gain(seat, write),
                )
                for seat in seats
            ]
            if (lines := columns(rows, "<>>>", width))[0].width <= width:
                break
        if any(felt.waiting):
            notes = [(naming.waiting(felt, seat, self.rules.hands), "good") for seat in seats]
            noted = [
                (name, self._purse(seat, write, with_waiting=False), stake, gain, note)
                for seat, (name, _, stake, gain), note in zip(seats, rows, notes, strict=True)
            ]
            if (full := columns(noted, "<>>><", width + 1))[0].width <= width:
                return full
        if (spare := width - lines[0].width) > 2:
            return columns(rows, "<>>>", width, gap=1 + min(3, spare // 3))
        return lines

    def _purse(self, seat: int, write: Sum, *, with_waiting: bool = True) -> Line:
        felt = self.view.felt
        if self.is_abandoned:
            return line((write(self.scene.coins.purses[seat]), "gold"))
        is_all_in = seat in felt.live and not felt.purses[seat] and not felt.won
        waiting = felt.waiting[seat] if with_waiting else 0
        return line(
            ("all in", "bad") if is_all_in else (write(felt.purses[seat]), "gold"),
            (f" +{write(waiting)}" if waiting else "", "good"),
        )

    def _stake(self, seat: int) -> Part:
        felt = self.view.felt
        if not felt.won:
            return line(("bet ", "soft"), f"{felt.paid[seat]:,}") if felt.paid[seat] else ""
        net = self._net(seat)
        return line(("won " if net > 0 else "lost ", "soft"), f"{abs(net):,}") if net else ""

    def _gain(self, seat: int, write: Sum) -> Part:
        """What the seat is up in the game so far, which decides who wins it."""
        return "" if self.is_abandoned else gain_in(write, self.rules.gains(self.view.felt)[seat])

    def _net(self, seat: int) -> int:
        felt = self.view.felt
        won = sum(pot.shares[pot.winners.index(seat)] for pot in felt.won if seat in pot.winners)
        return won - felt.paid[seat] - felt.fined(seat)


def _ranks(held: str) -> list[Line]:
    """Every kind of hand, in two columns, numbered so that nobody reads them across."""
    names = [
        line((f" ▸ {k}", "turn") if k == held else (f"{place}. {k}", "soft"))
        for place, k in enumerate(reversed(KINDS), 1)
    ]
    half = len(names) // 2
    return [line(("Hands, best first", "soft")), *beside([names[:half], names[half:]], gap=2)]


def _every_rank(size: Size) -> list[Line]:
    """The kinds of hand, as fully as the room allows, for a viewer who holds none."""
    forms = (double_spaced(_ranks(""), size.height), wrapped((_IN_BRIEF, "soft"), size.width))
    fitting = (each for each in forms if len(each) <= size.height and width_of(each) <= size.width)
    return next(fitting, [line(("Five of a kind is best.", "soft"))])


def _neighbours(held: str) -> list[Line]:
    """The kinds of hand just above and below this one."""
    at = KINDS.index(held)
    near = (("Loses to ", KINDS[at + 1 : at + 2]), ("Beats ", KINDS[max(0, at - 1) : at]))
    return [line((word, "soft"), kinds[0]) for word, kinds in near if kinds]
