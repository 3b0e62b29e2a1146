"""Sortie: a virtual tabletop. Every module here is internal; see docs/api.md for what is not."""
