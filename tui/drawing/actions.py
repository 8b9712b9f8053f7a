"""What a person can do, each declared once with its key and its label.

Keys, clicks, the footer and the command palette all deal in these same objects.
"""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from engine.records import Record

Result = TypeVar("Result")


class Action(Record, kw_only=True, cache_hash=True):
    """Something that a person can do. A subclass carries data, such as which step to go to.

    With a label it is listed in the palette, and with a key as well in the footer. With neither,
    only a click leads to it.
    """

    key: str = ""
    """A character, or a name such as "space", "enter" or "left"."""
    label: str = ""
    other_keys: tuple[str, ...] = ()
    shown_as: str = ""
    """How the key is written, if not as it is named: "esc"."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.other_keys) if self.key else self.other_keys

    @property
    def key_text(self) -> str:
        return self.shown_as or self.key


class Legend(Action):
    """One entry of the footer for several keys, such as "1-6 pick". It does nothing itself."""


class Unbound(Action):
    """A key that means nothing here."""


class Digit(Action):
    value: int


class NextOrPrevious(Action):
    """Goes to the next of several things, or to the one before."""

    by: int


class Common:
    """Actions that mean the same everywhere. As attributes, they can be cases of a `match`."""

    BACK = Action(key="escape", label="back", shown_as="esc")
    ERASE = Action(key="backspace")
    PALETTE = Action(key="ctrl+p", label="more", shown_as="^p")
    RULES = Action(key="?", label="rules")
    LEAVE = Action(key="q", label="leave")
    LOG = Action(key="l", label="log")


DIGITS = tuple(Digit(value, key=str(value)) for value in range(10))


def action_for(key: str, actions: Iterable[Action]) -> Action:
    """The first action that has this key, or else `Unbound`."""
    answering = (action for action in actions if key in action.keys)
    return next(answering, Unbound(key=key))


class ActionHandler(Generic[Result]):
    """Whatever lists and performs actions: a screen, a board or a picker."""

    def actions(self) -> Sequence[Action]:
        """All that has a key or a label here, offered or not, in the order of the footer."""
        return ()

    def is_offered(self, action: Action) -> bool:
        """Whether to list an action. An unlisted one's key still works, if only to say why not."""
        return True

    def perform(self, action: Action) -> Result:
        """Carry out an action. Raises Refused to say why nothing was done."""
        raise NotImplementedError

    def palette_actions(self) -> tuple[Action, ...]:
        """List what is offered, with anything that is worked out only when the palette opens."""
        return self.offered_actions()

    def offered_actions(self) -> tuple[Action, ...]:
        return tuple(each for each in self.actions() if each.label and self.is_offered(each))
