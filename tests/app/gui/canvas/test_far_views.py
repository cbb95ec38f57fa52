"""Tiles too small for their shapes to be drawn."""

import numpy as np
import pytest

from tessellife.app.gui.theme import Theme
from tessellife.app.views.colours.colouring import OLDEST_AGE, Colouring, by_age
from tessellife.app.views.far.row_dots import count_rows
from tessellife.app.views.frame import Frame
from tessellife.app.views.plane.painter import PlanePainter
from tessellife.app.views.plane.viewport import SMALLEST_SCALE, Viewport
from tessellife.app.views.table import plane_view_of
from tessellife.core import Pattern
from tessellife.core.stores.quadtree import Quadtree
from tessellife.core.stores.quadtree.nodes import Nodes
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
PALETTE = Theme("light").palette


def lit_pixels(cells, scale):
    view = Viewport(0.1, 0.1, scale, width=40, height=40)
    pixels = PlanePainter(SQUARE).render(
        Frame(Pattern.from_cells(SQUARE, "Life", cells), view), PALETTE
    )
    return pixels != PALETTE.dead[0]


@pytest.mark.parametrize("scale", [0.14, 0.3, 0.5625, 0.9, 1, 1.125, 1.5, 2.15, 2.9])
def test_a_solid_field_has_no_gaps_at_any_zoom(scale):
    reach = 22 / scale
    assert lit_pixels(SQUARE.cells_in(-reach, -reach, reach, reach), scale).all()


@pytest.mark.parametrize("scale", [1.125, 1.375, 2.25])
def test_a_chessboard_lights_half_of_the_pixels(scale):
    cells = SQUARE.cells_in(-20, -20, 20, 20)
    black = cells[cells.sum(axis=1) % 2 == 0]
    assert np.mean(lit_pixels(black, scale)) == pytest.approx(0.5, abs=0.03)


def picture(pattern, view, renderer=None, colouring=Colouring.KIND):
    return (renderer or plane_view_of(pattern.tiling).painter()).render(
        Frame(pattern, view, colouring=colouring), PALETTE
    )


def as_tree(pattern):
    return pattern.changed(store=Quadtree(Quadtree.from_store(pattern.store).tidy_nodes))


def soup(name, rule, side, states=2):
    tiling = get_tiling(name)
    grid = np.random.default_rng(1).integers(states, size=(side, side, len(tiling.sample())))
    return Pattern.from_cells(tiling, rule, np.argwhere(grid) - (70, 50, 0), grid[grid > 0])


def solid_tree(height):
    """Every square within 2^(height + 3) of the axes' crossing, in each direction."""
    leaves = np.array([0, 0xFFFF], np.uint16).repeat(16).reshape(2, 1, 1, 16)
    levels = (np.array([[0] * 4, [1] * 4], np.int32),) * height
    return Pattern.from_cells(SQUARE, "Life", []).changed(store=Quadtree(Nodes(leaves, levels)))


@pytest.mark.parametrize("name", ["square", "hexagonal", "pythagorean"])
@pytest.mark.parametrize(("rule", "states"), [("B2/S23", 2), ("B2/S23/4", 4)])
def test_a_quadtree_looks_like_its_rows(name, rule, states):
    rows = soup(name, rule, 200, states)
    tree = as_tree(rows)
    for scale in (12, 2, 0.7, 0.3):
        view = Viewport(3.3, -7.1, scale, width=60, height=40)
        assert np.array_equal(picture(tree, view), picture(rows, view))
    # A pixel of many cells takes the colour of any one of them, so all are given one colour.
    rows = Pattern.from_cells(rows.tiling, rule, rows.cells, states - 1)
    tree = as_tree(rows)
    for scale, ratio in ((0.1, 1), (0.05, 2), (0.03, 1)):
        view = Viewport(3.3, -7.1, scale, width=60, height=40, pixel_ratio=ratio)
        ours, theirs = (picture(each, view, colouring=Colouring.STATE) for each in (tree, rows))
        lit, their_lit = ours != PALETTE.dead[0], theirs != PALETTE.dead[0]
        assert (lit != their_lit).sum() <= 2 * ratio * np.sqrt(their_lit.sum())  # only at the rim
        shades = [each[lit & their_lit].view(np.uint8).reshape(-1, 4) for each in (ours, theirs)]
        assert shades[0].mean(axis=0) == pytest.approx(shades[1].mean(axis=0), abs=16)


@pytest.mark.parametrize("name", ["square", "hexagonal", "pythagorean"])
@pytest.mark.parametrize("reach", [400, 3000, 2**20, 2**40, 2**59])
def test_each_lone_cell_of_a_quadtree_lights_its_own_pixel(name, reach):
    tiling, random = get_tiling(name), np.random.default_rng(2)
    cells = random.integers((-reach, -reach, 0), (reach, reach, len(tiling.sample())), (12, 3))
    rows = Pattern.from_cells(tiling, "B2/S23/7", cells, random.integers(1, 7, 12))
    tree = as_tree(rows)
    view = plane_view_of(tiling).fitted(Viewport(width=200, height=150), tree.extent())
    lit = np.argwhere(picture(tree, view) != PALETTE.dead[0])[:, ::-1]
    expected = view.to_pixels(tiling.centres(cells)).astype(int)
    assert sorted(lit.tolist()) == sorted(expected.tolist())
    colours = [np.sort(picture(each, view), axis=None) for each in (tree, rows)]
    assert np.array_equal(*colours)


