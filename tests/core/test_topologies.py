import zlib

import golly
import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import assert_runs_like_the_plain_stepper, cells_about
from random_rules import random_rule

from tessellife.app.document.editing.edge_choices import Sizes, choice_for, edge_choices
from tessellife.core import (
    CrossSurface,
    KleinBottle,
    Pattern,
    Sphere,
    Strip,
    TessellifeError,
    Torus,
    Tube,
    identify,
)
from tessellife.core.editing.enclosing import enclosed
from tessellife.patterns import load, save
from tessellife.patterns.formats.tlife.bounds import read_bounds, spell_bounds
from tessellife.tilings import get_tiling
from tessellife.tilings.arrays import find_rows

SQUARE = get_tiling("square")
PLANAR = [n for n in EVERY_TILING if tiling_named(n).lattice and tiling_named(n).dimensions == 2]
GLIDER = Pattern.from_cells(SQUARE, "Life", [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)])
JOINED = [
    Tube(height=5),
    Tube(width=70),
    Tube(height=6, shift=3),
    Torus(7, 6, rise=2),
    KleinBottle(7, 6),
    KleinBottle(6, 7, twists_sides=True),
    KleinBottle(6, 5, shift=-1),
    CrossSurface(6, 7),
]
SUFFIXES = [
    *("T0,9", "T70,0", "P0,9", "P11,0", "T12+5,9", "T12-2,9", "T12,9+4", "T12,9-1", "S11", "S12"),
    *("K12*,9", "K11,10*", "K12,9", "K12*+1,9", "K11*+1,9", "K11,10*+1", "C12,9", "C9,10"),
]


def allowed(tiling):
    for bounds in JOINED:
        try:
            bounds.check(tiling)
        except TessellifeError:
            continue
        yield bounds


def soup_file(folder, rule):
    rows = np.random.default_rng(len(rule)).choice(["b", "o"], (8, 8))
    path = folder / "soup.rle"
    body = "$".join(map("".join, rows))
    path.write_text(f"#CXRLE Pos=-4,-4\nx = 8, y = 8, rule = {rule}\n{body}!\n")
    return path


def assert_runs_as_in_golly(path, generations=45):
    ours = golly.at_origin(load(path).after(generations).cells[:, :2].tolist())
    assert ours and ours == golly.at_origin(golly.live_cells(golly.run_file(path, generations)))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_of_gollys_surfaces_runs_as_there_before_and_after_saving(suffix, tmp_path):
    for rule in ("B34/S34", "B2-a3/S12k4"):
        path = soup_file(tmp_path, f"{rule}:{suffix}")
        assert_runs_as_in_golly(path)
    for name in ("again.rle", "again.tlife"):
        save(load(path), tmp_path / name)
        assert load(tmp_path / name) == load(path)
    assert_runs_as_in_golly(tmp_path / "again.rle")


@pytest.mark.parametrize("suffix", ["T0,9", "P11,0", "T12+5,9", "T12,9+4"])
def test_hexagons_take_the_surfaces_that_need_no_mirror(suffix, tmp_path):
    assert_runs_as_in_golly(soup_file(tmp_path, f"B24/S345H:{suffix}"))


@pytest.mark.parametrize("suffix", ["T0,10", "T12,0"])
def test_a_tube_of_triangles_is_saved_as_rle(suffix, tmp_path):
    pattern = load(soup_file(tmp_path, f"B345/S456L:{suffix}")).after(20)
    save(pattern, tmp_path / "again.rle")
    assert isinstance(pattern.bounds, Tube) and load(tmp_path / "again.rle") == pattern


@pytest.mark.parametrize("name", PLANAR)
def test_every_tile_keeps_its_neighbours_across_a_seam(name):
    """Each is of the same kind as in the plane, and has this tile as a neighbour in turn."""
    tiling = tiling_named(name)
    for bounds in allowed(tiling):
        plane = cells_about(tiling, 0, 1500)
        cells = bounds.wrap(tiling, plane)
        assert bounds.holds(tiling, cells).all()
        assert (tiling.kind_indices(cells) == tiling.kind_indices(plane)).all()
        for cell, home in zip(plane[::61], cells[::61], strict=True):
            theirs, ours = (bounds.wrap(tiling, row) for row in tiling.neighbours([cell, home]))
            assert sorted(theirs.tolist()) == sorted(ours.tolist()), bounds


@pytest.mark.parametrize("name", PLANAR)
def test_a_twisted_universe_has_about_the_tiles_that_were_asked_for(name):
    tiling = tiling_named(name)
    for bounds in allowed(tiling):
        if isinstance(bounds, KleinBottle | CrossSurface):
            box = (*bounds.outline(tiling).min(axis=0), *bounds.outline(tiling).max(axis=0))
            cells = tiling.cells_in(*box)
            cells = cells[bounds.holds(tiling, cells)]
            units = len(cells) / tiling.lattice.unit_size
            assert 42 * 0.7 <= units <= 56, bounds
            assert (find_rows(cells, bounds.wrap(tiling, cells + np.array([9, 40, 0]))) >= 0).all()


