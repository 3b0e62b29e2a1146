"""The pages, and the fragments and socket that keep them live."""
