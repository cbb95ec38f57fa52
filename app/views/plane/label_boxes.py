"""How much room labels take, as an estimate that needs no font."""

import numpy as np

from ....core import Label, Pattern
from ....core.labels import label_points
from ....tilings.arrays import Points
from ...figures.lettering import ems_of

LINE_HEIGHT, PADDING = 1.25, 0.5
"""A label's line height, and its padding on both sides together, in heights of its letters."""


def plate_size(label: Label) -> tuple[float, float]:
    """The width and height of the plate behind a label, in multiples of its letters' height."""
    lines = label.text.split("\n")
    return max(map(_width, lines)) + PADDING, len(lines) * LINE_HEIGHT


def _width(line: str) -> float:
    wide, narrow = (sum(map(line.count, letters)) for letters in ("mw%&<>+=#~—", "fijlrtI.,:;!' "))
    return 1.1 * (ems_of(line) + 0.3 * wide - 0.25 * narrow)


def label_corners(pattern: Pattern) -> Points:
    """Two opposite corners of each of a pattern's labels, as one list of points."""
    tiling, labels = pattern.plane, pattern.labels
    sizes = [np.multiply(plate_size(label), label.height_on(tiling)) for label in labels]
    middles, halves = label_points(tiling, labels), np.reshape(sizes, (-1, 2)) / 2
    return np.concatenate([middles - halves, middles + halves])
