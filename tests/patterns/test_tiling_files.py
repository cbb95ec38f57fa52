"""A user's own tiling: its file, its checks, and its travels."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import shapely
from every_tiling import OWN_FILE
from reading import read_text

from tessellife.core import Pattern, Rule, TessellifeError, Universe, search_soups
from tessellife.core.presets import conventions, default_rule
from tessellife.patterns import load, load_tiling, save
from tessellife.patterns.errors import PatternWarning
from tessellife.patterns.tiling_files import find_tiling, read_tiling
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES
from tessellife.tilings.geometry.neighbourhoods import neighbour_counts

SAMPLE = Path(__file__).parent / "samples" / "version-1.tiling"
SQUARE = "tile: a 0 0, 1 0, 1 1, 0 1"
UNIT = "vector: 1 0", "vector: 0 1"


def typed(*lines):
    return read_tiling("\n".join(["#Tessellife tiling 1", *lines]))


def test_version_1_typed_to_five_decimals_lives_like_the_exact_tiling():
    own, exact = load_tiling(SAMPLE), get_tiling("trihexagonal")
    assert (own.title, own.name) == ("Five-decimal trihexagonal", "own-five-decimal-trihexagonal")
    assert own.symmetries == exact.symmetries
    assert (neighbour_counts(own), neighbour_counts(own, EDGES)) == ([6, 12], [3, 6])
    cells = exact.cells_in(-9, -9, 9, 9)
    points = exact.centres(cells[np.random.default_rng(1).random(len(cells)) < 0.5])
    ends = []
    for tiling in (own, exact):
        universe = Universe(tiling, "B3/S345")
        universe.set([tiling.cell_at(*point) for point in points])
        universe.step(12)
        ends.append(sorted(tiling.centres(universe.live_cells()).round(2).tolist()))
    assert ends[0] and ends[0] == ends[1]


def test_a_click_in_the_crack_between_typed_tiles_finds_one():
    tiling = typed("vector: 1.00002 0", "vector: 0 1", SQUARE)
    assert tiling.cell_at(1.00001, 0.5).tolist() == [0, 0, 0]


def test_skewed_vectors_lose_no_symmetry_and_no_neighbour():
    tiling = typed("vector: 1 0", "vector: 30 1", SQUARE)
    assert tiling.symmetries == get_tiling("square").symmetries
    universe = Universe(tiling, "Life")
    universe.set([tiling.cell_at(x, 0.5) for x in (0.5, 1.5, 2.5)])
    universe.step()
    assert tiling.centres(universe.live_cells())[:, 0].tolist() == [1.5] * 3


@pytest.mark.parametrize(
    ("lines", "symmetries"),
    [
        (OWN_FILE.read_text().split("\n")[1:], 2),
        (  # two hooks with no mirror, one the other's half turn
            [
                "vector: 6 0",
                "vector: 0 4",
                "tile: hook 0 0, 5 0, 5 1, 1 1, 1 4, 0 4",
                "tile: hook 6 4, 6 0, 5 0, 5 3, 1 3, 1 4",
                "tile: bar 1 1, 5 1, 5 3, 1 3",
            ],
            2,
        ),
    ],
)
def test_a_tile_that_bends_round_its_centroid_has_a_centre_inside_it(lines, symmetries):
    tiling = typed(*lines)
    outlines = shapely.polygons(tiling.corners(tiling.sample()))
    assert not outlines[0].contains(outlines[0].centroid)
    assert shapely.contains_xy(outlines, *tiling.centres(tiling.sample()).T).all()
    assert len(tiling.symmetries) == symmetries


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["vector: 3 0", "vector: 0 2", "tile: a 0 0, 2 0, 2 2, 0 2"],
         r"gap beside the tile on line 4, near \((-0\.\d+|2\.\d+), "),
        (["vector: 1.001 0", "vector: 0 1", SQUARE], "gap beside"),
        (["vector: 0.5 0", "vector: 0 1", SQUARE],
         r"line 4 overlaps its own repeat near \(0[^;]*$"),
        (["vector: 0.99 0", "vector: 0 1", SQUARE], "its own repeat .* as rounded numbers leave"),
        ([*UNIT, SQUARE, SQUARE], r"line 4 overlaps the tile on line 5 near \(0.5, 0.5\)"),
        ([*UNIT, "tile: a 0 0, 1 1, 1 0, 0 1"], r"4 crosses or touches itself at \(0.5, 0.5\)"),
        ([*UNIT, "tile: a 0 0, 1 0, 2 0"], "not in line, and the tile on line 4 has 2"),
        ([*UNIT, "tile: a 1 1, 1 1, 1 1"], "line 4 has 0"),
        (["vector: 1 0", "vector: 2 0", SQUARE], "span no area"),
        (["vector: 1 0", "vector: 0 0", SQUARE], "span no area"),
        (["vector: 1 0", "vector: 1 0.01", SQUARE], "overlap everywhere"),
        (["vector: 0.2 0", "vector: 0 0.2", SQUARE], "25 times the area"),
        (["vector: 1e9 0", "vector: 0 1", SQUARE], "at most 1,000 times"),
        (["vector: 1e999 0", "vector: 0 1", SQUARE], "line 2: .* too large"),
        (["vector: nan 0", "vector: 0 1", SQUARE], "line 2: a point is two numbers"),
        ([*UNIT, "tile: a 0 0, 1 0, 1 1, 0 1, 0.00001 0.00001"], "typed twice"),
        ([*UNIT, "tile: a 5000 0, 5001 0, 5001 1, 5000 1"], "from the origin"),
        ([*UNIT, "tile: a 0 0, 2 0, 1 0.01"], "thinner than"),
        ([*UNIT, "tile: a+b 0 0, 1 0, 1 1, 0 1"], "could not spell the kind of the tile on line 4"),
        ([*UNIT, "tile: Big 0 0, 1 0, 1 1, 0 1"], "could not spell"),
        ([*UNIT, "tile: 0 0, 1 0, 1 1, 0 1"], "line 4: a tile is a kind and its corners"),
        ([*UNIT, *[SQUARE] * 65], "from 1 to 64 tiles"),
        (UNIT, "tiles, not 0"),
        ([UNIT[0], SQUARE], "needs two 'vector:' lines"),
        ([*UNIT, "tiles: a"], "line 4: expected name:"),
    ],
)  # fmt: skip
def test_what_is_not_a_tiling_is_refused_with_the_place(lines, cause):
    with pytest.raises(TessellifeError, match=cause):
        typed(*lines)


def test_a_file_of_another_sort_or_version_says_so(tmp_path):
    (tmp_path / "new.tiling").write_text("#Tessellife tiling 2\n")
    with pytest.raises(TessellifeError, match=r"new.tiling, line 1: this is version 2"):
        load_tiling(tmp_path / "new.tiling")
    with pytest.raises(TessellifeError, match="a tiling begins with"):
        load_tiling(SAMPLE.with_suffix(".tlife"))
    with pytest.raises(TessellifeError, match="a tiling, not a pattern"):
        load(SAMPLE)


@pytest.mark.filterwarnings("error")
def test_a_unit_that_is_larger_than_it_need_be_is_told_of(tmp_path):
    path, second = tmp_path / "twice.tiling", "tile: a 1 0, 2 0, 2 1, 1 1"
    path.write_text(f"#Tessellife tiling 1\nvector: 2 0\nvector: 0 1\n{SQUARE}\n{second}")
    with pytest.warns(PatternWarning, match="1 of the 2 tiles would do"):
        pattern = Pattern.from_cells(load_tiling(path), "Life", [(3, 0, 1)])
    save(pattern, tmp_path / "twice.tlife")
    with pytest.warns(PatternWarning, match="1 of the 2 tiles would do"):
        assert load(tmp_path / "twice.tlife").cells.tolist() == [[3, 0, 1]]
    path.write_text(path.read_text().replace(second, second.replace("a", "b")))
    assert load_tiling(path).kind_names == ("a", "b")


def test_a_saved_pattern_carries_its_tiling(tmp_path):
    tiling = load_tiling(SAMPLE)
    pattern = Pattern.from_cells(tiling, "hexagon=2:B4/S+triangle=1:B3/S23", [(0, 0, 0), (3, 1, 2)])
    save(pattern, tmp_path / "a.tlife")
    assert load(tmp_path / "a.tlife") == pattern == pickle.loads(pickle.dumps(pattern))
    text = (tmp_path / "a.tlife").read_text()
    line = 1 + text[: text.index("tile: hexagon")].count("\n")
    with pytest.raises(TessellifeError, match=f"gap beside the tile on line {line},"):
        read_text(text.replace("vector: 4 0", "vector: 4.5 0").replace("3.4641", "4.5"))


def test_a_pattern_may_name_its_tiling_by_an_alias_but_not_by_a_path():
    assert read_text("#Tessellife 1\ntiling: house\nrule: Life\nend").tiling == get_tiling("house")
    with pytest.raises(TessellifeError, match="unknown tiling"):
        read_text(f"#Tessellife 1\ntiling: {SAMPLE}\nrule: Life\nend")


def test_a_tiling_titled_like_a_built_in_one_is_not_taken_for_it(tmp_path):
    tiling = typed("name: square", "vector: 2 0", "vector: 1 1", "tile: a 0 0, 2 0, 2 1, 0 1")
    assert conventions(tiling).prefix == "u"
    assert str(Rule.parse(default_rule(tiling), tiling)) == "B3/S23"
    with pytest.raises(TessellifeError, match="own-square tiling"):
        save(Pattern.from_cells(tiling, "Life"), tmp_path / "a.rle")


def test_a_command_takes_a_name_or_a_path():
    assert find_tiling("house") is get_tiling("house")
    assert find_tiling(str(SAMPLE)) == load_tiling(SAMPLE)
    with pytest.raises(TessellifeError, match=r"missing.tiling: no such file"):
        find_tiling("missing.tiling")
    with pytest.raises(TessellifeError, match="unknown tiling 'squares'"):
        find_tiling("squares")


def test_worker_processes_search_a_users_tiling():
    alone, shared = (
        search_soups(load_tiling(SAMPLE), "B3/S345", 40, workers=workers) for workers in (1, 2)
    )
    assert alone.counts and alone.counts == shared.counts
