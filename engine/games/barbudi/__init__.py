"""Barbudi: shooter against fader at even money, with the whole table betting."""
