"""A periodic tiling's graph may have symmetries that its tiles lack."""

import itertools

import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from specimens import as_set, from_library

from tessellife.app.document.editing.floating import FloatingPattern
from tessellife.core import Pattern, Rule, identify
from tessellife.core.arranging.clip import Clip, mirror
from tessellife.core.editing.area import Area
from tessellife.core.editing.kaleidoscope import Kaleidoscope, symmetry_names
from tessellife.core.labels import Label
from tessellife.core.search.soups.recipe import Recipe
from tessellife.tilings.periodic.own import OwnTiling
from tessellife.tilings.periodic.tiling import Tile


def own(title, vectors, *tiles):
    return OwnTiling(title, vectors, [Tile(*each) for each in tiles], ["a tile"] * len(tiles))


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


BRICKS = own("bricks", [(3, 0), (1, 1)], ("brick", box(0, 0, 3, 1)))
SLANTED = own("slanted", [(2, 0), (1, 3)], ("tile", [(0, 0), (2, 0), (3, 3), (1, 3)]))
TARTAN = own("tartan", [(4, 0), (0, 1)], ("tile", box(0, 0, 1, 1)), ("tile", box(1, 0, 4, 1)))
WIDE_AND_NARROW = own(
    "wide and narrow", [(5, 1), (-1, 3)], ("wide", box(0, 0, 5, 3)), ("narrow", box(4, 3, 5, 4))
)
TRIAKIS = tiling_named("triakis-triangular")
SQUASHED = own(
    "squashed triakis",
    (TRIAKIS.vectors @ [(1, 0), (0.3, 0.8)]).tolist(),
    *((kind, np.dot(corners, [(1, 0), (0.3, 0.8)]).tolist()) for kind, corners in TRIAKIS.tiles),
)
OWN = {each.title: each for each in (BRICKS, SLANTED, TARTAN, WIDE_AND_NARROW, SQUASHED)}
PERIODIC = [n for n in EVERY_TILING if tiling_named(n).lattice and n != "line"]
PYTHAGOREAN = tiling_named("pythagorean")


def rules_on(name):
    tiling = OWN.get(name) or tiling_named(name)
    return [Rule.parse(text, tiling) for text in ("B3/S23", "B2/S12V")]


def matrix_of(drawing, symmetry):
    ends = drawing.turned(np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)]), symmetry)
    return tuple((ends[1:] - ends[0])[:, :2].ravel().tolist())


def brute_force(rule):
    """Each (matrix, tile that the first goes to) of a map that keeps neighbours and kinds."""
    tiling = rule.tiling
    kinds = tiling.kind_indices(tiling.sample()).tolist()
    around = [as_set(n) for n in tiling.neighbour_lists(tiling.sample(), rule.neighbourhood)]

    def options(images, tile, a, b, c, d):
        """Where a tile may go, given the images of its neighbours. None if they have none yet."""
        allowed = None
        for i, j, k in around[tile]:
            if k in images:
                x, y, z = images[k]
                x, y = x + i * a + j * c, y + i * b + j * d
                beside = {(x + u, y + v, w) for u, v, w in around[z]}
                allowed = beside if allowed is None else allowed & beside
        return allowed

    def completes(images, matrix):
        for tile, image in images.items():
            if kinds[tile] != kinds[image[2]] or len(around[tile]) != len(around[image[2]]):
                return False
            if (allowed := options(images, tile, *matrix)) is not None and image not in allowed:
                return False
        rest = {k: options(images, k, *matrix) for k in range(len(kinds)) if k not in images}
        if not rest:
            return True
        tile = min((k for k in rest if rest[k] is not None), key=lambda k: len(rest[k]))
        taken = {image[2] for image in images.values()}
        return any(completes(images | {tile: n}, matrix) for n in rest[tile] if n[2] not in taken)

    return {
        (matrix, k)
        for matrix in itertools.product(range(-2, 3), repeat=4)
        if abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) == 1
        and np.array_equal(np.linalg.matrix_power(np.reshape(matrix, (2, 2)), 12), np.eye(2))
        for k in range(len(kinds))
        if completes({0: (0, 0, k)}, matrix)
    }


@pytest.mark.sampled(2, papers=True)
@pytest.mark.parametrize("name", PERIODIC)
def test_a_built_in_tiling_has_the_symmetries_that_brute_force_finds(name):
    assert_as_brute_force(name)


@pytest.mark.parametrize("name", [*OWN, "type-15-pentagon"])
def test_a_tiling_that_gains_symmetries_has_those_that_brute_force_finds(name):
    assert all(len(list(rule.drawings())) == 2 for rule in rules_on(name))
    assert_as_brute_force(name)


