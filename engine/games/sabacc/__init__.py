"""Sabacc dice: poker with hidden dice, skill rolls and cheating."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.sabacc.rules:SabaccRules",
    casual="engine.games.sabacc.bots:casual",
    expert="engine.games.sabacc.bots:expert",
    habits="engine.games.sabacc.habits:HABITS",
    coach="engine.games.sabacc.coach:SabaccCoach",
    feats="engine.games.sabacc.rules:feats",
    records_ignore=("hands",),
    title="engine.games.sabacc.about:title",
    yardstick="engine.games.sabacc.bots:YARDSTICK",
    steps="engine.games.sabacc.rules:steps",
    solver="engine.games.sabacc.solver.solve:files",
    seconds_a_step=6,
)
