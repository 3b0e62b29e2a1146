"""The terrains that a campaign keeps, and choosing one to paint."""
