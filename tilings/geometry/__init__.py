"""What is worked out from the polygons of a tiling of the plane."""
