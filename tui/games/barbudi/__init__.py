"""Barbudi at the table."""
