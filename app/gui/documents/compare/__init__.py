"""Two to four universes side by side, which run in step."""
