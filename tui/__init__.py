"""Everything that a player sees: the command line, plain mode and the full screen."""

from engine.coach import look_for_solutions_in

__all__: list[str] = []

# Here, since every process that coaches imports this package: worker processes too.
look_for_solutions_in("saves.solutions:recall")
