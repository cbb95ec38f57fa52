"""Selecting, moving, pasting and filling among cubes and spheres, with no window."""

import numpy as np
import pytest
import shapely
from solids import CUBE_GLIDER, CUBES, SPHERE_GLIDER, SPHERES

from tessellife.app.document.document import Document, Source
from tessellife.app.document.editing.floating import FloatingPattern
from tessellife.app.document.editing.moving import SelectionMover
from tessellife.app.document.editing.paste_policy import Landing, why_own_tab
from tessellife.app.document.editing.pasting import PasteMode
from tessellife.app.document.editing.scripting import ScriptInput
from tessellife.core import Label, Parallelogram, Pattern, TessellifeError, Torus
from tessellife.core.arranging.clip import mirror, turn
from tessellife.core.editing.prism import Prism
from tessellife.core.editing.volume import Volume
from tessellife.core.errors import BoundsError
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

SPACES = pytest.mark.parametrize("space", [CUBES, SPHERES], ids=["cubes", "spheres"])
CROOK = np.array([(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (0, 1, 0), (0, 2, 0), (0, 0, 1)])
"""A shape that no symmetry of either space leaves as it is."""


def pattern_of(space, cells=(), states=1, **more):
    return Pattern.from_cells(
        space, "3/3/4/H" if space.is_round else "3/3/4/M", cells, states, **more
    )


def opened(pattern):
    return Document(Source(Contents(pattern)))


def as_set(cells):
    return set(map(tuple, np.asarray(cells).tolist()))


def shape_of(cells):
    return frozenset(as_set(cells - cells.min(axis=0)))


def slanted(space, is_lasso):
    corners = [(-5.2, -3.1), (70.3, -3.1), (70.3, 4), (-5.2, 4)][: 3 if is_lasso else 4]
    frame = np.column_stack([space.vectors[:, :2], (0, 0, 1)])
    return Volume((Prism.of(shapely.Polygon(corners), (-2, 3), np.array([1, 0, 1]), frame),))


@SPACES
def test_turns_and_flips_about_the_three_axes_reach_all_48_symmetries(space):
    moves = [space.turns(axis)[1] for axis in range(3)] + [space.nearest_mirror(False)]
    reached = {space.symmetries[0]}
    while (more := {each.then(move) for each in reached for move in moves}) - reached:
        reached |= more
    assert reached == set(space.symmetries) and len(reached) == 48


@pytest.mark.parametrize(("space", "flat"), [(CUBES, "square"), (SPHERES, "hexagonal")])
def test_a_layer_turns_as_its_tiling_does(space, flat):
    turns = get_tiling(flat).turns()
    layer = pattern_of(space, CROOK[:-1])
    for steps, symmetry in enumerate(turns):
        found = space.centres(layer.turned(steps).cells)[:, :2]
        wanted = space.centres(layer.cells)[:, :2] @ symmetry.matrix
        assert as_set((found - found.mean(0)).round(6)) == as_set(
            (wanted - wanted.mean(0)).round(6)
        )


def test_the_api_moves_turns_flips_and_joins_solids():
    assert CUBE_GLIDER.after(4).store == CUBE_GLIDER.moved(1, 0, 1).store
    assert SPHERE_GLIDER.after(2).store == SPHERE_GLIDER.moved(0, -1).store
    for ship, shift in [
        (CUBE_GLIDER.turned(), (0, 1, 1)),
        (CUBE_GLIDER.turned(axis="x"), (1, -1, 0)),
        (CUBE_GLIDER.flipped(), (-1, 0, 1)),
        (CUBE_GLIDER.flipped(top_to_bottom=True, axis="x"), (1, 0, -1)),
    ]:
        assert ship.after(4).store == ship.moved(*shift).store
    assert (CUBE_GLIDER | CUBE_GLIDER.moved(0, 0, 9)).population == 20
    named = pattern_of(CUBES, CROOK).changed(labels=[Label("tip", (3, 0, 0))])
    assert named.flipped().moved(0, 0, 5).labels == (Label("tip", (0, 0, 5)),)
    flat = Pattern.from_cells(get_tiling("square"), "Life", [(0, 0, 0)])
    for wrong, words in [
        (lambda: flat.moved(0, 0, 1), "2 whole numbers"),
        (lambda: flat.turned(axis="x"), "has no depth"),
        (lambda: CUBE_GLIDER.flipped(axis=2), "an axis is"),
    ]:
        with pytest.raises(TessellifeError, match=words):
            wrong()


@SPACES
@pytest.mark.parametrize("is_lasso", [False, True])
def test_a_selection_holds_the_same_cells_however_it_is_asked_and_moved(space, is_lasso):
    rng = np.random.default_rng(1)
    selection = slanted(space, is_lasso).joined(Volume.around(space, CROOK + 9))
    for symmetry in space.symmetries[::7]:
        placement = space.place(selection.tiles(space), [symmetry], rng.normal(0, 50, 3), 0)
        selection = selection.moved(placement.motion)
        assert as_set(selection.tiles(space)) == as_set(placement.cells)
        near = placement.cells + rng.integers(-2, 3, placement.cells.shape)
        wanted = as_set(near) & as_set(placement.cells)
        assert as_set(near[selection.holds(space, near)]) == wanted
        assert as_set(selection.part_of(pattern_of(space, near)).cells) == wanted


@SPACES
@pytest.mark.parametrize("bounds", [None, Torus(9, 8, depth=7), Parallelogram(9, 8, depth=7)])
def test_moves_and_turns_keep_a_shape_spare_what_it_passes_over_and_are_undone(space, bounds):
    rng, other = np.random.default_rng(5), (6, 4, 3)
    start = pattern_of(space, [*CROOK + 2, other], [1] * 7 + [2], bounds=bounds)
    document, mover, history = opened(start), SelectionMover(), [start]
    selection, shape, refused = Volume.around(space, CROOK + 2), CROOK, 0
    for _ in range(40):
        axis, way = int(rng.integers(3)), bool(rng.integers(2))
        symmetry = [None, None, turn(space, way, axis), mirror(start.rule, way, axis)][
            rng.integers(4)
        ]
        before, step = selection.tiles(space), np.eye(3)[axis] * (1 if way else -1)
        try:
            if symmetry:
                selection = mover.turn(document, selection, symmetry)
                shape = space.turned(shape, symmetry)
            else:
                selection = mover.nudge(document, selection, step)
                assert np.array_equal(selection.tiles(space), before + step)
        except BoundsError:
            refused += 1
            assert document.universe.snapshot() == history[-1]
            continue
        cells = selection.tiles(space)
        assert shape_of(cells) == shape_of(shape)
        history.append(document.universe.snapshot())
        assert history[-1] == pattern_of(space, [other, *cells], [2] + [1] * 7, bounds=bounds)
    assert bool(refused) == isinstance(bounds, Parallelogram)
    for earlier in history[-2::-1]:
        document.undo()
        assert document.universe.snapshot() == earlier


@SPACES
def test_a_full_circle_of_turns_brings_a_selection_back(space):
    start, mover = pattern_of(space, CROOK), SelectionMover()
    document, selection = opened(start), Volume.boxing(start)
    for axis in range(3):
        for _ in space.turns(axis):
            selection = mover.turn(document, selection, turn(space, True, axis))
        assert document.universe.snapshot() == start


@pytest.mark.parametrize(
    ("mode", "left"), [(PasteMode.ADD, 4), (PasteMode.REPLACE, 3), (PasteMode.TOGGLE, 3)]
)
def test_a_paste_lands_under_the_pointer_in_each_mode(mode, left):
    document = opened(pattern_of(CUBES, [(4, 5, 6), (5, 5, 7), (5, 5, 9)]))
    held = FloatingPattern(pattern_of(CUBES, [(0, 0, 0), (2, 0, 2)])).under(np.array([5, 5, 7]))
    assert held.describe()[1] == "Offset (4, 5, 6) cells"
    Landing(held.pattern, held.placement, mode).put_down(document)
    assert document.universe.population == left and document.universe.get([(6, 5, 8)])[0]


@SPACES
def test_a_random_fill_keeps_to_its_selection_and_the_bounds_and_is_one_step(space):
    start = pattern_of(space, [(0, 7, 6)], bounds=Parallelogram(40, 8, depth=7))
    document, selection = opened(start), slanted(space, is_lasso=True)
    document.fill_randomly(selection, 1, seed=1)
    tiles = selection.tiles(space)
    wanted = as_set(tiles[start.bounds.holds(space, tiles)]) | {(0, 7, 6)}
    assert as_set(document.universe.live_cells()) == wanted
    document.undo()
    assert document.universe.snapshot() == start
    soups = [
        Volume.box(low, np.add(low, 19)).soup(pattern_of(space), 0.3, seed=2)[1].cells()
        for low in [(0, 0, 0), (-7, 3, 100)]
    ]
    assert shape_of(soups[0]) == shape_of(soups[1]) and 2250 < len(soups[0]) < 2550
    with pytest.raises(TessellifeError, match="larger than a cube"):
        opened(pattern_of(space)).fill_randomly(Volume.box((0, 0, 0), (999,) * 3), 0.5, 1)


@pytest.mark.parametrize("ship", [CUBE_GLIDER, SPHERE_GLIDER], ids=["cubes", "spheres"])
def test_a_selected_ship_is_shrunk_to_advanced_given_to_a_script_kept_and_cut(ship):
    far, mover = ship.moved(0, 0, 30), SelectionMover()
    document = opened(ship | far)
    selection = Volume.box((-5, -5, -5), (9, 9, 9)).shrunk_to(ship)
    assert selection.corners.tolist() == Volume.boxing(ship).corners.tolist()
    for _ in range(8):
        selection = mover.advance(document, selection)
    later = ship.after(8).changed(generation=0)
    assert document.universe.snapshot() == later | far
    assert ScriptInput.of(document, selection).selection == later
    document.clear_outside(selection)
    assert document.universe.snapshot() == later == document.cut(selection)
    assert not document.universe.population


@SPACES
def test_turns_far_from_the_origin_land_as_they_do_near_it_or_are_refused(space):
    def places(start):
        pattern, found = pattern_of(space, CROOK + start), []
        for axis in "xyz":
            for each in (pattern.turned(1, axis), pattern.flipped(True, axis)):
                found.append(as_set(each.cells - start))
        return found

    for power in (34, 37, 38):
        assert places(np.array([1, -1, 1]) * 2**power + (1, 3, 7)) == places(np.zeros(3, int))
    far = pattern_of(space, CROOK + 2**55)
    with pytest.raises(TessellifeError, match="too far away"):
        SelectionMover().nudge(opened(far), Volume.boxing(far), np.eye(3)[0])
    assert shape_of(FloatingPattern(far).under(np.zeros(3)).placement.cells) == shape_of(CROOK)


def test_a_fill_of_over_a_million_cells_keeps_the_past_that_ages_are_told_from():
    document = opened(CUBE_GLIDER)
    document.playback.keep_recent(3)
    document.playback.play_to(3)
    past = list(document.playback.recent)
    document.fill_randomly(Volume.box((9, 9, 9), (110, 110, 110)), 0.001, seed=1)
    assert len(past) == 3 and list(document.playback.recent) == past


def test_bounds_that_hold_a_pattern_already_are_given_without_listing_its_cells():
    torus, block = Torus(70, 8, depth=7), Volume.box((0, 0, 0), (69, 7, 6))
    full = pattern_of(CUBES, block.tiles(CUBES))
    assert full.with_bounds(torus).store is full.store
    assert full.moved(1).with_bounds(torus).store == full.store


def test_a_flat_pattern_and_a_solid_one_are_not_pasted_into_each_other():
    flat = Pattern.from_cells(get_tiling("square"), "Life", [(0, 0, 0)])
    assert "tab of its own" in why_own_tab(flat, CUBE_GLIDER)
    assert "tab of its own" in why_own_tab(CUBE_GLIDER, flat)
    assert not why_own_tab(CUBE_GLIDER, CUBE_GLIDER)
