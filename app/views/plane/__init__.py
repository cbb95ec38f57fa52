"""The view of a tiling in the plane."""
