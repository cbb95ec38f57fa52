"""The view of the line, with its past below it."""
