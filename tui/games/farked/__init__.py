"""Farked at the table."""
