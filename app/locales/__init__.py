"""The languages that Sortie speaks. English is the source; `zh.po` translates it."""
