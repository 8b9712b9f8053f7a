"""The actions of whatever takes text."""

from tui.drawing.actions import Action, Legend


class TakesText(Legend):
    """Marks a handler that takes `Pasted` text and answers for every `Unbound` character."""


class Typing(TakesText):
    """Marks a field that is being typed in, so that the table leaves it the letter keys."""


class Pasted(Action):
    text: str
