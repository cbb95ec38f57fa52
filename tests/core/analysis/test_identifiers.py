from functools import partial

import numpy as np
import pytest
from discs import far_path
from reading import read_bytes
from specimens import (
    KITES,
    RHOMBS,
    after,
    census,
    from_library,
    library_sample,
    life,
    only_object,
    settled_soup,
)

from tessellife.core import Pattern, identify
from tessellife.core.analysis.objects.apgcode import apgcode
from tessellife.patterns import load
from tessellife.tilings import get_tiling

FROZEN = {
    "hexagonal/bays-period-5-glider": "h-q5-10_5m4j240b",
    "hexagonal/period-48-oscillator": "h-p48-78-6_1ny2nf7r",
    "triangular/bays-period-7-glider": "t-q7-11_e1kcm2e8",
    "triangular/period-9-oscillator": "t-p9-60-12_g2qnrwvr",
    "pythagorean/period-30-glider": "py-q30-22_7efmy5m9",
    "pythagorean/period-2-oscillator-a": "py-p2-7-3_09hpdyx8",
    "penrose-kite-dart/bat": "kd-p4-14-6_b0t1p7v4",
    "penrose-kite-dart/plinker-4": "kd-p2-5-3_mdmrtkd6",
    "penrose-rhomb/juggler": "r-p5-14-7_cw45k836",
    "penrose-rhomb/fireworks": "r-p12-33-6_a60e8xds",
    "hat/hat-p26-14-6": "hat-p26-14-6_nzez9c4m",
    "spectre/sp-p4-11-7": "sp-p4-11-7_hc9mx7tj",
}
"""Users store identifiers. If one of these changes, the code is wrong, not the table."""
PUBLISHED = {
    "xs4_33": "2o$2o",
    "xs4_252": "bo$obo$bo",
    "xs5_253": "2o$obo$bo",
    "xs6_696": "b2o$o2bo$b2o",
    "xs6_39c": "2o$o2bo$2b2o",
    "xs7_2596": "b2o$o2bo$bobo$2bo",
    "xs7_178c": "2o$obo$2bo$2b2o",
    "xs8_6996": "b2o$o2bo$o2bo$b2o",
    "xp2_7e": "b3o$3o",
    "xp2_318c": "2o$o$3bo$2b2o",
    "xp15_4r4z4r4": "2bo4bo$2ob4ob2o$2bo4bo",
    "xq4_153": "bo$2bo$3o",
    "xq4_6frc": "bo2bo$o$o3bo$4o",
    "xq4_27dee6": "3bo$bo3bo$o$o4bo$5o",
    "xq4_27deee6": "3b2o$bo4bo$o$o5bo$6o",
}


@pytest.mark.parametrize("name", FROZEN)
def test_identifiers_are_frozen(name):
    assert only_object(from_library(name)).identifier == FROZEN[name]


def test_identifiers_on_the_line_are_frozen():
    found = census(identify(from_library("line/free-flowing-traffic")))
    assert found == {"w-q1-1_477904he": 1, "w-q1-3_a1dzsw17": 1}


@pytest.mark.parametrize("code", PUBLISHED)
def test_an_object_on_squares_has_its_published_apgcode(code):
    assert only_object(life(PUBLISHED[code])).identifier == code


def test_an_apgcode_read_back_is_the_object_that_it_names():
    pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
    for code in (pulsar, *census(settled_soup("square", 70)[1])):
        assert only_object(read_bytes(code.encode(), None)).apgcode == code


@pytest.mark.parametrize("gap", [1, 2, 3, 4, 5, 38, 39, 40, 41, 43, 90])
def test_an_apgcode_spells_a_gap_of_any_width(gap):
    code = apgcode(
        [np.array([(0, 0, 0), (gap + 1, gap + 1, 0)])], 1, False, get_tiling("square").symmetries
    )
    assert np.ptp(read_bytes(code.encode(), None).cells, axis=0).tolist() == [gap + 1, gap + 1, 0]


def far_copy(space, cells, symmetry, random):
    """Some cells, turned by a symmetry and placed far away."""
    if space.numbers_cells:
        (point,) = space.centres(space.checked([far_path(space, 100, random)]))
        return space.place(cells, [symmetry], point, 0).cells
    centres = space.centres(cells)
    place = partial(space.place, cells, [symmetry], random.uniform(-1e6, 1e6, centres.shape[1]))
    reach = 60 + 3 * (np.ptp(centres[:, 0]) + 2 * space.tile_radius)
    return (place(reach) or place(3 * reach)).cells  # a patch of hats can be rare


@pytest.mark.sampled(50)
@pytest.mark.parametrize(
    "entry",
    [entry for entry in library_sample() if "855" not in entry.code],
    ids=lambda e: f"{e.tiling}/{e.path.stem}",
)
def test_an_identifier_depends_on_neither_place_nor_orientation_nor_phase(entry):
    pattern, random = load(entry.path), np.random.default_rng(4)
    verdict, symmetries = identify(pattern), pattern.rule.symmetries
    # On an aperiodic tiling, the same first phase can go on in another shape. So move every cell
    # that it visits, with the ring around them.
    visited = np.unique(
        np.concatenate([after(pattern, t).live.cells() for t in range(entry.period)]), axis=0
    )
    visited = pattern.tiling.surround(visited).cells
    for n in {len(symmetries) - 1, *random.integers(len(symmetries), size=2).tolist()}:
        moved = far_copy(pattern.tiling, visited, symmetries[n], random)
        phase = after(pattern, int(random.integers(entry.period)))
        states = phase.store.states_at(visited)
        copy = Pattern.from_cells(pattern.tiling, pattern.rule).with_cells(moved, states)
        assert census(identify(copy)) == census(verdict)


@pytest.mark.parametrize(("tiling", "half"), [(KITES, 200), (RHOMBS, 120)])
def test_objects_share_an_identifier_just_when_their_tiles_lie_equally_far_apart(tiling, half):
    soup, verdict = settled_soup(tiling, half)

    def shape(place):
        corners = soup.tiling.corners(place).reshape(-1, 2)
        return tuple(np.sort(np.linalg.norm(corners[:, None] - corners, axis=2), None).round(3))

    shapes = [set(map(shape, each.places)) for each in verdict.objects]
    assert {len(each) for each in shapes} == {1}
    assert len(set().union(*shapes)) == len(shapes) > 20
