"""The solver that builds the shipped strategies. Play never imports it or NumPy."""
