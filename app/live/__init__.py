"""The one write path of a battle, and its listeners."""
