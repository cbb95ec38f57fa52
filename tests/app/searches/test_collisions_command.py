import json
from pathlib import Path

import pytest
from specimens import from_library

from tessellife.app.cli import main
from tessellife.core import identify
from tessellife.patterns import load, save
from tessellife.patterns.searches.requests import CollisionsRequest


@pytest.fixture
def search(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("glider", "block", "tub", "tlife-t-ship"):
        save(from_library(f"square/{name}"), f"{name}.rle")

    def run(line, status=0):
        assert main(["search", "collisions", *line.split(), "--workers", "1"]) == status
        return capsys.readouterr()

    return run


def test_json_counts_each_outcome_and_every_collision_is_saved(search):
    groups = json.loads(search("glider.rle block.rle --json -o hits").out)
    counts = {each["outcome"]: each["count"] for each in groups}
    assert (counts["both vanish"], counts["Block"], counts["4 × Beehive"]) == (3, 1, 1)
    assert len(list(Path("hits").iterdir())) == sum(counts.values())
    vanishing = Path("hits").glob("both-vanish-*")
    assert [identify(load(path)).behaviour for path in vanishing] == ["dies"] * 3


def test_a_checkpoint_follows_its_target_and_not_the_name_of_the_file(search):
    search("glider.rle block.rle --checkpoint kept.json")
    Path("block.rle").rename("other.rle")
    assert "Resuming" in search("glider.rle other.rle --checkpoint kept.json").err
    Path("tub.rle").rename("block.rle")
    assert "another target" in search("glider.rle block.rle --checkpoint kept.json", 1).err


def test_the_library_as_target_is_every_object_of_the_ships_rule():
    request = CollisionsRequest(ship=from_library("square/3-4-life-spaceship"), target="library")
    assert [str(each.rule) for each in request.search().targets] == ["B34/S34"] * 8


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("glider.rle absent.rle", "absent.rle"),
        ("block.rle itself", "the ship must be a spaceship"),
        ("glider.rle tlife-t-ship.rle", "but the target has"),
    ],
)
def test_a_wrong_ship_or_target_is_named(search, line, cause):
    out, err = search(line, 1)
    assert not out and cause in err
