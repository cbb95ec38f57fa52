"""Generations, arrangements and tables."""

import golly
import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import assert_runs_like_the_plain_stepper, cells_about

from tessellife.core import Pattern, Rule, TessellifeError, Torus, Universe, identify
from tessellife.core.presets import GOUCHER
from tessellife.core.rules.families.counting import Counting
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
HENSEL = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]


def random_letters(random, letters, first_count):
    chosen = ("".join(each for each in row if random.random() < 0.4) for row in letters)
    return "".join(
        f"{count}{row}" for count, row in enumerate(chosen) if row and count >= first_count
    )


def random_table(random):
    states = int(random.integers(2, 7))
    counted = random.permutation(np.arange(1, states))[:2]
    rows = ["0: " + ", ".join(f"n{state}=0" for state in counted) + " -> 0"]
    for _ in range(8):
        conditions = (
            f"n{state}{random.choice(['=', '!=', '<', '>=', '>'])}{random.integers(3)}"
            for state in counted[: random.integers(3)]
        )
        own = random.choice(["*", *range(states)])
        rows.append(f"{own}: {', '.join(conditions)} -> {random.integers(states)}")
    return f"{states} states\n" + "\n".join(rows)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("B2/S345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("Brians Brain", "/2/3"),
        ("23/3/2", "B3/S23"),
        ("b2s34/5h", "34/2/5H"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B2cek3i_S12cei", "B2cek3i/S12cei"),
        ("B3/S2aceikn3", "B3/S23"),
        ("B2om/S4mpH", "B2om/S4mpH"),
        ("B2-a/S12/4", "12/2-a/4"),
        ("# mine\n2 States\n0 : n1 ≥ 3 → 1  # birth\n", "2 states; 0: n1>=3 -> 1"),
    ],
)
def test_each_spelling_reads_as_the_canonical_one(text, canonical):
    assert str(Rule.parse(text)) == canonical
    assert Rule.parse(canonical) == Rule.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("23/3/300", "from 2 to 256 states"),
        ("B2a/S2L", "only on squares and hexagons"),
        ("B2mp/S3y", "the count 2 has no letter 'm'"),
        ("B2-/S3a", "needs letters"),
        ("3 states; 0: n3>=1 -> 1", "row 1 .* no 3"),
        ("3 states; 1 -> 1; 0: n3>1 -> 1", "row 2 .* there is no 3"),
        ("3 states; 1 => 2", "a row looks like"),
        ("9 states; 0: n1=1, n2=1, n3=1, n4=1, n5=1 -> 1", "in 4 of them, and this one counts 5"),
    ],
)
def test_a_wrong_rule_names_its_fault(text, cause):
    with pytest.raises(TessellifeError, match=cause):
        Rule.parse(text)


@pytest.mark.parametrize("seed", range(8))
def test_random_hensel_rules_run_and_are_spelt_as_in_golly(seed, tmp_path):
    random = np.random.default_rng(seed)
    birth = "0" * (seed % 4 == 3) + random_letters(random, HENSEL, 1)
    rule = Rule.parse(f"B{birth}/S{random_letters(random, HENSEL, 1)}")
    universe = Universe(SQUARE, rule)
    universe.set(np.argwhere(random.random((40, 40, 1)) < np.linspace(0.1, 0.9, 40)[:, None, None]))
    save(universe.snapshot(), tmp_path / "start.rle")
    universe.step(4)
    theirs = golly.run_file(tmp_path / "start.rle", 4)
    assert f"rule = {rule}\n" in theirs
    assert golly.at_origin(
        set(map(tuple, universe.live_cells()[:, :2].tolist()))
    ) == golly.at_origin(golly.live_cells(theirs))


@pytest.mark.sampled(3, papers=True)
@pytest.mark.parametrize("name", EVERY_TILING)
def test_generations_and_tables_agree_with_the_plain_stepper(name):
    tiling, random = tiling_named(name), np.random.default_rng(len(name))
    for rule in (f"12/2/{random.choice([3, 4, 9, 200])}", random_table(random)):
        blank = Pattern.from_cells(tiling, rule)
        assert Rule.parse(str(blank.rule), tiling) == blank.rule
        assert_runs_like_the_plain_stepper(blank, cells_about(tiling, 0, 40), random, rounds=2)


@pytest.mark.parametrize("states", [2, 5])
@pytest.mark.parametrize(
    ("name", "letters"), [("square", HENSEL), ("hexagonal", ["", "", "omp", "omp", "omp"])]
)
def test_arrangements_agree_with_the_plain_stepper(name, letters, states, either_engine):
    tiling, random = tiling_named(name), np.random.default_rng(states)
    birth, survival = random_letters(random, letters, 3), random_letters(random, letters, 1)
    rule = f"B2{letters[2][0]}{birth}/S{survival}/{states}"
    blank = Pattern.from_cells(tiling, rule, bounds=Torus(66, 5))
    assert not isinstance(blank.rule.definition, Counting)
    assert_runs_like_the_plain_stepper(blank, np.argwhere(np.ones((66, 5, 1))), random, rounds=2)


def test_life_as_a_table_is_life():
    pattern = Pattern.from_cells(
        SQUARE,
        "2 states; *: n1=3 -> 1; 1: n1=2 -> 1",
        [(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)],
    )
    verdict = identify(pattern)
    assert (verdict.generation, verdict.population) == (1103, 116)


def goucher_starts(name, count):
    tiling = tiling_named(name)
    cells = tiling.cells_in(20, 20, 30, 30)[:count]
    for cell, beside in zip(cells, tiling.neighbours(cells, edges_only=True), strict=True):
        yield Pattern.from_cells(tiling, GOUCHER, [cell, beside[0]], [1, 2])


@pytest.mark.slow
def test_gouchers_glider_flies_100000_generations_over_rhombs_in_bounded_memory():
    start = next(goucher_starts("penrose-rhomb", 1))
    universe = Universe.from_pattern(start, memory_limit=40 * 2**20)
    assert universe.step_and_count(100_000).max() < 20
    assert np.linalg.norm(start.tiling.middle(universe.live_cells())) > 30_000
    assert identify(start, generations=2000).behaviour == "travels"


def test_gouchers_glider_loops_on_kites_and_darts():
    verdicts = [
        identify(start, generations=1500) for start in goucher_starts("penrose-kite-dart", 25)
    ]
    assert {verdict.period for verdict in verdicts} >= {20, 40, 200}


def test_a_table_is_saved_with_its_pattern_and_rle_refuses_it(tmp_path):
    pattern = Pattern.from_cells(SQUARE, GOUCHER, [(0, 0, 0), (1, 0, 0), (5, 5, 0)], [1, 2, 3])
    save(pattern, tmp_path / "glider.tlife")
    assert load(tmp_path / "glider.tlife") == pattern
    with pytest.raises(TessellifeError, match="RLE cannot hold"):
        save(pattern, tmp_path / "glider.rle")
