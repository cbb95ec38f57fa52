"""The engine for ranges on squares and hexagons, against sums of shifted arrays and bgolly."""

import golly
import numpy as np
import pytest
from plain_stepper import cell_states

from tessellife.core import Parallelogram, Patch, Pattern, Rule, Torus, Universe
from tessellife.core.bounds import Strip, Tube, held, wrapped
from tessellife.core.engines.running_sums import engine as running_sums
from tessellife.core.errors import MemoryLimitError
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling

DISTANCES = {
    "M": lambda i, j: max(abs(i), abs(j)),
    "N": lambda i, j: abs(i) + abs(j),
    "C": lambda i, j: np.hypot(i, j) - 0.5,
    "H": lambda i, j: max(abs(i), abs(j), abs(i - j)),
}
BOUNDS = [
    None,
    Torus(70, 66),
    Torus(7, 5),
    Torus(67, 20, shift=30),
    Torus(9, 70, rise=-13),
    Tube(width=66, shift=5),
    Tube(height=9, shift=-3),
    Strip(height=20),
    Parallelogram(68, 30),
    Patch(-20.3, -9.9, 17.2, 12.6),
    Patch(-3, -0.9, 30, 0.9),
]
SIDE, REACH = 90, 4


def limit_each_call(monkeypatch, work):
    monkeypatch.setattr(running_sums, "_SECONDS_A_CALL", 0)
    monkeypatch.setattr(running_sums, "_LEAST_WORK_A_CALL", work)


def offsets(letter, reach):
    square = [(i, j) for i in range(-reach, reach + 1) for j in range(-reach, reach + 1)]
    return [(i, j) for i, j in square if (i or j) and DISTANCES[letter](i, j) <= reach]


class ArrayStepper:
    """True states in a window about the origin. Cells beyond a seam are copied in each time."""

    def __init__(self, pattern, around, birth, survival):
        self.states, self.around, self.counts = pattern.rule.states, around, (birth, survival)
        self.is_as_written = pattern.rule.transition.fills_space
        self.background = pattern.background
        i, j = np.indices((2 * SIDE, 2 * SIDE)).reshape(2, -1) - SIDE
        self.cells = np.column_stack([i, j, 0 * i])
        self.inside = held(pattern.bounds, pattern.tiling, self.cells)
        homes = wrapped(pattern.bounds, pattern.tiling, self.cells)
        self.homes = np.ravel_multi_index((homes[:, :2] + SIDE).T, (2 * SIDE,) * 2, mode="clip")
        self.stored = np.zeros(len(i), int)

    def following(self, own, count):
        born, survives = (np.isin(count, each) for each in self.counts)
        return np.where(own == 0, born, np.where((own == 1) & survives, 1, (own + 1) % self.states))

    def step(self):
        own = (self.stored[self.homes] ^ self.background).reshape(2 * SIDE, -1)
        alive = (own == 1).astype(np.uint8)
        count = sum(np.roll(alive, offset, (0, 1)) for offset in self.around)
        if not self.is_as_written:
            empty = np.array(self.background)
            self.background = int(self.following(empty, empty * len(self.around)))
        self.stored = (self.following(own, count).ravel() ^ self.background) * self.inside

    def live(self):
        alive = self.stored > 0
        return dict(zip(map(tuple, self.cells[alive].tolist()), self.stored[alive], strict=True))


@pytest.mark.parametrize("bounds", BOUNDS, ids=repr)
@pytest.mark.parametrize("letter", DISTANCES)
def test_random_rules_with_edits_run_like_sums_of_shifted_arrays(letter, bounds, monkeypatch):
    random = np.random.default_rng([ord(letter), BOUNDS.index(bounds)])
    around = offsets(letter, reach := int(random.integers(2, REACH + 1)))
    states = int(random.choice([2, 2, 3, 256]))
    birth, survival = (np.flatnonzero(random.random(len(around) + 1) < 0.4) for _ in range(2))
    if states > 2 and not (bounds and bounds.is_finite):
        birth = birth[birth > 0]
    lists = (",".join(map(str, each)) for each in (survival, birth))
    rule = Rule.parse("R{},C{},S{},B{},N{}".format(reach, states, *lists, letter))
    blank = Pattern.from_cells(rule.tiling, rule, bounds=bounds)
    limit_each_call(monkeypatch, 1)  # so that it steps one chunk
    universe, plain = Universe.from_pattern(blank), ArrayStepper(blank, around, birth, survival)
    near = np.flatnonzero(plain.inside & (abs(plain.cells) < 12).all(axis=1))
    for size in (len(near), 5, 1):
        edited, new = random.permutation(near)[:size], random.integers(0, min(states, 3), size)
        universe.set(plain.cells[edited], new)
        plain.stored[edited] = new
        first = universe.generation
        universe.step(3)
        universe.step_briefly(1)  # the next edit may fall within a generation
        for _ in range(universe.generation - first):
            plain.step()
        assert cell_states(universe) == plain.live()
        assert universe.population == np.count_nonzero(plain.stored)
        assert np.array_equal(universe.get(plain.cells[near]), plain.stored[near])


