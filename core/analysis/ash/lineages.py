"""The kernel that finds the period and the shift of each lineage.

A lineage is a set of live cells with all that they give rise to, such as one glider over a whole
recording. `trace_lineages` in `separation.py` finds them.

    nodes[START:END]   a lineage's live cells, frame by frame, in order of address
    times[START:END]   the frame that each of those is in
"""

from ....tilings.arrays import Cells, Int64s
from ....tilings.compiled import inlined, kernel
from ...stores.cell_store import States
from .cell_graph import Numbers, Prints
from .separation import END, KEY, PERIOD, START, phase_key

SHIFT = KEY + 1
"""A lineage's row is an object's, followed by how far each of its cells' three numbers moves."""


@inlined
def _frame_start(times: Int64s, start: int, end: int, time: int) -> int:
    """The index at which a lineage's cells of one frame begin, counting back from their end."""
    while end > start and times[end - 1] == time:
        end -= 1
    return end


@inlined
def _is_moved_copy(
    cells: Cells, frame: States, nodes: Numbers, final: States, last: Numbers
) -> bool:
    """Whether the `last` nodes in the final frame are the `nodes` of an earlier one, shifted."""
    if len(nodes) != len(last):
        return False
    for n in range(len(last)):
        then, now = nodes[n], last[n]
        if frame[then] != final[now]:
            return False
        for axis in range(3):
            if cells[now, axis] - cells[then, axis] != cells[last[0], axis] - cells[nodes[0], axis]:
                return False
    return True


@kernel
def find_recurrences(
    cells: Cells,
    frames: States,
    nodes: Numbers,
    times: Int64s,
    prints: Prints,
    parity: int,
    stride: int,
    movable: int,
    rows: Int64s,
) -> None:
    """Fill in the rows of the lineages that recur. START and END are given, and the rest is 0.

    The period is the time since the lineage last had the shape that it has in the final frame.
    The key is a hash of that shape. Only the first `movable` of a cell's numbers may change.
    """
    final = len(frames) - 1
    for row in rows:
        end = _frame_start(times, row[START], row[END], final)
        last = nodes[end : row[END]]
        for period in range(1, final + 1 if len(last) else 0):
            start = _frame_start(times, row[START], end, final - period)
            then, end = nodes[start:end], start
            if period % stride or not _is_moved_copy(
                cells, frames[final - period], then, frames[final], last
            ):
                continue
            is_possible = True
            for axis in range(3):
                row[SHIFT + axis] = cells[last[0], axis] - cells[then[0], axis]
                is_possible &= axis < movable or row[SHIFT + axis] == 0
            for axis in range(3):
                row[SHIFT + axis] *= is_possible
            if is_possible:
                row[PERIOD] = period
                row[KEY] = phase_key(frames[final], last, prints, 0) + (parity + final) % stride
                break
