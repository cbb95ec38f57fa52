"""The exact search on hyperbolic tilings, against trying every case."""

import itertools

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path

from tessellife.core import Pattern, Rule, TessellifeError
from tessellife.core.analysis.objects.specimen import Specimen
from tessellife.core.editing.kaleidoscope import Kaleidoscope, symmetry_names
from tessellife.core.editing.listing import Listing
from tessellife.core.search.exact.search import Exact, search_exact
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.patterns.searches.stored_settings import read_settings, stored_settings
from tessellife.tilings import get_tiling
from tessellife.tilings.arrays import find_rows
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.symmetry import LEFT_RIGHT, Symmetry


def far_pose(space):
    return Pose.of(space.checked([far_path(space, 300, 1)])[0])


def far_copy(pattern):
    space = pattern.tiling
    flag = Flag(far_pose(space).cell, 2)
    return pattern.with_cells(space.carried(pattern.live.cells(), Pose().cell, flag)[0])


def symmetries_of_order(space, cells, order, mirrored):
    """How each symmetry of an order pairs some cells, found by repeating every candidate."""
    found = {}
    for (n, source), target, edge in itertools.product(
        enumerate(space.centres(cells)), space.centres(cells), range(space.symbol.p)
    ):
        flag, at, facing = Flag(target.cell, edge, mirrored), cells[n : n + 1], 0
        for times in range(1, order + 1):
            at, edges = space.carried(at, source.cell, flag)
            facing = (edges[0] + (-facing if mirrored else facing)) % space.symbol.p
            is_back = (at == cells[n]).all() and not facing and not (mirrored and times % 2)
            if is_back:
                break
        if is_back and times == order:
            images, edges = space.carried(cells, source.cell, flag)
            found[images.tobytes(), edges.tobytes()] = tuple(find_rows(cells, images).tolist())
    return sorted(found.values())


@pytest.mark.parametrize(
    ("name", "order", "mirrored"),
    [
        ("{7,3}", 2, True),
        ("{7,3}", 3, False),
        ("{5,4}", 2, False),
        ("{4,6}", 2, True),
        ("{4,6}", 4, False),
    ],
)
def test_every_mirror_and_centre_that_pairs_cells_is_listed_once(name, order, mirrored):
    space = get_tiling(name)
    cells = space.nearest_cells(far_pose(space), 60)[[0, 1, 2, 3, 9, 11, 30, 59]]
    angles = {360 / order, 360 - 360 / order}
    symmetries = [LEFT_RIGHT] if mirrored else [Symmetry(each) for each in angles]
    listed = [each for one in symmetries for each in space.pairings(cells, one, np.zeros(2))]
    expected = symmetries_of_order(space, cells, order, mirrored)
    assert expected and sorted(tuple(each.partners.tolist()) for each in listed) == expected
    for motion, partners in listed:
        images, fits = space.images(cells, motion)
        assert fits.all() and (find_rows(cells, images) == partners).all()


@pytest.mark.parametrize("name", ["{7,3}", "{4,5}", "{11,12}"])
def test_a_kaleidoscope_makes_whole_orbits_about_tiles_edges_and_corners(name):
    space = get_tiling(name)
    rule, pose = Rule.parse("B3/S23", space), far_pose(space)
    orders = {"{7,3}": [2, 3, 7], "{4,5}": [2, 4, 5], "{11,12}": [2, 3, 4, 6, 11, 12]}[name]
    assert symmetry_names(rule) == ("mirror", *(f"{n}-fold" for n in orders))
    for order in orders:
        kaleidoscope = Kaleidoscope.near(rule, f"{order}-fold", pose)
        orbit = kaleidoscope.repeated(space.nearest_cells(pose, 30)[-1:])
        assert len(orbit) == len(kaleidoscope.repeated(orbit)) == order
        assert np.ptp(space.sight(orbit, kaleidoscope.centre).distances) < 1e-6


