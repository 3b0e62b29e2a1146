"""Checks and contests, between battles and in them."""
