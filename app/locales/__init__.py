"""The languages that Sortie speaks. English is the source; the catalogs in `zh` translate it."""
