"""The intermission's changes. Each checks and writes in one transaction."""
