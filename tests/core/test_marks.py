"""The trail, marked cells and walls, as they run and as they are moved about."""

import re

import golly
import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import PlainStepper
from reading import read_text

from tessellife.core import Patch, Pattern, Rule, TessellifeError, Torus, Universe
from tessellife.core.engines import marked
from tessellife.core.marks import Family
from tessellife.core.presets import default_rule
from tessellife.core.rules.files.finding import offering_rule_folder
from tessellife.core.stores.quadtree import Quadtree
from tessellife.patterns import save

SQUARE = tiling_named("square")
GLIDER = read_text("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!")


def states_of(pattern):
    whole = pattern.store
    return dict(zip(map(tuple, whole.cells().tolist()), whole.states().tolist(), strict=True))


def soup(seed, states, rule="B3/S23", tiling=SQUARE, side=8, bounds=None):
    """Two fifths are plain live cells, and a fifth have one of these states."""
    random, cells = np.random.default_rng(seed), tiling.cells_in(0, 0, side, side)
    chosen = random.choice([0, 1, 0, 1, -1], len(cells))
    chosen = np.where(chosen < 0, random.choice(states, len(cells)), chosen)
    return Pattern.from_cells(tiling, rule, bounds=bounds).with_marks(cells, chosen)


def run(pattern, generations, engine="auto"):
    universe = Universe.from_pattern(pattern, engine=engine)
    universe.step(generations)
    return universe.snapshot()


@pytest.fixture
def stepwise(monkeypatch):
    """Call it, and from then on no rule is lifted."""
    return lambda: monkeypatch.setattr(marked, "lifted_rule", lambda rule, states: None)


def by_golly(pattern, generations, folder):
    save(pattern, folder / "start.rle")
    rle = golly.run_file(folder / "start.rle", generations, "RuleLoader")
    body = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x")))
    rows = re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), body.partition("!")[0]).split("$")
    found = {(x, y): ".ABCDEF".index(c) for y, row in enumerate(rows) for x, c in enumerate(row)}
    return {cell: state for cell, state in found.items() if state}


def at_origin(pattern):
    left, top, _ = pattern.store.cells().min(axis=0).tolist()
    return {(x - left, y - top): state for (x, y, _), state in states_of(pattern).items()}


@pytest.mark.parametrize("engine", ["direct", "hashlife", "stepwise"])
@pytest.mark.parametrize("states", [[2], [2, 3, 4, 5], [0, 2, 3, 4, 5] * 3 + [6]], ids=str)
def test_history_soups_match_golly_state_for_state(engine, states, tmp_path, stepwise):
    if engine == "stepwise":
        engine = stepwise() or "direct"
    for seed, generations in enumerate((1, 2, 7, 90)):
        start = soup(seed, states, side=24)
        assert at_origin(run(start, generations, engine)) == by_golly(start, generations, tmp_path)


def test_walls_act_across_the_seam_of_a_torus_as_in_golly(tmp_path, stepwise):
    start = soup(1, [0, 4, 4, 4, 6], side=11, bounds=Torus(12, 12))
    expected = by_golly(start, 9, tmp_path)
    assert at_origin(run(start, 9)) == expected
    stepwise()
    assert at_origin(run(start, 9)) == expected


def test_a_glider_dies_on_a_wall_that_it_would_pass_without_marks():
    walled = read_text("x = 12, y = 7, rule = LifeHistory\n.A$2.A$3A4$12F!")
    assert (str(walled.rule), walled.population) == ("B3/S23", 5)
    assert walled.after(40).population == 0
    assert walled.changed(marks=None).after(40).population == 5


