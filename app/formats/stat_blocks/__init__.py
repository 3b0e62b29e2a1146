"""Machines as forum text: a name, `label: value` lines, then one line a weapon."""
