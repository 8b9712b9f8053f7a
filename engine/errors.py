"""The engine's exceptions. Every message is fit to show to a player."""


class Refused(Exception):
    """A request that cannot be met. Nothing has changed."""


class IllegalMove(Refused):
    """A move or a throw that the rules do not allow at this point."""


class Impossible(Exception):
    """A log entry that no game could have produced."""