@pytest.mark.parametrize("name", ["square", "hexagonal", "snub-square", "pythagorean"])
def test_the_engines_follow_the_seams_like_the_plain_stepper(name):
    tiling, random = tiling_named(name), np.random.default_rng(1)
    rule = random_rule(tiling, random)
    for bounds in (*allowed(tiling), Strip(height=3)):
        cells = np.unique(bounds.wrap(tiling, cells_about(tiling, 0)), axis=0)
        blank = Pattern.from_cells(tiling, rule, bounds=bounds)
        assert_runs_like_the_plain_stepper(blank, cells[bounds.holds(tiling, cells)], random, 2)


def test_a_glider_comes_round_a_klein_bottle_as_its_mirror_image():
    start = enclosed(GLIDER, KleinBottle(12, 12))
    mirrored = start.with_cells(start.cells * (-1, 1, 1) + (11, 0, 0))
    assert start.after(48).store == mirrored.store
    assert start.after(96).store == start.store


@pytest.mark.parametrize("bounds", [*JOINED[:-1], CrossSurface(9, 8), Sphere(9)], ids=repr)
def test_a_beehive_across_a_seam_is_one_still_life(bounds):
    cells = np.array([(1, 0, 0), (2, 0, 0), (0, 1, 0), (3, 1, 0), (1, 2, 0), (2, 2, 0)])
    corner = (-2, 1, 0) if bounds == Tube(width=70) else (2, -1, 0)
    verdict = identify(Pattern.from_cells(SQUARE, "Life", cells + corner, bounds=bounds))
    assert verdict.objects[0].specimen.apgcode == "xs6_696"


def test_a_ship_along_a_tube_is_a_spaceship():
    rows = [(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)]
    ship = Pattern.from_cells(SQUARE, "Life", [(x, y + 3, 0) for x, y in rows])
    for bounds in (Tube(height=12), Strip(height=12)):
        assert identify(ship.with_bounds(bounds)).objects[0].specimen.apgcode == "xq4_6frc"


@pytest.mark.parametrize(
    ("name", "bounds", "cause"),
    [
        ("pythagorean", KleinBottle(5, 5), "differs from its mirror image"),
        ("snub-hexagonal", CrossSurface(5, 5), "lacks two reflections"),
        ("hexagonal", Sphere(5), "only squares"),
        ("penrose-rhomb", Tube(height=5), "never repeats"),
        ("line", KleinBottle(5, 5), "has no height"),
        ("line", Torus(6, 5, rise=2), "has no height"),
    ],
)
def test_a_tiling_says_why_it_cannot_make_a_surface(name, bounds, cause):
    with pytest.raises(TessellifeError, match=cause):
        Pattern.from_cells(get_tiling(name), "W18" if name == "line" else "B2/S", bounds=bounds)


def test_the_window_offers_what_each_tiling_allows():
    offered = {name: edge_choices(get_tiling(name)) for name in ("square", "pythagorean", "line")}
    assert [len(choices) for choices in offered.values()] == [9, 5, 3]
    for choice in offered["square"]:
        found, sizes = choice_for(choice.make(Sizes(4, 6, shift=1)))
        assert (found, sizes.shift) == (choice, "Shift" in choice.fields)
    assert "Shift" not in offered["line"][-1].fields


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("torus 7 6 rise 2", Torus(7, 6, rise=2)),
        ("tube 0 6 shift 3", Tube(height=6, shift=3)),
        ("strip 9 0", Strip(width=9)),
        ("klein-bottle 6 7 sides shift -1", KleinBottle(6, 7, True, -1)),
        ("cross-surface 6 7", CrossSurface(6, 7)),
        ("sphere 9", Sphere(9)),
    ],
)
def test_the_spelling_of_bounds_in_a_file_is_frozen(text, bounds):
    assert (read_bounds(text), spell_bounds(bounds)) == (bounds, text)


@pytest.mark.parametrize(
    ("name", "bounds", "checksum"),
    [
        ("hexagonal", KleinBottle(7, 6), 1461735443),
        ("triangular", CrossSurface(6, 7), 2962342578),
        ("snub-square", KleinBottle(6, 7, twists_sides=True), 3434434036),
    ],
)
def test_the_tiles_of_a_twisted_universe_are_frozen(name, bounds, checksum):
    """Saved files depend on which tiles these are, and on how they are joined."""
    tiling = get_tiling(name)
    cells = np.indices((30, 30, tiling.lattice.unit_size)).reshape(3, -1).T - (10, 10, 0)
    assert zlib.crc32(str(bounds.wrap(tiling, cells).tolist()).encode()) == checksum
