"""Sizes and offsets in words, in the units that suit each tiling."""

import math

import numpy as np

from .arrays import Box, Points
from .space import Space
from .tiling import Tiling


def spell_length(length: float) -> str:
    """A number with at most two decimals, and a proper minus sign."""
    text = f"{length:z,.2f}".rstrip("0").rstrip(".") if abs(length) < 1e15 else f"{length:.3g}"
    return text.replace("-", "−")


def spell_size(tiling: Tiling, box: Box) -> str:
    """A box's width and height: in cells on a grid of squares, and otherwise in edges."""
    if not _is_grid(tiling):
        sides = (spell_length(round(side, 1)) for side in (box[2] - box[0], box[3] - box[1]))
        return "{} × {} edges".format(*sides)
    centre = tiling.centres(tiling.sample()[:1])[0]
    counts = np.floor(box[2:] - centre) - np.ceil(box[:2] - centre) + 1
    return " × ".join(map(spell_length, counts))


def spell_offset(tiling: Space, move: Points, whole: bool = False) -> str:
    """A move: in edges, or if the space repeats in steps along its vectors.

    With `whole`, the steps are rounded.
    """
    if tiling.translations is None:
        return f"{_bracketed(move) if len(move) > 1 else spell_length(move[0])} edges"
    steps = move @ np.linalg.inv(tiling.translations.vectors)
    unit = "repeats of the tiling" if tiling.lattice and tiling.lattice.unit_size > 1 else "cells"
    return f"{_bracketed(np.floor(steps + 0.5001) if whole else steps)} {unit}"


def _bracketed(numbers: Points) -> str:
    """Numbers in brackets, with no commas but those between them."""
    return "({})".format(", ".join(spell_length(each).replace(",", "") for each in numbers))


def spell_distance(move: Points) -> str:
    length = spell_length(math.hypot(*move))
    return "1 edge" if length == "1" else f"{length} edges"


def _is_grid(tiling: Tiling) -> bool:
    lattice = tiling.lattice
    return bool(lattice and lattice.unit_size == 1 and np.array_equal(lattice.vectors, np.eye(2)))
