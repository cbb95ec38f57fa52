"""How each kind of search is shown and exported."""
