"""Going over games, and playing many: replays, reviews, grades, puzzles and simulation."""