def still_lifes_among(rule, cells):
    """Every set of the cells that B3/S23 holds still, from a plain table of neighbours."""
    around, table = rule.tiling.surround(cells)
    touches = np.zeros((len(cells), len(around)), np.int8)
    np.put_along_axis(touches, table, 1, axis=1)
    alive = (np.arange(1, 2 ** len(cells))[:, None] >> np.arange(len(cells)) & 1).astype(np.int8)
    counts, now = alive @ touches, np.pad(alive, ((0, 0), (0, len(around) - len(cells))))
    is_still = (((counts == 3) | (counts == 2) & (now > 0)) == now).all(axis=1)
    return [cells[row > 0] for row in alive[is_still]]


@pytest.mark.parametrize(
    ("symmetry", "order"), [("", 0), ("mirror", 2), ("2-fold", 2), ("3-fold", 3), ("7-fold", 7)]
)
def test_every_still_life_with_a_symmetry_about_any_centre_is_found(symmetry, order):
    rule = Rule.parse("B3/S23", HEPTAGONS)
    cells = HEPTAGONS.nearest_cells(far_pose(HEPTAGONS), 14)
    setup, expected = Pattern.from_cells(HEPTAGONS, rule), set()
    distinct = {
        Specimen(setup.with_cells(each), 1).identifier: each
        for each in still_lifes_among(rule, cells)
    }
    for identifier, own in distinct.items():
        pairings = symmetries_of_order(HEPTAGONS, own, order, symmetry == "mirror") if order else []
        if not order or any(min(each) >= 0 for each in pairings):
            expected.add(identifier)
    region = Listing.around(HEPTAGONS, cells)
    answer = search_exact(rule, region=region, symmetry=symmetry, every=True, workers=1)
    assert answer.is_complete and {each.key for each in answer.finds} == expected
    assert expected or order == 7


@pytest.mark.parametrize(("after", "outcome"), [(8, "found"), (6, "found"), (2, "none")])
def test_a_turn_about_a_corner_gives_a_later_phase_either_way(after, outcome):
    """This oscillator turns by two sevenths in two generations."""
    wheel = load(LIBRARY_FOLDER / "hyperbolic-3-7" / "period-14-oscillator.tlife")
    used = np.vstack([wheel.after(n).live.cells() for n in range(14)])
    given = {"region": Listing.around(wheel.tiling, used), "alive": wheel, "symmetry": "7-fold"}
    assert search_exact(wheel.rule, 14, symmetry_after=after, workers=1, **given).outcome == outcome


def test_a_predecessor_far_out_becomes_the_drawing():
    drawing = far_copy(GLIDER)
    (parent,) = search_exact(drawing.rule, parent_of=drawing, workers=1).patterns
    assert parent.after(1).live == drawing.live


def test_make_it_stable_keeps_the_drawing_and_obeys_pins_far_out():
    drawing = far_copy(Pattern.from_cells(HEPTAGONS, "B3/S23", [(), (0,)]))
    (free,) = search_exact(drawing.rule, make_stable=drawing, workers=1).patterns
    pinned = free - drawing
    (other,) = search_exact(drawing.rule, make_stable=drawing, dead=pinned, workers=1).patterns
    assert free.population == other.population == 3
    assert other.after(1).live == other.live != free.live
    assert not (drawing - other).population


def test_a_far_selection_is_stored_with_the_settings():
    region = Listing.around(HEPTAGONS, HEPTAGONS.nearest_cells(far_pose(HEPTAGONS), 20))
    stored = stored_settings(Exact(rule=GLIDER.rule, region=region))
    assert read_settings(Exact, stored).region == region


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"tiles": 20, "period": 4, "shift": (2, 0)}, "needs a tiling that repeats"),
        ({"box": (3, 3)}, "needs a tiling that repeats"),
        ({"tiles": 20, "catalyst_for": GLIDER}, "needs a tiling of the plane"),
        ({"tiles": 20, "symmetry": "4-fold"}, "it has: mirror, 2-fold, 3-fold, 7-fold"),
    ],
)
def test_what_has_no_meaning_in_a_disc_is_refused(conditions, words):
    with pytest.raises(TessellifeError, match=words):
        search_exact(GLIDER.rule, workers=1, **conditions)


def test_a_region_whose_rim_would_fill_memory_is_refused():
    with pytest.raises(TessellifeError, match="takes up to 104 tiles"):
        search_exact(Rule.parse("B3/S23", get_tiling("{12,12}")), tiles=500, workers=1)
