"""Files of History and Super rules, and marks in the other formats."""

from pathlib import Path

import numpy as np
import pytest
from reading import read_text

from tessellife.core import Pattern, Torus
from tessellife.core.history.recording import Recording
from tessellife.patterns import load, save
from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.files import load_contents
from tessellife.patterns.formats import clipboard_text
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SAMPLE = Path(__file__).parents[1] / "samples" / "version-2-marks.tlife"
MARKED = "x = 8, y = 3, rule = LifeHistory\n2C3.3D$2C4.D$6.D!\n"


def soup(name, rule, states, bounds=None):
    tiling = get_tiling(name)
    cells = tiling.cells_in(0, 0, 9, 9)
    chosen = np.random.default_rng(states).integers(0, states, len(cells))
    return Pattern.from_cells(tiling, rule, bounds=bounds).with_marks(cells, chosen)


def test_a_history_file_keeps_its_plain_rule_and_is_written_as_it_was_read():
    pattern = read_text(MARKED)
    assert (str(pattern.rule), pattern.population, len(pattern.marks.cells)) == ("B3/S23", 4, 9)
    assert clipboard_text(pattern).endswith(MARKED)


def test_a_super_file_stays_one_although_history_has_its_states():
    pattern = read_text("x = 0, y = 0, rule = LifeSuper\n.A$2.A$3A2.2D!").after(8)
    assert pattern.population == 5
    assert "rule = LifeSuper\n" in clipboard_text(pattern)


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".tlife"])
@pytest.mark.parametrize(
    ("name", "rule", "states"),
    [("square", "B36/S23", 7), ("square", "B2-a/S12", 26), ("hexagonal", "B2/S34", 26)],
)
def test_every_state_survives_a_save(suffix, name, rule, states, tmp_path):
    for pattern in (soup(name, rule, states), soup(name, rule, states).emptied()):
        save(pattern, tmp_path / f"a{suffix}")
        assert load(tmp_path / f"a{suffix}") == pattern


def test_bounds_follow_the_family_in_a_rule(tmp_path):
    save(pattern := soup("square", "B36/S23", 7, Torus(12, 14)), tmp_path / "a.rle")
    assert "rule = B36/S23History:T12,14\n" in (tmp_path / "a.rle").read_text()
    assert load(tmp_path / "a.rle") == pattern


def test_a_run_on_an_aperiodic_tiling_keeps_the_marks_of_each_moment(tmp_path):
    edit = soup("penrose-kite-dart", "B3/S23", 7).changed(generation=2)
    start = edit.changed(marks=None, generation=0)
    Save(tmp_path / "a.tlife", run := Recording((start, edit), edit.after(3), (0, 5))).write()
    assert load_contents(tmp_path / "a.tlife").recording == run


def test_the_sample_with_marks_opens_whole():
    pattern = load(SAMPLE)
    assert (str(pattern.rule), pattern.population) == ("B3/S23", 3)
    assert pattern.marks.states.tolist() == [3, 2, 4, 6, 6, 6]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("History", "Investigator", "line 4: the marks are History or Super"),
        ("Tessellife 2", "Tessellife 1", "marks need version 2"),
        ("B3/S23", "/2/256", "no room for marks"),
        ("3F", "3G", "state"),
    ],
)
def test_marks_that_cannot_be_are_refused(old, new, message):
    with pytest.raises(PatternFileError, match=message):
        read_text(SAMPLE.read_text().replace(old, new))


def test_a_format_that_leaves_marks_out_says_so(tmp_path):
    many_states = read_text("x = 2, y = 1, rule = /2/3\n2A!").with_marks().after(5)
    for pattern, name in ((read_text(MARKED), "a.cells"), (many_states, "a.rle")):
        with pytest.warns(UserWarning, match=f"{name} leaves out the pattern's marks"):
            save(pattern, tmp_path / name)
        assert load(tmp_path / name).store == pattern.live
        save(pattern, tmp_path / "a.tlife")
        assert load(tmp_path / "a.tlife") == pattern
