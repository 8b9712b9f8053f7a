"""Farked: press your luck, and steal what the last seat left."""