def test_a_solid_square_as_wide_as_the_addresses_is_drawn_at_every_zoom():
    tree = solid_tree(56)
    assert tree.population == 2**120
    view = plane_view_of(SQUARE).fitted(Viewport(width=60, height=40), tree.extent())
    assert (picture(tree, view) != PALETTE.dead[0]).sum() == pytest.approx(28**2, rel=0.13)
    assert 1 <= (picture(tree, view.zoomed(1e-30)) != PALETTE.dead[0]).sum() <= 4
    while view.scale < 100:
        view = view.zoomed(7)
        assert (picture(tree, view) != PALETTE.dead[0]).all()


def test_zooming_in_on_a_distant_cell_stops_with_the_cell_in_view():
    pattern = Pattern.from_cells(SQUARE, "Life", [(2**59, -(2**55), 0)])
    view = plane_view_of(SQUARE).fitted(Viewport(width=60, height=40), pattern.extent())
    for factor in (1, 1e-9, 1e30):
        for each in (pattern, as_tree(pattern)):
            assert (picture(each, view.zoomed(factor)) != PALETTE.dead[0]).sum() == 1


@pytest.mark.parametrize("name", ["square", "penrose-rhomb", "line"])
@pytest.mark.parametrize("scale", [SMALLEST_SCALE, 1e-9, 0.01, 0.02, 30])
def test_the_farthest_view_at_any_scale_is_empty(name, scale):
    tiling = get_tiling(name)
    view = Viewport(scale=scale, width=30, height=20).centred(1e300, 1e300)
    empty = Pattern.from_cells(tiling, "B2/S2", [])
    pattern = Pattern.from_cells(tiling, "B2/S2", [(0, 0, 0)])
    assert np.array_equal(picture(pattern, view), picture(empty, view))


def test_penrose_dots_lie_at_their_tiles_centres_whatever_was_drawn_before():
    tiling, random = get_tiling("penrose-kite-dart"), np.random.default_rng(3)
    renderer = PlanePainter(tiling)
    for middle, scale in ((0, 0.5), (20, 0.4), (1e9, 0.6), (0, 0.3)):
        cells = tiling.cells_in(middle - 30, -30, middle + 30, 30)
        cells = cells[random.random(len(cells)) < 0.03]
        view = Viewport(middle + 0.123, 0.456, scale, width=50, height=50)
        pixels = picture(Pattern.from_cells(tiling, "Life", cells), view, renderer)
        expected = np.unique(view.to_pixels(tiling.centres(cells)).astype(int)[:, ::-1], axis=0)
        assert np.array_equal(np.argwhere(pixels != PALETTE.dead[0]), expected)


@pytest.mark.parametrize("name", ["square", "hexagonal", "triangular", "pythagorean"])
@pytest.mark.parametrize("scale", [0.613713, 0.176317, 0.123119])
def test_a_dense_soup_is_counted_in_the_pixels_where_it_lies(name, scale):
    pattern = soup(name, "B2/S23", 100)
    lattice, origin = pattern.tiling.lattice, np.array([200.3171, 200.2193])
    dots, table = np.zeros((400, 400), np.uint32), np.zeros((9, 256), np.uint32)
    firsts = lattice.centres * scale + origin
    count_rows(dots, pattern.store, lattice.vectors * scale, firsts, table, 0.0)
    x, y = (pattern.tiling.centres(pattern.cells) * scale + origin).T
    counts, expected = dots >> 24, np.histogram2d(y, x, 400, [(0, 400)] * 2)[0]
    if name == "square":
        assert np.array_equal(counts, expected)
    assert counts.sum() == pattern.population
    places = np.indices(dots.shape).reshape(2, -1)
    assert abs(places @ (counts - expected).ravel()).max() / pattern.population < 0.5


@pytest.mark.parametrize("scale", [0.9, 0.2, 0.06])
def test_a_solid_field_shows_its_states(scale):
    grid = np.repeat([1, 2, 3, 6], 250)[:, None, None].repeat(100, axis=1)
    stripes = Pattern.from_cells(SQUARE, "B2/S23/7", np.argwhere(grid), grid.ravel())
    line = picture(stripes, Viewport(500, 50, scale, width=round(1000 * scale), height=3))[1]
    colours = PALETTE.for_rule(stripes.rule).colours(np.zeros(4, int), np.array([1, 2, 3, 6]))
    assert line[np.array([1, 3, 5, 7]) * len(line) // 8].tolist() == colours.tolist()


@pytest.mark.parametrize("name", ["square", "penrose-rhomb"])
def test_dots_have_the_colours_of_their_ages(name):
    tiling, view = get_tiling(name), Viewport(0.1, 0.1, 2, width=120, height=120)
    cells = np.concatenate(
        [tiling.cells_along((n, n), (n, n))[:1] for n in np.arange(-19.7, 20, 2)]
    )
    ages = np.arange(len(cells))
    now, *earlier = (Pattern.from_cells(tiling, "Life", cells[ages >= n]) for n in range(20))
    recent = tuple(each.store for each in earlier)
    pixels = PlanePainter(tiling).render(Frame(now, view, recent, colouring=Colouring.AGE), PALETTE)
    x, y = view.to_pixels(tiling.centres(cells)).astype(int).T
    expected = by_age(PALETTE, 0 * ages, np.ones(len(cells), np.uint8), cells, recent)
    assert pixels[y, x].tolist() == expected.tolist() and len(set(expected)) > OLDEST_AGE


def test_reset_fits_a_start_that_has_become_one_dot(user):
    user.stroke((0.5, 0.5), (2.5, 0.5))
    user.canvas.zoom(1e-6)
    user.window.commands["reset"].trigger()
    user.wait_until(lambda: user.canvas.camera.scale > 1)


def test_a_small_wide_view_of_tiles_under_a_pixel_can_be_drafted():
    frame = Frame(soup("square", "Life", 100), Viewport(scale=0.8, width=160, height=120))
    assert plane_view_of(SQUARE).draft(frame, PALETTE).pixels.shape == (120, 160)
