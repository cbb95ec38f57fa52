"""Stored samples that use what is newest in each format. Other tests open the older ones."""

import shutil
from pathlib import Path

from discs import GLIDER
from solids import CUBE_GLIDER

from tessellife.app.document.last_tabs import TabsFolder
from tessellife.app.document.reopening import read_left
from tessellife.app.views.table import view_of
from tessellife.core import Torus, Tube
from tessellife.core.progress import no_progress
from tessellife.core.search.soups.census import Census
from tessellife.core.search.soups.search import extend_census
from tessellife.patterns import load, load_census

DATA = Path(__file__).parents[1] / "data"


def test_a_stored_pattern_on_an_own_tiling_opens_with_its_tiling_and_its_tube():
    pattern = load(Path(__file__).parent / "samples" / "version-3-own-tiling.tlife")
    assert (pattern.tiling.title, pattern.bounds) == ("Bricks", Tube(height=6, shift=2))
    assert pattern.tiling.centres(pattern.cells).tolist() == [[1, 0.5], [3, 0.5]]


def test_a_stored_hyperbolic_census_is_carried_on_as_if_unbroken():
    census = load_census(DATA / "version-2-census-hyperbolic.json")
    assert census.counts["h7.3-q4-8_3zmpw17z"] == 3
    fresh = extend_census(Census(census.recipe), 14, workers=1)
    extend_census(census, 14, workers=1)
    assert (census.counts, census.distributions) == (fresh.counts, fresh.distributions)


def test_a_stored_census_keeps_its_gun():
    census = load_census(DATA / "version-2-census-gun.json")
    assert (census.emitting, census.objects[0].identifier) == (1, "py-gun34-27_bs71rnmv")


def test_stored_tabs_keep_their_hidden_cells_and_their_views_of_cubes_and_of_the_disc(tmp_path):
    folder = shutil.copytree(DATA / "version-2-tabs-spaces", tmp_path / "window")
    reopened = read_left([TabsFolder(folder)], [], no_progress)
    _, (side, _), *others = (pane for tab in reopened.tabs for pane in tab.panes)
    assert not reopened.problems and 3 in side.hidden[0].states
    cameras = []
    for (source, kept), wanted in zip(others, (CUBE_GLIDER, GLIDER.after(90)), strict=True):
        assert source.contents.pattern.store == wanted.store
        view = view_of(wanted.tiling)
        cameras.append(view.restored(view.first_camera, kept))
    assert (cameras[0].orbit.cell, cameras[1].cell[1]) == ((0, 1, 1), 45)


def test_a_stored_ring_with_a_rise_opens_as_a_plain_ring_with_all_its_cells():
    ring = load(Path(__file__).parent / "samples" / "version-2-ring-with-rise.tlife")
    assert ring.bounds == Torus(6, 5) and ring.cells[:, 0].tolist() == [0, 3, 5]
    assert ring.after(1).cells[:, 0].tolist() == [1, 2, 3, 5]
