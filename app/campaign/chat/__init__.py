"""What is said and rolled in a campaign's chat."""
