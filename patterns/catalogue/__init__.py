"""The library: the patterns that come with Tessellife, those that a user keeps, and their names."""
