"""The engine for any tiling, which looks each cell's neighbours up in a table."""
