"""Whatever `save` writes, `load` reads. What it cannot write, it refuses and leaves alone."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from reading import read_text

from tessellife.core import Parallelogram, Patch, Pattern, TessellifeError, Torus, Universe
from tessellife.core.stores.packed import PackedCells
from tessellife.patterns import limits, load, load_tiling, save
from tessellife.patterns.errors import PatternFileError
from tessellife.tilings import get_tiling

SETTINGS = [
    *[("square", "B3/S23")] * 3,
    ("square", "B03/S23"),
    ("square", "/2/30"),
    ("hexagonal", "B2/S34H"),
    ("triangular", "B4/S456L"),
    ("line", "W30"),
    ("pythagorean", "B3/S23"),
    ("penrose-rhomb", "B3/S23"),
]
FARTHEST = limits.FARTHEST_ADDRESS
PLACES = [0, 0, 0, 4100, 10**12, 2**60 - 2, 2**60 + 9, FARTHEST - 5, FARTHEST, 2**62]
GENERATIONS = [0, 1, 2**62, 2**63, 10**19, 10**100 + 1, 10**4000 - 1, 10**4000]
SCRAPS = [
    *(
        "!",
        "#",
        "+",
        "é😀",
        "x = 1, y = 1",
        "Rule: B2/S",
        "Name: a",
        "[code]",
        "```",
        "> a",
        "&lt;",
    ),
    *("[[ GRID ]]", "<html>", "#Life 1.06", "[M2]", "#CXRLE Pos=1,1", "end", "ustar 0", "xq4_153"),
    *("o" * 3997, "o" * 3998, "o" * 3999, "O " * 4000 + "."),
]
BOUNDS = [
    *[None] * 10,
    Torus(6, 8),
    Torus(5, 6, 3),
    Torus(2_000_000_000, 2_000_000_000, 10**9),
    Torus(7, 8, 10**25),
    Parallelogram(9, 7),
    Patch(-1.5, -1e-9, 7.25, 6),
    Patch(-1e11, -1e11, 1e11, 1e11),
    Patch(-1e300, -1e300, 1e300, 1e300),
]


def random_pattern(rng):
    name, rule = rng.choice(SETTINGS)
    tiling, bounds = get_tiling(name), rng.choice(BOUNDS)
    if name == "penrose-rhomb" and not isinstance(bounds, Patch):
        bounds = None
    blank = Pattern.from_cells(tiling, rule, bounds=bounds)
    cells = np.array(
        [cell for cell in tiling.cells_in(0, 0, 4, 4) if rng.random() < 0.5] or [[0] * 3]
    )
    if bounds:
        cells = bounds.wrap(tiling, cells)
        cells = cells[bounds.holds(tiling, cells)]
    else:
        far = [rng.choice(PLACES) * rng.choice([-1, 1]) for _ in range(tiling.dimensions)]
        offset = np.pad(far, (0, 3 - len(far)))
        cells = np.concatenate([cells + offset, cells + rng.choice([1, 1, 0, -1]) * offset])
    states = np.array([rng.randrange(1, blank.rule.states) for _ in cells], np.int64)
    lines = ["".join(rng.choices(SCRAPS, k=rng.randrange(3))) for _ in range(5)]
    return blank.changed(
        store=PackedCells.of(cells, states),
        generation=rng.choice(GENERATIONS),
        name=lines[0],
        author=lines[1],
        comments="\n".join(lines[2:]),
    )


@pytest.mark.parametrize(
    ("suffix", "fewest"), [(".tlife", 150), (".rle", 100), (".cells", 5), (".mc", 30)]
)
def test_a_save_reads_back_whole_or_is_refused(suffix, fewest, tmp_path):
    rng, outcomes = random.Random(suffix), Counter()
    for number in range(300):
        # A new file each time, since one that has changed since it was loaded is never replaced.
        pattern, path = random_pattern(rng), tmp_path / f"{number}{suffix}"
        path.write_bytes(b"old")
        try:
            save(pattern, path)
        except PatternFileError:
            outcomes["refused"] += 1
            assert path.read_bytes() == b"old"
            continue
        outcomes["saved"] += 1
        loaded = load(path)
        if (
            suffix == ".rle" and loaded.bounds != pattern.bounds
        ):  # the same universe by another name
            assert isinstance(pattern.bounds, Parallelogram) or pattern.tiling.name == "line"
            loaded = loaded.changed(bounds=pattern.bounds)
        assert loaded == pattern
    assert outcomes["saved"] >= fewest and outcomes["refused"]


@pytest.mark.parametrize("name", ["a.tlife", "a.rle", "a.cells"])
def test_a_glider_that_has_passed_the_last_address_saves_loads_and_flies_on(name, tmp_path):
    glider = read_text("bo$2bo$3o!")
    start = glider.cells + np.array([2**60 - 3, 2**60 - 3, 0])
    universe = Universe.from_pattern(
        Pattern.from_cells(glider.tiling, glider.rule, start, generation=10**19)
    )
    universe.step(400)
    save(universe.snapshot(), tmp_path / name)
    universe = Universe.from_pattern(load(tmp_path / name))
    universe.step(400)
    assert universe.generation == 10**19 + 800
    assert (universe.live_cells() - start).tolist() == [[200, 200, 0]] * 5


@pytest.mark.parametrize("name", ["a.tlife", "a.rle", "a.cells"])
@pytest.mark.parametrize("limit", ["MOST_FILE_BYTES", "MOST_LIVE_CELLS", "MOST_WORDS"])
def test_nothing_is_saved_past_a_limit_on_reading(name, limit, tmp_path, monkeypatch):
    glider = read_text("bo$2bo$3o!")
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(TessellifeError, match="limit of 2 "):
        save(glider, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_markup_in_the_name_of_a_users_tiling_is_text(tmp_path):
    sample = (Path(__file__).parents[1] / "samples" / "version-1.tiling").read_text()
    lines = [line for line in sample.splitlines() if not line.startswith("name:")]
    (tmp_path / "a.tiling").write_text("\n".join([*lines, "name: “A” [code] &amp;"]), "utf-8")
    pattern = Pattern.from_cells(load_tiling(tmp_path / "a.tiling"), "B3/S23")
    save(pattern, tmp_path / "a.tlife")
    assert load(tmp_path / "a.tlife").tiling.title == "“A” [code] &amp;"
