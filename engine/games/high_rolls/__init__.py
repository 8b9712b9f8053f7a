"""High Rolls: everyone throws the same dice, and the highest sum wins."""
