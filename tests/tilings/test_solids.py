import numpy as np
import pytest
from solids import CUBES, SPHERES, STEPS
from specimens import as_set

from tessellife.core import Parallelogram, Pattern, Rule, TessellifeError, Torus, Tube
from tessellife.tilings import get_tiling


@pytest.mark.parametrize("letter", STEPS)
def test_each_letter_means_gollys_neighbours_under_all_48_symmetries(letter):
    rule = Rule.parse(f"1/1/2/{letter}")
    (around,) = rule.tiling.neighbour_lists(rule.tiling.sample(), rule.neighbourhood)
    assert len(set(rule.symmetries)) == 48
    assert sum(each.mirrored for each in rule.symmetries) == 24
    for symmetry in rule.symmetries:
        assert as_set(rule.tiling.turned(around, symmetry)) == set(STEPS[letter])


def test_packed_spheres_touch_their_twelve_neighbours():
    assert np.allclose(np.linalg.norm(SPHERES.centres(np.array(STEPS["H"])), axis=1), 1)


@pytest.mark.parametrize(
    ("text", "spelling", "space"),
    [
        ("4555", "3D4,5/5", CUBES),
        ("Life 5766", "3D5..7/6", CUBES),
        ("3333", "3D3/3H", SPHERES),
        ("4633", "3D4..6/3H", SPHERES),
        ("3d 5,6,7 / 6", "3D5..7/6", CUBES),
        ("3D/1v", "3D/1F", CUBES),
        ("3D0..8/C", "3D0..8/C", CUBES),
        ("0-6/1,3/2/N", "3D0..6/1,3F", CUBES),
        ("4/4/5/M", "4/4/5/M", CUBES),
        ("2,6,9/4,6,8-10/10/m", "2,6,9/4,6,8-10/10/M", CUBES),
        ("1/1/3/VN", "1/1/3/N", CUBES),
        ("3-5/3/4/H", "3-5/3/4/H", SPHERES),
    ],
)
def test_a_rule_in_three_dimensions_names_its_space_and_has_one_spelling(text, spelling, space):
    rule = Rule.parse(text)
    assert (str(rule), rule.tiling) == (spelling, space)
    assert Rule.parse(spelling, space) == rule


def test_the_planes_spelling_means_the_same_counts_among_cubes():
    assert Rule.parse("B5/S45", CUBES) == Rule.parse("4555")


@pytest.mark.parametrize(
    ("text", "space", "cause"),
    [
        ("3D7/1F", None, "only 6 neighbours"),
        ("3D27/1", None, "only 26 neighbours"),
        ("3D7..5/6", None, "neither a count nor a range"),
        ("4/4/999/M", None, "2 to 256 states"),
        ("3D3/3", SPHERES, "end it in H"),
        ("3D4,5/5", get_tiling("square"), "for the space cubic, not for square"),
    ],
)
def test_a_wrong_rule_in_three_dimensions_is_refused_with_its_cause(text, space, cause):
    with pytest.raises(TessellifeError, match=cause):
        Rule.parse(text, space)


@pytest.mark.parametrize(
    ("space", "bounds", "cause"),
    [
        ("cubic", Torus(4, 4), "lacks a depth"),
        ("cubic", Tube(4), "a tube needs a tiling of the plane"),
        ("square", Parallelogram(4, 4, depth=4), "4 × 4 × 4 box needs a space of three dimensions"),
    ],
)
def test_bounds_must_have_as_many_dimensions_as_their_space(space, bounds, cause):
    with pytest.raises(TessellifeError, match=cause):
        Pattern.from_cells(get_tiling(space), "B3/S23", []).with_bounds(bounds)
