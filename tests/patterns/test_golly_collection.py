"""The patterns of Debian's golly package, read in place."""

import gzip
import os
import re
import zipfile
from pathlib import Path

import golly
import numpy as np
import pytest

from tessellife.core import Universe
from tessellife.patterns import load

COLLECTION = Path("/usr/share/golly/Patterns")
FILES = sorted(
    path
    for folder in ("Life", "Life-Like", "Generations", "Non-Totalistic", "Larger-than-Life")
    for path in (COLLECTION / folder).rglob("*")
    if path.suffix in (".rle", ".lif", ".gz")
)
pytestmark = pytest.mark.skipif(not FILES and not os.environ.get("CI"), reason="needs golly")


def header_of(path):
    data = path.read_bytes()
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("latin-1")
    return "".join(re.findall(r"(?m)^x *=.*", text.replace("\r", "\n"))[:1])


def cell_states(rle):
    """(x, y, state) for up to 24 states. Gaps are skipped, since boxes are huge."""
    body = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x")))
    cells, x, y = [], 0, 0
    for digits, symbol in re.findall(r"(\d*)(\D)", body):
        count, state = int(digits or 1), 1 if symbol == "o" else ord(symbol) - ord("A") + 1
        if 1 <= state <= 24:
            cells += [(x + step, y, state) for step in range(count)]
        x, y = (0, y + count) if symbol == "$" else (x + count, y)
    return np.array(cells, int).reshape(-1, 3)


def shape(cells):
    corner = cells.min(axis=0) * (1, 1, 0) if len(cells) else 0
    return set(map(tuple, (cells - corner).tolist()))


def shape_of(pattern):
    whole = pattern.store
    return shape(np.column_stack([whole.cells()[:, :2], whole.states()]))


@pytest.mark.sampled(80)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_pattern_matches_bgolly_after_64_generations(path, tmp_path):
    universe = Universe.from_pattern(load(path))
    generation = universe.generation + 64
    universe.step(64)
    algorithm = "Generations" if universe.rule.states > 2 else "QuickLife"
    algorithm = "RuleLoader" if "LifeHistory" in header_of(path) else algorithm
    if "Larger-than-Life" in path.parts:
        algorithm = "Larger than Life"
    assert shape_of(universe.snapshot()) == shape(
        cell_states(golly.run_file(path, generation, algorithm))
    )


@pytest.mark.parametrize("name", ["catacryst", "gotts-dots", "jagged2", "ruler", "totalperiodic"])
def test_a_macrocell_has_the_cells_that_bgolly_finds(name):
    path = COLLECTION / "HashLife" / f"{name}.mc"
    assert shape_of(load(path)) == shape(cell_states(golly.run_file(path, 0, "HashLife")))


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("Generations/Transers.mcl", "Generations"),
        ("Generations/MeteorGuns.mcl", "Generations"),
        ("Larger-than-Life/Bosco.mcl", "Larger than Life"),
        ("WireWorld/gate-XOR.mcl", "RuleLoader"),
    ],
)
def test_an_mcell_file_matches_bgolly_after_64_generations(name, algorithm):
    theirs = shape(cell_states(golly.run_file(COLLECTION / name, 64, algorithm)))
    assert theirs and shape_of(load(COLLECTION / name).after(64)) == theirs


def test_a_pattern_in_an_archive_runs_by_the_rule_file_beside_it(tmp_path):
    path = COLLECTION / "Life/Miscellaneous/Calcyman-primer.zip"
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path)
    ours = load(path).after(64)
    assert str(ours.rule) == "Primer"
    assert shape_of(ours) == shape_of(load(tmp_path / "Calcyman-primer.rle").after(64))
