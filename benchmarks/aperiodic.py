"""Kites and darts, busy and settled, against SciPy and on the open plane.

`B34/S34` keeps a soup busy. Under Life it soon settles into ash.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from measuring import REPEATS, Row, check_agreement, compared, seconds, sized, timed
from sparse_life import adjacency_matrix, scipy_busy, scipy_life

from tessellife.core import Patch, Pattern, Universe
from tessellife.tilings import get_tiling, plane_of

BUSY, LIFE = "B34/S34", "B3/S23"
MILLION_SIDE = sized(1145, 40)


def soup(side: float) -> tuple[np.ndarray, np.ndarray]:
    """The tiles that meet a square, and which half of them are alive."""
    cells = plane_of(get_tiling("penrose-kite-dart")).cells_in(0, 0, side, side)
    return cells, np.random.default_rng(1).random(len(cells)) < 0.5


def against_scipy() -> Iterator[Row]:
    """Time soups in a Penrose patch against SciPy. Finding the neighbours counts for neither."""
    tiling = plane_of(get_tiling("penrose-kite-dart"))
    for label, rule, peer, side, generations in (
        ("Busy: `B34/S34`", BUSY, scipy_busy, sized(470, 40), 1000),
        ("Settling: Life", LIFE, scipy_life, sized(548, 40), 1000),
        ("Busy: `B34/S34`", BUSY, scipy_busy, MILLION_SIDE, 200),
        ("Settling: Life", LIFE, scipy_life, MILLION_SIDE, 200),
    ):
        cells, start = soup(side)
        pattern = Pattern.from_cells(tiling, rule, cells[start], bounds=Patch(0, 0, side, side))
        work = f"{label} on {len(cells):,} kites and darts, {generations:,} generations"
        run_peer = partial(peer, adjacency_matrix(tiling, cells), start, generations)
        expected = Pattern.from_cells(tiling, rule, cells[run_peer() == 1]).store
        theirs = min(timed(run_peer) for _ in range(REPEATS))
        for threads, cores in ((None, "all cores"), (1, "one core")):
            times = []
            for _ in range(REPEATS):
                universe = Universe.from_pattern(pattern, threads=threads)
                times.append(timed(partial(universe.step, generations)))
            check_agreement(work, universe.snapshot().store, expected)
            yield compared(f"{work}, {cores}", min(times), "SciPy sparse product", theirs)


def a_million_tiles() -> Iterator[Row]:
    """Time loading and running a million kites and darts on the open plane."""
    tiling = plane_of(get_tiling("penrose-kite-dart"))
    Universe.from_pattern(Pattern.from_cells(tiling, LIFE, [(0, 0, 0)])).step()  # loads kernels
    cells, start = soup(MILLION_SIDE)
    busy, life = (Pattern.from_cells(tiling, rule, cells[start]) for rule in (BUSY, LIFE))

    def best(title: str, work: Callable[[], None]) -> Row:
        return Row(title, seconds(min(timed(work) for _ in range(REPEATS))))

    loaded: list[Universe] = []

    def load() -> None:
        loaded[:] = [Universe.from_pattern(busy)]
        loaded[0].step()

    yield best("Loading a million kites and darts, and one generation", load)
    yield best("Busy: `B34/S34` on them, 50 generations", partial(loaded[0].step, 50))
    ash = Universe.from_pattern(life)
    ash.step(1000)
    yield best("Settled: Life's ash on them, 10,000 generations", partial(ash.step, 10_000))
