"""Routes by noun: the pages, the JSON API, the sockets, and who is asking."""
