"""Barbudi: shooter against fader at even money, with the whole table betting."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.barbudi.rules:BarbudiRules",
    casual="engine.games.barbudi.bots:casual",
    expert="engine.games.barbudi.bots:expert",
    habits="engine.games.barbudi.habits:HABITS",
    coach="engine.games.barbudi.coach:BarbudiCoach",
    feats="engine.games.barbudi.rules:feats",
    records_ignore=("rounds",),
    steps="engine.games.barbudi.rules:steps",
    seconds_a_step=5,
)
