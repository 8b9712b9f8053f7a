"""Cattle Baron at the table."""
