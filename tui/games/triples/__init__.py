"""Triples at the table."""
