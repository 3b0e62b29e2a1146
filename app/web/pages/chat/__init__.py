"""The chat on a campaign's home and on its battle pages."""
