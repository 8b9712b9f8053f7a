"""Farked: press your luck, and steal what the last seat left."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.farked.rules:FarkedRules",
    casual="engine.games.farked.bots:casual",
    expert="engine.games.farked.bots:expert",
    habits="engine.games.farked.habits:HABITS",
    coach="engine.games.farked.coach:FarkedCoach",
    feats="engine.games.farked.rules:feats",
    yardstick="engine.games.farked.bots:YARDSTICK",
    steps="engine.games.farked.rules:steps",
    solver="engine.games.farked.solver:shipped_files",
    title="engine.games.farked.about:title",
    records_ignore=("target",),
)
