"""The Library panel: cards of patterns, from the library or from a folder."""
