"""A mission in play: its conditions, progress, commands and events. `table/triggers.py` runs it."""
