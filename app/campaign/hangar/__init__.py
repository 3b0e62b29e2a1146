"""A campaign's machines, and how new ones come in."""
