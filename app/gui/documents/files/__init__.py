"""Patterns in and out of the window: files, the clipboard and the user's library."""
