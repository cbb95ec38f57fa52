"""A cell store in which equal squares are kept once, so that a vast regular pattern is small."""

from .store import Quadtree

__all__ = ["Quadtree"]