@pytest.mark.parametrize(
    "rule",
    [
        "R7,C0,M1,S60..110,B55..80,NC",
        "R20,C4,M0,S300..700,B380..520,NC",
        "R9,C0,M1,S50..95,B48..70,NN:T50,41",
        "R130,C0,M1,S700..790,B150..500,NN",
        "R3,C7,M1,S10..20,B0..14,NM:P50,44",
        "R30,C0,M1,S1..3721,B1..3000,NM:T44,50",  # it fills the torus, once that is widened
    ],
)
def test_a_soup_runs_as_in_bgolly(rule, tmp_path):
    random = np.random.default_rng(2)
    rows = "$".join("".join(random.choice(["b", "o"], 40)) for _ in range(40))
    path = tmp_path / "soup.rle"
    path.write_text(f"x = 40, y = 40, rule = {rule}\n{rows}!\n")
    generations = 1 if rule.startswith("R130") else 5
    theirs = golly.states(golly.run_file(path, generations, "Larger than Life"))
    ours = {(i, j): n for (i, j, _), n in cell_states(load(path).after(generations)).items()}
    assert theirs and golly.states_at_origin(ours) == golly.states_at_origin(theirs)


def test_far_apart_ships_fly_on_in_a_megabyte():
    bug = load(LIBRARY_FOLDER / "square" / "boscos-bug.tlife")
    step = bug.after(6).cells[0] - bug.cells[0]
    universe, far = Universe.from_pattern(bug, memory_limit=2**20), np.array([10**15, -(10**12), 0])
    universe.set(bug.cells + far)
    universe.step(6 * 5000)
    flown = np.concatenate([bug.cells, bug.cells + far]) + 5000 * step
    assert universe.snapshot().store == bug.with_cells(flown).store


def test_growth_stops_whole_at_the_memory_limit():
    seed = Pattern.from_cells(get_tiling("square"), "R9,C0,S0-360,B1-360", [(0, 0, 0)])
    universe = Universe.from_pattern(seed, memory_limit=2**20)
    with pytest.raises(MemoryLimitError):
        universe.step(1000)
    assert universe.generation > 10
    assert universe.population == universe.snapshot().population
    assert universe.population == (18 * universe.generation + 1) ** 2


def test_a_universe_of_period_two_leaps_any_number_of_generations():
    blinker = Pattern.from_cells(
        get_tiling("square"), "R2,C0,S,B4,8,NN", [(0, 0, 0)], bounds=Torus(3, 1)
    )
    stepped = [blinker.after(n).population for n in range(1, 10)]
    universe = Universe.from_pattern(blinker)
    assert universe.step_and_count(9).tolist() == stepped and len(set(stepped[-2:])) == 2
    universe.step(10**30)
    assert (universe.generation, universe.population) == (10**30 + 9, stepped[-1])


def test_two_threads_give_what_one_does(monkeypatch):
    alive = np.random.default_rng(3).random((300, 300, 1)) < 0.5
    soup = Pattern.from_cells(get_tiling("square"), "5,34,45,34,58", np.argwhere(alive))
    alone = Universe.from_pattern(soup, threads=1)
    populations = alone.step_and_count(20)
    monkeypatch.setattr(running_sums.KernelThreads, "size_for", lambda self, wanted: 2)
    limit_each_call(monkeypatch, 20_000)
    shared = Universe.from_pattern(soup, threads=2)
    assert np.array_equal(shared.step_and_count(20), populations)
    assert shared.snapshot() == alone.snapshot()


@pytest.mark.parametrize(
    "name", ["Blinkers", "Bosco", "Globe", "Gnarl", "Majority", "ModernArt", "Waffle"]
)
def test_an_mcell_file_of_gollys_matches_bgolly_after_64_generations(name):
    path = golly.PATTERNS / "Larger-than-Life" / f"{name}.mcl"
    theirs = golly.states(golly.run_file(path, 64, "Larger than Life"))
    ours = {(i, j): n for (i, j, _), n in cell_states(load(path).after(64)).items()}
    assert golly.states_at_origin(ours) == golly.states_at_origin(theirs)
