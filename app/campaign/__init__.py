"""What a campaign keeps between battles, and what may be done with it. Pure, like the rules.

Its values are stored as JSON, so a new field needs a default.
"""
