"""The board that the four tavern games share, and its parts."""
