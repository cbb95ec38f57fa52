"""The files of MCell, and the rules of its games."""
