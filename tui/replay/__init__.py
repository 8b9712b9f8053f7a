"""Stepping through a game that has been played, and its review."""
