import json
import subprocess
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest
from system_wording import NO_SUCH_FILE

from tessellife.app.cli import main, output
from tessellife.app.system import qt_libraries
from tessellife.core import Universe
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import tiling_names

GUN = str(LIBRARY_FOLDER / "square" / "gosper-glider-gun.tlife")
BAT = str(LIBRARY_FOLDER / "penrose-kite-dart" / "bat.tlife")


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        out, err = capsys.readouterr()
        assert not err
        return json.loads(out) if "--json" in arguments else out

    return run


pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_run_goes_on_from_the_generation_that_was_saved(printed):
    assert "generation 30, population 41" in printed("run", GUN, "-g", "30", "-o", "a.rle")
    expected = {"tiling": "square", "rule": "B3/S23", "generation": 90, "population": 51}
    assert printed("run", "a.rle", "-g", "60", "--json") == expected


def test_a_run_can_begin_at_the_saved_start(printed):
    with_edits = str(Path(__file__).parents[2] / "patterns" / "samples" / "version-2.tlife")
    assert "generation 2," in printed("run", with_edits, "-g", "1")
    assert "generation 1," in printed("run", with_edits, "-g", "1", "--from-start")


def test_a_run_saved_over_its_own_file_keeps_the_drawing(printed):
    printed("run", GUN, "-g", "0", "-o", "gun.tlife")
    for _ in range(2):
        printed("run", "gun.tlife", "-g", "30", "-o", "gun.tlife")
    assert load("gun.tlife").population == 46
    assert "generation 0, population 36" in printed("run", "gun.tlife", "-g", "0", "--from-start")


def test_a_trail_that_the_output_cannot_hold_is_reported_in_one_line(capsys):
    assert main(["run", GUN, "-g", "30", "-r", "LifeHistory", "-o", "a.cells"]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("tessellife: a.cells leaves out the pattern's marks")
    assert load("a.cells").population == 41


def test_another_rule_is_read_for_the_files_tiling(printed):
    result = printed("run", BAT, "-g", "1", "--rule", "b/s", "--json")
    assert result == {
        "tiling": "penrose-kite-dart",
        "rule": "B/S",
        "generation": 1,
        "population": 0,
    }


def test_tilings_and_patterns_are_listed(printed):
    assert tuple(row["name"] for row in printed("tilings", "--json")) == (
        *tiling_names(),
        "cubic",
        "sphere-packing",
        *(f"hyperbolic-{pair}" for pair in ("7-3", "5-4", "4-5", "3-7")),
    )
    assert "{P,Q}" in printed("tilings")
    assert "kite, dart" in printed("tilings")
    rows = printed("patterns", "--json")
    assert all(Path(row["path"]).is_absolute() for row in rows)
    (bat,) = (row for row in rows if row["path"] == BAT)
    assert (bat["behaviour"], bat["period"], bat["code"]) == ("oscillator", 4, "kd-p4-14-6")
    assert not {"stated_group", "own_tiling"} & bat.keys()
    table = printed("patterns", "--tiling", "square")
    assert "l-q4-5" in table and "kd-p4" not in table
    assert printed("--version") == f"tessellife {version('tessellife')}\n"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["run", "absent.rle", "-g", "1"], 1, f"absent.rle: {NO_SUCH_FILE}"),
        (["absent.rle"], 1, f"absent.rle: {NO_SUCH_FILE}"),
        (["run", GUN, "-g", "1", "--rule", "B9/S"], 1, "only 8 neighbours"),
        (["run", BAT, "-g", str(10**15), "-o", "a.rle"], 1, "RLE cannot hold"),
        (["run", BAT, "-g", str(10**15), "-o", "no/a.tlife"], 1, "folder does not exist"),
        (["patterns", "--tiling", "round"], 1, "unknown tiling"),
        (["patern"], 1, "did you mean 'patterns'"),
        (["run", GUN, "-g", "-1"], 2, "--generations"),
        (["run", GUN, "-g", "2^"], 2, "--generations"),
        (["run", GUN, "-g", "1", "--engine", "quick"], 2, "--engine"),
        (["run", BAT, "-g", "1", "--engine", "hashlife"], 1, "never repeats"),
        (["run", GUN], 2, "--generations"),
        (["--colour"], 2, "--colour"),
    ],
)
def test_a_users_fault_is_one_line_on_stderr(arguments, status, cause, capsys):
    assert main(arguments) == status
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and cause in err


