"""Golly's macrocell files, which hold a quadtree."""
