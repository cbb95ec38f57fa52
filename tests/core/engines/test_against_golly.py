import golly
import numpy as np
import pytest

from tessellife.core import Parallelogram, Patch, Rule, Torus, Universe
from tessellife.patterns import load


def soup(width, height):
    random = np.random.default_rng(width)
    return {tuple(cell) for cell in np.argwhere(random.random((width, height)) < 0.4).tolist()}


def universe_of(cells, rule, bounds=None):
    parsed = Rule.parse(rule)
    universe = Universe(parsed.tiling, parsed, bounds)
    universe.set([(x, y, 0) for x, y in cells])
    return universe


def shape_after(generations, universe):
    universe.step(generations)
    assert universe.population, "an empty universe would agree too easily"
    return golly.at_origin(universe.live_cells()[:, :2].tolist())


@pytest.mark.parametrize("generations", [40, 101])
@pytest.mark.parametrize(
    "rule",
    [
        *("B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S1357", "B2/S013V", "B13/S24V"),
        *("B2/S34H", "B245/S3H", "B1/S56H"),
        *("B03/S23", "B017/S1", "B013/S2V", "B02/S34H"),  # the background blinks
        *("B0123478/S01234678", "B03/S238", "B01/S14V", "B024/S26H"),  # it stays alive
    ],
)
def test_a_soup_on_the_plane_runs_as_in_golly(rule, generations, either_engine):
    cells = soup(40, 30)
    ours = shape_after(generations, universe_of(cells, rule))
    assert ours == golly.run_cells(cells, rule, generations)


@pytest.mark.parametrize("rule", ["B3/S23", "B13/S24V", "B23/S34H", "B03/S23", "B03/S238"])
@pytest.mark.parametrize(("letter", "kind"), [("T", Torus), ("P", Parallelogram)])
@pytest.mark.parametrize(("width", "height"), [(70, 21), (31, 64)])
def test_a_torus_and_a_bounded_plane_run_as_in_golly(
    rule, letter, kind, width, height, either_engine
):
    cells = soup(width, height)
    centred = {(x - width // 2, y - height // 2) for x, y in cells}
    ours = shape_after(75, universe_of(cells, rule, kind(width, height)))
    assert ours == golly.run_cells(centred, f"{rule}:{letter}{width},{height}", 75)


def test_a_patch_of_squares_is_gollys_bounded_plane():
    cells = {(x - 15, y - 10) for x, y in soup(30, 20)}
    ours = shape_after(75, universe_of(cells, "B3/S23", Patch(-15, -10, 15, 10)))
    assert ours == golly.run_cells(cells, "B3/S23:P30,20", 75)


@pytest.mark.parametrize("number", [2, 18, 30, 54, 90, 110, 150, 160, 184, 254])
def test_wolframs_rules_draw_the_rows_that_golly_draws(number, either_engine):
    cells = soup(90, 1)
    universe, history = universe_of(cells, f"W{number}"), set(cells)
    for y in range(1, 51):
        universe.step()
        history |= {(x, y) for x in universe.live_cells()[:, 0].tolist()}
    assert golly.at_origin(history) == golly.run_cells(cells, f"W{number}", 50)


@pytest.mark.parametrize(
    ("file", "generations"),
    [
        ("Life/Breeders/breeder.lif", 2**30),
        ("Life/Breeders/pi-blink-breeder1.rle", 10**12 + 7),
        ("HashLife/gotts-dots.mc", 123_457),
        ("Life/Signal-Circuitry/Unit-Life-Deep-Cell.rle", 10**9 + 1),
    ],
)
def test_hashlife_reaches_gollys_population(file, generations):
    expected = golly.population(golly.PATTERNS / file, generations)
    universe = Universe.from_pattern(load(golly.PATTERNS / file), engine="hashlife")
    universe.step(generations)
    assert universe.population == expected


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S34H", "B3-k/S23-q4i"])
def test_hashlife_gives_gollys_cells(rule):
    cells = soup(40, 30)
    start = universe_of(cells, rule).snapshot()
    universe = Universe.from_pattern(start, engine="hashlife")
    assert shape_after(777, universe) == golly.run_cells(cells, rule, 777)
