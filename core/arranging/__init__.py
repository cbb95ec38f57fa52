"""Moving, turning and joining whole patterns, which `Pattern` offers as methods."""
