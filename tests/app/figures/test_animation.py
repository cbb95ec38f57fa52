import numpy as np
import pytest
from figure_reading import frames, live_colour
from PIL import Image, ImageSequence
from specimens import from_library

from tessellife.app.figures.cycle import Cycle, find_cycle
from tessellife.core import Pattern, Torus, Universe
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling

REPEATING = [
    entry
    for entry in library()
    if entry.period and entry.tiling != "line" and entry.behaviour != "puffer"
    if not (entry.tiling in ("hat", "spectre") and entry.stated_group)  # hundreds, much alike
]


def quietly(fraction):
    pass


@pytest.mark.sampled(150)
@pytest.mark.parametrize("entry", REPEATING, ids=lambda entry: f"{entry.tiling}/{entry.path.stem}")
def test_comparing_cells_finds_the_period_in_the_library(entry):
    pattern = load(entry.path)
    cycle = find_cycle(pattern, 3 * entry.period, quietly)
    assert (cycle.period, cycle.emits) == (entry.period, entry.behaviour == "gun")
    assert (np.array(cycle.shift) == (entry.shift or 0)).all()


def test_a_glider_comes_back_after_going_round_a_torus():
    glider = from_library("square/glider").with_bounds(Torus(8, 6))
    assert find_cycle(glider, 200, quietly) == Cycle(4 * 24, (0, 0), emits=False)


def test_a_flashing_background_doubles_the_period():
    empty = Pattern.from_cells(get_tiling("square"), "B0/S")
    assert find_cycle(empty, 10, quietly).period == 2


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("square/glider", 4),
        ("hexagonal/bays-period-5-glider", 5),
        ("triangular/bays-period-3-glider", 3),
        ("pythagorean/period-4-glider", 4),
        ("penrose-kite-dart/bat", 4),
    ],
)
def test_the_last_frame_leads_into_the_first(draw, name, period):
    loop = frames(draw(from_library(name), "gif"))
    twice = frames(draw(from_library(name), "gif", phases=2 * period))
    assert len(loop) == period
    for frame, next_time in zip(loop, twice[period:], strict=True):
        assert (np.abs(frame.astype(int) - next_time) > 24).mean() < 1e-3
        assert frame[0, 0].tolist() == [255, 255, 255]
        assert (frame == live_colour()).all(axis=2).any()


def test_the_grid_slides_evenly_under_a_spaceship(draw):
    loop = frames(draw(from_library("square/glider"), "gif"))
    rulings = [np.flatnonzero(frame[12, 12:-12, 0] < 250) for frame in loop]
    tile = rulings[0][rulings[0] > rulings[0][0] + 2][0] - rulings[0][0]
    slides = np.diff([lines[-1] for lines in [*rulings, rulings[0]]]) % tile
    assert slides.tolist() == [tile * 3 / 4] * 4


def test_a_gun_loops_once_its_stream_leaves_the_picture(draw):
    gun = from_library("square/gosper-glider-gun")
    loop = frames(draw(gun, "gif", width=400))
    areas = [(frame[:, :, 0] < 100).sum() for frame in loop]
    changes = [(a != b).any(axis=2).sum() for a, b in zip(loop, loop[1:] + loop[:1], strict=True)]
    assert len(loop) == 30 and changes[-1] < max(changes[:-1])
    assert areas[0] > 1.2 * (frames(draw(gun, "gif", width=400, phases=1))[0][:, :, 0] < 100).sum()


def test_a_pattern_with_no_period_plays_from_its_start(draw):
    pattern = from_library("square/r-pentomino")
    path = draw(pattern, "gif", phases=6, frame_rate=20, outlines=False)
    universe, areas = Universe.from_pattern(pattern), []
    for frame in frames(path):
        areas.append((frame == live_colour()).all(axis=2).sum() / universe.population)
        universe.step()
    assert areas == [areas[0]] * 6 and areas[0] > 100
    with Image.open(path) as image:
        assert (image.info["loop"], image.info["duration"]) == (0, 50)


def test_the_lines_diagram_grows_a_row_a_frame(draw):
    film = frames(draw(from_library("line/rule-30-from-one-cell"), "gif", phases=6))
    depths = [
        np.flatnonzero((frame == live_colour()).all(axis=2).any(axis=1))[-1] for frame in film
    ]
    assert len(film) == 6 and np.diff(depths).min() > 10


def delays(path):
    with Image.open(path) as image:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("rate", [0.3, 7, 30, 40, 45, 50])
def test_an_animation_lasts_as_long_as_its_rate_says(draw, rate):
    path = draw(from_library("square/glider"), "gif", phases=12, frame_rate=rate, width=64)
    milliseconds = delays(path)
    assert len(milliseconds) == 12 and min(milliseconds) >= 20
    assert sum(milliseconds) == pytest.approx(12_000 / rate, abs=5)


@pytest.mark.parametrize("cells", [2, 3, 4], ids=["dies", "becomes a block", "is a block"])
def test_a_picture_can_stay_for_longer_than_one_frame_may(draw, cells):
    block = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0)]
    pattern = Pattern.from_cells(get_tiling("square"), "Life", block[:cells])
    path = draw(pattern, "gif", phases=70, frame_rate=0.1, width=64)
    assert sum(delays(path)) == 700_000
    first, *_, last = shown = frames(path)
    assert np.array_equal(shown[-2], last) and np.array_equal(first, last) == (cells == 4)
