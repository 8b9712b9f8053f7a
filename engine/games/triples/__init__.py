"""Triples: the highest three of a kind wins, unless 1-2-3 or 4-5-6 turns up first."""
