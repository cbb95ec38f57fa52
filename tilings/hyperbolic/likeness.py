"""Finding the symmetries that take one shape onto another. It loads numba."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Cells, Int64s
from ..symmetry import Symmetry
from ..translations import Phase
from . import frames_kernel
from .motion import Flag, Pose
from .moves import FlagMove
from .symbol import Schlafli

_exact_steps = cache(frames_kernel.exact_steps)


class _Form(NamedTuple):
    """What a shape is like, wherever it lies."""

    key: int
    flag: Flag
    """A flag that lies alike in every shape with that key."""
    turns: int
    """How many turns leave it as it is, counting the one by no angle."""


@cache
def exact_turns(symbol: Schlafli) -> Int64s:
    """For each edge, the number modulo a prime that stands for a turn from edge 0 to it."""
    return np.array(frames_kernel.roots_of_unity(symbol.p))


def exact_frames(space: Any, cells: Cells) -> tuple[Int64s, Int64s]:
    """Where each cell lies from the first, exactly, as the rows of matrices modulo a prime."""
    if not len(cells):
        return np.zeros((0, 2), np.int64), np.zeros((0, 2), np.int64)
    walk = space.atlas.walk(Pose.of(cells[0]).cell, cells)
    tops, bottoms = np.empty((2, len(walk.steps), 2), np.int64)
    frames_kernel.fill_frames(walk.steps, _exact_steps(space.symbol), tops, bottoms)
    return tops[walk.ends], bottoms[walk.ends]


def _form_of(space: Any, phase: Phase, mirrored: bool = False) -> _Form:
    (cells, states), nodes = phase, np.arange(len(phase[0]), dtype=np.int32)
    key, anchor, edge, ties = frames_kernel.least_flag(
        states.copy(), nodes, *exact_frames(space, cells), int(mirrored), exact_turns(space.symbol)
    )
    return _Form(key, Flag(Pose.of(cells[anchor]).cell, edge), ties)


def move_onto(space: Any, earlier: Phase, later: Phase) -> FlagMove | None:
    """A move or a turn that takes one shape onto another, if their hashes show one."""
    first, second = _form_of(space, earlier), _form_of(space, later)
    flag = Flag(second.flag.cell, (second.flag.edge - first.flag.edge) % space.symbol.p)
    return FlagMove(space, first.flag.cell, flag) if first.key == second.key else None


def symmetries_onto(space: Any, earlier: Phase, later: Phase) -> tuple[Symmetry, ...]:
    """The turns, each about its own centre, and the reflections that take one shape onto another.

    Nothing fixes a direction here, so the reflections are merely spread evenly.
    """
    key, _, count = _form_of(space, later)
    angles, found = 360 * np.arange(count) / count, []
    if (move := move_onto(space, earlier, later)) and move.is_turn:
        found += [Symmetry(round(move.degrees + each, 2) % 360) for each in angles.tolist()]
    if _form_of(space, earlier, mirrored=True).key == key:
        found += [Symmetry(round(each, 2), mirrored=True) for each in angles.tolist()]
    return tuple(sorted(found, key=lambda each: each[::-1]))
