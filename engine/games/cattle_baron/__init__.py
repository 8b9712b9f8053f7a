"""Cattle Baron: round up the fattest herd, and keep it from your neighbours."""
