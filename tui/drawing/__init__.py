"""Boards and what they are drawn with: lines of Rich text, in inks that a theme colours."""
