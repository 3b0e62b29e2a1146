"""Changes to a campaign's story, each in one transaction."""
