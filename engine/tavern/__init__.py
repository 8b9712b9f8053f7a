"""What the tavern games share: they have no choices, and are played in rounds of throws."""
