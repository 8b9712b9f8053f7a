"""A game told to one viewer, from what that viewer saw."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import groupby, takewhile

from engine.hosting.story import Happening
from engine.hosting.summaries import GameOutcome, GameSummary
from engine.hosting.updates import Update
from engine.options import GM
from engine.records import Event, Record, replace, swapped
from engine.rules import AnyRules, Throw
from engine.session.log import Rebought, Speech, Whispered
from engine.text import counted, listed
from tui.games import wording_for
from tui.words import clock, evening
from tui.words.phrases import dice
from tui.words.wording import AnyWording, Shout, Tone

_SECRET = "(secret) "

_USUAL_RECAP, _LONGEST_RECAP = 6, 200
"""In happenings."""


class Sentence(Record):
    text: str
    tone: Tone | None = None
    secret: bool = False
    """Whether this was kept from the rest of the table."""


class Narrator:
    def __init__(self, game: GameSummary, rules: AnyRules | None = None) -> None:
        """Set up for a game. `rules` are as the viewer knows them, if more than the table does."""
        self.game = game
        self.wording = wording_for(rules or game.rules)

    def title(self) -> str:
        return f"Game {self.game.number}: {self.wording.headline()}"

    def tell(self, happening: Happening) -> list[Sentence]:
        told = [] if happening.step or happening.is_aside else self._opening()
        wording = self._wording_of(happening)
        view, seat = happening.forced_in, happening.seat
        if view is not None and seat is not None and (why := wording.why_forced(view, seat)):
            told.append(Sentence(why, None, self.game.about.secrets))
        for event in happening.events:
            if text := evening.tell(event, wording.currency, self.game.names) or wording.tell(
                event
            ):
                shout = wording.shout(event)
                secret = event not in happening.public
                marked = f"{_SECRET}{text}" if secret and self.game.options.on(GM.key) else text
                told.append(Sentence(marked, shout.tone if shout else None, secret))
        if happening.outcome:
            told.append(Sentence(self.verdict(happening.outcome), "gold"))
        return told

    def taking_back(self, story: Iterable[Happening]) -> str:
        """Say that an undo has taken these steps back, naming the first."""
        steps = [each for each in story if not each.is_aside]
        if not steps or not (told := self.tell(replace(steps[0], outcome=None))):
            return "Taken back."
        more = f" (and {counted(len(steps) - 1, 'step')} after it)" if steps[1:] else ""
        return f"Taken back{more}: {' '.join(each.text for each in told)}"

    def tell_speech(self, event: Speech) -> str:
        is_marked = not event.known_to(None) and self.game.has_game_master
        return _SECRET * is_marked + evening.tell(event, self.wording.currency)

    def transcript(self, story: Iterable[Happening]) -> list[str]:
        """The whole story as sentences, with what the game cost whom when it ends."""
        lines = []
        for happening in story:
            lines += [told.text for told in self.tell(happening)]
            lines += self.reckoning(happening.outcome) if happening.outcome else ()
        return lines

    def highlights(self, story: Iterable[Happening]) -> list[str]:
        """The sentences for a recap: talk, notes, revealed secrets and what the game cost."""
        lines = []
        for happening in story:
            shout = self.shout(happening.events)
            is_beside = happening.is_aside or any(isinstance(e, Rebought) for e in happening.events)
            is_big = is_beside or (self.game.about.secrets and shout and shout.hold)
            for told in self.tell(replace(happening, outcome=None)):
                if told.secret:
                    lines.append(_SECRET + told.text.removeprefix(_SECRET))
                elif is_big:
                    lines.append(told.text)
            lines += self.reckoning(happening.outcome) if happening.outcome else ()
        return lines

    def shout(self, events: Sequence[Event]) -> Shout | None:
        """A step's last shout, which holds play if any of them does."""
        shouts = [shout for shout in map(self.wording.shout, events) if shout]
        return next((s for s in reversed(shouts) if s.hold), shouts[-1] if shouts else None)

    def verdict(self, outcome: GameOutcome) -> str:
        if outcome.abandoned:
            return "The game is abandoned. Whatever was at stake goes back, and nobody wins."
        return self.wording.verdict(outcome.view, outcome.winners)

    def reckoning(self, outcome: GameOutcome) -> list[str]:
        return [self.gains(outcome), *self.owed(outcome)]

    def gains(self, outcome: GameOutcome) -> str:
        changes = [
            f"{name} {'gains' if gain > 0 else 'loses'} {abs(gain):,}"
            for name, gain in zip(self.game.names, outcome.gains, strict=True)
            if gain
        ]
        if outcome.house:
            changes.append(f"the house takes {outcome.house:,}")
        if changes:
            return f"{listed(changes)}."
        currency = self.wording.currency
        return f"No {currency} {'change' if currency.endswith('s') else 'changes'} hands."

    def owed(self, outcome: GameOutcome) -> list[str]:
        """Sentences for the forfeit, and for each wager that is lost."""
        return [evening.owed(debt) for debt in outcome.debts]

    def asking_faces(self, throw: Throw) -> str:
        """The question to whoever types real dice."""
        pool = "+".join(f"{len([*run])}d{sides}" for sides, run in groupby(throw.sides))
        what = dice(len(throw.sides)) + ("" if set(throw.sides) == {6} else f" ({pool})")
        return f"Throw {what} for {throw.purpose or self.game.names[throw.seat]}"

    def _wording_of(self, happening: Happening) -> AnyWording:
        """The wording for one happening, which marks a stand-in's seat as such."""
        seat = happening.seat
        if seat is None or not happening.by_stand_in:
            return self.wording
        marked = copy(self.wording)
        marked.names = swapped(marked.names, seat, f"{marked.names[seat]} (stand-in)")
        return marked

    def _opening(self) -> list[Sentence]:
        game = self.game
        told = [Sentence(f"{self.title()}, with {listed(game.names)}.", "gold")]
        price, out = self.wording.coins(game.price), game.sitting_out
        if not game.in_knockout:
            told += [Sentence(f"{name} sits out, unable to pay {price}.", "bad") for name in out]
        elif out:
            are = "are" if out[1:] else "is"
            told.append(Sentence(f"{listed(out)} {are} out, unable to pay {price}.", "bad"))
        else:
            told.append(Sentence(f"It takes {price} to stay in the knockout."))
        told += map(Sentence, filter(None, [clock.allowance(game.options)]))
        wagers = zip(game.names, game.wagers, strict=True)
        return told + [
            Sentence(f"{name} wagers: {stake}", "gold") for name, stake in wagers if stake
        ]


