"""A campaign's home."""
