"""Spaces with no polygons arrive through `Space` alone: they run, get verdicts and are saved."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import toy_tree
from solids import CUBES, GLIDER, GLIDER_RULE
from toy_tree import TREE, around, children

from tessellife.app.api import figure
from tessellife.app.document.document import Document, Source
from tessellife.core import (
    Pattern,
    Rule,
    TessellifeError,
    Tube,
    Universe,
    search_collisions,
    search_soups,
)
from tessellife.core.analysis.identify import identify
from tessellife.patterns import load, save
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES, TOUCHING

CUBE_GLIDER = Pattern.from_cells(CUBES, GLIDER_RULE, GLIDER)
DEEP = (2, *[0, 1] * 100)
TREE_BLINKER = Pattern.from_cells(TREE, "B2/S01", children(DEEP))
BOTH = [CUBE_GLIDER, TREE_BLINKER]


def addresses(pattern):
    return set(map(tuple, pattern.cells))


def around_cube(cell):
    return set(product(*[(n - 1, n, n + 1) for n in cell])) - {cell}


def plain_step(live, around, birth, survival):
    counts = Counter(other for cell in live for other in around(cell))
    return {cell for cell, n in counts.items() if n in (survival if cell in live else birth)}


def test_bays_glider_and_a_soup_of_cubes_run_as_a_plain_stepper_says():
    soup = np.argwhere(np.random.default_rng(1).random((9, 9, 9)) < 0.25) - 30
    live = {*GLIDER, *map(tuple, soup.tolist())}
    universe = Universe(CUBES, GLIDER_RULE)
    universe.set([*live])
    for _ in range(24):
        universe.step()
        live = plain_step(live, around_cube, {5}, {4, 5})
        assert addresses(universe.snapshot()) == live
    assert {(x + 6, y, z + 6) for x, y, z in GLIDER} <= live


def test_bays_glider_is_a_spaceship_with_a_shift_of_three_numbers():
    verdict = identify(CUBE_GLIDER)
    assert (verdict.behaviour, verdict.period, verdict.shift) == ("spaceship", 4, (1, 0, 1))
    assert str(verdict) == "Spaceship: period 4, moves at c/4, heading along (1, 0, 1)"


def test_a_glider_of_cubes_has_one_identifier_at_any_angle():
    images = [CUBES.turned(CUBE_GLIDER.cells, each) for each in CUBES.symmetries[::5]]
    verdicts = [identify(Pattern.from_cells(CUBES, GLIDER_RULE, each)) for each in images]
    assert len({each.shift for each in verdicts}) > 3
    assert len({each.objects[0].identifier for each in verdicts}) == 1


@pytest.mark.parametrize(("height", "do_meet"), [(0, True), (20, False)])
def test_gliders_of_cubes_are_final_only_if_their_courses_never_meet(height, do_meet):
    oncoming = CUBE_GLIDER.cells * (-1, 1, -1) + (90, height, 90)
    verdict = identify(Pattern.from_cells(CUBES, GLIDER_RULE, [*GLIDER, *oncoming]))
    assert (verdict.generation > 100) == do_meet


def test_a_tree_runs_as_a_plain_stepper_says_at_any_depth():
    live = {(), DEEP}
    universe = Universe(TREE, "B1/S2")
    universe.set([*live])
    for _ in range(9):
        universe.step()
        live = plain_step(live, around, {1}, {2})
        assert set(universe.live_cells()) == live
    assert len(live) > 1000
    assert universe.get([max(live), (1,) * 99]).tolist() == [1, 0]
    assert [*TREE.neighbours([DEEP])[0]] == around(DEEP)


def test_a_pattern_on_a_tree_gets_a_verdict_that_names_its_cells_by_address():
    verdict = identify(TREE_BLINKER)
    assert (verdict.behaviour, verdict.period) == ("oscillator", 2)
    assert set(verdict.objects[0].places[0]) == {DEEP, *children(DEEP)}
    assert identify(TREE_BLINKER.with_rule("B2/S")).behaviour == "dies"
    assert identify(TREE_BLINKER.with_rule("B3/S0")).behaviour == "still life"


def test_marks_and_clashes_on_a_tree_are_given_by_address():
    assert [*TREE_BLINKER.with_marks([(2, 1)]).marks.cells] == [(2, 1)]
    first, second = (Pattern.from_cells(TREE, "/2/3", [(2, 1)], state) for state in (1, 2))
    with pytest.raises(TessellifeError, match=r"the cell \[2, 1\] has state 1"):
        first | second


def test_a_registered_space_is_found_by_name_as_a_tiling_is():
    assert (get_tiling("cubic"), get_tiling("toy-tree")) == (CUBES, TREE)


def test_patterns_keep_their_addresses_in_a_process_that_numbers_cells_otherwise():
    code = (
        "import pickle, sys, toy_tree\n"
        "toy_tree.TREE.checked([(1,) * n for n in range(77)])\n"
        "patterns = pickle.load(sys.stdin.buffer)\n"
        "pickle.dump([each.after(1) for each in patterns], sys.stdout.buffer)"
    )
    patterns = [*BOTH, TREE_BLINKER.with_marks([(2, 1)])]
    path = os.pathsep.join([str(Path(toy_tree.__file__).parent), os.getenv("PYTHONPATH", "")])
    answer = subprocess.check_output(
        [sys.executable, "-c", code],
        input=pickle.dumps(patterns),
        env=os.environ | {"PYTHONPATH": path},
    )
    assert pickle.loads(answer) == [each.after(1) for each in patterns]


@pytest.mark.parametrize("pattern", BOTH, ids=["cubes", "tree"])
def test_a_document_is_drawn_on_run_undone_saved_and_read(pattern, tmp_path):
    document = Document(Source(Contents(pattern.emptied())))
    document.begin_edit()
    document.paint(pattern.tiling.checked(pattern.cells), 1)
    document.step()
    assert document.universe.snapshot() == pattern.after(1) != pattern
    document.prepare_save(tmp_path / "toy.tlife").write()
    assert load(tmp_path / "toy.tlife") == pattern.after(1)
    document.undo()
    assert document.universe.snapshot() == pattern
    document.undo()
    assert document.universe.population == 0


def test_cubes_are_saved_far_from_the_origin_on_every_axis(tmp_path):
    far = Pattern.from_cells(CUBES, GLIDER_RULE, CUBE_GLIDER.cells - 2**50)
    save(far, tmp_path / "far.tlife")
    assert load(tmp_path / "far.tlife") == far


TREE_FILE = (
    "#Tessellife 2\ntiling: toy-tree\nrule: B2/S01\n\naddresses\n1 []\n1 [2, 0, 1]\n!\nend\n"
)


def test_a_file_holds_a_trees_cells_as_paths(tmp_path):
    (tmp_path / "tree.tlife").write_text(TREE_FILE)
    pattern = load(tmp_path / "tree.tlife")
    assert addresses(pattern) == {(), (2, 0, 1)}
    save(pattern, tmp_path / "again.tlife")
    assert (tmp_path / "again.tlife").read_text().endswith(TREE_FILE.partition("S01\n")[2])


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("[2, 0", "[3, 0", "line 7.*not a cell"),
        ("1 [2", "2 [2", "line 7.*state from 1 to 1"),
        ("0, 1]", "0, x]", "line 7.*an address"),
        ("!", "", "ends in '!'"),
    ],
)
def test_a_damaged_list_of_addresses_is_refused(right, wrong, message, tmp_path):
    (tmp_path / "tree.tlife").write_text(TREE_FILE.replace(right, wrong))
    with pytest.raises(TessellifeError, match=message):
        load(tmp_path / "tree.tlife")


IN_THE_PLANE = {
    "a .rle file": lambda pattern, folder: save(pattern, folder / "toy.rle"),
    "a tube": lambda pattern, folder: pattern.with_bounds(Tube(4)),
    "the collisions search": lambda pattern, folder: search_collisions(pattern, pattern),
    "this": lambda pattern, folder: pattern.extent(),
}


@pytest.mark.parametrize("work", IN_THE_PLANE)
@pytest.mark.parametrize("pattern", BOTH, ids=["cubes", "tree"])
def test_work_that_needs_a_plane_says_so(pattern, work, tmp_path):
    message = f"{work} needs a tiling of the plane, and {pattern.tiling.name} is not one"
    with pytest.raises(TessellifeError, match=message):
        IN_THE_PLANE[work](pattern, tmp_path)
    assert not [*tmp_path.iterdir()]


def test_a_turn_needs_cells_that_have_places():
    with pytest.raises(TessellifeError, match="a turn needs cells that have places"):
        BOTH[1].turned()


def test_soups_need_cells_that_have_places():
    with pytest.raises(TessellifeError, match="the soups search needs cells that have places"):
        search_soups(TREE, TREE_BLINKER.rule, 5)


def test_a_space_with_no_depiction_has_no_figure(tmp_path):
    with pytest.raises(TessellifeError, match="no way to draw toy-tree"):
        figure(TREE_BLINKER).save(tmp_path / "toy.svg")


def test_cubes_can_be_moved_but_a_tree_never_repeats():
    assert addresses(CUBE_GLIDER.moved(2, 1)) == {(x + 2, y + 1, z) for x, y, z in GLIDER}
    with pytest.raises(TessellifeError, match="needs a tiling that repeats, and toy-tree never"):
        TREE_BLINKER.moved(1)


def test_marks_that_are_worked_out_step_by_step_need_no_plane():
    plain = TREE_BLINKER.with_rule("B0123/S0123")  # marks cannot be lifted into a B0 rule
    marked = plain.with_marks([(2, 1)])
    assert marked.after(3).live == plain.after(3).live
    assert marked.after(3).marks.store.population


def test_a_space_of_one_dimension_is_not_taken_for_the_line():
    class Narrow(type(CUBES)):
        name, dimensions = "narrow", 1

    assert str(Rule.parse("B3/S23", Narrow())) == "B3/S23"


def test_a_range_is_refused_on_a_space_that_has_not_said_it_has_one():
    with pytest.raises(TessellifeError, match="range"):
        Rule.parse("R2,C0,S2-3,B3,NM", CUBES)


def test_a_space_whose_sample_has_too_few_neighbours_is_told_so(monkeypatch):
    monkeypatch.setattr("tessellife.core.engines.fits_solid_planes", lambda pattern: False)

    class Undercounted(type(CUBES)):
        name = "undercounted"

        def surround(self, cells, neighbourhood=TOUCHING):
            return super().surround(cells, EDGES if len(cells) == 1 else neighbourhood)

    with pytest.raises(TessellifeError, match="more neighbours than its sample"):
        Universe(Undercounted(), "B3/S23").set((0, 0, 0))
