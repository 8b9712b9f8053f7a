"""Sabacc dice: poker with hidden dice, skill rolls and cheating."""
