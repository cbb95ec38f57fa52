"""Names that the system refuses, and files that a crash left damaged."""

import shutil

import pytest

from tessellife.app.cli import main
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.patterns.searches.census_files import load_census

LONG = "a" * 300
SOUPS = "search soups -n 3 --size 16 --workers 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESSELLIFE_HOME", str(tmp_path / "home"))
    shutil.copy(LIBRARY_FOLDER / "square" / "block.tlife", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        *("{}", "{}.rle", "open {}", "identify {}", "identify block.tlife -r {}", "patterns -t {}"),
        *("run {} -g 1", "run block.tlife -g 1 -o {}.rle", "run block.tlife -g 1 -o {}/a.rle"),
        *("render {} -o a.svg", "render block.tlife -o {}.svg", "render block.tlife -o {}/a.svg"),
        *(SOUPS + " -o {}.json", SOUPS + " -o {}/a.csv", SOUPS + " -t {}", SOUPS + " -t {}.tiling"),
        *("search shapes -o {}.svg", "search rules -o {}.csv", "reproduce --only {}"),
        *("search placements {}", "search placements block.tlife -t {}"),
        *("search placements block.tlife -o {}", "search breed -o {}"),
    ],
)
def test_a_name_too_long_for_the_system_gets_one_line_and_no_work_is_done(command, capsys):
    assert main(command.format(LONG).split()) == 1
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert LONG[:30] in line and not printed.out


@pytest.mark.parametrize("kept", [0, 9, 300])
def test_a_census_that_was_cut_off_is_set_aside_and_made_again(kept, folder, capsys):
    command, path = f"{SOUPS} -o census.json".split(), folder / "census.json"
    assert main(command) == 0
    whole = path.read_bytes()
    path.write_bytes(whole[:kept])
    assert main(command) == 0
    assert "census.json.damaged" in capsys.readouterr().err
    assert (folder / "census.json.damaged").read_bytes() == whole[:kept]
    assert path.read_bytes() == whole and load_census(path).soups == 3


@pytest.mark.parametrize(
    "text", ['{"name": "mine"}', "notes", '{"format": "tessellife census", "version": 99}']
)
def test_another_programs_file_or_a_newer_census_stays_where_it_is(text, folder):
    (folder / "other.json").write_text(text)
    assert main(f"{SOUPS} -o other.json".split()) == 1
    assert (folder / "other.json").read_text() == text


def test_a_command_names_the_damaged_library_file_and_carries_on(folder, capsys):
    (folder / "home" / "library").mkdir(parents=True)
    (folder / "home" / "library" / "mine.tlife").write_text("")
    assert main(SOUPS.split()) == 0
    assert "mine.tlife.damaged" in capsys.readouterr().err
