import numpy as np
import pytest

from tessellife.core import TessellifeError, Universe, identify
from tessellife.patterns import dart_ring, load, thin_rhomb_chain
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER


@pytest.mark.parametrize(
    ("construct", "kind", "wanted", "size"),
    [
        (dart_ring, "dart", 1, 15),
        (dart_ring, "dart", 16, 25),
        (dart_ring, "dart", 26, 55),
        (dart_ring, "dart", 500, 855),
        (thin_rhomb_chain, "thin", 1, 10),
        (thin_rhomb_chain, "thin", 11, 30),
        (thin_rhomb_chain, "thin", 300, 430),
    ],
)
def test_a_ring_or_chain_is_one_still_life(construct, kind, wanted, size):
    """The paper pictures the rings of 15, 25 and 55, and the chains of 10 and 30."""
    pattern = construct(wanted)
    verdict = identify(pattern)
    assert set(pattern.tiling.kinds(pattern.cells)) == {kind}
    assert (verdict.behaviour, verdict.population, [each.count for each in verdict.objects]) == (
        "still life",
        size,
        [1],
    )


def test_an_absurd_size_is_refused():
    with pytest.raises(TessellifeError, match="1 to 5,000 cells"):
        dart_ring(10**9)


def test_a_broken_ring_burns_from_the_break_like_a_fuse():
    pattern = load(LIBRARY_FOLDER / "penrose-kite-dart" / "burning-ring.tlife")
    universe, untouched, left = (
        Universe.from_pattern(pattern),
        np.ones(pattern.population, bool),
        [],
    )
    for _ in range(100):
        universe.step()
        untouched &= universe.get(pattern.cells) > 0
        left.append(int(untouched.sum()))
    assert left[10] > 180 and 60 < left[40] < 150 and left[-1] == 0
    assert max(-np.diff(left)) < 12
