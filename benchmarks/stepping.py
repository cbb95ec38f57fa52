"""The engines against Golly and against each other."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from measuring import REPEATS, Row, check_agreement, compared, sized, timed

from tessellife.core import Parallelogram, Pattern, Torus, Universe
from tessellife.core.engines import EngineName
from tessellife.patterns import load, save
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling

SIDE = sized(2048, 128)


def soup(tiling: str, rule: str, side: int) -> Pattern:
    """A random pattern in which half the cells live, so many repeat units each way."""
    tiles = len(get_tiling(tiling).sample())
    alive = np.random.default_rng(1).random((side, side, tiles)) < 0.5
    return Pattern.from_cells(get_tiling(tiling), rule, np.argwhere(alive))


def our_stepping(
    pattern: Pattern, generations: int, threads: int | None = None, engine: EngineName = "direct"
) -> tuple[float, int]:
    """Our best time to run a pattern, and its final population."""
    times = []
    for _ in range(REPEATS):
        universe = Universe.from_pattern(pattern, threads=threads, engine=engine)
        times.append(timed(partial(universe.step, generations)))
    return min(times), universe.population


def golly_stepping(path: Path, generations: int, algorithm: str) -> tuple[float, int]:
    """The best time of bgolly on a file, without reading it, and the final population."""
    times, count = [], str(generations)
    command = ["bgolly", "-a", algorithm, "-M", "2048", "-b", "-m", count, "-i", count]
    command += ["-s", "/usr/share/golly/Rules/", str(path)]
    for _ in range(REPEATS):
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        stamps = re.findall(r"^([\d.e-]+) (?:pop )?([\d,]+)$", output, re.MULTILINE)
        times.append(float(stamps[2][0]) - float(stamps[1][0]))
    return min(times), int(stamps[3][1].replace(",", ""))


def quicklife_stepping(pattern: Pattern, generations: int) -> tuple[float, int]:
    """The best time of bgolly's QuickLife on a pattern, and the final population."""
    with tempfile.TemporaryDirectory() as folder:
        save(pattern, path := Path(folder, "start.rle"))
        return golly_stepping(path, generations, "QuickLife")


def against_golly() -> Iterator[Row]:
    """Time direct stepping against QuickLife, on busy, settling and settled patterns."""
    young = soup("square", "B3/S23", SIDE)
    ash = young.after(sized(20_000, 100)).changed(generation=0)
    for work, pattern, generations in (
        ("Busy: `B34/S34`, 2048² soup, 1,000 generations", soup("square", "B34/S34", SIDE), 1000),
        ("Busy: `B23/S34H`, the same", soup("hexagonal", "B23/S34H", SIDE), 1000),
        ("Settling: Life, the same", young, 1000),
        ("Settled: its ash, 10,000 generations", ash, 10_000),
        (
            "Gosper gun, 30,000 generations",
            load(LIBRARY_FOLDER / "square/gosper-glider-gun.tlife"),
            sized(30_000, 3000),
        ),
    ):
        theirs, their_population = quicklife_stepping(pattern, generations)
        for threads, cores in ((None, "all cores"), (1, "one core")):
            ours, population = our_stepping(pattern, generations, threads)
            check_agreement(work, population, their_population)
            yield compared(f"{work}, {cores}", ours, "QuickLife", theirs)


def against_hexagons() -> Iterator[Row]:
    """Set other tilings' cells a second against hexagons', on busy tori of 2 million cells."""

    def rate(tiling: str, rule: str, width: int) -> float:
        start, height = soup(tiling, rule, SIDE), SIDE // 2
        cells = SIDE * height
        pattern = start.with_bounds(Parallelogram(width, height)).changed(
            bounds=Torus(width, height)
        )
        took, population = our_stepping(pattern, 1000, threads=1)
        check_agreement(f"{rule} stays dense", population > cells / 5, True)
        return cells * 1000 / took / 1e9

    hexagons = rate("hexagonal", "B23/S34H", SIDE)
    for tiling, rule in (
        ("triangular", "B345/S456L"),
        ("pythagorean", "mega=2:B345/S567+mini=1:B4/S"),
    ):
        ours = rate(tiling, rule, SIDE // 2)
        peer = f"hexagons: {hexagons:.0f} billion"
        yield Row(
            f"Dense {tiling}, cells a second, one core",
            f"{ours:.0f} billion",
            peer,
            f"{ours / hexagons:.2f}×",
        )
