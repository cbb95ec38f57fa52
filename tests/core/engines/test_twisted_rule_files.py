"""Rule files on bounds whose edges are joined with a twist or a shift."""

import golly
import numpy as np
import pytest
from rule_tables import SPREAD, STEPS, RandomTable, parsed, random_tree

from tessellife.core import KleinBottle, Pattern, Sphere, Torus, Tube
from tessellife.core.analysis.identify import identify
from tessellife.patterns import load

SUFFIXES = ["K12*,9", "K12,9*", "K12*+1,9", "K9,12*+1", "C12,9", "S11", "T12+5,9", "T12,9-2"]


def states_of(pattern):
    return dict(
        zip(map(tuple, pattern.cells[:, :2].tolist()), pattern.states.tolist(), strict=True)
    )


def soup_file(folder, text, suffix, seed=0):
    (folder / "Sample.rule").write_text(text)
    rows = np.random.default_rng(seed).choice([*".AB"], (8, 8))
    path = folder / "start.rle"
    cells = "$".join(map("".join, rows))
    path.write_text(f"#CXRLE Pos=-4,-4\nx = 8, y = 8, rule = Sample:{suffix}\n{cells}!\n")
    return path


def by_golly(path, generations):
    result = golly.run_file(path, generations, "RuleLoader", rules=path.parent)
    return golly.states_at_origin(golly.states(result))


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_tree_with_no_symmetry_runs_as_in_golly(suffix, neighbours, tmp_path):
    path = soup_file(tmp_path, random_tree(4, 3, neighbours), suffix)
    start, expected = load(path), by_golly(path, 25)
    assert len(start.rule.symmetries) == 1 and len(expected) > 20
    assert golly.states_at_origin(states_of(start.after(25))) == expected


@pytest.mark.parametrize(
    ("neighbourhood", "bounds", "births_alone"),
    [
        ("Moore", Tube(height=5, shift=2), False),
        ("vonNeumann", Tube(width=6, shift=-3), False),
        ("hexagonal", Torus(9, 7, 4), False),
        ("hexagonal", KleinBottle(10, 8), True),
        ("vonNeumann", Sphere(20), True),
    ],
    ids=str,
)
def test_a_table_follows_a_plain_reading_where_golly_cannot(neighbourhood, bounds, births_alone):
    table = RandomTable(2, neighbourhood, "none", births_alone=births_alone)
    rule = parsed(table.text)
    box = np.argwhere(np.ones((31, 31, 1))) - (10, 10, 0)
    cells = box[bounds.holds(rule.tiling, box)]
    seeds = cells[(abs(cells[:, :2] - 2) < 4).all(axis=1)]
    states = np.random.default_rng(0).integers(0, rule.states, len(seeds))
    start = Pattern.from_cells(rule.tiling, rule, seeds, states, bounds=bounds)
    around = [bounds.wrap(rule.tiling, np.add(cells, (*step, 0))) for step in STEPS[neighbourhood]]
    now = start
    for _ in range(3):
        seen = np.column_stack([now.states_at(each) for each in (cells, *around)]).tolist()
        states = [table.next_state(own, tuple(others)) for own, *others in seen]
        now = Pattern.from_cells(rule.tiling, rule, cells, states, bounds=bounds)
    assert start.after(3).store == now.store != start.store


@pytest.mark.parametrize(
    ("bounds", "period"), [(KleinBottle(7, 6, twists_sides=True), 14), (KleinBottle(7, 6), 7)]
)
def test_a_cell_that_drifts_round_a_klein_bottle_is_an_oscillator(bounds, period):
    rule = parsed(SPREAD)
    verdict = identify(Pattern.from_cells(rule.tiling, rule, [(3, 1, 0)], bounds=bounds))
    assert (type(verdict).__name__, verdict.period) == ("Oscillator", period)
