"""Ammann and Beenker's squares and rhombs."""

from .multigrid import Multigrid
from .multigrid_tiling import RhombTiling


def ammann_beenker() -> RhombTiling:
    """The Ammann–Beenker tiling, with eight-fold symmetry about (1 + √2, −1).

    Offsets of 1/2 give that symmetry, and no three lines meet.
    """
    grid = Multigrid(grids=4, degrees_apart=45, offset_denominator=2, surd=2)
    return RhombTiling("ammann-beenker", "Ammann–Beenker", grid, ("square", "rhomb"))
