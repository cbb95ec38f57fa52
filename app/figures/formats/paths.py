"""Polygons from numpy into Qt."""

import math

import numpy as np
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath

from ....tilings.arrays import Floats, Points

_ELEMENT = np.dtype([("draws", ">i4"), ("point", ">f8", 2)])
_MOVE, _LINE, _CURVE, _MORE_OF_CURVE = range(4)


def path_of(corners: Points, turns: Floats | None = None) -> QPainterPath:
    """A Qt path with one closed subpath for each polygon of an (n, m, 2) array.

    `turns` makes arcs of the edges, as in `Tiles`.
    The path is written in Qt's stream format and read back, which takes no Python call a corner.
    """
    path = QPainterPath()
    if not len(corners):
        return path
    points = corners if turns is None else _curves(corners, turns)
    elements = np.empty((len(points), points.shape[1] + 1), _ELEMENT)
    edge = [_LINE] if turns is None else [_CURVE, _MORE_OF_CURVE, _MORE_OF_CURVE]
    elements["draws"] = [_MOVE, *edge * (points.shape[1] // len(edge))]
    elements["point"] = np.concatenate([points, points[:, :1]], axis=1)
    count, last_start, winding_fill = elements.size, elements.size - elements.shape[1], 1
    head, tail = np.array([count], ">i4"), np.array([last_start, winding_fill], ">i4")
    stream = QByteArray(head.tobytes() + elements.tobytes() + tail.tobytes())
    QDataStream(stream) >> path
    return path


def _curves(corners: Points, turns: Floats) -> Points:
    """Arcs as cubic Bézier curves: the start and the two control points of each.

    As with Qt's own arcs, no curve turns by more than a right angle.
    """
    starts = corners @ (1, 1j)
    if abs(turns).max() > math.pi / 2:
        middles = starts + (np.roll(starts, -1, axis=1) - starts) * (1 - 1j * np.tan(turns / 4)) / 2
        starts = np.stack([starts, middles], axis=2).reshape(len(starts), -1)
        turns = np.repeat(turns / 2, 2, axis=1)
    ends = np.roll(starts, -1, axis=1)
    handles, tilts = (ends - starts) / (3 * np.cos(turns / 4) ** 2), np.exp(0.5j * turns)
    points = np.stack([starts, starts + handles / tilts, ends - handles * tilts], axis=2)
    return np.stack([points.real, points.imag], axis=3).reshape(len(points), -1, 2)