def recap_length(update: Update, story: Sequence[Happening]) -> int:
    """How many past happenings to tell on joining: for a guest, all since their last move."""
    if update.role.keyboard or not update.seats:
        return _USUAL_RECAP
    return max(_USUAL_RECAP, len(_since_own_move(story, update.seats)))


def missed_by_guest(update: Update, story: Sequence[Happening], recap: int) -> list[Happening]:
    """What a guest has missed: nothing, unless somebody has played since their last move."""
    game = update.evening.game
    seats = [seat for seat, name in enumerate(game.names) if name in update.role.seats]
    if update.role.keyboard or not update.role.seats:
        return []
    # A whisper is shown by itself.
    since = _since_own_move(story[-recap:], seats)
    missed = [each for each in since if not any(isinstance(e, Whispered) for e in each.events)]
    if game.outcome:
        # The results tell the rest.
        return missed if any(each.by_stand_in and each.seat in seats for each in missed) else []
    has_begun = any(each.by_choice for each in story if each.step)
    is_news = any(each.by_stand_in or each.seat not in seats for each in missed)
    return missed if has_begun and is_news else []


def _since_own_move(story: Sequence[Happening], seats: Collection[int]) -> list[Happening]:
    def is_anothers(step: Happening) -> bool:
        return step.by_stand_in or not (step.by_choice and step.seat in seats)

    return [*takewhile(is_anothers, reversed(story[-_LONGEST_RECAP:]))][::-1]
