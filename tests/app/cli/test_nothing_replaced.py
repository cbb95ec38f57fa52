"""No command, and no script, destroys what a file holds without being told to."""

import json
import shutil
from pathlib import Path

import pytest

from tessellife.app.cli import main
from tessellife.app.searches.kinds.soups import SoupsPresenter
from tessellife.core import Label, TessellifeError
from tessellife.core.history.recording import Recording
from tessellife.patterns import load, pattern_titles, save
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER, read_entry
from tessellife.patterns.errors import FileChangedError, PatternFileError, PatternWarning
from tessellife.patterns.files import load_contents
from tessellife.patterns.searches import resuming
from tessellife.patterns.storage.known_file import KnownFile
from tessellife.patterns.writing import Save

EXCHANGE = Path(__file__).parents[2] / "data" / "exchange"
SOUPS = "search soups -t hexagonal -r B2/S34H --size 60 --workers 1 --json"
STILL_LIFES = "search exact --box 3 3 --all --workers 1 -o find.rle"

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.fixture
def command(capsys):
    def run(line, status=0):
        assert main(line.split()) == status, capsys.readouterr().err
        return capsys.readouterr()

    return run


def copied(path):
    return Path(shutil.copy(path, "."))


def test_run_keeps_the_other_patterns_of_its_input(command):
    path = copied(EXCHANGE / "three-patterns.rle")
    line = f"run {path} --choose 2 -g 1 -o {path}"
    error = command(line, 1).err
    assert "further patterns" in error and "--force" in error
    assert pattern_titles(path) == ["a", "b", "c"]
    command(f"{line} --force")
    assert pattern_titles(path) == ["b"]


def test_a_script_keeps_the_other_patterns_of_a_file_that_it_loaded():
    path = copied(EXCHANGE / "three-patterns.rle")
    block = load(path, choice=2)
    with pytest.raises(TessellifeError, match=r"further patterns.*force=True"):
        save(block, path)
    assert pattern_titles(path) == ["a", "b", "c"]
    save(block, path, force=True)
    save(load(path).after(1), path)
    assert load(path).generation == 1


def test_a_script_keeps_what_another_program_wrote_to_a_file_that_it_loaded():
    path = copied(LIBRARY_FOLDER / "square/glider.tlife")
    glider = load(path)
    path.write_text("3o!")
    with pytest.raises(FileChangedError, match="force=True"):
        save(glider, path)
    assert path.read_text() == "3o!"
    save(glider, path, force=True)
    save(glider.after(1), path)
    assert load(path).generation == 1


def test_a_named_output_that_is_not_the_input_is_replaced(command):
    path, source = copied(EXCHANGE / "three-patterns.rle"), LIBRARY_FOLDER / "square/glider.tlife"
    command(f"run {copied(source)} -g 0 -o {path}")
    assert load(path).population == 5


def test_a_search_keeps_the_other_patterns_of_its_input(command):
    path = copied(EXCHANGE / "three-patterns.rle")
    assert "further patterns" in command(f"search exact --parent-of {path} -o {path}", 1).err
    assert len(pattern_titles(path)) == 3


def test_patterns_that_are_passed_over_are_reported_by_python_and_by_commands(command):
    path = copied(EXCHANGE / "three-patterns.rle")
    with pytest.warns(PatternWarning, match="several patterns"):
        load(path)
    assert "several patterns" in command(f"run {path} -g 1").err
    assert "several patterns" in command(f"render {path} {path} -o plate.svg").err
    assert not command(f"run {path} -g 1 --choose 1").err


def test_a_file_that_changes_while_it_is_being_saved_over_is_kept():
    path = copied(LIBRARY_FOLDER / "square/glider.tlife")
    contents = load_contents(path)
    saving = Save(path, contents.recording, KnownFile.of(path, contents))
    with pytest.raises(FileChangedError):
        saving.write(lambda _: path.write_text("3o!"))
    assert [each.read_text() for each in Path().iterdir()] == ["3o!"]


def test_a_library_entry_that_is_saved_over_itself_keeps_its_source_and_period(command):
    path = copied(LIBRARY_FOLDER / "penrose-kite-dart/bat.tlife")
    entry = read_entry(path)
    assert entry.source and entry.period == 4
    save(load(path), path)
    assert read_entry(path) == entry
    command(f"run {path} -g 3 -o {path}")
    assert read_entry(path) == entry


