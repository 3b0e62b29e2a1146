"""The parts of a view of the JSON API, which `views/api.py` puts together."""
