"""High Rolls: everyone throws the same dice, and the highest sum wins."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.high_rolls.rules:HighRollsRules",
    coach="engine.games.high_rolls.coach:HighRollsCoach",
    feats="engine.games.high_rolls.rules:feats",
    records_ignore=("best_of_three",),
    steps="engine.games.high_rolls.rules:steps",
)
