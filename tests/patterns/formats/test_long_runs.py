"""A few bytes of run-length text cannot ask for gigabytes."""

import tracemalloc

import pytest
from reading import read_text

from tessellife.core import TessellifeError
from tessellife.patterns import limits, save
from tessellife.patterns.formats.text import runs


@pytest.mark.parametrize(
    "text",
    [
        "x = 1, y = 1\n1999999999o!",
        "x = 1, y = 1, rule = B4/S4L\n1999999999o!",
        "x = 1, y = 1, rule = W30\n1999999999o!",
        "x = 1, y = 1\n" + "60000000o64$" * 33 + "!",
        "x = 1, y = 1\n" + "40000o$" * 50001 + "!",
        "#Tessellife 1\ntiling: square\nrule: B3/S23\n\ncells 0 0 0\n1999999999o!\nend\n",
        "#MCell 4.20\n#L 1999999999A",
        "! dblife\n1999999999O",
    ],
    ids=range(8),
)
def test_runs_past_a_limit_are_refused_before_they_are_expanded(text):
    tracemalloc.start()
    try:
        with pytest.raises(TessellifeError, match="more than the limit"):
            read_text(text)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_long_runs_are_the_same_cells_in_blocks_of_any_size(monkeypatch):
    text = "x = 1, y = 1, rule = /2/3\n" + "1000A3.700B$5.2000A2$" * 5 + "!"
    whole = read_text(text)
    monkeypatch.setattr(runs, "_WORDS_FILLED_AT_ONCE", 3)
    assert read_text(text) == whole == whole.with_cells(whole.cells, whole.states)
    assert whole.population == 5 * 3700


def test_a_run_too_long_to_read_is_not_saved(monkeypatch, tmp_path):
    line = read_text("x = 1, y = 1\n640o!")
    monkeypatch.setattr(limits, "MOST_SQUARES", 9)
    with pytest.raises(TessellifeError, match="limit of 9 squares"):
        save(line, tmp_path / "a.rle")
