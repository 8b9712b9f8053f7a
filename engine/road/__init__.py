"""The road: today's houses, the route that a seed draws from them, and bots' runs."""
