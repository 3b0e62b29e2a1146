"""Dice commands, as people type them to the dice bots of QQ."""
