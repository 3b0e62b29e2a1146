"""The story: its pages for players, its editor, packs, and starting one with no GM."""
