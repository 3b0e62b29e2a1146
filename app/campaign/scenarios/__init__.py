"""Preparing a battle: a draft, the edits made to it, and the line-up that fills its seats."""
