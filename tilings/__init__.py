"""Spaces and tilings: which cells there are, which touch, and where each lies."""

from .needs import lattice_of, plane_of, translations_of
from .registry import get_tiling, tiling_names
from .space import Space
from .tiling import Tiling

__all__ = [
    "Space",
    "Tiling",
    "get_tiling",
    "lattice_of",
    "plane_of",
    "tiling_names",
    "translations_of",
]
