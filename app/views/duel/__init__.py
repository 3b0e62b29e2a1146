"""The battle scene, called a duel in code: what static/js/duel needs to play an attack."""
