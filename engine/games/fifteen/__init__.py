"""Fifteen: four dice go round until somebody throws exactly 15."""
