"""Fifteen: four dice go round until somebody throws exactly 15."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.fifteen.rules:FifteenRules",
    coach="engine.games.fifteen.coach:FifteenCoach",
    feats="engine.games.fifteen.rules:feats",
    steps="engine.games.fifteen.rules:steps",
)
