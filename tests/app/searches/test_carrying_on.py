"""Saved searches whose measures have been redefined, or whose rule file has been edited."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from example_search import Populations

from tessellife.app.cli import main
from tessellife.app.searches import for_window
from tessellife.app.searches.table import SEARCHES
from tessellife.core import Pattern, Rule, TessellifeError, search_soups, sweep_densities
from tessellife.core.rules.files.finding import own_rule_folder
from tessellife.core.search.exact.search import Exact
from tessellife.core.search.search import Batch, run_search
from tessellife.core.search.shapes import Shapes
from tessellife.core.search.soups.batch import run_batch
from tessellife.core.search.soups.search import Soups
from tessellife.core.search.soups.sweep import Sweep
from tessellife.core.search.survey import Survey
from tessellife.patterns.catalogue.user_library import UserLibrary
from tessellife.patterns.searches.checkpoints import load_search, save_search

DATA = Path(__file__).parents[2] / "data"
PRESENTERS = {each.kind: each for each in SEARCHES}
SOUPS, SWEEP = (
    "soups --size 64 --seed 3 -n 6",
    "sweep -t hexagonal -r B2/S34H --densities 0.2,0.4 -n 15 --size 30",
)
OUTDATED = [
    (Soups, SOUPS, "version-1-census.json", "6 soups"),
    (Sweep, SWEEP, "version-1-searches/sweep.json", "10 soups"),
]
TABLE = "@RULE Lone\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,0\n"
"""A live cell dies if it has no neighbour."""
COMMENTED = TABLE.replace("@TABLE\n", "Lone cells die.\n@TABLE\n# of loneliness\n")
TREE = """@RULE Lone
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
1 0 1
2 0 1
2 1 1
3 2 3
3 3 3
4 4 5
4 5 5
5 6 7
"""
CHANGED = TABLE + "1,1,1,1,1,0\n"


@pytest.fixture
def search(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESSELLIFE_HOME", str(tmp_path / "home"))

    def run(line, status=0):
        assert main(["search", *line.split(), "--workers", "1"]) == status
        return capsys.readouterr()

    return run


def in_window(search, source=None):
    own = UserLibrary(Path("library"))
    return for_window.run(PRESENTERS[type(search)], search, source, Path(), own, lambda _: None)


def lone(text):
    own_rule_folder().mkdir(parents=True, exist_ok=True)
    (own_rule_folder() / "Lone.rule").write_text(text)
    return Rule.parse("Lone")


@pytest.mark.parametrize(("kind", "line", "sample", "soups"), OUTDATED)
def test_outdated_measures_are_taken_again_once_and_the_user_is_told(
    kind, line, sample, soups, search
):
    shutil.copy(DATA / sample, "old.json")
    shown = for_window.read(
        PRESENTERS[kind], Path("old.json"), Path("own"), UserLibrary(Path("lib")), print
    )
    assert shown.rows and "earlier release" in shown.notice
    carried_on = in_window(shown.search, shown.file)
    assert f"runs its {soups} again" in carried_on.notice
    assert not in_window(shown.search).notice

    fresh = search(f"{line} --json").out
    out, err = search(f"{line} --json --checkpoint old.json")
    assert out == fresh and f"runs its {soups} again" in err
    for file in ("old.json", carried_on.file):
        out, err = search(f"{line} --json --checkpoint {file}")
        assert out == fresh and f"Resuming {file}" in err and "again" not in err


def test_soups_with_a_symmetry_that_the_rule_lacks_start_and_carry_on_with_a_warning(search):
    line = "soups -r B2/S12HT --symmetry 2-fold --size 20 -g 200 -n 8 --json"
    shutil.copy(DATA / "version-1-census-tripod.json", "old.json")
    old = load_search(Soups, Path("old.json"), None)
    with pytest.warns(UserWarning, match="does not keep 2-fold"):
        more = in_window(replace(old, soups=8), Path("old.json"))
    assert (old.done, more.done) == (4, 8)
    assert {"h-p1-10_aez6ywa9", "h-p1-5_apqgc4fd"} <= {each.identifier for each in more.rows}
    fresh = search(line)
    assert "does not keep 2-fold" in fresh.err
    for file in ("old.json", more.file):
        out, err = search(f"{line} --checkpoint {file}")
        assert out == fresh.out and f"Resuming {file}" in err


def test_the_window_keeps_the_soups_that_it_has_already_run_again(search, monkeypatch):
    old = load_search(Soups, DATA / "version-1-census.json", None)
    path = for_window.checkpoint_path(old, Path())
    path.parent.mkdir()
    shutil.copy(DATA / "version-2-census-rerun.json", path)
    monkeypatch.setattr(for_window, "run_and_save", lambda *given: None)
    summary = in_window(replace(old), DATA / "version-1-census.json")
    assert (summary.done, summary.total) == (2, 6) and "again" in summary.notice


def test_searching_again_after_searching_more_shows_the_larger_census(search):
    def soups(count):
        return Soups(rule=Rule.parse("Life"), size=16, soups=count)

    first = in_window(soups(4))
    smaller = first.file.read_bytes()
    more = in_window(soups(8), first.file)
    first.file.write_bytes(smaller)  # as an earlier release left it
    again = in_window(soups(4))
    assert (again.done, again.total, again.rows) == (8, 8, more.rows)
    assert "already been searched for 8 soups" in again.notice
    assert list(again.file.parent.iterdir()) == [more.file]


@pytest.mark.parametrize("goal", [3, 6])
def test_a_larger_outdated_census_is_not_lost_to_a_newer_one(goal, search, monkeypatch):
    def stop_after_one_soup(search, save, *others):
        search.add((run_batch(search.recipe, search.done, 1), 1))
        save()

    old = load_search(Soups, DATA / "version-1-census.json", None)
    in_window(replace(old, soups=2))
    shutil.copy(DATA / "version-1-census.json", for_window.checkpoint_path(old, Path()))
    monkeypatch.setattr(for_window, "run_and_save", stop_after_one_soup)
    file = in_window(replace(old, soups=goal)).file
    assert list(file.parent.iterdir()) == [file]
    kept = load_search(Soups, file, None).census
    assert (kept.soups, kept.counts, kept.rerun.soups) == (6, old.census.counts, 1)


def test_an_exact_find_is_not_lost_to_a_search_that_spent_longer_in_vain(search):
    def exact(seconds):
        return Exact(rule=Rule.parse("Life"), box=(3, 3), seconds=seconds)

    found = exact(60)
    found.has_long_tasks = False
    run_search(found, workers=1)
    vain = exact(found.done + 1)
    vain.add(Batch(vain.seconds, []))
    Path("exact").mkdir()
    for each in found, vain:
        save_search(each, for_window.checkpoint_path(each, Path()))
    again = in_window(exact(vain.seconds))
    assert again.rows and load_search(Exact, again.file, None).answer.finds


def test_an_outdated_survey_stays_whole_until_its_rules_have_all_been_tried_again(search):
    def read(path):
        return for_window.read(PRESENTERS[Survey], path, Path(), UserLibrary(Path("lib")), print)

    path = Path(shutil.copy(DATA / "version-2-searches" / "rules.json", "."))
    old = read(path)
    assert len(old.rows) == 3 and "earlier release" in old.notice
    for done in range(3):
        assert (read(path).rows, read(path).notice) == (old.rows, old.notice)
        survey = load_search(Survey, path, None)
        assert "its 3 rules again" in survey.carry_on() and survey.done == done
        survey.add(next(survey.tasks())())
        save_search(survey, path)
    new = read(path)
    assert (new.rows, new.notice) == (in_window(replace(old.search)).rows, "")
    assert new.rows[0].distinct_objects < old.rows[0].distinct_objects


def test_a_census_that_is_resumed_from_its_output_names_that_file(search):
    search(f"{SOUPS} -o kept.json")
    assert "Resuming kept.json after 6 soups" in search(f"{SOUPS} -o kept.json").err


def test_a_sweep_with_todays_measures_is_carried_on(search):
    shutil.copy(DATA / "version-2-sweep-measures.json", "kept.json")
    out, err = search(f"{SWEEP} --checkpoint kept.json")
    assert "after 10 soups" in err and "again" not in err and out == search(SWEEP).out


@pytest.mark.parametrize(
    "line",
    [
        "soups -r Lone --size 16 -n 4",
        "shapes -r Lone -n 2",
        "sweep -r Lone --densities 0.5 --size 16 -n 4",
    ],
)
def test_a_command_resumes_while_its_rule_file_behaves_the_same(line, search):
    line = f"{line} --checkpoint kept.json"
    for text in (TABLE, COMMENTED, TREE):
        lone(text)
        assert ("Resuming" in search(line).err) == (text != TABLE)
    lone(CHANGED)
    kept = Path("kept.json").read_text()
    assert "a version of the rule Lone that behaves differently" in search(line, 1).err
    assert Path("kept.json").read_text() == kept


def test_a_search_from_a_pattern_compares_its_rule_file_by_behaviour(search):
    def starting_under(text):
        rule = lone(text)
        return Populations(start=Pattern.from_cells(rule.tiling, rule, [(0, 0, 0)]))

    assert not starting_under(TABLE).differences(starting_under(COMMENTED))
    assert starting_under(TABLE).differences(starting_under(CHANGED)) == ["another start"]


@pytest.mark.parametrize(
    "make",
    [
        lambda rule: Soups(rule=rule, size=16, soups=4),
        lambda rule: Shapes(rule=rule, cells=2),
        lambda rule: Sweep(rules=[rule], densities=[0.5], size=16, soups=4),
    ],
)
def test_the_window_keeps_a_search_for_each_behaviour_of_a_rule_file(make, search):
    first = in_window(make(lone(TABLE)))
    same = in_window(make(lone(COMMENTED)))
    assert (same.file, same.notice) == (first.file, "")
    kept = first.file.read_text()
    other = in_window(make(lone(CHANGED)))
    assert other.file != first.file and other.done == first.done
    again = in_window(make(lone(CHANGED)))
    assert (again.file, again.notice) == (other.file, "")
    assert first.file.read_text() == kept and not list(Path().rglob("*.damaged"))


def test_python_resumes_while_a_rule_file_behaves_the_same(search):
    def census(text, soups, resume=None):
        rule = lone(text)
        return search_soups(rule.tiling, rule, soups, size=16, workers=1, resume=resume)

    def sweep(text, resume=None):
        return sweep_densities([lone(text)], [0.5], 4, size=16, workers=1, resume=resume)

    assert census(COMMENTED, 8, census(TABLE, 4)).counts == census(TABLE, 8).counts
    assert sweep(COMMENTED, sweep(TABLE)).sums == sweep(TABLE).sums
    with pytest.raises(TessellifeError, match="Lone that behaves differently"):
        census(CHANGED, 8, census(TABLE, 4))
    with pytest.raises(TessellifeError, match="same settings"):
        sweep(CHANGED, sweep(TABLE))


def test_the_window_finds_a_search_that_0_1_named_after_its_rule_files_text(search, monkeypatch):
    first = in_window(Shapes(rule=lone(TABLE), cells=2))
    first.file.rename(first.file.with_name("ad42cc212a38-0.json"))
    monkeypatch.setattr(for_window, "run_and_save", lambda *given: None)
    assert in_window(Shapes(rule=lone(TABLE), cells=2)).done == first.done > 0


def test_an_outdated_sweep_is_set_aside_whole_when_it_is_carried_on(search):
    sample = DATA / "version-1-searches" / "sweep.json"
    shutil.copy(sample, "old.json")
    assert "kept in old.json.outdated" in search(f"{SWEEP} --checkpoint old.json").err
    sweep = load_search(Sweep, Path("old.json.outdated"), None)
    shutil.copy(sample, own := in_window(replace(sweep)).file)
    assert ".outdated" in in_window(replace(sweep)).notice
    for file in ("old.json", own):
        assert Path(f"{file}.outdated").read_bytes() == sample.read_bytes()
        assert load_search(Sweep, Path(file), None).done == 30
