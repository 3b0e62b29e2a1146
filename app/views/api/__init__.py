"""The JSON API's view of a battle. `view.py` puts the parts together."""
