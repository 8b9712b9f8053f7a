"""The rivals' cards: who they are, and what a person has found out about them."""
