"""Which way a file's triangles point, and where its edges lie, for Golly and for LifeViewer."""

import json
import re
from pathlib import Path

import golly
import numpy as np
import pytest
from reading import read_text

from tessellife.core import Patch, Pattern, Torus
from tessellife.patterns import load
from tessellife.patterns.formats import read_contents
from tessellife.patterns.formats.grids.elsewhere import differences
from tessellife.patterns.formats.rle.file import write_rle
from tessellife.tilings import get_tiling

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"
RELEASED = json.loads((Path(__file__).parents[1] / "samples/released-triangles.json").read_text())
RULE = "R1,C2,S3-5,B3-4,NL"


def test_a_bounded_plane_from_lifeviewer_is_saved_so_that_both_programs_agree():
    pattern = load(EXCHANGE / "triangles-plane.rle")
    assert ":P4,4\n" in written(pattern) and not differences(".rle", pattern)


def test_triangles_that_a_release_saved_open_as_the_same_pattern():
    for files in RELEASED:
        assert read_text(files["rle"]) == read_text(files["tlife"])


def test_a_torus_that_golly_would_read_the_other_way_has_a_caution():
    text = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = R2,C0,M1,S8..13,B6..9,NL:T{},8\no!"
    assert "up in Golly" in read_contents(text.format(10).encode()).cautions[0]
    assert not read_contents(text.format(12).encode()).cautions


def test_a_column_that_lifeviewer_would_cut_off_is_kept_with_a_caution():
    contents = read_contents(b"x = 6, y = 1, rule = B2/S34L:P6,4\n6o!")
    assert contents.pattern.population == 6 and "cuts off" in contents.cautions[0]


def written(pattern):
    return b"".join(write_rle(pattern)).decode()


def populations_in(program, text):
    """Four generations of RULE on rows and columns, with the cells placed as the program does."""
    x, y = map(int, re.search(r"Pos=(-?\d+),(-?\d+)", text).groups())
    letter, width, height = re.search(r":([TP])(\d+),(\d+)", text).groups()
    width, height = int(width), int(height)
    left, top = -(width // 2), -(height // 2)
    if program == "Golly":
        cells = {(x + i, y + j) for i, j in golly.live_cells(text) if i < width and j < height}
    else:
        cells = {(x + x % 2 + i, y + y % 2 + j) for i, j in golly.live_cells(text)}
    grid = {(left + i, top + j) for i in range(width) for j in range(height)}

    def lives(x, y):
        base = 1 if (x + y + (left + top) * (program == "Golly")) % 2 else -1
        around = [(x + i, y + j) for j in (0, base) for i in range(-2, 3) if i or j]
        around += [(x + i, y - base) for i in (-1, 0, 1)]
        if letter == "T":
            around = [((i - left) % width + left, (j - top) % height + top) for i, j in around]
        return sum(each in cells for each in around) in ((3, 4, 5) if (x, y) in cells else (3, 4))

    cells &= grid
    for _ in range(4):
        yield len(cells)
        cells = {cell for cell in grid if lives(*cell)}


def populations(pattern):
    return [pattern.after(n).population for n in range(4)]


@pytest.mark.parametrize("grid", ["T8,8", "T10,8", "T10,6", "P8,8", "P10,8", "P10,6", "P9,7"])
def test_gollys_grids_run_as_there_and_are_written_so(grid):
    for position in ("-2,-2", "-3,-2", "-3,-3"):
        text = f"#CXRLE Pos={position}\nx = 5, y = 4, rule = {RULE}:{grid}\nb2obo$5o$2ob2o$b3o!"
        pattern = read_text(text)
        assert populations(pattern) == list(populations_in("Golly", text))
        assert not any("Golly" in each for each in differences(".rle", pattern))


def test_bounded_triangles_run_the_same_elsewhere_or_the_difference_is_told():
    tiling, rng = get_tiling("triangular"), np.random.default_rng(0)
    agreed = {"Golly": 0, "LifeViewer": 0}
    for _ in range(40):
        x, y, width, height = (*rng.integers(-6, 0, 2) / 2, *rng.integers(3, 7, 2).tolist())
        patch = Patch(x, y, x + width + rng.integers(2) / 2, y + height)
        for bounds in (patch, Torus(width, 2 * height, height)):
            cells = tiling.cells_in(-4, -4, 8, 8)
            cells = cells[rng.random(len(cells)) < 0.3]
            pattern = Pattern.from_cells(tiling, RULE, cells).with_bounds(bounds)
            text, told = written(pattern), " ".join(differences(".rle", pattern))
            assert read_text(text) == pattern
            for program in agreed if ",NL" in text else ["LifeViewer"]:
                if program not in told:
                    assert list(populations_in(program, text)) == populations(pattern), text
                    agreed[program] += 1
    assert min(agreed.values()) >= 10
