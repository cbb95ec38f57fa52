"""Where things are heading, and that it does not matter where they are."""

from fractions import Fraction

import numpy as np
import pytest
from specimens import BLOCK, GLIDER, GOSPER_GUN, SPACE_RAKE, after, life, together, transformed

from tessellife.core import Pattern, Rule, identify
from tessellife.core.analysis.objects.speed import spell_speed
from tessellife.core.analysis.records import verdict_record
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling

SHIPS = {
    "square": "glider",
    "hexagonal": "bays-period-10-glider",
    "triangular": "bays-period-3-glider",
    "pythagorean": "period-4-glider",
    "cairo": "bays-period-48-glider",
}


def ship_on(tiling):
    return load(LIBRARY_FOLDER / tiling / f"{SHIPS[tiling]}.tlife")


def turned(pattern, symmetry):
    cells = pattern.tiling.turned(pattern.cells, symmetry)
    return Pattern.from_cells(pattern.tiling, pattern.rule, cells)


def far_shift(random):
    return random.integers(-(2**59), 2**59, 2).tolist()


def test_a_glider_far_out_still_hits_its_block():
    pattern = together(life(GLIDER), life(BLOCK, 400, 400))
    verdict = identify(transformed(pattern, shift=(288230376151711821, -288230376151710510)))
    assert verdict.behaviour == "dies" and not after(pattern, verdict.generation).population


@pytest.mark.parametrize("tiling", SHIPS)
def test_a_verdict_is_the_same_far_out(tiling):
    """Two ships, on courses that may or may not meet within the budget or after it."""
    random, ship, seen = np.random.default_rng(3), ship_on(tiling), set()
    shift, symmetries = np.array(identify(ship).shift), ship.tiling.symmetries
    for n in range(8):
        other = turned(ship, symmetries[1 + n % (len(symmetries) - 1)])
        laps = random.integers(10, 60) * (1 if n % 2 else -1)
        apart = laps * (shift - identify(other).shift) + random.integers(-2, 3, 2)
        pair = together(ship, transformed(other, shift=apart))
        near = verdict_record(identify(pair, generations=200))
        far = identify(transformed(pair, shift=far_shift(random)), generations=200)
        assert verdict_record(far) == near
        seen.add(near["behaviour"])
    assert "settles" in seen and len(seen) > 1


@pytest.mark.parametrize("runs", [GOSPER_GUN, SPACE_RAKE], ids=["gun", "rake"])
def test_an_emitter_is_the_same_far_out(runs):
    far = transformed(life(runs), shift=far_shift(np.random.default_rng(4)))
    assert verdict_record(identify(far)) == verdict_record(identify(life(runs)))


@pytest.mark.parametrize("tiling", SHIPS)
def test_ships_that_will_meet_in_the_far_future_have_not_settled(tiling):
    ship = ship_on(tiling)
    other = turned(ship, ship.tiling.symmetries[1])
    closing = np.subtract(identify(ship).shift, identify(other).shift)
    apart = 10**16 * closing + ship.cells[0, :2] - other.cells[0, :2]
    for aside, behaviour in ((0, "unknown"), (40, "settles")):
        start = apart + aside * closing[::-1] * (1, -1)
        pair = together(ship, transformed(other, shift=start))
        assert identify(pair, generations=200).behaviour == behaviour


def test_an_oblique_ship_has_two_numbers_in_its_speed():
    runs = "13b2o$13bo$5b2o5bo3bo$5b2o6b3o$3o3bo$o4b2o$3o$3b2o$3bo$4bo"
    verdict = identify(life(runs).with_rule("B3/S23-e"))
    assert (verdict.shift, verdict.speed) == ((-12, 6), Fraction(3, 10))
    assert str(verdict) == "Spaceship: period 40, moves at (6,3)c/20, heading 27° south of west"
    record = verdict_record(verdict)
    assert record["speed"] == record["objects"][0]["speed"] == "(6,3)c/20"


@pytest.mark.parametrize(
    ("shift", "period", "text"),
    [((-1, -2), 6, "(2,1)c/6"), ((46, 10), 158, "(23,5)c/79"), ((0, 2), 5, "2c/5")],
    ids=["Sir Robin", "waterbear", "30P5H2V0"],
)
def test_famous_ships_have_their_published_speeds(shift, period, text):
    assert spell_speed(Rule.parse("B3/S23", get_tiling("square")), shift, period) == text


def bearing_of(heading):
    """In degrees clockwise from up."""
    points = {"north": 0, "east": 90, "south": 180, "west": 270}
    points |= {"north-east": 45, "south-east": 135, "south-west": 225, "north-west": 315}
    if heading in points:
        return points[heading]
    degrees, side, _, nearest = heading.split()
    sense = 1 if (points[side] - points[nearest]) % 360 == 90 else -1
    return points[nearest] + sense * float(degrees.rstrip("°"))


@pytest.mark.parametrize("tiling", SHIPS)
def test_a_ship_goes_the_way_that_it_is_said_to_be_heading(tiling):
    for symmetry in ship_on(tiling).tiling.symmetries:
        ship = turned(ship_on(tiling), symmetry)
        verdict = identify(ship)
        later = after(ship, verdict.period)
        right, down = ship.tiling.middle(later.cells) - ship.tiling.middle(ship.cells)
        error = bearing_of(verdict.heading) - np.degrees(np.arctan2(right, -down))
        assert abs((error + 180) % 360 - 180) <= 0.5
        assert str(verdict).endswith(f"heading {verdict.heading}")
