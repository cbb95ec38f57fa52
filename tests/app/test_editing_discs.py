"""Selecting, moving, pasting and filling on hyperbolic tilings, with no window."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path

from tessellife.app.background.script import edited
from tessellife.app.document.document import Document, Source
from tessellife.app.document.editing.floating import FloatingPattern
from tessellife.app.document.editing.moving import SelectionMover
from tessellife.app.document.editing.paste_policy import Landing, put_down_lifted
from tessellife.app.document.editing.pasting import PasteMode
from tessellife.app.document.editing.random_rule import liveliness
from tessellife.app.gui.commands.scripts import EXAMPLES
from tessellife.core import Label, Pattern, Rule, TessellifeError
from tessellife.core.arranging.clip import mirror, turn
from tessellife.core.editing.listing import Listing
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.isometry import Isometry
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.hyperbolic.names import ROOT

TILINGS = pytest.mark.parametrize("name", ["{7,3}", "{4,5}", "{3,12}", "{12,12}"])
RINGS = pytest.mark.parametrize("rings", [0, 300])


def pose_at(space, rings, seed=0, radians=0.3):
    return Pose.of(space.checked([far_path(space, rings, seed)])[0]).moved(Isometry.turn(radians))


def carried(pattern, pose):
    cells = pattern.tiling.carried(pattern.store.cells(), ROOT, Flag(pose.cell))[0]
    return pattern.with_cells(cells)


def crook(name, rings):
    """A shape with no symmetry, whose middle is the tile at `pose_at`."""
    space = get_tiling(name)
    p = space.symbol.p
    ring = space.atlas.across(np.array([ROOT] * p), np.arange(p))[0]
    outer = space.nearest_cells(Pose(), 8 * p)[p + 1 :]
    for seed in range(100):
        extra = outer[np.random.default_rng(seed).choice(len(outer), 4, replace=False)]
        cells = np.vstack([ROOT, ring, extra])
        shape = Pattern.from_cells(space, "B2/S34").with_cells(cells)
        images = {shape.with_cells(space.turned(cells, each)).store for each in space.symmetries}
        if len(images) == 2 * p and space.middle(cells).cell == ROOT:
            break
    return carried(shape, pose_at(space, rings))


def opened(pattern):
    return Document(Source(Contents(pattern)))


def seen(pattern, viewer):
    return pattern.tiling.sight(pattern.store.cells(), viewer).centres


def gap(first, second):
    """How far a point of one set can be from the nearest of another."""
    return abs(first[:, None] - second).min(axis=1).max()


@TILINGS
@RINGS
def test_a_turn_goes_clockwise_and_p_of_them_bring_a_pattern_and_its_label_back(name, rings):
    start = crook(name, rings)
    start = now = start.changed(labels=[Label("a", start.cells[-1]), Label("b", start.cells[0])])
    p, viewer = start.tiling.symbol.p, pose_at(start.tiling, rings)
    for n in range(1, p + 1):
        now = now.turned()
        assert gap(seen(now, viewer), seen(start, viewer) * np.exp(2j * np.pi * n / p)) < 1e-9
        assert all(label.cell in set(now.cells) for label in now.labels)
    assert now == start != start.flipped() and start.flipped().flipped() == start


def test_a_pattern_that_has_no_middle_tile_comes_back_after_p_turns_in_a_row():
    domino = Pattern.from_cells(HEPTAGONS, "B2/S34", [(3, 1), (3, 2)])
    document, mover, selection = opened(domino), SelectionMover(), Listing.boxing(domino)
    places = []
    for _ in range(7):
        selection = mover.turn(document, selection, turn(HEPTAGONS, True))
        places.append(document.universe.snapshot().store)
    assert len(set(places)) == 7 and places[-1] == domino.store == selection.listed


@TILINGS
def test_a_flip_uses_the_mirror_nearest_to_the_one_on_screen(name):
    start = crook(name, 300)
    space, p = start.tiling, start.tiling.symbol.p
    for radians in (0.1, 1.3, 2.9):
        viewer, document = pose_at(space, 300, radians=radians), opened(start)
        symmetry = mirror(start.rule, top_to_bottom=False)
        SelectionMover().turn(document, None, symmetry, viewer)
        wanted = -seen(start, viewer).conj()
        slants = np.exp(1j * np.linspace(-np.pi / p, np.pi / p, 2001))
        now = seen(document.universe.snapshot(), viewer)
        assert min(gap(now, wanted * each) for each in slants) < 2e-3


@TILINGS
@RINGS
def test_a_nudge_goes_one_tile_the_way_that_the_viewer_sees(name, rings):
    start = crook(name, rings)
    space, viewer = start.tiling, pose_at(start.tiling, rings, radians=2)
    for way in (1, 1j, -1, -1j):
        document = opened(start)
        direction = np.array([way.real, way.imag])
        selection = SelectionMover().nudge(document, Listing.boxing(start), direction, viewer)
        now = document.universe.snapshot()
        middle = space.sight(np.array([space.middle(now.store.cells()).cell]), viewer)
        assert middle.distances[0] == pytest.approx(2 * space.symbol.inradius)
        assert abs(np.angle(middle.centres[0] / way)) <= np.pi / space.symbol.p
        assert selection == Listing.boxing(now)
        document.undo()
        assert document.universe.snapshot() == start


@RINGS
def test_a_glider_pasted_anywhere_at_any_angle_flies_as_its_image(rings):
    held = FloatingPattern(GLIDER).under(pose_at(HEPTAGONS, rings, None))
    for symmetry in HEPTAGONS.symmetries[1::5]:
        held = held.turned(symmetry).nudged(np.array([0.0, 1])).advanced()
        document = opened(GLIDER.emptied())
        Landing(held.pattern, held.placement).put_down(document)
        later = held.pattern.after(12).store.cells()
        wanted = GLIDER.with_cells(held.placement.motion.images(later))
        assert document.universe.snapshot().after(12).store == wanted.store
    assert held.describe()[-1] == "advanced 3 generations"


@TILINGS
def test_a_paste_looks_under_the_pointer_as_it_does_from_the_root(name):
    start = crook(name, 2)
    space, pointer = start.tiling, pose_at(start.tiling, 300, radians=2)
    own = space.sight(np.array([pose_at(space, 2).cell]), Pose())
    wanted = Isometry.slide(-own.centres[0])(seen(start, Pose()))
    now = space.sight(FloatingPattern(start).under(pointer).placement.cells, pointer).centres
    assert abs(np.angle((now * wanted.conj()).sum())) <= np.pi / space.symbol.p
    assert abs(now) == pytest.approx(abs(wanted), abs=1e-9)


def test_a_dragged_glider_keeps_the_cell_that_is_held_under_the_pointer():
    start, area = GLIDER.changed(labels=[Label("root", ())]), Listing.boxing(GLIDER)
    grip, pointer = Pose.of(start.store.cells()[-1]), pose_at(HEPTAGONS, 300, radians=0.44)
    document = opened(start)
    held = FloatingPattern(document.copy(area), grip).under(grip)
    assert np.array_equal(held.placement.cells, start.store.cells())
    held = held.under(pointer)
    assert tuple(held.placement.cells[-1]) == pointer.cell
    assert re.fullmatch(r"Offset [\d,.]+ edges", held.describe()[1])
    landing = Landing(held.pattern, held.placement, lifted=start.store)
    area, now = put_down_lifted(document, landing, area), document.universe.snapshot()
    assert now.population == 10 and area == Listing.boxing(now)
    assert now.labels == (Label("root", HEPTAGONS.addresses(held.placement.cells)[0]),)


@RINGS
def test_the_hull_of_a_ring_of_cells_is_its_disc_and_a_replacing_paste_clears_it(rings):
    pose = pose_at(HEPTAGONS, rings)
    disc, hole = (GLIDER.with_cells(HEPTAGONS.nearest_cells(pose, n)) for n in (29, 8))
    assert Listing.boxing(disc - hole).listed == disc.store
    document = opened(hole)
    document.paste(disc - hole, PasteMode.REPLACE)
    assert document.universe.snapshot().store == (disc - hole).store
    assert Listing.boxing(disc).shrunk_to(hole).listed == hole.store


def test_a_random_fill_changes_only_the_selection_and_keeps_marks():
    area = Listing.around(HEPTAGONS, HEPTAGONS.nearest_cells(pose_at(HEPTAGONS, 300), 400))
    start = GLIDER.with_marks([(), far_path(HEPTAGONS, 300)])
    document = opened(start)
    document.fill_randomly(area, 0.25, seed=1)
    assert 70 < document.copy(area).population < 130
    assert document.universe.snapshot().marks.store.population == 2
    document.clear_outside(Listing.boxing(GLIDER))
    assert document.universe.snapshot() == GLIDER.with_marks([()])


def test_a_far_selection_and_a_far_paste_keep_their_cells_in_another_process():
    area = Listing.boxing(carried(GLIDER, pose_at(HEPTAGONS, 300)))
    held = FloatingPattern(GLIDER.changed(labels=[Label("far", far_path(HEPTAGONS, 99, 1))]))
    landing = Landing(held.pattern, held.under(pose_at(HEPTAGONS, 300, 2)).placement)
    code = (
        "import pickle, sys; area, landing = pickle.load(sys.stdin.buffer); "
        "pickle.dump((area, landing.tried_on(landing.pattern)), sys.stdout.buffer)"
    )
    data = pickle.dumps((area, landing))
    run = subprocess.run([sys.executable, "-P", "-c", code], input=data, stdout=subprocess.PIPE)
    assert pickle.loads(run.stdout) == (area, landing.tried_on(landing.pattern))


def test_patterns_join_and_part_but_have_no_repeat_units_to_move_by():
    far = carried(GLIDER, pose_at(HEPTAGONS, 300))
    assert (GLIDER | far).population == 20 and (GLIDER | far) - far == GLIDER
    with pytest.raises(TessellifeError, match="repeat units"):
        GLIDER.moved(1)
    fading = far.with_rule("B2/S34/3")
    with pytest.raises(TessellifeError, match=r"^the cell \[.{18}\.\.\.\] has state"):
        fading | fading.with_cells(far.store.cells(), 2)


@pytest.mark.parametrize("name", ["{7,3}", "{12,12}"])
def test_a_rule_that_floods_is_dropped_before_it_fills_the_memory(name):
    assert liveliness(Rule.parse("B1/S1", get_tiling(name)), seed=0) == -1


def test_the_example_scripts_tidy_and_label_a_far_selection():
    far, stray = carried(GLIDER, pose_at(HEPTAGONS, 300)), GLIDER.with_cells(np.array([ROOT]))
    assert edited(EXAMPLES / "remove_spare_cells.py", far | stray, stray) == far
    (label,) = edited(EXAMPLES / "label_the_objects.py", far | stray, far).labels
    assert label.cell in set(far.cells)
