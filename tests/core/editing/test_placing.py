import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import cell_states

from tessellife.core import Pattern, Rule, TessellifeError
from tessellife.core.arranging.clip import Clip, turn, why_not_kept
from tessellife.core.editing.area import Area
from tessellife.core.editing.kaleidoscope import Kaleidoscope, symmetry_names
from tessellife.core.presets import default_rule
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling
from tessellife.tilings.geometry.neighbourhoods import neighbourhood_types
from tessellife.tilings.symmetry import Symmetry

ORIGIN = np.array([0.3, 0.4])


def own_rule(tiling):
    return Rule.parse(default_rule(tiling), tiling)


def moved(pattern, placement):
    return Pattern.from_cells(pattern.tiling, pattern.rule, placement.cells, pattern.states)


@pytest.mark.parametrize(
    ("name", "turns", "mirrors"),
    [("square", 4, 4), ("hexagonal", 6, 6), ("triangular", 6, 6), ("pythagorean", 4, 0),
     ("penrose-rhomb", 10, 10), ("penrose-kite-dart", 10, 10), ("line", 1, 1)],
)  # fmt: skip
def test_tilings_have_their_known_point_groups(name, turns, mirrors):
    mirrored = [symmetry.mirrored for symmetry in tiling_named(name).symmetries]
    assert (mirrored.count(False), mirrored.count(True)) == (turns, mirrors)


@pytest.mark.parametrize("name", EVERY_TILING)
def test_a_pattern_behaves_the_same_after_every_shared_symmetry(name):
    tiling, random = tiling_named(name), np.random.default_rng(5)
    patch = tiling.nearest_cells(ORIGIN, 16)
    soups = (patch[random.random(16) < 0.55] for _ in range(50))
    starts = (Pattern.from_cells(tiling, default_rule(tiling), soup) for soup in soups)
    # An aperiodic patch is only matched out to its ring, which one generation cannot leave.
    generations = 2 if hasattr(tiling, "vectors") else 1
    pattern = next(start for start in starts if start.after(generations).population)
    later, clip = pattern.after(generations), Clip(pattern)
    for symmetry in pattern.rule.symmetries:
        placement = clip.placed(np.array([1e6, 7.0]), symmetry)
        assert placement.motion.symmetry == symmetry
        expected, fits = tiling.images(later.cells, placement.motion)
        assert fits.all()
        assert set(cell_states(moved(pattern, placement).after(generations))) == set(
            map(tuple, expected.tolist())
        )


def test_a_turn_or_a_flip_that_the_tiling_lacks_or_the_rule_does_not_keep_has_a_reason():
    with pytest.raises(TessellifeError, match="not the same after any turn"):
        turn(get_tiling("line"), clockwise=True)
    assert turn(get_tiling("hexagonal"), clockwise=False) == Symmetry(300)
    assert "left and right" in why_not_kept(Rule.parse("W110"), Symmetry(0, True))
    assert not why_not_kept(Rule.parse("W90"), Symmetry(0, True))


def test_a_clockwise_turn_takes_right_to_down():
    assert np.array([1, 0]) @ turn(get_tiling("square"), clockwise=True).matrix == pytest.approx(
        [0, 1], abs=1e-9
    )


@pytest.mark.parametrize("code", ["kd-p15-40-8", "kd-p4-14-6", "r-p12-33-6", "r-p2-5-3"])
def test_a_penrose_oscillator_pasted_elsewhere_still_oscillates(code):
    entry = next(entry for entry in library() if entry.code == code)
    pattern = load(entry.path)
    clip = Clip(pattern)
    for point in np.random.default_rng(6).uniform(-1e5, 1e5, (4, 2)):
        copy = moved(pattern, clip.placed(point))
        assert np.linalg.norm(copy.tiling.middle(copy.cells) - point) < 40
        assert copy.after(entry.period).store == copy.store != copy.after(1).store


def test_a_paste_where_the_pattern_came_from_stays_there():
    pattern = load(next(entry for entry in library() if entry.code == "kd-p15-40-8").path)
    clip = Clip(pattern)
    assert np.array_equal(clip.placed(clip.middle).cells, pattern.cells)


def test_a_large_penrose_patch_says_that_it_fits_nowhere_near():
    tiling = get_tiling("penrose-rhomb")
    clip = Clip(Pattern.from_cells(tiling, "Life", tiling.cells_in(100, 100, 230, 230)))
    with pytest.raises(TessellifeError, match="do not occur at that angle within 40 edges"):
        clip.placed(np.array([1000.0, 517]), Symmetry(36))


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("square", {"mirror", "mirror-vertical", "mirrors", "2-fold", "4-fold"}),
        ("triangular", {"mirror", "mirror-vertical", "mirrors", "2-fold", "3-fold", "6-fold"}),
        ("pythagorean", {"mirror", "mirror-vertical", "mirrors", "2-fold", "4-fold"}),
        ("line", {"mirror"}),
    ],
)
def test_drawing_offers_the_symmetries_that_the_graph_has(name, names):
    assert set(symmetry_names(own_rule(tiling_named(name)))) == names


@pytest.mark.parametrize("name", EVERY_TILING)
def test_a_symmetric_drawing_stays_symmetric(name):
    tiling, random = tiling_named(name), np.random.default_rng(7)
    for symmetry in symmetry_names(own_rule(tiling))[-1:]:
        kaleidoscope = Kaleidoscope.near(own_rule(tiling), symmetry, ORIGIN)
        cells = kaleidoscope.repeated(
            tiling.nearest_cells(kaleidoscope.centre, 20)[random.random(20) < 0.2]
        )
        later = Pattern.from_cells(tiling, default_rule(tiling), cells).after(1)
        assert len(kaleidoscope.repeated(later.cells)) == later.population


def test_a_lasso_that_crosses_itself_selects_both_loops():
    bow_tie = Area.lasso(np.array([(0, 0), (8, 4), (8, 0), (0, 4)], float))
    selected = bow_tie.tiles(get_tiling("square")).tolist()
    assert [0, 2, 0] in selected and [7, 2, 0] in selected and [4, 0, 0] not in selected


@pytest.mark.parametrize("name", EVERY_TILING)
def test_snapping_a_selection_keeps_its_tiles(name):
    tiling, drawn = tiling_named(name), Area.rectangle((-4.2, -3.1, 5.3, 2.7))
    assert np.array_equal(drawn.snapped(tiling).tiles(tiling), drawn.tiles(tiling))


@pytest.mark.parametrize(
    ("name", "count"), [("penrose-kite-dart", 8), ("penrose-rhomb", 11), ("pythagorean", 2)]
)
def test_neighbourhood_types_number_as_in_owens_and_stepney(name, count):
    tiling = tiling_named(name)
    types = neighbourhood_types(tiling, tiling.cells_in(1e6, 0, 1e6 + 60, 60))
    assert set(types.tolist()) == set(range(count))