@pytest.mark.parametrize(
    ("typed", "laps", "engine"),
    [("3e16", 10**15, "auto"), ("3e16", 10**15, "hashlife"), ("3,000", 100, "direct")],
)
def test_a_gun_runs_any_number_of_generations(typed, laps, engine, printed):
    result = printed("run", GUN, "-g", typed, "--engine", engine, "--json")
    assert (result["generation"], result["population"]) == (30 * laps, 36 + 5 * laps)


def test_a_run_that_reaches_the_last_address_is_saved_where_it_stopped(tmp_path, capsys):
    assert main(["run", GUN, "-g", "2^70", "-o", str(tmp_path / "far.mc")]) == 1
    message, saved = capsys.readouterr().err, load(tmp_path / "far.mc")
    assert "end of the addresses" in message and f"{saved.generation:,} was saved" in message
    assert saved.generation > 2**61 and saved.population > 2**58


@pytest.mark.parametrize(
    ("start", "rule"), [(GUN, "B2/S"), ("7$3$|1", "B1/S")], ids=["flat", "hyperbolic"]
)
def test_a_run_that_outgrows_memory_is_saved_where_it_stopped(start, rule, monkeypatch, capsys):
    monkeypatch.setattr(
        Universe, "from_pattern", partial(Universe.from_pattern, memory_limit=2**21)
    )
    assert main(["run", start, "-g", "100000", "--rule", rule, "-o", "big.tlife"]) == 1
    assert "was saved to big.tlife" in capsys.readouterr().err
    assert 0 < load("big.tlife").generation < 100000


def test_a_long_run_shows_a_bar_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(output, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["run", GUN, "-g", "30", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "Running" in err and json.loads(out)["population"] == 41


@pytest.mark.parametrize(
    ("arguments", "paths"), [([], []), ([GUN], [Path(GUN)]), ([GUN, BAT], [Path(GUN), Path(BAT)])]
)
def test_files_alone_or_nothing_open_the_window(arguments, paths, monkeypatch):
    calls = []
    launch = SimpleNamespace(run_window=lambda *given: calls.append(given) or 7)
    monkeypatch.setitem(sys.modules, "tessellife.app.gui.process.launch", launch)
    monkeypatch.setattr(qt_libraries, "require_qt", lambda **needs: calls.append(needs))
    assert main(arguments) == 7
    assert calls == [{"needs_display": True}, (paths, [])]


def test_typed_patterns_and_files_under_another_rule_open_as_copies(monkeypatch):
    calls = []
    launch = SimpleNamespace(run_window=lambda *given: calls.append(given) or 0)
    monkeypatch.setitem(sys.modules, "tessellife.app.gui.process.launch", launch)
    monkeypatch.setattr(qt_libraries, "require_qt", lambda **needs: None)
    assert main(["5$4$|1", GUN]) == main(["-r", "B2/S3", "5$4$|1", GUN]) == 0
    assert [(paths, len(patterns)) for paths, patterns in calls] == [([Path(GUN)], 1), ([], 2)]
    assert [str(each.rule) for each in calls[1][1]] == ["B2/S3", "B2/S3"]


def test_a_run_as_a_module_never_loads_qt():
    command = [sys.executable, "-X", "importtime", "-m", "tessellife.app", "run", GUN, "-g", "30"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "population 41" in result.stdout
    assert "numpy" in result.stderr and "PySide6" not in result.stderr


def test_an_apgcode_stands_for_the_file_of_contents_and_for_a_collisions_target(printed):
    assert len(printed("contents", "xs4_33", "--json")) == 1
    assert printed("search", "collisions", "xq4_153", "xs4_33", "--workers", "1", "--json")
