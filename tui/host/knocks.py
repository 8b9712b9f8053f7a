"""Who is asking for a seat: people who wait outside with a line of their own, and spectators."""

from collections.abc import Container
from typing import TypeVar

from engine.names import same_name
from tui.host.guests import Knocker

T = TypeVar("T")


class Knocks:
    def __init__(self) -> None:
        self._outside: dict[Knocker, str] = {}
        self._spectators: dict[object, str] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return (*self._outside.values(), *self._spectators.values())

    def name_of(self, spectator: object) -> str:
        """Give the name under which a spectator has knocked; empty if they have not."""
        return self._spectators.get(spectator, "")

    def add_spectator(self, spectator: object, name: str) -> None:
        self._spectators[spectator] = name

    def add_outside(self, knocker: Knocker, name: str) -> None:
        """Add somebody's knock, in place of any other under their name."""
        self.turn_down(name, "Your place has been taken by a newer connection with your code.")
        self._outside[knocker] = name

    def withdraw(self, knocker: object) -> None:
        self._outside = {each: name for each, name in self._outside.items() if each is not knocker}
        self._spectators.pop(knocker, None)

    def turn_down(self, name: str, reason: str) -> None:
        """End the knocks under a name. A spectator goes on watching."""
        for knocker in _called(name, self._outside):
            del self._outside[knocker]
            knocker.dismiss(reason)
        for spectator in _called(name, self._spectators):
            del self._spectators[spectator]

    def let_in(self, seats: Container[str]) -> None:
        """Let in those outside who now have one of these seats. Spectators must be admitted."""
        for knocker in [each for each, name in self._outside.items() if name in seats]:
            del self._outside[knocker]
            knocker.let_in()


def _called(name: str, knocks: dict[T, str]) -> list[T]:
    return [knocker for knocker, other in knocks.items() if same_name(name, [other]) is not None]
