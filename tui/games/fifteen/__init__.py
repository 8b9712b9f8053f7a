"""Fifteen at the table."""
