"""Where rule files are found, and how pattern files carry them."""

import re
from pathlib import Path

import golly
import pytest
from reading import read_text
from rule_tables import SPREAD, parsed
from solids import CUBES

from tessellife.core import Pattern, Rule, TessellifeError
from tessellife.core.history.recording import Recording
from tessellife.core.rules.files import finding
from tessellife.patterns import load, save
from tessellife.patterns.files import load_contents, with_rule_beside
from tessellife.patterns.formats import clipboard_text, left_out, read_contents
from tessellife.patterns.writing import Save

RLE = "x = 2, y = 1, rule = Spread\nAB!\n"


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.setenv("TESSELLIFE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GOLLY_RULES", str(tmp_path / "golly"))
    folders = [tmp_path / name for name in ("beside", "home/rules", "golly")]
    for folder in folders:
        folder.mkdir(parents=True)
    return folders


def opened(folder, text=RLE):
    (folder / "a.rle").write_text(text)
    return load(folder / "a.rle")


def test_the_search_goes_from_the_text_to_the_folder_the_home_and_golly(folders):
    for n, folder in enumerate(folders):
        (folder / "Spread.rule").write_text(f"{SPREAD}\n{n}")
    assert opened(folders[0], RLE + SPREAD).rule.definition.text == SPREAD
    assert Rule.parse("spread").definition.text == f"{SPREAD}\n1"
    for n, folder in enumerate(folders):
        assert opened(folders[0]).rule.definition.text == f"{SPREAD}\n{n}"
        (folder / "Spread.rule").unlink()
    where = re.escape(f"put Spread.rule beside the pattern or in {folders[1]}")
    with pytest.raises(TessellifeError, match=where):
        opened(folders[0])


@pytest.mark.parametrize("name", ["../Out", "..\\Out", "{}/Out", "sub/Out", ".Out", "Out\0"])
def test_a_name_never_leads_out_of_a_folder(name, folders, tmp_path):
    (folders[0] / "sub").mkdir()
    for place in ("Out", "home/Out", "beside/sub/Out", "beside/.Out"):
        (tmp_path / f"{place}.rule").write_text(SPREAD)
    with pytest.raises(TessellifeError):
        opened(folders[0], RLE.replace("Spread", name.format(tmp_path)))


@pytest.mark.parametrize("name", ["LifeHistory", "LifeSuper", "B36S23History", "Life", "B3S23"])
def test_names_that_golly_runs_by_itself_never_go_to_files(name, folders):
    for folder in folders:
        (folder / f"{name}.rule").write_text(SPREAD)
    with finding.offering_rule_folder(folders[0]):
        assert finding.nearby_rule_file(name) is finding.installed_rule_file(name) is None


