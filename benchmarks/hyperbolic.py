"""Life on the hyperbolic plane against a plain stepper: a long flight, and exploding soups."""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from measuring import REPEATS, Row, check_agreement, compared, seconds, sized
from stepping import our_stepping

from tessellife.core import Pattern, Universe
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling
from tessellife.tilings.needs import hyperbolic_of

GLIDER = [(), (0,), (0, 1), (1, 0), (3,), (3, 1), (3, 2), (4, 0), (4, 1, 0), (6, 2)]
SOUPS = {
    "{7,3}": "B2/S2345",
    "{5,4}": "B2/S23",
    "{4,5}": "B2/S23",
    "{3,7}": "B3/S2345",
    "{12,12}": "B2/S23",
}
MOST_NEIGHBOURS, MOST_FOR_PEER = sized(7_000_000, 10_000), sized(200_000, 3000)
"""A soup runs until its live cells have more neighbours than this. The peer's run is shorter."""
FLY_AND_MEASURE = """
import re, sys, time
from pathlib import Path
from tessellife.patterns import load, save

glider, marks = load(sys.argv[1]), [time.perf_counter()]
far = glider.after(int(sys.argv[3]))
marks.append(time.perf_counter())
save(far, sys.argv[2])
marks.append(time.perf_counter())
assert load(sys.argv[2]) == far
marks.append(time.perf_counter())
peak = re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]
print(*(end - start for start, end in zip(marks, marks[1:])), peak)
"""


def against_plain_python() -> Iterator[Row]:
    """Time the glider's flight in a new process, and then an explosion on each of five tilings."""
    yield from _flight()
    for name, rule in SOUPS.items():
        space = hyperbolic_of(get_tiling(name))
        cells = space.nearest_cells(space.origin, 60)
        chosen = cells[np.random.default_rng(1).random(len(cells)) < 0.4]
        soup = Pattern.from_cells(space, rule).with_cells(chosen)
        counts = _populations(soup, MOST_NEIGHBOURS)
        ours = sum(counts[:-1]) / our_stepping(soup, len(counts) - 1)[0]
        few = _populations(soup, MOST_FOR_PEER)
        theirs = sum(few[:-1]) / _plain_stepping(soup, len(few) - 1)
        yield Row(
            f"{name} {rule}, a soup exploding to {counts[-1]:,} cells",
            f"{ours:,.0f} live cells stepped a second",
            f"plain Python, to {few[-1]:,} cells: {theirs:,.0f}",
            f"{ours / theirs:.0f}×",
        )


def _populations(pattern: Pattern, most: int) -> list[int]:
    """The population at each generation, until the live cells have so many neighbours."""
    universe, counts = Universe.from_pattern(pattern), [pattern.population]
    while counts[-1] * pattern.tiling.most_neighbours() <= most:
        check_agreement("that the soup explodes", len(counts) < 500, True)
        universe.step()
        counts.append(universe.population)
    return counts


def _plain_stepping(pattern: Pattern, generations: int) -> float:
    """The seconds that the plain stepper takes. It must end with the same cells."""
    birth, survival = pattern.rule.definition.plain_counts or ((), ())
    symbol = hyperbolic_of(pattern.tiling).symbol
    root = PlainTile(symbol.p, symbol.q)
    live, start = set(map(root.below, pattern.cells)), time.perf_counter()
    for _ in range(generations):
        live = plain_step(live, birth, survival)
    spent = time.perf_counter() - start
    ours = set(map(root.below, pattern.after(generations).cells))
    check_agreement(f"{symbol}, cells that differ", len(ours ^ live), 0)
    return spent


def _flight() -> Iterator[Row]:
    glider = Pattern.from_cells(get_tiling("{7,3}"), "B2/S34", GLIDER)
    generations = sized(100_000, 200)
    theirs, ours = _plain_stepping(glider, generations), our_stepping(glider, generations)[0]
    yield compared("The {7,3} glider, 100,000 generations", ours, "plain Python", theirs)
    with tempfile.TemporaryDirectory() as folder:
        start, far = Path(folder, "start.tlife"), Path(folder, "far.tlife")
        save(glider, start)
        command = [
            sys.executable,
            "-P",
            "-c",
            FLY_AND_MEASURE,
            *map(str, (start, far, generations)),
        ]
        runs = [[*map(float, subprocess.check_output(command).split())] for _ in range(REPEATS)]
        check_agreement("the glider", load(far).population, len(GLIDER))
    running, saving, opening, peak = min(runs)
    yield Row(
        "The same in a new process, and then saved, and opened",
        f"{' + '.join(map(seconds, (running, saving, opening)))}, {peak / 1024:.0f} MB",
    )


class PlainTile:
    """A tile in the tree of the addresses. Its children and neighbours are found when needed."""

    def __init__(self, p: int, q: int, parent: "PlainTile | None" = None, number: int = 0):
        self.p, self.q, self.parent, self.number = p, q, parent, number
        self.outer, self.count = p, p * (q - 2)
        if parent:
            inner = 2 if q == 3 and not number and parent.parent else number % (q - 2) == 0
            is_short = p == 3 and (number == parent.count - 1 or (number + 1) % (q - 2) == 0)
            self.outer = p - 2 - inner
            self.count = max(0, self.outer * (q - 2) - 1 - is_short)
        self._beside: dict[int, PlainTile] = {}

    @cached_property
    def children(self) -> list["PlainTile"]:
        return [PlainTile(self.p, self.q, self, n) for n in range(self.count)]

    def beside(self, way: int) -> "PlainTile":
        """The next tile in its ring, or with −1 the previous."""
        if way not in self._beside:
            parent, number = self.parent, self.number + way
            assert parent, "the root is alone in its ring"
            if parent.parent and not 0 <= number < parent.count:
                parent, number = parent.beside(way), min(way, 0)
                parent = parent if parent.count else parent.beside(way)
            self._beside[way] = parent.children[number % parent.count]
        return self._beside[way]

    def across(self, edge: int) -> tuple["PlainTile", int]:
        """The tile across an edge, and the number that the edge has there."""
        per_edge = self.q - 2
        if not self.parent:
            other, past_outer = self.children[edge * per_edge], 2
        elif edge == 0:
            other, past_outer = self.beside(-1), 1
        elif edge == self.outer and self.q == 3:
            other, past_outer = self.beside(1).children[0], 3
        elif edge <= self.outer:
            other, past_outer = self.children[(edge - 1) * per_edge], 2
        elif edge == self.outer + 1:
            return self.beside(1), 0
        elif edge == self.outer + 2:
            return self.parent, self.number // per_edge + bool(self.parent.parent)
        else:
            other, past_outer = self.parent.beside(-1), 0
        return other, other.outer + past_outer

    @cached_property
    def neighbours(self) -> list["PlainTile"]:
        found = []
        for first in range(self.p):
            other, edge = self, first + 1
            for _ in range(self.q - 2):
                other, edge = other.across((edge - 1) % self.p)
                found.append(other)
        return found

    def below(self, path: tuple[int, ...]) -> "PlainTile":
        tile = self
        for step in path:
            tile = tile.children[step]
        return tile


def plain_step(
    live: set[PlainTile], birth: Container[int], survival: Container[int]
) -> set[PlainTile]:
    """The next generation, under a rule in which no lone cell survives."""
    counts = Counter(other for tile in live for other in tile.neighbours)
    return {tile for tile, n in counts.items() if n in (survival if tile in live else birth)}
