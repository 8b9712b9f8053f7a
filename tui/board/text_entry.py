"""The actions of whatever takes text."""

from tui.drawing.actions import Action, Legend


class TakesText(Legend):
    """Among the actions of whatever takes `Pasted`, and answers for every `Unbound` character."""


class Pasted(Action):
    text: str
