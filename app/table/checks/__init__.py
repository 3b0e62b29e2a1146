"""Checks and contests in a battle. They sit beside play, and never hold it up."""
