"""Sabacc in words."""

from collections.abc import Mapping, Sequence

from engine.dice import Code
from engine.games.sabacc import attempts, pots, skills
from engine.games.sabacc import events as e
from engine.games.sabacc.about import ABOUT, ORDINARY, title
from engine.games.sabacc.hands import KINDS, kind
from engine.games.sabacc.offers import AGAIN, CALL
from engine.games.sabacc.rules import CORELLIAN_DICE, SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Move
from engine.options import Options, resolve
from engine.records import Event
from engine.text import capitalised, listed, percent, spaced
from tui.games.sabacc import game_master, naming
from tui.games.sabacc.naming import WAYS, named
from tui.games.sabacc.plain import explanations, peeks_seen, question
from tui.words.phrases import dice, markdown_table
from tui.words.wording import Shout, Upset, Wording


class SabaccWording(Wording[SabaccRules, View]):
    final_heading = "Last hand"

    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        return cls.page_tables_under(resolve(ABOUT.options, {}, ABOUT.title))

    @classmethod
    def page_tables_under(cls, options: Options) -> Mapping[str, str]:
        # Only this page needs the odds of a deal, so play does not wait for them to load.
        from engine.games.sabacc.spreads import dealt

        def chance(what: str, size: int) -> str:
            share = sum(each for hand, each in dealt(size).items() if kind(hand) == what)
            return f"{share:.1%}" if share else "never"

        hands = [(what.capitalize(), chance(what, 5), chance(what, 7)) for what in KINDS[::-1]]
        difficulties = attempts.ladder(options, CORELLIAN_DICE if options.on("corellian") else 5)
        peek, antes = options.number("peek_difficulty"), options.number("fine")
        rolls = [
            (code, *(percent(skills.meets(code, each)) for each in difficulties))
            for code in (Code(3), Code(4), Code(5), Code(7))
        ]
        return {
            "hands": markdown_table(("Hand", "Dealt in five dice", "In seven"), hands),
            "changes": markdown_table(
                ("Dice to change", *"1234567"[: len(difficulties)]),
                [("Difficulty", *difficulties), *rolls],
            ),
            "peek_caught": percent(attempts.risk(Code(4), "gambling", peek).caught),
            "peek_difficulty": str(peek),
            "fine": {0: "no antes", 1: "another ante"}.get(antes, f"{antes} more antes"),
        }

    def headline(self) -> str:
        passes = self.rules.passes
        return title(self.rules.options) + ("" if passes in (1, 3) else f", {passes} passes")

    def tell(self, event: Event) -> str:
        names = self.names
        if ruled := game_master.told(event, names, self.currency):
            return ruled
        match event:
            case e.Act():
                return self._open_act(event) or self._secret_act(event)
            case e.HandBegan(number, order, antes):
                paid = f"The antes make {sum(antes):,}. " if any(antes) else ""
                cast = "".join(map(self._introduction, order)) if number == 1 else ""
                hand_of = f"Hand {number:,} of {self.rules.hands:,}."
                return f"{cast}{hand_of} {paid}{names[order[0]]} starts."
            case e.Showed(seat, hand):
                return f"{names[seat]} shows {spaced(hand)}: {named(hand)}."
            case e.SetAside(seat, bought):
                return f"{names[seat]} cannot bet the new {bought:,} until another hand starts."
            case e.Returned(seat, back):
                return f"{names[seat]} takes back {back:,} that nobody matched."
            case e.Won(pot, winners, shares, hand):
                how = f"with {named(hand)}" if hand else "without showing"
                if len(winners) > 1:
                    split = f"{self.who(winners)} split {naming.pot_name(pot)}"
                    return f"{split} {how}: {naming.shares(shares, self.currency)}."
                return f"{self.who(winners)} wins {sum(shares):,}{naming.source(pot)} {how}."
        return ""

    def upset(self, event: Event) -> Upset | None:
        match event:
            case e.Caught(seat):
                return Upset(None, seat)
            case e.Won(winners=(seat,), shares=(pot,)) if pot > self.rules.ante * len(self.names):
                return Upset(seat, None, pot)
        return None

    def shout(self, event: Event) -> Shout | None:
        match event:
            case e.Caught(seat):
                return Shout(f"{self.names[seat]} is CAUGHT!", "bad")
            case e.Fumbled():
                return Shout("DISTRACTED!", "bad")
            case e.Fined(seat):
                return Shout(f"{self.names[seat]} is FINED!", "bad")
            case e.Accused(seat) | e.Charged(seat):
                return Shout(f"{self.names[seat]} is ACCUSED!", "gold")
            case e.Called(seat, all_in=True) | e.Raised(seat, all_in=True):
                return Shout(f"{self.names[seat]} is ALL IN!", "gold")
            case e.HandEnded(winners):
                words = "SPLIT POT!" if winners[1:] else f"{self.who(winners)} wins the hand"
                return Shout(words, "gold", hold=True)
        return None

    def ask(self, view: View, seat: int) -> str:
        return question(self.rules, view, seat)

    def explain(self, view: View, seat: int) -> Sequence[str]:
        return explanations(self.rules, view, seat)

    def at_issue(self, view: View) -> str:
        open_ = view.felt.accusation
        return game_master.accusing(open_.seat, open_.by, self.names) if open_ else ""

    def why_forced(self, view: View, seat: int) -> str:
        """Explain a forced keep, which is the only move that can be forced in Sabacc."""
        return f"{self.names[seat]} has no extra throw, so that one stays."

    def table(self, view: View) -> Sequence[str]:
        felt = view.felt
        lines = [f"Hand {felt.hand:,} of {self.rules.hands:,}.", *map(self.tell, felt.won)]
        if not felt.won:
            for number, pot in enumerate(every := pots.pots(felt, felt.paid), len(every) > 1):
                name = capitalised(naming.pot_name(number))
                lines.append(f"{name} is {pot.coins:,}, open to {self.who(pot.claimants)}.")
        for seat in felt.order:
            hand = view.screen(seat).dice or felt.shown[seat]
            facts = (
                f"has paid {felt.paid[seat]:,}",
                naming.changes(felt, seat),
                {"fold": "folded", "caught": "was caught"}.get(felt.conduct[seat].last),
                seat in felt.live and not felt.won and not felt.purses[seat] and "is all in",
                hand and f"holds {spaced(hand)} ({named(hand)})",
                *(() if felt.won else game_master.in_store(view.screen(seat))),
            )
            lines += [f"{self.names[seat]} {listed(filter(None, facts))}."]
            who = self.rules.characters[seat]
            powers = naming.powers(who, self.rules.judge.has_skifter(felt, seat))
            if powers and self.rules.judge.has_game_master:
                lines.append(f"{self.names[seat]}'s powers: {listed(powers)}.")
            lines += peeks_seen(self.rules, view, seat)
        for name, waiting in zip(self.names, felt.waiting, strict=True):
            if waiting:
                lines.append(
                    f"{name} has {self.coins(waiting)} set aside until another hand starts."
                )
        return [*lines, self.at_issue(view)] if felt.accusation else lines

    def verdict(self, view: View, winners: Sequence[int]) -> str:
        gain = self.rules.gains(view.felt)[winners[0]]
        if not gain:
            return "Everyone ends even, and the game is shared."
        if len(winners) > 1:
            return f"{self.who(winners)} share the game, each up {self.coins(gain)}."
        return f"{self.who(winners)} wins the game, up {self.coins(gain)}."

    def final(self, view: View, seat: int) -> str:
        felt = view.felt
        if seat not in felt.live:
            return naming.deed(felt, seat)
        return named(felt.shown[seat]) if felt.shown[seat] else "not shown"

    def describe(self, move: Move, view: View) -> str:
        screen = view.screen(view.felt.seat)
        if ruling := game_master.described(move, self.names, self.currency):
            return ruling
        if move.verb == "peek" and move.seat is not None:
            return f"Peek at {self.names[move.seat]} {WAYS[move.words[0]]}"
        if move.dice:
            return f"Change {naming.these(move.dice)} {WAYS[move.verb]}"
        if move.verb == "keep" and screen.attempt:
            throw = screen.attempt.throws[(move.amount or 0) - 1]
            return f"Keep {spaced(throw)} for {named(screen.after(throw))}"
        if move == CALL:
            return f"Call {view.felt.owed(view.felt.seat):,}"
        return "Throw again" if move == AGAIN else super().describe(move, view)

    def _introduction(self, seat: int) -> str:
        """A character as far as the viewer knows it. An ordinary one needs no words."""
        who = self.rules.characters[seat]
        if who == ORDINARY:
            return ""
        powers = naming.powers(who, who.skifter)
        secret = f"; in secret, {listed(powers)}" if powers else ""
        return f"{self.names[seat]}: Gambling {who.gambling}, Perception {who.perception}{secret}. "

    def _open_act(self, event: e.Act) -> str:
        name = self.names[event.seat]
        match event:
            case e.Screened(_, count):
                return f"{name} throws {dice(count)} behind a screen."
            case e.Checked():
                return f"{name} checks."
            case e.Called(_, paid, all_in):
                return f"{name} calls {paid:,}{', all in' if all_in else ''}."
            case e.Raised(_, called, by, all_in):
                call = f"calls {called:,} and " if called else ""
                return f"{name} {call}raises {by:,}{', all in' if all_in else ''}."
            case e.Folded():
                return f"{name} folds."
            case e.Stood():
                return f"{name} stands."
            case e.Changed(_, count):
                return f"{name} changes {dice(count)}."
            case e.Accused():
                return f"The house accuses {name} of cheating, but nothing comes of it."
            case e.Caught(_, fine, lost_skifter):
                costs = ["is out of the hand", f"pays {fine:,}" if fine else ""]
                costs.append("loses a hidden skifter" if lost_skifter else "")
                return f"CAUGHT! {name} {listed(filter(None, costs))}."
            case e.Readied():
                return f"{name} is ready."
        return ""

    def _secret_act(self, event: e.Act) -> str:
        name = self.names[event.seat]
        match event:
            case e.Dealt(_, faces):
                return f"{name} throws {spaced(faces)} behind a screen."
            case e.TriedChange(_, way, faces, difficulty, modifier):
                what = f"{naming.these(faces)} {WAYS[way]}"
                return f"{name} tries to change {what}{_must_roll(difficulty, modifier)}."
            case e.TriedPeek(_, way, target, difficulty, modifier):
                needs = _must_roll(difficulty, modifier)
                return f"{name} tries to peek at {self.names[target]} {WAYS[way]}{needs}."
            case e.Rolled(_, faces, total, again):
                return f"{name} {_rolled(faces, total, again)}"
            case e.Resisted(_, target, faces, total, again):
                return f"Unawares, {self.names[target]} {_rolled(faces, total, again)}"
            case e.Succeeded(_, extra):
                earned = {0: "", 1: ", with an extra throw"}.get(
                    extra, f", with {extra} extra throws"
                )
                return f"It works{earned}."
            case e.Failed(_, wild_one):
                return "That is enough, but a wild 1 gives it away." if wild_one else "It fails."
            case e.Rethrew(_, faces):
                return f"{name} throws {spaced(faces)}."
            case e.WentAgain():
                return f"{name} uses an extra throw."
            case e.Kept(_, hand):
                return f"{name} now holds {spaced(hand)}: {named(hand)}."
            case e.Peeked(_, target, hand):
                return f"{name} sees that {self.names[target]} holds {spaced(hand)}: {named(hand)}."
        return ""


def _must_roll(difficulty: int, modifier: int) -> str:
    if not difficulty:
        return f", which is {game_master.harder(modifier)} than usual" if modifier else ""
    usual = f", not the usual {difficulty}" if modifier else ""
    return f", and must roll {max(1, difficulty + modifier)}{usual}"


def _rolled(faces: Sequence[int], total: int, again: bool) -> str:
    so_far = " so far" if faces[0] == 6 else ""
    if again:
        return f"throws the wild die again: {faces[0]}, making {total}{so_far}."
    others = f" and {spaced(faces[1:])}" if faces[1:] else ""
    pips = f", plus {total - sum(faces)}" if total > sum(faces) else ""
    return f"rolls a wild {faces[0]}{others}{pips}: {total}{so_far}."