def test_an_edited_library_entry_keeps_its_source_but_not_a_period_that_is_false():
    path = copied(LIBRARY_FOLDER / "penrose-kite-dart/bat.tlife")
    source, bat = read_entry(path).source, load(path)
    edited = bat.with_cells(bat.cells[1:])
    with pytest.raises(TessellifeError, match="period"):
        save(edited, path)
    save(edited, path, force=True)
    entry = read_entry(path)
    assert (entry.source, entry.period, entry.behaviour) == (source, None, "drawing")


def test_a_script_keeps_the_start_of_a_run_that_it_loaded():
    start = load(LIBRARY_FOLDER / "square/acorn.tlife")
    Save(Path("run.tlife"), Recording((start,), start.after(9), (0, 9))).write()
    with pytest.raises(TessellifeError, match="start and edits"):
        save(load("run.tlife").after(1), "run.tlife")


def test_new_edges_in_mid_run_leave_the_starts_labels_on_its_cells():
    glider = load(LIBRARY_FOLDER / "square/glider.tlife")
    start = glider.changed(labels=[Label("first", tuple(glider.cells[0]))])
    Save(Path("run.tlife"), Recording((start,), start.after(40), (0, 40))).write()
    assert main(["run", "run.tlife", "-g", "0", "--bounds", "torus 20 20", "-o", "run.tlife"]) == 0
    run = load_contents(Path("run.tlife")).recording
    assert run.start == start and run.present.labels != start.labels
    assert run.restarted().labels[0].cell == tuple(run.restarted().cells[0])


def test_further_finds_replace_no_file_that_was_not_named(command):
    Path("find-2.rle").write_text("mine")
    assert "find-2.rle" in command(STILL_LIFES, 1).err
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]
    command(f"{STILL_LIFES} --force")
    assert load("find-2.rle").population >= 4


def test_a_search_that_is_resumed_may_write_its_own_finds_again(command):
    command(f"{STILL_LIFES} --checkpoint so-far.json")
    command(f"{STILL_LIFES} --checkpoint so-far.json")
    Path("find-2.rle").write_text("mine")
    assert "find-2.rle" in command(f"{STILL_LIFES} --checkpoint so-far.json", 1).err
    assert Path("find-2.rle").read_text() == "mine"


def test_a_census_in_csv_is_resumed_as_one_in_json_is(command):
    command(f"{SOUPS} -n 30 -o census.csv")
    table = Path("census.csv").read_bytes()
    again = command(f"{SOUPS} -n 5 -o census.csv")
    assert "Resuming census.csv" in again.err and json.loads(again.out)["soups"] == 30
    assert json.loads(command(f"{SOUPS} -n 5 -o census.csv --force").out)["soups"] == 30
    assert "seed 0, not 1" in command(f"{SOUPS} -n 5 --seed 1 -o census.csv", 1).err
    assert Path("census.csv").read_bytes() == table
    assert json.loads(command(f"{SOUPS} -n 5 --seed 1 -o census.csv --force").out)["soups"] == 5


def test_a_census_in_csv_from_elsewhere_is_not_replaced(command):
    command(f"{SOUPS} -n 30 -o first.csv")
    table = Path("first.csv").rename("moved.csv").read_bytes()
    assert "--force" in command(f"{SOUPS} -n 5 -o moved.csv", 1).err
    assert Path("moved.csv").read_bytes() == table
    Path("quoted.csv").write_bytes(table.replace(b"identifier", b'"identifier"'))
    assert "--force" in command(f"{SOUPS} -n 5 -o quoted.csv", 1).err
    assert json.loads(command(f"{SOUPS} -n 5 -o first.csv").out)["soups"] == 5


def test_a_save_that_fails_on_the_way_does_not_end_a_search(command, monkeypatch):
    export, refusals = SoupsPresenter.export, []

    def held_by_a_spreadsheet(shown, path, progress):
        if shown.search.done < shown.search.total:
            refusals.append(shown.search.done)
            raise PatternFileError("access is denied", file=str(path))
        export(shown, path, progress)

    monkeypatch.setattr(SoupsPresenter, "export", held_by_a_spreadsheet)
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 0)
    printed = command(f"{SOUPS} -n 300 -o held.csv")
    assert refusals and printed.err.count("access is denied") == 1
    assert json.loads(printed.out)["soups"] == 300 and Path("held.csv").exists()


def test_saving_says_when_golly_will_run_the_file_differently(command):
    path = copied(EXCHANGE / "ltl-tube.rle")
    assert "tube.rle: under a range, Golly cuts" in command(f"run {path} -g 1 -o tube.rle").err
    assert not command(f"run {path} -g 1 -o tube.tlife").err
    with pytest.warns(PatternWarning, match="Golly|LifeViewer"):
        save(load(path), "tube.rle")
