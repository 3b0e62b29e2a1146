"""Funds, upgrades and parts between battles. None of it is in the game's own text."""
