"""Triples: the highest three of a kind wins, unless 1-2-3 or 4-5-6 turns up first."""

from engine.games import Parts

PARTS = Parts(
    rules="engine.games.triples.rules:TriplesRules",
    coach="engine.games.triples.coach:TriplesCoach",
    feats="engine.games.triples.rules:feats",
    steps="engine.games.triples.rules:steps",
)
