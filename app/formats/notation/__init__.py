"""How people write machines down: the words that stat blocks and spreadsheets share."""
