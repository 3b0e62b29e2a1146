"""Each part of the product, used as a browser or a host would use it."""
