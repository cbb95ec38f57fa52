"""Editing and running patterns that could never be listed."""

import numpy as np
import pytest
from reading import read_text
from vast import blocks

from tessellife.app.document.document import Document, Source
from tessellife.app.document.editing.floating import FloatingPattern
from tessellife.app.document.editing.marking import keep_trail
from tessellife.app.document.editing.moving import SelectionMover, advance_outside
from tessellife.app.document.editing.pasting import PasteMode
from tessellife.app.document.typed_generation import typed_generation
from tessellife.core import Patch, Pattern, TessellifeError, Torus, Universe, identify
from tessellife.core.arranging.clip import put_at
from tessellife.core.editing.area import Area
from tessellife.core.errors import TooManyCellsError
from tessellife.core.stores.packed import PackedCells
from tessellife.core.stores.quadtree import Quadtree, store
from tessellife.core.wording import brief
from tessellife.patterns import load, save
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling
from tessellife.tilings.symmetry import Symmetry

BLOCKS = blocks()
ALL = BLOCKS.population
QUARTER = Area.rectangle((0, 0, 2**23, 2**23))
GUN = read_text(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!"
)


def opened(pattern):
    return Document(Source(Contents(pattern)))


def floated(part, point):
    return put_at(part, FloatingPattern(part).under(point).placement)


