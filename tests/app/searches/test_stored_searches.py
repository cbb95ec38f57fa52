"""Stored searches: those that earlier releases made, and those that someone has edited."""

import json
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from edited_json import edits

from tessellife.app.cli import main
from tessellife.app.searches import for_window
from tessellife.app.searches.table import SEARCHES
from tessellife.core import Rule, TessellifeError
from tessellife.core.analysis.verdicts import Oscillator, Unknown
from tessellife.core.search import breeding
from tessellife.core.search.search import run_search
from tessellife.patterns.catalogue.names import LibraryCatalogue
from tessellife.patterns.catalogue.user_library import UserLibrary
from tessellife.patterns.searches import resuming
from tessellife.patterns.searches.checkpoints import load_search, load_settings, save_search
from tessellife.patterns.searches.search_records import read_verdict, stored_verdict

DATA = Path(__file__).parents[2] / "data"
WINDOW = DATA / "version-1-window-searches"
PRESENTERS = {each.kind.name: each for each in SEARCHES}
SAMPLES = sorted(
    str(path.relative_to(DATA))
    for names in ("version-?-searches/*", "version-?-census*", "version-?-sweep*")
    for path in DATA.glob(names)
)


@pytest.mark.parametrize("name", ["soups", *(each.name for each in sorted(WINDOW.glob("*/")))])
def test_the_window_carries_on_what_version_1_saved_in_its_folder(name, tmp_path, monkeypatch):
    """The samples were saved by the window of release 0.1, each after its first find."""
    presenter, own = PRESENTERS[name], UserLibrary(tmp_path / "library")
    folder = shutil.copytree(WINDOW, tmp_path / "searches")
    old = for_window.latest_checkpoint(presenter.kind, folder)
    shown, resumed_at = for_window.read(presenter, old, folder, own, print), []
    assert 0 < shown.done < shown.total

    def run_alone(search, save, report, complain, workers, scheduler):
        resumed_at.append(search.done)
        resuming.run_and_save(search, save, report, complain, 1)

    monkeypatch.setattr(for_window, "run_and_save", run_alone)
    monkeypatch.setattr(breeding, "TRIALS_A_ROUND", 5000)
    # As when Search is pressed, it is given no file, and must find its own.
    ended = for_window.run(presenter, replace(shown.search), None, folder, own, lambda _: None)
    assert list((folder / name).glob("*.json")) == [ended.file] and ended.done == ended.total
    if name in ("soups", "sweep"):
        assert f"runs its {shown.done} soups again" in ended.notice
    elif name == "rules":
        assert f"tries its {shown.done} rule" in ended.notice and resumed_at == [0]
    else:
        assert resumed_at == [shown.done]
    unbroken = replace(shown.search)
    unbroken.catalogue = own.catalogue()
    run_search(unbroken, workers=1)
    saved = load_search(presenter.kind, ended.file, own.catalogue())
    assert presenter(saved).json_text() == presenter(unbroken).json_text()


@pytest.mark.parametrize(
    "line",
    [
        "soups --size 20 -n 4",
        "shapes -n 2",
        "sweep --densities 0.5 --size 20 -n 4",
        "exact --tiles 7",
    ],
)
def test_with_no_rule_a_resumed_search_takes_its_files(line, tmp_path, capsys):
    def search(more, status=0):
        words = ["search", *f"{line} {more} --workers 1 --json --checkpoint".split()]
        assert main([*words, str(tmp_path / "kept.json")]) == status
        return capsys.readouterr()

    first, again = search("-t hexagonal -r B2/S2H"), search("-t hexagonal")
    assert "Resuming" in again.err and again.out == first.out
    assert "rule B2/S2H, not B2/S34H" in search("-t hexagonal -r B2/S34H", 1).err
    assert "tiling hexagonal, not cairo" in search("-t cairo", 1).err


@pytest.mark.parametrize(
    ("line", "sample"),
    [
        ("sweep --densities 0.2,0.4 -n 15 --size 30", "version-1-searches/sweep.json"),
        ("sweep --densities 0.2,0.4 -n 15 --size 30", "version-2-searches/sweep.json"),
        ("soups --size 30 -n 6", "version-1-window-searches/hexagonal-202dfe2f4013-12.json"),
    ],
)
def test_a_search_under_a_former_default_rule_resumes_under_it(line, sample, tmp_path, capsys):
    kept = shutil.copy(DATA / sample, tmp_path / "kept.json")
    words = ["search", *line.split(), "-t", "hexagonal", "--workers", "1", "--checkpoint"]
    assert main([*words, str(kept)]) == 0
    out, err = capsys.readouterr()
    assert "Resuming" in err and "B2/S34H" in out


def test_a_fate_too_large_to_split_into_objects_is_read_back():
    fate = Oscillator(generation=0, population=3, period=2, rotor=300, stator=0, heat=300)
    assert str(read_verdict(stored_verdict(fate), Rule.parse("Life"), None, {})) == str(fate)


def test_an_unknown_fate_is_read_back_as_that_and_blames_no_wall():
    fate = Unknown(generation=2000, population=40)
    assert str(read_verdict(stored_verdict(fate), Rule.parse("Life"), None, {})) == str(fate)


def with_checksum(record):
    parts = [record.get(key) for key in ("search", "settings", "done", "total", "results")]
    return record | {"checksum": zlib.crc32(json.dumps(parts, separators=(",", ":")).encode())}


def shortened(record):
    """With its last result or object alone, since each is run whenever the file is read."""
    if record.get("search") != "exact":  # whose attempts follow from one another
        for key in record.keys() & {"results", "objects"}:
            record[key] = record[key][-1:]
    return shortened(record["rerun"]) and record if "rerun" in record else record


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_opens_as_far_as_it_had_come(sample):
    record = json.loads((DATA / sample).read_text())
    search = load_search(PRESENTERS[record.get("search", "soups")].kind, DATA / sample, None)
    assert search.done == record.get("done", record.get("soups")) > 0


def test_a_new_version_of_tlife_does_not_rename_the_windows_checkpoints():
    """The name is the one that this search had while `.tlife` was at version 2."""
    kind = PRESENTERS["collisions"].kind
    search = load_settings(kind, DATA / "version-2-searches" / "collisions.json")
    assert for_window.checkpoint_path(search, Path()).name == "2dae97fcb7223c7e-0.json"


@pytest.mark.sampled(3)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_with_any_field_edited_is_refused_in_words_or_can_be_shown(sample, tmp_path):
    record, path = shortened(json.loads((DATA / sample).read_text())), tmp_path / "edited.json"
    presenter, catalogue = PRESENTERS[record.get("search", "soups")], LibraryCatalogue()

    def is_read():
        path.write_text(json.dumps(with_checksum(record)))
        try:
            search = load_search(presenter.kind, path, catalogue)
        except TessellifeError as error:
            assert path.name in str(error)
            return False
        shown = presenter(search)
        assert shown.summary().heading and shown.json_text() and shown.printout()
        save_search(search, tmp_path / "saved.json")
        return True

    assert is_read()
    outcomes = [is_read() for _ in edits(record)]
    assert outcomes.count(False) > len(outcomes) / 2
