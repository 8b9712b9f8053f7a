"""What the rivals say. It goes by the public story alone, is never saved, and uses no seed."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.hosting.story import Happening
from engine.session.log import Talked
from tui.rivals.voices import Cue, voice_of
from tui.words.wording import AnyWording

_QUIET_STEPS = 14
"""How many steps pass after one remark before the next, unless the game ends."""


class _Opening(NamedTuple):
    """A chance for a seat to speak: about whom, and about how much."""

    seat: int
    cue: Cue
    other: int | None = None
    amount: int = 0


class Banter:
    """Follows the story of each game in turn, and lets no rival say the same thing twice."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._greeted: set[str] = set()
        self._game = self._read = self._quiet_until = 0

    def remark(
        self, game: int, story: Sequence[Happening], wording: AnyWording, rivals: Mapping[int, str]
    ) -> Talked | None:
        """Read on in a game's public story, and give what is said of its latest step, if anything.

        What was said of earlier steps is worked out too, so as not to be repeated on resuming.
        """
        if game != self._game:
            self._game, self._read, self._quiet_until = game, 0, 0
        said = None
        for step in story[self._read :]:
            if step.step and not step.is_aside:
                said = self._about(step, wording, rivals)
        self._read = len(story)
        return said

    def _about(
        self, step: Happening, wording: AnyWording, rivals: Mapping[int, str]
    ) -> Talked | None:
        if step.step < self._quiet_until and not step.outcome:
            return None
        for seat, cue, other, amount in self._openings(step, wording, rivals):
            blanks = {"name": "" if other is None else wording.names[other], "sum": amount}
            sayings = [
                saying
                for saying in voice_of(rivals[seat]).says[cue]
                if saying not in self._used
                and all(value or f"{{{key}}}" not in saying for key, value in blanks.items())
            ]
            if sayings:
                saying = Random(f"{self._game} {step.step} {step.public}").choice(sayings)
                self._used.add(saying)
                self._greeted.add(rivals[seat])
                self._quiet_until = step.step + _QUIET_STEPS
                text = saying.format(name=blanks["name"], sum=f"{amount:,}")
                return Talked(wording.names[seat], text)
        return None

    def _openings(
        self, step: Happening, wording: AnyWording, rivals: Mapping[int, str]
    ) -> Iterator[_Opening]:
        """Who might speak of a step, those whom it concerns first. The rest take it in turns."""
        seats = sorted(rivals, key=lambda seat: (seat + step.step) % len(wording.names))
        if step.outcome:
            winners = step.outcome.winners
            yield from (_Opening(seat, "wins") for seat in seats if seat in winners)
            if winners:
                yield from (_Opening(s, "loses", winners[0]) for s in seats if s not in winners)
            return
        for gainer, loser, amount in filter(None, map(wording.upset, step.public)):
            if gainer is not None:
                if gainer in rivals:
                    yield _Opening(gainer, "gains", loser, amount)
                robbed = (seat for seat in seats if seat != gainer and loser in (seat, None))
                yield from (_Opening(seat, "robbed", gainer, amount) for seat in robbed)
            else:
                if loser in rivals:
                    yield _Opening(loser, "slips", None, amount)
                yield from (_Opening(s, "jeers", loser, amount) for s in seats if s != loser)
        if step.seat in rivals and rivals[step.seat] not in self._greeted:
            yield _Opening(step.seat, "hello")