EDITS = {
    "draw": (lambda document: document.paint(np.array([(8, 8, 0)]), 1), ALL + 1),
    "erase": (lambda document: document.paint(np.array([(1, 3, 0)]), 0), ALL - 1),
    "cut": (lambda document: document.cut(QUARTER), ALL * 3 // 4),
    "clear outside": (lambda document: document.clear_outside(QUARTER), ALL // 4),
    "add": (lambda document: document.paste(BLOCKS.moved(1, 0)), ALL * 3 // 2),
    "toggle": (lambda document: document.paste(BLOCKS.moved(1, 0), PasteMode.TOGGLE), ALL),
    "replace": (
        lambda document: document.paste(BLOCKS.moved(0, 5), PasteMode.REPLACE),
        ALL + 4 * 2**20,
    ),
    "patch": (lambda document: document.set_bounds(Patch(0, 0, 32, 48)), 24),
}


@pytest.mark.parametrize("name", EDITS)
def test_four_trillion_cells_are_edited_and_the_edit_undone(name):
    (edit, population), document = EDITS[name], opened(BLOCKS)
    if name in ("draw", "erase"):
        document.begin_edit()
    edit(document)
    edited = document.universe.snapshot()
    assert edited.population == population and edited != BLOCKS and document.is_modified
    document.undo()
    assert document.universe.snapshot() == BLOCKS and not document.is_modified
    document.redo()
    assert document.universe.snapshot() == edited


def test_a_vast_selection_is_nudged_over_other_cells_and_leaves_them_whole():
    document, mover, selection = opened(BLOCKS), SelectionMover(), QUARTER
    for _ in range(15):
        selection = mover.nudge(document, selection, np.array([-1.0, 0]))
    assert document.universe.population == ALL - 2 * 2**19  # its first blocks half cover others
    for _ in range(15):
        selection = mover.nudge(document, selection, np.array([1.0, 0]))
    assert document.universe.snapshot() == BLOCKS


@pytest.mark.parametrize(
    "work",
    [
        lambda document: document.copy(Area.lasso(np.array([(0, 0), (1e6, 0), (0, 1e6)]))),
        lambda document: SelectionMover().turn(document, QUARTER, Symmetry(90)),
        lambda document: document.set_bounds(Torus(100, 100)),
        lambda document: identify(document.universe.snapshot()),
    ],
    ids=["lasso", "turn", "torus", "identify"],
)
def test_what_needs_every_cell_is_refused_and_changes_nothing(work):
    document = opened(BLOCKS)
    with pytest.raises(TooManyCellsError, match="too many"):
        work(document)
    assert document.universe.snapshot() == BLOCKS and not document.history.can_undo


@pytest.mark.parametrize("name", ["square", "hexagonal", "pythagorean"])
def test_edits_do_to_a_quadtree_what_they_do_to_rows(name, monkeypatch):
    tiling, rng = get_tiling(name), np.random.default_rng(4)
    cells = tiling.cells_in(-25, -25, 25, 25)
    rows = Pattern.from_cells(tiling, "B2/S23/4", cells, rng.integers(0, 4, len(cells)))
    box, right = Area.rectangle((-9.3, -20.1, 14.2, 3.7)), np.array([1.0, 0])

    def history(start):
        document, mover = opened(start), SelectionMover()
        part = document.copy(box)
        for edit in (
            lambda: mover.nudge(document, mover.nudge(document, box, right), right),
            *(lambda m=mode: document.paste(part.moved(5, 3), m) for mode in PasteMode),
            lambda: advance_outside(document, box),
            lambda: document.set_rule(start.with_rule("B2/S23/3").rule),
            lambda: document.cut(box),
        ):
            edit()
            yield document.universe.snapshot()

    expected = list(history(rows))
    monkeypatch.setattr(store, "FEW_ROWS", 0)
    tree = rows.changed(store=Quadtree.from_store(rows.store))
    found = list(history(tree))
    assert found == expected and all(isinstance(each.store, Quadtree) for each in found)
    for ours, theirs in ((floated(tree, (99, 7)), rows), (tree.turned(), rows.turned())):
        shift = ours.cells[0] - theirs.cells[0]  # a tree's middle is only that of a sample
        assert ours == theirs.moved(*shift[:2].tolist())


def test_vast_patterns_are_moved_joined_and_run():
    both = BLOCKS | BLOCKS.moved(8, 8)
    assert both.population == 2 * ALL and both.after(10**30).store == both.store
    assert floated(BLOCKS, (1e9, 0)).extent()[0] == pytest.approx(1e9 - 2**23, abs=2**20)
    three = BLOCKS.with_rule("B3/S23/3")
    dying = three.changed(store=three.store.with_states(np.array([0, 2], np.uint8)))
    with pytest.raises(TessellifeError, match="one state in one pattern"):
        three | dying
    assert dying.with_rule("Life").population == 0


def test_the_timeline_and_the_trail_are_exact_after_a_huge_jump():
    document, laps = opened(GUN), 10**15
    keep_trail(document, True)
    document.jump(30 * laps)
    assert document.universe.population == 36 + 5 * laps
    document.seek(30 * (laps // 3))
    assert document.universe.population == 36 + 5 * (laps // 3)
    document.step()
    near, early = (-20, -20, 60, 60), GUN.with_marks().after(601)
    assert document.universe.snapshot(near).store.within(GUN.tiling, near) == early.store.within(
        GUN.tiling, near
    )
    document.step_back()
    assert document.universe.population == 36 + 5 * (laps // 3)
    assert document.playback.span == (0, 30 * laps)


def test_generations_of_any_size_are_typed_and_shown():
    assert typed_generation("2^40") == 2**40 and typed_generation("1e3999") == 10**3999
    for text in ("1e4000", "9" * 4000 + "^99999"):
        with pytest.raises(TessellifeError, match="at most 4,000 digits"):
            typed_generation(text)
    assert [brief(n) for n in (2**30, 2**70, 10**400)] == ["1,073,741,824", "1.181 × 10²¹", "10⁴⁰⁰"]


def test_a_change_of_rule_keeps_none_of_hashlifes_results():
    replicator = read_text("2b3o$bo2bo$o3bo$o2bo$3o!")
    tree = replicator.changed(store=Quadtree.from_store(replicator.store))
    universe = Universe.from_pattern(tree)
    for rule in ("B36/S23", "B3/S23", "B3/S23", "B36/S23"):
        universe.restart(tree.with_rule(rule))
        direct = Universe.from_pattern(replicator.with_rule(rule), engine="direct")
        universe.step(100)
        direct.step(100)
        assert universe.snapshot() == direct.snapshot()


def test_a_vast_cloud_of_cubes_is_edited_replayed_and_saved(tmp_path):
    keys = np.indices((256, 4, 256)).reshape(3, -1).T[:, [1, 0, 2]]
    words = np.bitwise_or(*np.random.default_rng(1).integers(2**64, size=(2, 2**18, 1), dtype="u8"))
    empty = Pattern.from_cells(
        get_tiling("cubic"), "3D17..26/20", bounds=Torus(256, 256, depth=256)
    )
    document = opened(empty.changed(store=PackedCells(keys, words)))
    document.step()
    first = document.universe.snapshot()
    document.step()
    second, cell = document.universe.snapshot(), np.array([(1, 2, 3)])
    assert second.store.is_vast and second.store != first.store
    document.begin_edit()
    document.paint(cell, 1 - second.states_at(cell))
    assert abs(document.universe.population - second.population) == 1
    document.undo()
    assert document.universe.snapshot() == second
    document.seek(1)
    assert document.universe.snapshot() == first
    save(second, tmp_path / "cloud.tlife")
    assert load(tmp_path / "cloud.tlife").store == second.store
