"""Painting the plane from so far out that a live cell is a dot."""
