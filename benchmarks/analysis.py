"""How the cost of identifying an ash grows with its number of objects."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from measuring import REPEATS, Row, check_agreement, seconds, sized, timed

from tessellife.core import Pattern, Universe, identify
from tessellife.tilings import get_tiling, plane_of

SIZES = sized((1_000, 10_000), (100, 200))
ASHES = [("square", "Life ash, 2% gliders", 0.02), ("penrose-kite-dart", "kite and dart ash", 0)]
"""The tiling, a title, and the share of gliders."""
GLIDER = np.array([(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)])


@cache
def ash_of(tiling_name: str, objects: int, gliders: int) -> Pattern:
    """So many objects from the middle of a real soup's ash, with gliders flying away from it."""
    tiling = plane_of(get_tiling(tiling_name))
    half = math.sqrt(320 * objects * tiling.tile_area) / 2
    cells = tiling.cells_in(-half, -half, half, half)
    universe = Universe(tiling, "B3/S23")
    universe.set(cells[np.random.default_rng(1).random(len(cells)) < 0.35])
    verdict = identify(universe.snapshot(), generations=100_000)
    universe.step(verdict.generation)
    places = [
        one for each in verdict.objects if each.behaviour != "spaceship" for one in each.places
    ]
    places.sort(key=lambda place: np.abs(tiling.centres(place[:1])).max())
    kept = np.concatenate(places[: objects - gliders])
    fleet = [
        (GLIDER + np.array([round(2 * half) + 12 * n, round(2 * half), 0])) * (side, side, 1)
        for n in range(gliders // 2)
        for side in (1, -1)
    ]
    live = np.concatenate([kept[universe.get(kept) > 0], *fleet])
    return Pattern.from_cells(tiling, "B3/S23", live)


def cost_by_size() -> Iterator[Row]:
    """Time `identify` on ashes of two sizes, to show how its cost grows."""
    for tiling, title, glider_share in ASHES:
        work, times = f"Identify {title}, {SIZES[1]:,} objects", []
        for size in SIZES:
            ash = ash_of(tiling, size, round(glider_share * size))
            check_agreement(work, sum(each.count for each in identify(ash).objects), size)
            times.append(min(timed(lambda: identify(ash)) for _ in range(REPEATS)))  # noqa: B023
        small, large = times
        against = f"{SIZES[0]:,} objects: {seconds(small)}"
        yield Row(work, seconds(large), against, f"{large / small:.1f}× the time")
