import os
import subprocess
import sys

import numpy as np
import pytest
import shapely
from every_tiling import EVERY_TILING, tiling_named
from PySide6.QtCore import QEvent, QPoint, Qt

from tessellife.app.gui.forms import GoToForm
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.colours.rule_colours import contrast
from tessellife.app.views.frame import Frame
from tessellife.app.views.table import view_of
from tessellife.core import Patch, Pattern, Torus
from tessellife.core.presets import default_rule
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
GLIDER = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]


def blank(name):
    return Pattern.from_cells(tiling_named(name), default_rule(tiling_named(name)))


@pytest.mark.sampled(6)
@pytest.mark.parametrize("name", EVERY_TILING)
def test_a_click_inside_a_tile_changes_that_tile_and_no_other(user, name):
    """After zooming, and a million edges away. What is lit on screen is that tile too."""
    tiling, random = tiling_named(name), np.random.default_rng(1)
    assert user.canvas.camera.pixel_ratio == float(os.environ.get("QT_SCALE_FACTOR", 1))
    user.show(blank(name))
    for x, notches in ((0, 4), (1e6, -1)):
        user.keys("Ctrl+G")
        form = user.dialog(GoToForm)
        form.fields[1].setValue(0)
        user.type_into(form.fields[0], str(int(x)))
        user.wheel((x + 1, 0.5), notches)
        cells = tiling.cells_in(x - 2, -2, x + 2, 2)
        cell = cells[random.integers(len(cells))]
        centre, corners = tiling.centres(cell[None])[0], tiling.polygons(cell)[0]
        inside = shapely.get_coordinates(shapely.Polygon(corners).buffer(-0.1, join_style="mitre"))
        near_a_corner = inside[random.integers(len(inside))]
        user.settle()
        user.stroke(near_a_corner)
        assert user.live() == {tuple(cell.tolist())}
        user.settle()
        user.hover((x + 9, 9))
        palette = user.simulation.palette
        assert user.colour_at(centre) in palette.live
        around = tiling.centres(tiling.neighbours(cell)[0])
        assert not {user.colour_at(point) for point in around} & set(palette.live)
        user.stroke(centre)
        assert user.live() == set()


def test_clicks_land_on_the_right_tile_at_200_percent_scaling():
    """Qt fixes its scale when it starts, so this needs a process of its own."""
    test = f"{__file__}::test_a_click_inside_a_tile_changes_that_tile_and_no_other"
    tests = [f"{test}[{name}]" for name in ("hexagonal", "penrose-kite-dart")]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests],
        env={**os.environ, "QT_SCALE_FACTOR": "2"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("name", ["square", "triangular", "penrose-kite-dart"])
def test_a_fast_stroke_leaves_no_gaps_and_is_one_undo_step(user, name):
    tiling = tiling_named(name)
    user.show(blank(name))
    points = [(-6.3, -4.1), (7.2, 3.3), (-2.1, 5.4)]
    user.stroke(*points)
    drawn = shapely.union_all(shapely.polygons(tiling.corners(user.pattern().cells)))
    assert drawn.buffer(1e-9).contains(shapely.LineString(points))
    user.settle()
    user.keys("Ctrl+Z")
    assert user.live() == set()


def test_a_stroke_from_a_live_cell_erases(user):
    user.stroke((0.5, 0.5), (4.5, 0.5))
    user.stroke((2.5, 0.5), (8.5, 0.5))
    assert user.live() == {(0, 0, 0), (1, 0, 0)}


def test_drawing_works_during_a_run(user):
    user.show(Pattern.from_cells(SQUARE, "B/S012345678", [(0, 2, 0)]))
    user.keys("Return")
    user.stroke((0.5, 0.5), (2.5, 0.5))
    assert user.live() == {(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 2, 0)}
    assert user.settle().speed is not None


def test_hover_counts_a_cells_live_neighbours(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER))
    user.hover((1.5, 1.5))
    assert (
        "Dead square cell at (1, 1, 0): 5 of 8 neighbours alive"
        in user.window.status.pointer.text()
    )


def test_the_wheel_zooms_about_the_pointer(user):
    pixel = user.canvas.camera.to_pixels(np.array([5.0, -3.0]))
    user.wheel((5, -3), 3)
    assert user.canvas.camera.scale == pytest.approx(48)
    assert user.canvas.camera.to_plane(*pixel) == pytest.approx((5, -3))


@pytest.mark.parametrize("name", ["square", "penrose-rhomb"])
def test_a_lone_cell_shows_however_far_out_the_view_is(user, name):
    user.show(Pattern.from_cells(tiling_named(name), "Life", [3, 4, 0]))
    user.keys(*["["] * 14)
    user.settle()
    assert len(np.unique(user.simulation.picture.pixels)) == 2


def test_the_view_follows_a_glider(user):
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER))
    user.keys(*["+"] * 6, "T", "Return")
    user.wait_until(lambda: user.frame().pattern.generation > 800)
    frame = user.simulation.frame
    x0, y0, x1, y1 = frame.pattern.extent()
    assert shapely.box(*user.canvas.camera.box).contains(shapely.box(x0, y0, x1, y1))
    assert x0 > 190


def test_the_line_shows_its_history_below_it(user):
    user.show(Pattern.from_cells(get_tiling("line"), "W90", [0, 0, 0]))
    user.keys("Space", "Space")
    palette = user.simulation.palette
    ground = {user.colour_at((9.5, row + 0.5)) for row in range(3)}
    lit = {
        (x, row)
        for x in range(-3, 4)
        for row in range(3)
        if user.colour_at((x + 0.5, row + 0.5)) not in ground
    }
    assert lit == {(-2, 0), (2, 0), (-1, 1), (1, 1), (0, 2)}
    assert user.colour_at((0.5, 3.5)) == palette.void


@pytest.mark.parametrize("bounds", [Torus(4, 4), Patch(0, 0, 4, 4)], ids=repr)
def test_nothing_is_drawn_beyond_the_bounds(user, bounds):
    user.show(Pattern.from_cells(SQUARE, "Life", bounds=bounds))
    user.stroke((-2.5, 1.5), (1.5, 1.5))
    assert user.live() == {(0, 1, 0), (1, 1, 0)}
    assert user.colour_at((-1.5, 3.5)) == user.simulation.palette.void


def test_a_stroke_whose_release_went_to_a_dialog_draws_no_more(user):
    user.mouse(QEvent.Type.MouseButtonPress, (0.5, 0.5))
    user.mouse(QEvent.Type.MouseMove, (1.5, 0.5), Qt.MouseButton.NoButton)
    user.hover((5.5, 0.5))
    user.hover((5.5, 4.5))
    assert user.live() == {(0, 0, 0), (1, 0, 0)}


def test_a_hint_does_not_cover_the_foot_of_a_fitted_pattern(user):
    user.show(Pattern.from_cells(SQUARE, "Life", [(0, 0, 0), (0, 2000, 0)]))
    banner = user.window.banner
    banner.hint("A hint of two lines. " * 7)
    top, foot = user.canvas.camera.to_pixels(np.array([(0, 0), (0, 2001)]))[:, 1]
    assert top > 0 and foot < user.canvas.mapFromGlobal(banner.mapToGlobal(QPoint())).y()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_an_empty_line_stands_out_from_the_void(theme):
    view, palette = view_of(get_tiling("line")), theme_palette(theme)
    frame = Frame(blank("line"), view.fitted(view.first_camera, None))
    colours = np.unique(view.painter().render(frame, palette)).tolist()
    assert max(contrast(each, palette.void) for each in colours) > 2
