"""Everything that a player sees: the command line, plain mode and the full screen."""

__all__: list[str] = []
