"""The running table. It alone holds the full state, the seed and the save."""
