"""What the rivals say. It goes by the public story alone, is never saved, and uses no seed."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from engine.hosting.story import Happening
from engine.rules import ONLOOKER
from engine.session.log import Talked
from tui.client.table import TableClient
from tui.games import wording_for
from tui.rivals.seats import rivals_in
from tui.rivals.voices import Cue, voice_of
from tui.words.wording import AnyWording

_STILL_NEWS = 4
"""A screen that hurries past more steps than this drops what was said of them."""
_QUIET_STEPS = 20
"""How many steps pass after one remark before the next, unless the game ends."""


class _Opening(NamedTuple):
    """A chance for a seat to speak: about whom, and about how much."""

    seat: int
    cue: Cue
    other: int | None = None
    amount: int = 0


class Banter:
    """Follows a table's games, and lets no rival say the same thing twice."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._used: set[str] = set()
        self._greeted: dict[str, int] = {}
        """The game in which each rival said hello. One does in each, until all have."""
        self._game, self._missed = client.game.number, len(client.stories[ONLOOKER])
        self._read = self._quiet_until = 0

    def remark(self) -> Talked | None:
        """What is said of the steps shown since the last call, if anything.

        What was said before sitting down is worked out too, so as not to be said again.
        """
        client, said = self._client, None
        story, rivals = client.stories[ONLOOKER], rivals_in(client.update.evening)
        if client.game.number != self._game:
            self._game, self._missed, self._read, self._quiet_until = client.game.number, 0, 0, 0
        if not rivals or len(story) in (self._missed, self._read):
            return None
        wording = wording_for(client.game.rules)
        for at, step in enumerate(story[self._read :], self._read):
            remark = None if step.is_aside or not at else self._about(step, wording, rivals)
            if remark and at >= max(self._missed, len(story) - _STILL_NEWS):
                said = remark
        self._read, self._missed = len(story), 0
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
                if cue == "hello":
                    self._greeted[rivals[seat]] = self._game
                else:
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
                if loser is not None and loser in rivals:
                    yield _Opening(loser, "slips", None, amount)
                yield from (_Opening(s, "jeers", loser, amount) for s in seats if s != loser)
        may_greet = self._game not in self._greeted.values()
        newcomers = (seat for seat in seats if rivals[seat] not in self._greeted)
        yield from (
            _Opening(seat, "hello") for seat in newcomers if may_greet and seat == step.seat
        )
