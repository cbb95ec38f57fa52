import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tessellife.app.claims.context import ClaimContext
from tessellife.app.claims.own_finds import has_puffers
from tessellife.app.cli import main
from tessellife.app.figures.plots.graphs import LineGraph, Series
from tessellife.app.figures.plots.plot import Plot, write_plot
from tessellife.app.searches.kinds.puffers import PuffersPresenter
from tessellife.app.searches.kinds.sweep_files import sweep_plot
from tessellife.core import Rule, identify
from tessellife.core.search.puffers.rounds import Puffers, movers_in_round
from tessellife.core.search.search import Batch
from tessellife.core.search.soups.intervals import Estimate
from tessellife.core.search.soups.sweep import SweepRow
from tessellife.patterns import load
from tessellife.patterns.catalogue.names import LibraryCatalogue
from tessellife.patterns.searches.checkpoints import load_search, save_search
from tessellife.patterns.searches.requests import SweepRequest
from tessellife.tilings import get_tiling

SWEEP = "sweep -r B2/S34H -r B23/S34H --densities 0.2,0.4 -n 10 --size 100 --population 200"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def search(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(["search", *line.split(), "--workers", "1"]) == status
        return capsys.readouterr()

    return run


def test_a_sweep_has_a_row_for_each_rule_density_and_measure_and_tells_of_explosions(search):
    out, err = search(f"{SWEEP} --json -o table.csv")
    rows, table = json.loads(out), list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert len(rows) == len(table) == 2 * 2 * 3 and list(table[0]) == list(rows[0])
    assert rows[0]["low"] < float(table[0]["mean"]) == rows[0]["mean"] < rows[0]["high"]
    assert (rows[-1]["unsettled"], rows[-1]["mean"], table[-1]["mean"]) == (10, None, "")
    assert "20 of 40 soups did not settle" in err


def test_a_sweep_is_plotted_as_pdf(search):
    search(f"{SWEEP} -o plot.pdf")
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF")


def test_tilings_can_be_given_by_title_and_with_commas():
    sweep = SweepRequest(tilings=["Penrose kites and darts, CAIRO", "square house"], densities="1")
    assert [each.rule.tiling.name for each in sweep.search().recipes] == [
        "penrose-kite-dart",
        "cairo",
        "square",
        "prismatic-pentagonal",
    ]


def test_a_plot_gives_the_number_and_size_of_its_soups_and_says_why_bars_are_missing(tmp_path):
    few = SweepRow(Rule.parse("Life"), 0.5, "lifetime", 7, None, None, 4, 0)
    many = few._replace(low=6, high=8, soups=20)
    caption = sweep_plot([many], 64).caption
    assert caption == "Starting density\n20 soups of 64 tiles at each point. Bars: 95% intervals."
    write_plot(sweep_plot([few], 64), tmp_path / "few.svg")
    assert "no bars, which need 10 settled soups" in (tmp_path / "few.svg").read_text("utf-8")
    assert "\n4 to 20 soups" in sweep_plot([few, many], 64).caption


def test_an_svg_plot_has_a_marker_for_each_mean_keeps_text_as_text_and_needs_no_qt(tmp_path):
    curve = [(0.1, Estimate(2, 1, 3)), (0.2, Estimate(None)), (0.3, Estimate(4))]
    series = [Series.measured(0, "<b>&\x1b", curve)]
    write_plot(Plot("T", [LineGraph("y", series)], series), tmp_path / "plot.svg")
    root = ElementTree.parse(tmp_path / "plot.svg").getroot()
    assert "<b>&␛" in [each.text for each in root.iter(f"{SVG}text")]
    _, lower, higher = (each.get("points").split()[0] for each in root.iter(f"{SVG}polygon"))
    assert float(lower.split(",")[1]) > float(higher.split(",")[1])
    code = (
        "import sys, pathlib; from tessellife.app.searches.kinds.sweep_files import write_rows\n"
        "write_rows([], 64, pathlib.Path('empty.svg')); sys.exit('PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", code], check=True, cwd=tmp_path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sweep --densities 0.1,half", "not a density"),
        ("sweep -t nowhere", "nowhere"),
        ("sweep -o plot.bmp", "must end in"),
        ("puffers -t penrose-rhomb", "never repeats"),
        ("puffers --seconds -1", "seconds is a number from 0"),
    ],
)
def test_a_mistake_is_named_before_the_search(line, cause, search):
    out, err = search(line, 1)
    assert not out and cause in err


def test_a_timed_search_carries_on_for_another_time(search):
    line = "puffers --period 1 --shift 3 0 --checkpoint kept.json --seconds"
    assert "1 round gave" in search(f"{line} 1e-9").out
    assert "2 rounds gave" in search(f"{line} 2e-9").out


def test_the_round_that_the_librarys_puffer_names_finds_it_and_saves_it(tmp_path):
    rule = Rule.parse("mega=2:B34/S567+mini=1:B4/S", get_tiling("pythagorean"))
    search = Puffers(rule=rule, period=2, shift=(1, 0), rounds=10)
    search.catalogue = LibraryCatalogue()
    movers = movers_in_round(rule, 2, (1, 0), seed=0, number=9)
    search.add(Batch(10, [next(mover for mover in movers if mover.kind == "puffer")]))
    save_search(search, tmp_path / "kept.json")
    read = PuffersPresenter(load_search(Puffers, tmp_path / "kept.json", search.catalogue))
    assert read.record() == PuffersPresenter(search).record()
    read.export(tmp_path, lambda _: None)
    (file,) = tmp_path.glob("puffer-p24-*")
    verdict = identify(load(file))
    assert (verdict.behaviour, verdict.period) == ("puffer", 24)


def test_a_rule_with_no_puffer_in_the_library_fails_the_claim():
    assert has_puffers(Rule.parse("B2/S34H"), ClaimContext()).verdict == "not found"
