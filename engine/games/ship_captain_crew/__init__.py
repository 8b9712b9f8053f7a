"""Ship, Captain and Crew: find a 6 and a 5 in three throws, then the best crew."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.ship_captain_crew.rules:ShipRules",
    coach="engine.games.ship_captain_crew.coach:ShipCoach",
    feats="engine.games.ship_captain_crew.rules:feats",
    steps="engine.games.ship_captain_crew.rules:steps",
)
