"""A battle told as text, for a forum or a group."""
