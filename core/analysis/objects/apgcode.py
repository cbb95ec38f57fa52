"""The codes by which apgsearch and Catagolue know objects on squares."""

import re
from collections.abc import Sequence

import numpy as np

from ....tilings.arrays import Cells, Int64s
from ....tilings.symmetry import Symmetry

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def apgcode(
    phases: Sequence[Cells], period: int, moves: bool, symmetries: Sequence[Symmetry]
) -> str:
    """An object's apgcode: the shortest encoding of any phase under any of the symmetries.

    ASCII order breaks ties.
    """
    matrices = [np.rint(each.matrix).astype(np.int64) for each in symmetries]
    spellings = (_spelling(cells[:, :2] @ matrix) for cells in phases for matrix in matrices)
    kind = f"q{period}" if moves else f"p{period}" if period > 1 else f"s{len(phases[0])}"
    return f"x{kind}_{min(spellings, key=lambda text: (len(text), text))}"


def _spelling(points: Int64s) -> str:
    """Encode (x, y) points in the extended Wechsler format.

    The pattern is cut into strips five cells high, with `z` between them. Each column of a strip is
    one digit, and runs of zeros are abbreviated.
    """
    x, y = (points - points.min(axis=0)).T
    strips = np.zeros((y.max() // 5 + 1, x.max() + 1), np.int64)
    np.add.at(strips, (y // 5, x), 1 << y % 5)
    text = "z".join("".join(DIGITS[n] for n in strip).rstrip("0") for strip in strips.tolist())
    return re.sub(
        "0{2,39}",
        lambda run: "wx"[len(run[0]) - 2] if len(run[0]) < 4 else "y" + DIGITS[len(run[0]) - 4],
        text,
    )
