"""What Sortie changes in uvicorn's handling of a connection."""
