"""The road: its houses, the route that a seed draws from them, and bots' runs."""
