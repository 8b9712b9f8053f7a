"""Cattle Baron: round up the fattest herd, and keep it from your neighbours."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.cattle_baron.rules:CattleBaronRules",
    casual="engine.games.cattle_baron.bots:casual",
    expert="engine.games.cattle_baron.bots:expert",
    habits="engine.games.cattle_baron.habits:HABITS",
    coach="engine.games.cattle_baron.coach:CattleBaronCoach",
    feats="engine.games.cattle_baron.rules:feats",
    yardstick="engine.games.cattle_baron.bots:YARDSTICK",
    steps="engine.games.cattle_baron.rules:steps",
    seconds_a_step=8,
)
