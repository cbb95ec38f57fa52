"""Files from other programs have the populations that Golly 5.1 or LifeViewer gave them."""

import csv
from pathlib import Path

import pytest

from tessellife.patterns import load, save

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"
ROWS = list(csv.DictReader((EXCHANGE / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.filterwarnings("ignore:.*LifeViewer")
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_file_runs_as_it_does_elsewhere_and_so_does_a_saved_copy(row, tmp_path):
    pattern = load(EXCHANGE / row["file"])
    assert pattern.after(int(row["generations"])).population == int(row["live_cells"])
    save(pattern, tmp_path / "copy.rle")
    assert load(tmp_path / "copy.rle") == pattern
