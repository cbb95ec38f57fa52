"""Rules with a range against Golly's algorithm for Larger than Life."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from leaping import GOLLY
from measuring import Row, check_agreement, compared, sized
from stepping import golly_stepping, our_stepping, soup

from tessellife.core import Torus
from tessellife.patterns import load, save

SIDE = sized(1024, 64)
SOUPS = {
    "Bosco's rule": "R5,C0,M1,S34..58,B34..45,NM",
    "A circle of range 7": "R7,C0,M1,S50..88,B50..68,NC",
}
FILES = {
    "Jitterbug": ("One ship of 33 cells at range 4", sized(50_000, 100)),
    "R500-alien-bug": ("One ship at range 500", sized(32, 1)),
}
"""Golly's files to run. It steps one box around the whole pattern, which suits a single ship."""


def against_golly() -> Iterator[Row]:
    """Time rules with a range against bgolly, on soups and on single ships."""
    with tempfile.TemporaryDirectory() as folder:
        for name, rule in SOUPS.items():
            start = soup("square", rule, SIDE).with_bounds(Torus(SIDE, SIDE))
            save(start, path := Path(folder, "soup.rle"))
            yield from _rows(f"{name}, soup on a 1024² torus", path, sized(100, 10))
    for name, (work, generations) in FILES.items():
        yield from _rows(work, GOLLY / "Larger-than-Life" / f"{name}.rle", generations)


def _rows(work: str, path: Path, generations: int) -> Iterator[Row]:
    """Time one file against bgolly, on all cores and on one."""
    pattern = load(path)
    theirs, their_population = golly_stepping(path, generations, "Larger than Life")
    for threads, cores in ((None, "all cores"), (1, "one core")):
        ours, population = our_stepping(pattern, generations, threads)
        check_agreement(work, population, their_population)
        yield compared(f"{work}, {generations:,} generations, {cores}", ours, "bgolly", theirs)
