"""Repeat the selection, or else everything, in a row. The tiling must be periodic."""

import sys

import numpy as np

COPIES = 4
GAP = 6  # repeat units between one copy and the next
ADVANCE = 0  # generations by which each copy is ahead of the one before


def edit(pattern, selection):
    part = pattern if selection is None else selection
    if not part.population:
        sys.exit("there are no live cells to repeat")
    if not pattern.tiling.translations:
        sys.exit(f"a row needs a periodic tiling, and {pattern.tiling.name} is not one")
    step = int(np.ptp(part.cells[:, 0])) + 1 + GAP
    for n in range(1, COPIES + 1):
        pattern |= part.after(n * ADVANCE).moved(n * step, 0)
    print(f"Added {COPIES} copies, {step} repeat units apart.")
    return pattern