@pytest.mark.parametrize("name", ["Seeds", "WireWorld", "TailHistory"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_file_beside_the_pattern_or_at_home_wins_over_a_known_name(name, place, folders):
    (folders[place] / f"{name}.rule").write_text(SPREAD)
    assert opened(folders[0], RLE.replace("Spread", name)).rule.definition.text == SPREAD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_the_same_rule(encoding, folders):
    text = SPREAD.replace("west", "côté ouest")
    (folders[0] / "Spread.RULE").write_text(text, encoding, newline="\r\n")
    assert opened(folders[0]).rule == parsed(text, name="Spread")


def test_a_faulty_or_huge_file_is_named(folders, monkeypatch):
    (folders[1] / "Spread.rule").write_text(SPREAD.replace("d,e,e", "d,e,7"))
    with pytest.raises(TessellifeError, match=r"rules.Spread.rule: line 12, 'a,b,c,d,e,7'"):
        opened(folders[0])
    monkeypatch.setattr(finding, "MOST_BYTES", 100)
    with pytest.raises(TessellifeError, match="over the limit of 100 bytes"):
        opened(folders[0])


@pytest.mark.parametrize(
    "text",
    [
        f"#N Pair\n{RLE}{SPREAD}",
        f"{SPREAD}\n\n#N Pair\n{RLE}",
        f"[code]{SPREAD}[/code]\n[code]#N Pair\n{RLE}[/code]",
    ],
)
def test_a_rule_may_stand_after_or_before_its_pattern(text):
    contents = read_contents(text.encode())
    pattern = contents.pattern
    assert (pattern.name, pattern.comments, contents.left_out) == ("Pair", "", ())
    assert (pattern.rule.definition.text, pattern.states.tolist()) == (SPREAD, [1, 2])


def test_a_rule_text_that_goes_unused_is_reported_and_one_alone_is_no_pattern():
    assert read_contents(f"x = 1, y = 1\no!\n{SPREAD}".encode()).left_out == (left_out.RULE_FILE,)
    with pytest.raises(TessellifeError, match="this is the rule file 'Spread', not a pattern"):
        read_text(SPREAD)


def test_tlife_carries_each_rule_whole_and_once(folders, tmp_path):
    text = SPREAD + "\n\n  > &amp; [code] [[ ZOOM 2 ]] “end” \\u{41}\t\nend\ncells 0 0 0\n!"
    (folders[0] / "Spread.rule").write_text(text, "utf-8")
    start = opened(folders[0])
    edits = (start, start.after(2), start.after(3).with_rule(parsed(SPREAD, name="Spread")))
    recording = Recording(edits, start.after(1), (0, 3))
    Save(tmp_path / "a.tlife", recording).write()
    (tmp_path / "Spread.rule").write_text(SPREAD + "\nanother")
    assert load_contents(tmp_path / "a.tlife").recording == recording
    assert (tmp_path / "a.tlife").read_text("utf-8").count("@RULE") == 2
    save(start, tmp_path / "a.tlife")
    assert (tmp_path / "a.tlife").read_text("utf-8").startswith("#Tessellife 3\n")
    assert load(tmp_path / "a.tlife") == start


def test_the_stored_sample_opens_with_its_rule():
    pattern = load(Path(__file__).parent / "samples" / "version-2-rule-file.tlife")
    assert pattern.rule == parsed(SPREAD, name="Spread")
    assert pattern.after(3).cells.tolist() == [[3, 0, 0], [4, 0, 0]]


def test_a_typed_rule_is_looked_for_beside_the_pattern(folders):
    (folders[0] / "Spread.rule").write_text(SPREAD)
    pattern = with_rule_beside(read_text("2o!"), "Spread", folders[0] / "a.rle")
    assert pattern.rule.definition.text == SPREAD


def test_wireworld_in_tlife_is_ours_whatever_lies_beside_it(tmp_path):
    pattern = read_text("x = 0, y = 0, rule = WireWorld\nBA6C!")
    save(pattern, tmp_path / "a.tlife")
    (tmp_path / "WireWorld.rule").write_text(SPREAD)
    assert load(tmp_path / "a.tlife") == pattern
    assert pattern.after(3).states.tolist() == [3, 3, 3, 2, 1, 3, 3, 3]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_rle_carries_a_rule_file_wherever_it_came_from(place, folders, tmp_path):
    (folders[place] / "Spread.rule").write_text(SPREAD)
    pattern = opened(folders[0])
    save(pattern, tmp_path / "b.rle")
    copied = clipboard_text(pattern)
    (folders[place] / "Spread.rule").unlink()
    (tmp_path / "Spread.rule").write_text(SPREAD + "\nanother")
    assert load(tmp_path / "b.rle") == read_text(copied) == pattern


def test_a_pattern_keeps_its_own_rule_when_given_its_name():
    pattern = read_text(RLE + SPREAD)
    assert pattern.with_rule("Spread") == pattern


@pytest.mark.parametrize(
    "name",
    [
        "Loops/Evoloop.rle",
        "Loops/Perrier-Loop.rle",
        "Margolus/TripATron.rle",
        "Other-Rules/HPP-demo-small.rle",
        "Patersons-Worms/worm-1040512.rle",
        "Self-Rep/Banks/Banks-III-demo.rle",
        "Self-Rep/Codd/coders-demo.rle",
        "Turmites/TriangularLangtonsAnt.rle",
    ],
)
def test_gollys_own_rules_are_read_in_place_and_match_it(name, monkeypatch):
    golly.require()
    monkeypatch.delenv("GOLLY_RULES")
    start = load(golly.PATTERNS / name)
    theirs = read_text(golly.run_file(golly.PATTERNS / name, start.generation + 64, "RuleLoader"))
    assert shape(start.after(64)) == shape(theirs) != shape(start)


def shape(pattern: Pattern):
    cells = (pattern.cells - pattern.cells.min(axis=0)).tolist()
    return sorted(zip(cells, pattern.states.tolist(), strict=True))


def test_a_macrocell_holds_a_rule_that_no_folder_would_supply(folders, tmp_path):
    inline = read_text(RLE + SPREAD)
    save(inline, tmp_path / "a.mc")
    assert load(tmp_path / "a.mc") == inline


def test_a_macrocell_refuses_rows_that_would_open_as_the_history_of_a_line(folders, tmp_path):
    table = "@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1"
    (folders[1] / "Row.rule").write_text(table)
    rows, line = (read_text(f"x = 2, y = {n}, rule = Row\n{'o$' * (n - 1)}2o!") for n in (3, 1))
    with pytest.raises(TessellifeError, match="cannot hold the rule Row on this tiling"):
        save(rows, tmp_path / "a.mc")
    save(line, tmp_path / "a.mc")
    assert load(tmp_path / "a.mc") == line


@pytest.mark.parametrize("name", ["Builder", "4555"])
def test_gollys_file_wins_over_a_name_of_three_dimensions_unless_the_space_is_given(name, folders):
    (folders[2] / f"{name}.rule").write_text(SPREAD)
    assert Rule.parse(name).definition.text == SPREAD
    assert opened(folders[0], RLE.replace("Spread", name)).rule == Rule.parse(name)
    assert Rule.parse(name, CUBES).file is None


def test_a_rule_file_is_refused_in_three_dimensions(folders):
    (folders[1] / "Spread.rule").write_text(SPREAD)
    with pytest.raises(TessellifeError, match="is for the square tiling, not for cubic"):
        Rule.parse("Spread", CUBES)


@pytest.mark.parametrize("form", ["{}\n{}\n", "[code]{}[/code]\n[code]{}[/code]"])
def test_a_pattern_is_refused_if_its_text_has_two_different_rule_files_of_that_name(form):
    own, other = RLE + SPREAD, RLE + SPREAD.replace("d,e,e", "d,e,0")
    with pytest.raises(TessellifeError, match="two different rule files called Spread"):
        read_text(form.format(own, other))
    assert read_text(form.format(own, own + "\n")).after(3).store == read_text(own).after(3).store
    assert read_text(form.format(f"x = 1, y = 1\no!\n{own}", other)).population == 1
