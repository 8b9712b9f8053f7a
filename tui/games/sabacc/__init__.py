"""Sabacc dice at the table."""
