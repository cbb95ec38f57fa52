"""The files in which searches keep their results."""