def history_step(pattern):
    """One generation, from the words of the rule and a stepper that knows nothing of marks."""
    old, stepper = states_of(pattern), PlainStepper(pattern)
    stepper.step()
    walls = np.array([cell for cell, state in old.items() if state == 6]).reshape(-1, 3)
    rows = pattern.tiling.neighbours(walls, pattern.rule.edges_only)
    beside = {tuple(cell) for row in rows for cell in row.tolist()}
    new = {}
    for cell in {*old, *stepper.live}:
        state = old.get(cell, 0)
        lives = cell in stepper.live and not (state % 2 and cell in beside)
        new[cell] = (1, 1, 1, 3, 3, 5, 6)[state] if lives else (0, 2, 2, 4, 4, 4, 6)[state]
    return new


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        *((name, None) for name in EVERY_TILING),
        ("square", "B2-a3/S12"),
        ("square", "B013/S2"),
        ("square", "B13/S012V"),
    ],
)
def test_marks_lie_over_any_two_state_rule_on_any_tiling(name, rule):
    tiling = tiling_named(name)
    side = 30 if name in ("hat", "spectre") else 12  # in edges, and these tiles are large
    now = soup(3, [0, 2, 3, 4, 5, 6], rule or default_rule(tiling), tiling, side=side)
    assert now.marks.walls.population or tiling.dimensions == 1
    universe = Universe.from_pattern(now)
    for _ in range(4):
        expected = history_step(now)
        population = universe.step_and_count(1)[0]
        now = universe.snapshot()
        assert states_of(now) == expected
        assert population == now.population == sum(state % 2 for state in expected.values())


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
def test_the_trail_is_every_cell_that_has_lived_however_long_the_step(rule):
    plain = soup(5, [1]).changed(marks=None).with_rule(rule)
    universe, lived = Universe.from_pattern(plain), set()
    for _ in range(60):
        lived |= set(states_of(universe.snapshot()))
        universe.step()
    later = run(plain.with_marks(), 60, "hashlife")
    assert later.live == universe.snapshot().store
    assert set(map(tuple, later.marks.cells.tolist())) == lived - set(
        states_of(universe.snapshot())
    )


def test_life_as_a_rule_file_has_the_same_marks(tmp_path):
    golly.require()
    life = (golly.PATTERNS.parent / "Rules" / "Life.rule").read_text()
    (tmp_path / "LifeAsAFile.rule").write_text(life.replace("@RULE Life", "@RULE LifeAsAFile"))
    start = soup(7, [2, 3, 4, 6], side=16)
    with offering_rule_folder(tmp_path):
        assert start.with_rule("LifeAsAFile").after(9).store == start.after(9).store


def test_a_wall_kills_as_far_as_a_rule_reaches():
    stays = Pattern.from_cells(SQUARE, "R2,C0,S0-24,B24,NMHistory", [(2, 2, 0), (3, 0, 0)])
    later = stays.with_marks([(0, 0, 0)], 6).after(2)
    assert states_of(later) == {(0, 0, 0): 6, (2, 2, 0): 2, (3, 0, 0): 1}


def test_hashlife_draws_the_trail_of_a_glider_over_a_vast_distance():
    def trail(laps):
        return run(GLIDER, 4 * laps, "hashlife").marks.store.population

    gain = trail(11) - trail(10)
    assert gain and trail(2**38) == trail(10) + gain * (2**38 - 10)


def test_all_of_supers_states_leave_the_live_cells_as_life_has_them():
    start = soup(2, [state for state in range(26) if state != 6], side=24)
    assert start.marks.family is Family.SUPER
    assert start.after(30).live == start.changed(marks=None).after(30).live
    with pytest.raises(TessellifeError, match="one generation at a time"):
        Universe.from_pattern(start, engine="hashlife")


@pytest.mark.parametrize("states", [[13], [9, 6], [8], [16, 24], [18, 20, 22]], ids=str)
def test_super_runs_alike_whether_it_is_lifted_or_not(states, stepwise):
    start = soup(4, states, side=16)
    assert marked.lifted_rule(start.rule, marked.reachable_states(start)) or states == [16, 24]
    lifted = [run(start, generations) for generations in (1, 12)]
    stepwise()
    assert [run(start, generations) for generations in (1, 12)] == lifted


