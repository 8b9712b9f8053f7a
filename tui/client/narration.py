"""A game told step by step, to one viewer."""

from itertools import groupby
from typing import NamedTuple

from engine.game import Game
from engine.rules import ONLOOKER, Throw
from engine.text import listed
from tui.games import wording_for
from tui.words.phrases import coins, dice
from tui.words.wording import Shout, Tone


class Told(NamedTuple):
    text: str
    tone: Tone | None = None


class Narrator:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.wording = wording_for(game.rules)

    def title(self) -> str:
        return f"Game {self.game.number}: {self.wording.headline()}"

    def step(self, position: int, viewer: int) -> list[Told]:
        """What the viewer is told of the step that led to a position."""
        game, wording = self.game, self.wording
        told = [] if position else self._opening()
        for event in game.seen(position, viewer):
            if text := wording.tell(event):
                shout = wording.shout(event)
                told.append(Told(text, shout.tone if shout else None))
        if game.ended and position == game.position:
            told.append(Told(self.verdict(), "gold"))
        return told

    def shout(self, position: int, viewer: int) -> Shout | None:
        """The step's last shout, which holds play if any of them does."""
        shouts = [s for s in map(self.wording.shout, self.game.seen(position, viewer)) if s]
        return next(
            (each for each in reversed(shouts) if each.hold), shouts[-1] if shouts else None
        )

    def latest_shout(self, position: int, viewer: int) -> Shout | None:
        """That of the last step which the viewer saw: a secret step must not end a shout."""
        return self.shout(self.game.last_seen(position, viewer), viewer)

    def verdict(self) -> str:
        game = self.game
        winners = game.ended.winners if game.ended else ()
        return self.wording.verdict(game.rules.view(game.state, ONLOOKER), winners)

    def gains(self) -> str:
        game = self.game
        changes = [
            f"{name} {'gains' if gain > 0 else 'loses'} {abs(gain):,}"
            for name, gain in zip(game.names, game.gains, strict=True)
            if gain
        ]
        if game.ended and game.ended.house:
            changes.append(f"the house takes {game.ended.house:,}")
        return f"{listed(changes)}." if changes else "No coins change hands."

    def forfeit(self) -> str:
        """Who owes the forfeit; empty if nobody does."""
        game, owed = self.game, self.game.options.text("forfeit")
        losers = [s for s in game.rules.seats if game.ended and s not in game.ended.winners]
        if not owed or not losers:
            return ""
        return f"{self.wording.who(losers)} {'owe' if losers[1:] else 'owes'} the forfeit: {owed}"

    def asking_faces(self, throw: Throw) -> str:
        """The question to whoever types real dice."""
        pool = "+".join(f"{len([*run])}d{sides}" for sides, run in groupby(throw.sides))
        what = dice(len(throw.sides)) + ("" if set(throw.sides) == {6} else f" ({pool})")
        return f"Throw {what} for {throw.purpose or self.game.names[throw.seat]}"

    def _opening(self) -> list[Told]:
        game = self.game
        told = [Told(f"{self.title()}, with {listed(game.names)}.", "gold")]
        price = coins(game.rules.price(game.options))
        told += [
            Told(f"{name} sits out, unable to pay {price}.", "bad") for name in game.sitting_out
        ]
        return told
