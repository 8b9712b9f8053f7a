"""The actions of whatever takes text."""

from tui.drawing.actions import Action, Legend


class TakesText(Legend):
    """Marks a handler that takes `Pasted` text and answers for every `Unbound` character."""


class Typing(TakesText):
    """Among the actions of a field that is being typed in. The table then leaves it the letters."""


class Pasted(Action):
    text: str
