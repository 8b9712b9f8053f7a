"""The actions of whatever takes text."""

from tui.drawing.actions import Action, Legend


class TakesText(Legend):
    """Marks a handler that takes `Pasted` text and answers for every `Unbound` character."""


class Pasted(Action):
    text: str