def assert_as_brute_force(name):
    for rule in rules_on(name):
        drawing, expected = [*rule.drawings()][-1], brute_force(rule)
        found = {
            (matrix_of(drawing, symmetry), unit[0, 2])
            for symmetry in drawing.symmetries
            for unit in drawing.unit_images(symmetry)
        }
        assert {matrix for matrix, _ in found} == {matrix for matrix, _ in expected}
        # Tiles with the same neighbours can also change places, which is no turn or reflection.
        has_twins = "triakis" in name and not rule.edges_only
        assert found < expected if has_twins else found == expected


@pytest.mark.parametrize("name", [*OWN, "pythagorean", "type-15-pentagon"])
def test_each_symmetry_keeps_neighbours_and_kinds(name):
    for rule in rules_on(name):
        tiling, drawing = rule.drawings()
        cells = tiling.cells_in(-4, -4, 4, 4)
        around = tiling.neighbour_lists(cells, rule.neighbourhood)
        for symmetry in drawing.symmetries:
            images = drawing.turned(cells, symmetry)
            assert np.array_equal(tiling.kinds(images), tiling.kinds(cells))
            for ours, theirs in zip(
                around, tiling.neighbour_lists(images, rule.neighbourhood), strict=True
            ):
                assert as_set(drawing.turned(ours, symmetry)) == as_set(theirs)


def soup_on(rule):
    return Recipe(rule, 80, 0.35).soup(1)


@pytest.mark.parametrize(
    "text", ["mega=2:B34/S567+mini=1:B4/S", "B2/S12V", "R2,C0,S4-9,B5-7,NM", "23/34/4"]
)
def test_running_commutes_with_each_symmetry(text):
    rule = Rule.parse(text, PYTHAGOREAN)
    drawing, soup = [*rule.drawings()][-1], soup_on(rule)
    later = soup.after(2)
    assert later.population and len(rule.symmetries_in(drawing)) == 8
    for symmetry in rule.symmetries_in(drawing):
        before, after = (
            n.with_cells(drawing.turned(n.cells, symmetry), n.states) for n in (soup, later)
        )
        assert before.after(2).store == after.store


def test_soups_of_512_tiles_have_the_axis_of_the_pythagorean_gun():
    soup = Recipe(Rule.parse("B3/S23", PYTHAGOREAN), 512, symmetry="mirror-vertical").soup(0)
    assert as_set(soup.cells) == {(i, k - 1 - j, k) for i, j, k in as_set(soup.cells)}


@pytest.mark.parametrize("name", ["bricks", "slanted"])
def test_a_symmetric_drawing_on_a_skew_tiling_stays_symmetric(name):
    rule = rules_on(name)[0]
    assert {"mirrors", "6-fold" if name == "bricks" else "4-fold"} <= set(symmetry_names(rule))
    for symmetry in symmetry_names(rule):
        kaleidoscope = Kaleidoscope.near(rule, symmetry, np.array([40.0, -70]))
        assert np.linalg.norm(kaleidoscope.in_plane(kaleidoscope.centre) - (40, -70)) < 4
        drawn = kaleidoscope.repeated(rule.tiling.cells_in(41, -70, 47, -67))
        later = Pattern.from_cells(rule.tiling, rule, drawn).after(1)
        assert len(kaleidoscope.repeated(later.cells)) == later.population > 0


def test_a_flipped_pythagorean_glider_flies_the_mirrored_way():
    glider = from_library("pythagorean/period-4-glider")
    i, j = identify(glider).shift
    assert identify(glider.flipped()).shift == (-i, j)
    assert identify(glider.flipped(top_to_bottom=True)).shift == (i, -j)


@pytest.mark.parametrize("side", [9, 150])
@pytest.mark.parametrize("name", ["pythagorean", "wide and narrow"])
def test_labels_and_the_selection_go_with_flipped_cells(name, side):
    rule = rules_on(name)[0]
    tiling, selection = rule.tiling, Area.rectangle((0, 0, 1.5 * side, 1.5 * side))
    pattern = Pattern.from_cells(tiling, rule, selection.tiles(tiling))
    pattern = pattern.changed(labels=[Label("a", tuple(n)) for n in pattern.cells[:5].tolist()])
    clip = Clip(pattern)
    placement = clip.placed(clip.middle, mirror(rule, top_to_bottom=False))
    assert as_set(selection.moved(placement.motion).tiles(tiling)) == as_set(placement.cells)
    assert [list(n.cell) for n in pattern.flipped().labels] == placement.cells[:5].tolist()


def test_a_floating_pattern_can_be_flipped_turned_and_flipped_back():
    rule = rules_on("slanted")[0]
    held = start = FloatingPattern(soup_on(rule)).under((30, 10))
    across, down = (mirror(rule, top_to_bottom) for top_to_bottom in (False, True))
    for symmetry in (across, down, across, down):
        before, held = held, held.turned(symmetry)
        assert held.behaves_the_same and as_set(held.placement.cells) != as_set(
            before.placement.cells
        )
    assert np.array_equal(held.placement.cells, start.placement.cells)
