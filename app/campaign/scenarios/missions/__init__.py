"""A scenario's mission as the editor sees it: its recipes, edits and findings."""
