"""Exact odds, built from the same functions that the rules resolve an attack with."""
