"""Polygons from numpy into Qt."""

import numpy as np
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath

from ....tilings.arrays import Points

_ELEMENT = np.dtype([("draws", ">i4"), ("point", ">f8", 2)])


def path_of(corners: Points) -> QPainterPath:
    """A Qt path with one closed subpath for each polygon of an (n, m, 2) array.

    It is written in Qt's stream format and read back, which takes no Python call a corner.
    """
    path = QPainterPath()
    if not len(corners):
        return path
    elements = np.ones((len(corners), corners.shape[1] + 1), _ELEMENT)
    elements["draws"][:, 0] = 0
    elements["point"] = np.concatenate([corners, corners[:, :1]], axis=1)
    count, last_start, winding_fill = elements.size, elements.size - elements.shape[1], 1
    head, tail = np.array([count], ">i4"), np.array([last_start, winding_fill], ">i4")
    stream = QByteArray(head.tobytes() + elements.tobytes() + tail.tobytes())
    QDataStream(stream) >> path
    return path