@pytest.mark.parametrize(("letter", "state"), [("M", 13), ("O", 15), ("pA", 25)])
def test_a_coloured_spaceship_keeps_its_colour_until_it_crosses_marked_cells(letter, state):
    """LifeWiki's example for LifeSuper: states 4 and 8 turn a ship into 1, and 8 and 4 into 13."""
    ship = "o2.o$4.o$o3.o$.4o".replace("o", letter)
    start = read_text(f"x = 5, y = 4, rule = LifeSuper\n{ship}!")
    assert start.after(20).marks.store.used_states() == [state]

    def live_states(pattern):
        return set(pattern.store.states_at(pattern.cells).tolist())

    for first, second, outcome in ((8, 4, 1), (4, 8, 13)):
        fenced = start
        for x, mark in ((10, first), (11, second)):
            fenced = fenced.with_marks([(x, y, 0) for y in range(-4, 9)], mark)
        assert live_states(fenced.after(48)) == {outcome}


def test_drawing_and_erasing_keep_a_cells_mark():
    cells = [(x, 0, 0) for x in range(4)]
    universe = Universe.from_pattern(GLIDER.emptied().with_marks(cells, [0, 2, 4, 5]))
    universe.set(cells)
    assert universe.read(np.array(cells)).tolist() == [1, 1, 3, 5]
    assert (universe.get(cells).tolist(), universe.population) == ([1] * 4, 4)
    universe.set(cells, 0)
    assert universe.read(np.array(cells)).tolist() == [0, 0, 4, 4]


def test_a_rules_name_turns_the_layer_on_and_other_rules_keep_it():
    assert Universe(SQUARE, "b36/s23 super").snapshot().marks.family is Family.SUPER
    start = soup(0, [2, 3, 4, 6])
    assert start.with_rule("HighLife").marks == start.marks
    assert start.with_rule("/2/3").marks.store == start.marks.trail
    with pytest.raises(TessellifeError, match="two states, and this has 3"):
        start.with_rule("/2/3History")
    with pytest.raises(TessellifeError, match="0 to 25"):
        start.with_marks([(0, 0, 0)], 26)


@pytest.mark.parametrize("name", ["square", "hexagonal", "triangular"])
@pytest.mark.parametrize("is_tree", [False, True])
def test_moving_turning_and_flipping_commute_with_running(name, is_tree):
    tiling = tiling_named(name)
    start = soup(6, [2, 3, 4, 6], default_rule(tiling), tiling)
    if is_tree:
        start = start.changed(store=Quadtree.from_store(start.store))
    assert start.moved(70, -3).after(3) == start.after(3).moved(70, -3)
    for moved in (start.turned(), start.flipped()):
        assert moved != start
        assert sorted(states_of(moved.after(3)).values()) == sorted(
            states_of(start.after(3)).values()
        )


def test_marks_do_not_come_alive_under_a_rule_of_more_states():
    start = GLIDER.with_marks([(7, 0, 0), (8, 0, 0), (9, 0, 0)], [2, 4, 6])
    changed = start.changed(rule=Rule.parse("23/3/8"))
    assert changed.live == start.live
    assert changed.marks.cells.tolist() == [[7, 0, 0]]


def test_bounds_cut_and_wrap_marks_and_a_trail_covers_nothing():
    start = GLIDER.with_marks([(5, 0, 0), (9, 9, 0), (11, 0, 0)], [6, 4, 2])
    assert states_of(start.with_bounds(Patch(0, 0, 7, 7))) == states_of(GLIDER) | {(5, 0, 0): 6}
    assert start.with_bounds(Torus(10, 10)).live == GLIDER.store
    plain = GLIDER.changed(marks=None)
    both = plain | GLIDER.after(40)
    assert both.population == 10
    assert set(states_of(both)) == set(states_of(GLIDER.after(40)))
