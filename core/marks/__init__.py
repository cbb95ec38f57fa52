"""Marks: the trail, marked cells and walls, as in Golly's History and Super rules."""

from .layer import Family, Marks

__all__ = ["Family", "Marks"]
